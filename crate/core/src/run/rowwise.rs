//! The quick path for lambdas: a pure expression over single values, run on borrowed cells, on every core.
//!
//! It calls the same operators and step bodies as the machine, and leaves the wording of errors to it.

use bumpalo::Bump;

use super::args::Memo;
use super::coerce::truth;
use super::index::index;
use super::operators::{apply_to_cells, short_circuit};
use super::{Args, Body, CallNode, Context, Fault, Node, Result, Settings};
use crate::syntax::Operator;
use crate::table::{Array, Cell, Chunk, Column, Value, same_name};

/// Text made for this many rows is freed together.
const BATCH_ROWS: usize = 2048;

pub(super) enum Halt {
    Unsupported,
    /// The first row that failed.
    At(usize),
}

pub(super) struct Rowwise<'a> {
    pub array: &'a Array,
    /// The slot of `<>`.
    pub element: usize,
    pub variables: &'a [Value],
    pub settings: Settings,
}

enum Plan<'a> {
    Constant(Cell<'a>),
    Column(&'a Column),
    Index(Box<[Plan<'a>; 2]>),
    Interpolation(Operands<'a>),
    Logic(Operator, Vec<Plan<'a>>),
    Chain(&'a [Operator], Operands<'a>),
    Branch(Box<[Plan<'a>; 3]>),
    Call(&'a CallNode, Operands<'a>, Memo),
}

/// Cells that hold the constants throughout, and the plans that fill in the rest for each row.
struct Operands<'a> {
    cells: Vec<Cell<'a>>,
    varying: Vec<(usize, Plan<'a>)>,
}

impl<'a> Rowwise<'a> {
    pub fn column(&self, node: &Node, context: &Context) -> std::result::Result<Column, Halt> {
        if let Plan::Column(column) = self.plan(node, context, &Bump::new()).ok_or(Halt::Unsupported)?
            && column.is_dense()
        {
            return Ok(column.clone());
        }
        let warnings = std::sync::Mutex::new(Vec::new());
        let column = Column::try_build(self.array.len(), &|rows, chunk| {
            let (context, mut arena) = (Context::new(self.settings), Bump::new());
            for start in rows.clone().step_by(BATCH_ROWS) {
                arena.reset();
                let mut plan = self.plan(node, &context, &arena).ok_or(Halt::Unsupported)?;
                for row in start..rows.end.min(start + BATCH_ROWS) {
                    plan.push(row, &context, &arena, chunk).map_err(|_| Halt::At(row))?;
                }
            }
            warnings.lock().expect("no thread panics while adding").push((rows.start, context.take_warnings()));
            Ok(())
        })?;
        let mut warnings = warnings.into_inner().expect("no thread panics while adding");
        // In the rows' order, so that a run says the same on any number of cores.
        while let Some(earliest) = (0..warnings.len()).min_by_key(|index| warnings[*index].0) {
            warnings.swap_remove(earliest).1.into_iter().for_each(|warning| context.warn(warning));
        }
        Ok(column)
    }

    fn plan<'p>(&self, node: &'p Node, context: &Context, arena: &'p Bump) -> Option<Plan<'p>>
    where
        'a: 'p,
    {
        let plan = |node| self.plan(node, context, arena);
        let all = |nodes: &'p [Node]| nodes.iter().map(plan).collect::<Option<Vec<_>>>();
        let mut planned = match node {
            Node::Constant(value) => return Some(Plan::Constant(value.cell())),
            Node::Variable { slot, .. } => {
                return match self.array {
                    _ if *slot != self.element => Some(&self.variables[*slot])
                        .filter(|value| !value.is_nothing())
                        .map(|value| Plan::Constant(value.cell())),
                    Array::Items(items) => Some(Plan::Column(items)),
                    Array::Table(_) => None,
                };
            }
            Node::Index { target, key, .. } => match (&**target, self.array) {
                (Node::Variable { slot, .. }, Array::Table(table)) if *slot == self.element => {
                    let Plan::Constant(Cell::Text(name)) = plan(key)? else { return None };
                    let is_only_one = table.names().iter().filter(|other| same_name(other, name)).count() == 1;
                    let column = &table.columns()[table.find(name)?];
                    return (is_only_one || column.is_dense()).then_some(Plan::Column(column));
                }
                _ => Plan::Index(Box::new([plan(target)?, plan(key)?])),
            },
            Node::Interpolation(parts, _) => Plan::Interpolation(Operands::new(all(parts)?)),
            Node::Chain { operators, operands, .. } if operators[0].is_logical() => {
                Plan::Logic(operators[0], all(operands)?)
            }
            Node::Chain { operators, operands, .. } => Plan::Chain(operators, Operands::new(all(operands)?)),
            Node::Branch { parts, .. }
                if !parts.iter().any(|part| matches!(part, Node::Constant(value) if value.is_nothing())) =>
            {
                Plan::Branch(Box::new([plan(&parts[0])?, plan(&parts[1])?, plan(&parts[2])?]))
            }
            Node::Call(call) if matches!(call.step.body, Body::Cell(_)) => {
                let mut operands = Operands::new(all(&call.arguments)?);
                for (param, cell) in call.step.params.iter().zip(&mut operands.cells) {
                    *cell = param.coerce(*cell, context, arena).ok().filter(|cell| !param.is_voided_by(*cell))?;
                }
                let is_settled = operands.varying.iter().all(|(position, _)| !call.step.params[*position].is_setting);
                Plan::Call(call, operands, if is_settled { Memo::settled() } else { Memo::default() })
            }
            _ => return None,
        };
        // `Today`, and anything else that is the same for every row, is worked out once.
        if matches!(&planned, Plan::Call(_, operands, _) | Plan::Chain(_, operands) if operands.varying.is_empty()) {
            return planned.eval(0, context, arena).ok().map(Plan::Constant);
        }
        Some(planned)
    }
}

impl<'a> Operands<'a> {
    fn new(plans: Vec<Plan<'a>>) -> Self {
        let cells =
            plans.iter().map(|plan| if let Plan::Constant(cell) = plan { *cell } else { Cell::Nothing }).collect();
        Self {
            cells,
            varying: plans.into_iter().enumerate().filter(|(_, plan)| !matches!(plan, Plan::Constant(_))).collect(),
        }
    }

    #[inline(always)]
    fn fill(&mut self, row: usize, context: &Context, arena: &'a Bump) -> Result<&[Cell<'a>]> {
        for (position, plan) in &mut self.varying {
            self.cells[*position] = if let Plan::Column(column) = plan {
                column.get(row).or_null()
            } else {
                plan.eval(row, context, arena)?
            };
        }
        Ok(&self.cells)
    }
}

impl<'a> Plan<'a> {
    #[inline(always)]
    fn push(&mut self, row: usize, context: &Context, arena: &'a Bump, chunk: &mut Chunk) -> Result<()> {
        if let Self::Interpolation(parts) = self
            && chunk.push_joined(parts.fill(row, context, arena)?)
        {
            return Ok(());
        }
        chunk.push(self.eval(row, context, arena)?);
        Ok(())
    }

    fn eval(&mut self, row: usize, context: &Context, arena: &'a Bump) -> Result<Cell<'a>> {
        match self {
            Self::Constant(cell) => Ok(*cell),
            Self::Column(column) => Ok(column.get(row).or_null()),
            Self::Index(parts) => index(parts[0].eval(row, context, arena)?, parts[1].eval(row, context, arena)?),
            Self::Interpolation(parts) => {
                let parts = parts.fill(row, context, arena)?;
                context.write(arena, |out| {
                    parts.iter().for_each(|part| part.interpolate(out));
                    Ok(())
                })
            }
            Self::Logic(operator, operands) => {
                short_circuit(*operator, operands.iter_mut().map(|operand| truth(operand.eval(row, context, arena)?)))
                    .map(Cell::Bool)
            }
            Self::Chain(operators, operands) => {
                apply_to_cells(operators, operands.fill(row, context, arena)?, context, arena)
            }
            Self::Branch(parts) => {
                let holds = truth(parts[0].eval(row, context, arena)?)?;
                parts[if holds { 1 } else { 2 }].eval(row, context, arena)
            }
            Self::Call(node, operands, memo) => {
                operands.fill(row, context, arena)?;
                for (position, _) in &operands.varying {
                    let (param, cell) = (&node.step.params[*position], &mut operands.cells[*position]);
                    *cell = param.coerce(*cell, context, arena)?;
                    if param.is_voided_by(*cell) {
                        return Ok(Cell::Null);
                    }
                }
                let Body::Cell(body) = node.step.body else {
                    return Err(Fault::new("only steps on single values are planned"));
                };
                let args = Args { node, cells: &operands.cells, prepared: None, arena, context };
                body(&Args { prepared: memo.get(&args)?, ..args })
            }
        }
    }
}
