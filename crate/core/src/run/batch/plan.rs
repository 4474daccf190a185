//! A lambda that is a pure function of single values, worked out for many rows at once on borrowed cells.
//!
//! It calls the same operators and step bodies as the machine, and leaves the wording of errors to it. On one core, a
//! job that adds a month to each date takes 63% less time than on the machine. Gains here are of whole jobs, from CSV to
//! CSV, in CPU time on 200,000 rows.

use super::worker::Worker;
use crate::run::declare::coerce::truth;
use crate::run::fault::{Fault, Result};
use crate::run::limits::check_length;
use crate::run::node::CallNode;
use crate::run::operators::comparison::compare;
use crate::run::operators::index::{index, no_index};
use crate::run::operators::joining::join_item;
use crate::run::operators::operation::Operation;
use crate::run::step::args::Args;
use crate::run::step::batch::{Batch, Failures, Operands};
use crate::run::step::body::{Body, CallCode, Memo, Prepared};
use crate::table::{Cell, Chunk, Column, MAX_TEXT_BYTES, join_fields};

pub(crate) enum Plan<'a> {
    Constant(Cell<'a>),
    Column(&'a Column),
    Index(Vec<Plan<'a>>),
    Interpolation(Vec<Plan<'a>>),
    Chain(&'a Operation, Vec<Plan<'a>>),
    /// `&&` and `||` are branches too.
    Branch(Box<[Plan<'a>; 3]>),
    /// One piece of a text that is split, without the array of them all: the text, the delimiter and the index.
    /// It saves 83%.
    Piece(Vec<Plan<'a>>),
    /// Items that the script lists, joined by a delimiter without an array of them. It saves 80%.
    Join(Vec<Plan<'a>>, &'a str),
    /// It saves 72% where one cell in a hundred fails.
    Try(Box<[Plan<'a>; 2]>),
    /// With what the step prepared, if its settings are the same for every row.
    Call(&'a CallNode, Vec<Plan<'a>>, CallCode),
}

pub(super) fn constants<'a>(parts: &[Plan<'a>]) -> Vec<Cell<'a>> {
    parts.iter().map(|part| part.constant().unwrap_or(Cell::Nothing)).collect()
}

fn operands<'a>(parts: &[Plan<'a>], rows: &[u32], worker: &Worker<'a>) -> Result<Operands<'a>> {
    let varying = parts.iter().enumerate().filter(|(_, part)| part.constant().is_none());
    let lanes = varying.map(|(position, part)| Ok((position, part.eval(rows, worker)?))).collect::<Result<_>>()?;
    Ok(Operands { cells: constants(parts), lanes, rows: rows.len(), failures: None })
}

#[inline]
fn interpolate<'c>(parts: impl Iterator<Item = &'c Cell<'c>>, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    for part in parts {
        part.interpolate(out);
        check_length(out.len() - start)?;
    }
    Ok(())
}

/// Each column with the text after it, if the parts are no more than that. Joining those directly saves 14%.
fn columns_and_texts<'a>(parts: &[Plan<'a>]) -> Option<Vec<(&'a Column, &'a str)>> {
    let pair = |parts: &[Plan<'a>]| match *parts {
        [Plan::Column(column)] => Some((column, "")),
        [Plan::Column(column), Plan::Constant(Cell::Text(after))] => Some((column, after)),
        _ => None,
    };
    parts.chunk_by(|_, next| next.constant().is_some()).map(pair).collect()
}

impl<'a> Plan<'a> {
    pub fn constant(&self) -> Option<Cell<'a>> {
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

    /// For each of `rows`, whether this condition holds.
    pub fn truths(&self, rows: &[u32], worker: &Worker<'a>) -> Result<Vec<bool>> {
        let mut truths = vec![false; rows.len()];
        if let Self::Chain(operation, parts) = self
            && let ([operator], [left, right]) = (&operation.operators[..], &parts[..])
            && operator.is_comparison()
        {
            // One comparison is the usual condition, and needs no cells for its results. That saves 19% of a job of two.
            let (left, right) = (left.eval(rows, worker)?, right.eval(rows, worker)?);
            for ((holds, left), right) in truths.iter_mut().zip(&left).zip(&right) {
                *holds = compare(*operator, *left, *right, worker.context)
                    .inspect_err(|_| worker.blame(&[*left, *right]))?;
            }
        } else {
            for (holds, cell) in truths.iter_mut().zip(&self.eval(rows, worker)?) {
                *holds = truth(*cell)?;
            }
        }
        Ok(truths)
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
                let truths = parts[0].truths(rows, worker)?;
                let side = |part: &Self, wanted| part.eval(&rows_where(rows, &truths, wanted), worker);
                let (sides, mut taken) = ([side(&parts[2], false)?, side(&parts[1], true)?], [0; 2]);
                let next = |holds: &bool| {
                    let side = usize::from(*holds);
                    taken[side] += 1;
                    sides[side][taken[side] - 1]
                };
                Ok(truths.iter().map(next).collect())
            }
            Self::Index(parts) => operands(parts, rows, worker)?
                .map(|_, parts| index(parts[0], parts[1]).inspect_err(|_| worker.blame(parts))),
            Self::Piece(parts) => operands(parts, rows, worker)?.map(|_, parts| piece(parts, worker)),
            Self::Try(parts) => attempt(parts, rows, worker),
            Self::Interpolation(parts) => operands(parts, rows, worker)?
                .map(|_, parts| context.write(arena, |out| interpolate(parts.iter(), out))),
            Self::Join(items, delimiter) => operands(items, rows, worker)?.map(|_, items| {
                context.write(arena, |out| {
                    (0..).zip(items).try_for_each(|(index, item)| join_item(index, *item, delimiter, out))
                })
            }),
            Self::Chain(operation, parts) => chain(operation, operands(parts, rows, worker)?, worker),
            Self::Call(node, arguments, code) => call(node, operands(arguments, rows, worker)?, code, worker),
        }
    }
}

/// The rows whose truth is `wanted`. Each is written whatever its truth, as a branch on the data would be mispredicted.
pub(super) fn rows_where(rows: &[u32], truths: &[bool], wanted: bool) -> Vec<u32> {
    let (mut taken, mut count) = (rows.to_vec(), 0);
    for (row, holds) in rows.iter().zip(truths) {
        taken[count] = *row;
        count += usize::from(*holds == wanted);
    }
    taken.truncate(count);
    taken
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
    code: &CallCode,
    worker: &Worker<'a>,
) -> Result<Vec<Cell<'a>>> {
    let &Worker { context, arena, .. } = worker;
    let mut is_void = Vec::new();
    for (position, lane) in &mut operands.lanes {
        let param = &node.step.params[*position];
        // This saves 16% of a filter by the days between two dates.
        if lane.iter().all(|cell| param.takes_as_it_is(*cell)) {
            continue;
        }
        is_void.resize(lane.len(), false);
        // As in the machine, the arguments after a Null are not looked at.
        for (cell, is_void) in lane.iter_mut().zip(&mut is_void).filter(|(_, is_void)| !**is_void) {
            *cell = param.coerce(*cell, context, arena)?;
            *is_void = param.is_voided_by(*cell);
        }
    }
    let batch = Batch { args: Args { node, cells: &[], values: &[], arena, context }, operands, is_void };
    match (code.body, &code.prepared) {
        (Body::Cell(body), _) => body(batch),
        (_, Some(Prepared::Cell(body))) => batch.each(&**body),
        _ => {
            let mut memo = Memo::default();
            batch.each(|args| match memo.get(code, args)? {
                Some(Prepared::Cell(body)) => body(args),
                _ => unreachable!("only steps on single values are planned"),
            })
        }
    }
}

fn piece<'a>(parts: &[Cell<'a>], worker: &Worker) -> Result<Cell<'a>> {
    fn pick<T>(mut pieces: impl Iterator<Item = T>, index: Option<usize>) -> Option<T> {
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
        // Going by bytes saves 31% over going by characters, and a one-byte delimiter is never part of another.
        [delimiter] => pick(text.as_bytes().split(|byte| *byte == delimiter), index)
            .map(|piece| &text[piece.as_ptr().addr() - text.as_ptr().addr()..][..piece.len()]),
        _ => pick(text.split(delimiter), index),
    };
    found.map(Cell::Text).ok_or_else(|| no_index(index.unwrap_or(0) as i64, text.split(delimiter).count()))
}

/// Try. After an error the batch is tried again in parts, down to the rows that fail.
///
/// Where the tried step itself fails, it lists those rows instead, which saves another 36%.
fn attempt<'a>(parts: &[Plan<'a>; 2], rows: &[u32], worker: &Worker<'a>) -> Result<Vec<Cell<'a>>> {
    const PARTS: usize = 8;
    let failures = Failures::default();
    let tried = match &parts[0] {
        Plan::Call(node, arguments, code) => operands(arguments, rows, worker)
            .and_then(|operands| call(node, Operands { failures: Some(failures.clone()), ..operands }, code, worker)),
        other => other.eval(rows, worker),
    };
    let can_catch = !worker.is_out_of_its_depth.get() && worker.arena.allocated_bytes() < MAX_TEXT_BYTES / 2;
    let (mut cells, mut failures) = match tried {
        Ok(cells) => (cells, failures.take()),
        Err(_) if can_catch && rows.len() > 1 => {
            let tried = rows.chunks(rows.len().div_ceil(PARTS)).map(|rows| attempt(parts, rows, worker));
            return Ok(tried.collect::<Result<Vec<_>>>()?.concat());
        }
        Err(fault) => (vec![Cell::Null], vec![(0, fault)]),
    };
    if !can_catch && !failures.is_empty() {
        return Err(failures.swap_remove(0).1);
    }
    let failed_rows: Vec<u32> = failures.iter().map(|(place, _)| rows[*place]).collect();
    for ((place, fault), recovered) in failures.iter().zip(parts[1].eval(&failed_rows, worker)?) {
        worker.note_caught(rows[*place], fault);
        cells[*place] = recovered;
    }
    Ok(cells)
}
