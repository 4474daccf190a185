//! A lambda that is a pure function of single values, worked out for many rows at once on borrowed cells.
//!
//! It calls the same operators and step bodies as the machine, and leaves the wording of errors to it.

use std::cell::{Cell as Flag, RefCell};

use bumpalo::Bump;

use crate::run::compile::node::{CallNode, Node};
use crate::run::eval::context::Context;
use crate::run::eval::index::{index, no_index};
use crate::run::fault::{Fault, Result};
use crate::run::limits::check_length;
use crate::run::operators::operation::Operation;
use crate::run::step::args::Memo;
use crate::run::step::args::{Args, Prepared};
use crate::run::step::batch::{Batch, Operands};
use crate::run::step::coerce::truth;
use crate::run::step::declaration::{Body, Role};
use crate::syntax::Operator;
use crate::table::{Array, Cell, Chunk, Column, MAX_TEXT_BYTES, Value, join_fields, same_name};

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
    may_lack_properties: bool,
    /// Set by an error that the machine might not give, as it can do more. Try must not catch such an error.
    is_out_of_its_depth: Flag<bool>,
    /// The first row for each of the first few messages that a Try caught.
    pub caught: RefCell<Vec<(u32, String)>>,
}

impl<'a> Worker<'a> {
    pub fn new(context: &'a Context, arena: &'a Bump, may_lack_properties: bool) -> Self {
        Self { context, arena, may_lack_properties, is_out_of_its_depth: false.into(), caught: RefCell::default() }
    }

    /// Notes that an error came of these operands.
    fn blame(&self, operands: &[Cell]) {
        let needs_machine = |cell: &Cell| match cell {
            Cell::Entity(_) => self.may_lack_properties || !matches!(operands, [_, Cell::Text(_)]),
            _ => matches!(cell, Cell::Array(_)),
        };
        self.is_out_of_its_depth.update(|is| is || operands.iter().any(needs_machine));
    }
}

pub(crate) enum Plan<'a> {
    Constant(Cell<'a>),
    Column(&'a Column),
    Index(Vec<Plan<'a>>),
    Interpolation(Vec<Plan<'a>>),
    Chain(&'a Operation, Vec<Plan<'a>>),
    /// `&&` and `||` are branches too.
    Branch(Box<[Plan<'a>; 3]>),
    /// One piece of a text that is split, without the array of them all: the text, the delimiter and the index.
    Piece(Vec<Plan<'a>>),
    Try(Box<[Plan<'a>; 2]>),
    /// With what the step prepared, if its settings are the same for every row.
    Call(&'a CallNode, Vec<Plan<'a>>, Option<Prepared>),
}

impl<'a> Scope<'a> {
    pub fn plan(&self, node: &'a Node, worker: &Worker<'a>) -> Option<Plan<'a>> {
        // `&&` nests one deeper for each operand.
        const MAX_CONDITIONS: usize = 16;
        let all = |nodes: &'a [Node]| nodes.iter().map(|node| self.plan(node, worker)).collect::<Option<Vec<_>>>();
        let constant = |value: &'a Value| (!value.is_nothing()).then(|| Plan::Constant(value.cell()));
        if let Some((split, index)) = piece_of(node) {
            let index = index.map_or(Some(Plan::Constant(Cell::Nothing)), |index| self.plan(index, worker))?;
            return Some(Plan::Piece(all(&split.arguments)?.into_iter().chain([index]).collect()));
        }
        Some(match (node, self.array) {
            (Node::Constant(value), _) => return constant(value),
            (Node::Once { slot, value }, _) => {
                return constant(&self.variables[*slot]).or_else(|| self.plan(value, worker));
            }
            (Node::Variable { slot, .. }, _) if *slot != self.element => {
                return constant(&self.variables[*slot]);
            }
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
            (Node::Call(call), _) if call.step.role == Role::Try => {
                let [statement, Node::Lambda(recover)] = &call.arguments[..] else { return None };
                let recover = Some(&recover.body).filter(|_| !recover.uses_element)?;
                Plan::Try(Box::new([self.plan(statement, worker)?, self.plan(recover, worker)?]))
            }
            _ => return None,
        })
    }

    fn is_element(&self, node: &Node) -> bool {
        matches!(node, Node::Variable { slot, .. } if *slot == self.element)
    }

    fn call(&self, node: &'a CallNode, worker: &Worker<'a>) -> Option<Plan<'a>> {
        let (Worker { context, arena, .. }, params) = (worker, node.step.params);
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
    Ok(Operands { cells: constants(parts), lanes, rows: rows.len() })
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

    /// Adds the cells for `rows` to `chunk`, and says how many bytes of text that took.
    pub fn append(&self, rows: &[u32], worker: &Worker<'a>, chunk: &mut Chunk) -> Result<usize> {
        let before = chunk.text_len();
        match self {
            Self::Interpolation(parts)
                if columns_and_texts(parts).and_then(|parts| join_fields(&parts, rows, chunk)).is_some() => {}
            _ => {
                let cells = self.eval(rows, worker)?;
                let length = |cell: &Cell| if let Cell::Text(text) = cell { text.len() } else { 0 };
                check_length(cells.iter().map(length).fold(0, usize::saturating_add))?;
                chunk.extend(&cells);
            }
        }
        Ok(chunk.text_len() - before)
    }

    pub fn eval(&self, rows: &[u32], worker: &Worker<'a>) -> Result<Vec<Cell<'a>>> {
        let &Worker { context, arena, .. } = worker;
        match self {
            _ if rows.is_empty() => Ok(Vec::new()),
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
            Self::Index(parts) => operands(parts, rows, worker)?
                .map(|_, parts| index(parts[0], parts[1]).inspect_err(|_| worker.blame(parts))),
            Self::Piece(parts) => operands(parts, rows, worker)?.map(|_, parts| piece(parts, worker)),
            Self::Try(parts) => attempt(parts, rows, worker),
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
        |_, operands| {
            operation.apply_to_cells(operands, worker.context, worker.arena).inspect_err(|_| worker.blame(operands))
        },
    )
}

#[inline(never)]
fn call<'a>(
    node: &CallNode,
    mut operands: Operands<'a>,
    prepared: Option<&Prepared>,
    worker: &Worker<'a>,
) -> Result<Vec<Cell<'a>>> {
    let (Body::Cell(body), &Worker { context, arena, .. }) = (node.body(), worker) else {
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

/// The call of StringSplit that `node` takes one item of, with the index, or none for the last.
fn piece_of(node: &Node) -> Option<(&CallNode, Option<&Node>)> {
    static ZERO: Node = Node::Constant(Value::Plain(Cell::Int(0)));
    let (array, index) = match node {
        Node::Index { target, key, .. } => (&**target, Some(&**key)),
        Node::Call(call) => match call.step.role {
            Role::FirstItem => (&call.arguments[0], Some(&ZERO)),
            Role::LastItem => (&call.arguments[0], None),
            Role::ItemAt if matches!(call.arguments[1], Node::Constant(Value::Plain(Cell::Int(_)))) => {
                (&call.arguments[0], Some(&call.arguments[1]))
            }
            _ => return None,
        },
        _ => return None,
    };
    if let Node::Call(split) = array
        && split.step.role == Role::Split
    {
        Some((split, index))
    } else {
        None
    }
}

fn piece<'a>(parts: &[Cell<'a>], worker: &Worker) -> Result<Cell<'a>> {
    fn pick<'t>(mut pieces: impl Iterator<Item = &'t str>, index: Option<usize>) -> Option<&'t str> {
        if let Some(index) = index { pieces.nth(index) } else { pieces.last() }
    }
    let (text, delimiter, index) = match *parts {
        [Cell::Null, Cell::Text(_), _] => return Ok(Cell::Null),
        [Cell::Text(text), Cell::Text(delimiter), Cell::Nothing] if !delimiter.is_empty() => (text, delimiter, None),
        [Cell::Text(text), Cell::Text(delimiter), Cell::Int(index @ 0..=0xFFFF_FFFF)] if !delimiter.is_empty() => {
            (text, delimiter, Some(index as usize))
        }
        _ => {
            worker.is_out_of_its_depth.set(true);
            return Err(Fault::new("only text is split by the batch"));
        }
    };
    let found = match *delimiter.as_bytes() {
        [byte] => pick(text.split(|character| character == char::from(byte)), index),
        _ => pick(text.split(delimiter), index),
    };
    found.map(Cell::Text).ok_or_else(|| no_index(index.unwrap_or(0) as i64, text.split(delimiter).count()))
}

/// Try. A batch with an error is tried again in parts, down to the rows that fail.
fn attempt<'a>(parts: &[Plan<'a>; 2], rows: &[u32], worker: &Worker<'a>) -> Result<Vec<Cell<'a>>> {
    const PARTS: usize = 8;
    const REPORTED: usize = 10;
    let fault = match parts[0].eval(rows, worker) {
        Err(fault) if !worker.is_out_of_its_depth.get() && worker.arena.allocated_bytes() < MAX_TEXT_BYTES / 2 => fault,
        result => return result,
    };
    let &[row] = rows else {
        let tried = rows.chunks(rows.len().div_ceil(PARTS)).map(|rows| attempt(parts, rows, worker));
        return Ok(tried.collect::<Result<Vec<_>>>()?.concat());
    };
    let mut caught = worker.caught.borrow_mut();
    if caught.len() < REPORTED && !caught.iter().any(|(_, message)| message == fault.message()) {
        caught.push((row, fault.message().to_owned()));
    }
    drop(caught);
    parts[1].eval(rows, worker)
}
