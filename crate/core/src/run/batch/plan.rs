//! A lambda that is a pure function of single values, worked out for many rows at once on borrowed cells.
//!
//! It calls the same operators and step bodies as the machine, and leaves the wording of errors to it.

use bumpalo::Bump;

use crate::run::compile::node::{CallNode, Node};
use crate::run::eval::context::Context;
use crate::run::eval::index::index;
use crate::run::fault::Result;
use crate::run::limits::check_length;
use crate::run::operators::operation::Operation;
use crate::run::step::args::Memo;
use crate::run::step::args::{Args, Prepared};
use crate::run::step::batch::{Batch, Operands};
use crate::run::step::coerce::truth;
use crate::run::step::declaration::Body;
use crate::syntax::Operator;
use crate::table::{Array, Cell, Chunk, Column, Value, join_fields, same_name};

/// What a lambda can see.
pub(crate) struct Scope<'a> {
    pub array: &'a Array,
    /// The slot of `<>`.
    pub element: usize,
    pub variables: &'a [Value],
}

/// One thread's means, with the arena that holds the text it makes.
pub(crate) struct Worker<'a> {
    pub context: &'a Context,
    pub arena: &'a Bump,
}

pub(crate) enum Plan<'a> {
    Constant(Cell<'a>),
    Column(&'a Column),
    Index(Vec<Plan<'a>>),
    Interpolation(Vec<Plan<'a>>),
    Chain(&'a Operation, Vec<Plan<'a>>),
    /// `&&` and `||` are branches too.
    Branch(Box<[Plan<'a>; 3]>),
    /// With what the step prepared, if its settings are the same for every row.
    Call(&'a CallNode, Vec<Plan<'a>>, Option<Prepared>),
}

impl<'a> Scope<'a> {
    pub fn plan(&self, node: &'a Node, worker: &Worker<'a>) -> Option<Plan<'a>> {
        // `&&` nests one deeper for each operand.
        const MAX_CONDITIONS: usize = 16;
        let all = |nodes: &'a [Node]| nodes.iter().map(|node| self.plan(node, worker)).collect::<Option<Vec<_>>>();
        let constant = |value: &'a Value| (!value.is_nothing()).then(|| Plan::Constant(value.cell()));
        let plan = match (node, self.array) {
            (Node::Constant(value), _) => return constant(value),
            (Node::Variable { slot, .. }, _) if *slot != self.element => return constant(&self.variables[*slot]),
            (Node::Variable { .. }, Array::Items(items)) => Plan::Column(items),
            (Node::Index { target, key, .. }, Array::Table(table)) if self.is_element(target) => {
                let Plan::Constant(Cell::Text(name)) = self.plan(key, worker)? else { return None };
                let is_only_one = table.names().iter().filter(|other| same_name(other, name)).count() == 1;
                Plan::Column(
                    Some(&table.columns()[table.find(name)?]).filter(|column| is_only_one || column.is_dense())?,
                )
            }
            (Node::Index { target, key, .. }, _) => {
                Plan::Index(vec![self.plan(target, worker)?, self.plan(key, worker)?])
            }
            (Node::Interpolation(parts, _), _) => Plan::Interpolation(all(parts)?),
            (Node::Chain { operation, operands }, _) if !operation.operators[0].is_logical() => {
                Plan::Chain(operation, all(operands)?)
            }
            (Node::Chain { operation, operands }, _) if operands.len() <= MAX_CONDITIONS => {
                let decisive = operation.operators[0] == Operator::Or;
                all(operands)?.into_iter().rfold(Plan::Constant(Cell::Bool(!decisive)), |rest, condition| {
                    let decided = Plan::Constant(Cell::Bool(decisive));
                    Plan::Branch(Box::new(if decisive {
                        [condition, decided, rest]
                    } else {
                        [condition, rest, decided]
                    }))
                })
            }
            (Node::Branch { parts, .. }, _) => Plan::Branch(all(&parts[..])?.into_boxed_slice().try_into().ok()?),
            (Node::Call(call), _) if matches!(call.body(), Body::Cell(_)) => self.call(call, worker)?,
            _ => return None,
        };
        // `Today`, and anything else that is the same for every row, is worked out once.
        match &plan {
            Plan::Call(_, parts, _) | Plan::Chain(_, parts) | Plan::Index(parts) | Plan::Interpolation(parts)
                if parts.iter().all(|part| part.constant().is_some()) =>
            {
                plan.eval(&[0], worker).ok().map(|cells| Plan::Constant(cells[0]))
            }
            _ => Some(plan),
        }
    }

    fn is_element(&self, node: &Node) -> bool {
        matches!(node, Node::Variable { slot, .. } if *slot == self.element)
    }

    fn call(&self, node: &'a CallNode, worker: &Worker<'a>) -> Option<Plan<'a>> {
        let (Worker { context, arena }, params) = (worker, node.step.params);
        let mut arguments = Vec::new();
        for (param, argument) in params.iter().zip(&node.arguments) {
            let plan = if let Node::Constant(value) = argument {
                Plan::Constant(value.cell())
            } else {
                self.plan(argument, worker)?
            };
            arguments.push(match plan {
                Plan::Constant(cell) => {
                    Plan::Constant(param.coerce(cell, context, arena).ok().filter(|cell| !param.is_voided_by(*cell))?)
                }
                varying => varying,
            });
        }
        let mut prepared = None;
        if params.iter().zip(&arguments).all(|(param, argument)| !param.is_setting || argument.constant().is_some()) {
            let args = Args { node, cells: &constants(&arguments), values: &[], prepared: None, arena, context };
            prepared = Memo::default().get(args).ok()?.cloned();
        }
        Some(Plan::Call(node, arguments, prepared))
    }
}

fn constants<'a>(parts: &[Plan<'a>]) -> Vec<Cell<'a>> {
    parts.iter().map(|part| part.constant().unwrap_or(Cell::Nothing)).collect()
}

fn operands<'a>(parts: &[Plan<'a>], rows: &[u32], worker: &Worker<'a>) -> Result<Operands<'a>> {
    let varying = parts.iter().enumerate().filter(|(_, part)| part.constant().is_none());
    let lanes = varying.map(|(position, part)| Ok((position, part.eval(rows, worker)?))).collect::<Result<_>>()?;
    Ok(Operands { cells: constants(parts), lanes })
}

#[inline(always)]
fn interpolate<'c>(parts: impl Iterator<Item = &'c Cell<'c>>, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    for part in parts {
        part.interpolate(out);
        check_length(out.len() - start)?;
    }
    Ok(())
}

/// Each column with the text after it, if the parts are no more than that.
fn columns_and_texts<'a>(parts: &[Plan<'a>]) -> Option<Vec<(&'a Column, &'a str)>> {
    let pair = |parts: &[Plan<'a>]| match *parts {
        [Plan::Column(column)] => Some((column, "")),
        [Plan::Column(column), Plan::Constant(Cell::Text(after))] => Some((column, after)),
        _ => None,
    };
    parts.chunk_by(|_, next| next.constant().is_some()).map(pair).collect()
}

impl<'a> Plan<'a> {
    fn constant(&self) -> Option<Cell<'a>> {
        if let Self::Constant(cell) = self { Some(*cell) } else { None }
    }

    /// Adds the cells for `rows` to `chunk`. Joined text is written straight there.
    pub fn append(&self, rows: &[u32], worker: &Worker<'a>, chunk: &mut Chunk) -> Result<()> {
        let Self::Interpolation(parts) = self else { return self.eval(rows, worker).map(|cells| chunk.extend(&cells)) };
        if columns_and_texts(parts).and_then(|parts| join_fields(&parts, rows, chunk)).is_some() {
            return Ok(());
        }
        let lanes = parts.iter().map(|part| part.eval(rows, worker)).collect::<Result<Vec<_>>>()?;
        chunk.push_written(0..rows.len(), |index, out| {
            interpolate(lanes.iter().map(|lane| &lane[index]), out).map(|()| None)
        })
    }

    pub fn eval(&self, rows: &[u32], worker: &Worker<'a>) -> Result<Vec<Cell<'a>>> {
        let &Worker { context, arena } = worker;
        match self {
            Self::Constant(cell) => Ok(vec![*cell; rows.len()]),
            Self::Column(column) => {
                let mut cells = column.gather(rows);
                if !column.is_dense() {
                    cells.iter_mut().for_each(|cell| *cell = cell.or_null());
                }
                Ok(cells)
            }
            Self::Branch(parts) => {
                let truths = parts[0].eval(rows, worker)?.into_iter().map(truth).collect::<Result<Vec<_>>>()?;
                let side = |part: &Self, wanted: bool| {
                    let taken: Vec<u32> =
                        rows.iter().zip(&truths).filter(|(_, holds)| **holds == wanted).map(|(row, _)| *row).collect();
                    part.eval(&taken, worker).map(Vec::into_iter)
                };
                let mut sides = [side(&parts[2], false)?, side(&parts[1], true)?];
                Ok(truths.iter().filter_map(|holds| sides[usize::from(*holds)].next()).collect())
            }
            Self::Index(parts) => operands(parts, rows, worker)?.map(|_, parts| index(parts[0], parts[1])),
            Self::Interpolation(parts) => operands(parts, rows, worker)?
                .map(|_, parts| context.write(arena, |out| interpolate(parts.iter(), out))),
            Self::Chain(operation, parts) => chain(operation, operands(parts, rows, worker)?, worker),
            Self::Call(node, arguments, prepared) => {
                call(node, operands(arguments, rows, worker)?, prepared.as_ref(), worker)
            }
        }
    }
}

#[inline(never)]
fn chain<'a>(operation: &Operation, operands: Operands<'a>, worker: &Worker<'a>) -> Result<Vec<Cell<'a>>> {
    operands.map(
        #[inline(always)]
        |_, operands| operation.apply_to_cells(operands, worker.context, worker.arena),
    )
}

#[inline(never)]
fn call<'a>(
    node: &CallNode,
    mut operands: Operands<'a>,
    prepared: Option<&Prepared>,
    worker: &Worker<'a>,
) -> Result<Vec<Cell<'a>>> {
    let (Body::Cell(body), &Worker { context, arena }) = (node.body(), worker) else {
        unreachable!("only steps on single values are planned")
    };
    let mut is_void = Vec::new();
    for (position, lane) in &mut operands.lanes {
        let param = &node.step.params[*position];
        if param.takes_all_as_they_are(lane) {
            continue;
        }
        is_void.resize(lane.len(), false);
        // As in the machine, the arguments after a Null are not looked at.
        for (cell, is_void) in lane.iter_mut().zip(&mut is_void).filter(|(_, is_void)| !**is_void) {
            if !param.takes_all_as_they_are(&[*cell]) {
                *cell = param.coerce(*cell, context, arena)?;
                *is_void = param.is_voided_by(*cell);
            }
        }
    }
    body(Batch { args: Args { node, cells: &[], values: &[], prepared, arena, context }, operands, is_void })
}
