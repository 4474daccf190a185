//! The rows that a step on single values is run on: one from the machine, or many from a plan.

use std::cell::RefCell;
use std::rc::Rc;

use super::args::Args;
use crate::run::fault::{Fault, Result};
use crate::table::Cell;

/// Operands, a row at a time: the constants stay in place, and the rest are filled in from their lanes.
pub(crate) struct Operands<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Each with its operand's position.
    pub lanes: Vec<(usize, Vec<Cell<'a>>)>,
    pub rows: usize,
    /// If there is such a list, a row that fails is put on it by its place, and the others go on.
    pub failures: Option<Failures>,
}

pub(crate) type Failures = Rc<RefCell<Vec<(usize, Fault)>>>;

impl<'a> Operands<'a> {
    /// The results take the place of a lane. It is always inlined, so that each step gets a loop of its own.
    #[inline(always)]
    pub fn map(mut self, mut apply: impl FnMut(usize, &[Cell<'a>]) -> Result<Cell<'a>>) -> Result<Vec<Cell<'a>>> {
        let (own, mut results) = self.lanes.pop().unwrap_or_else(|| (self.cells.len(), vec![Cell::Null; self.rows]));
        let (cells, lanes) = (self.cells.as_mut_slice(), self.lanes.as_slice());
        for (index, result) in results.iter_mut().enumerate() {
            if let Some(cell) = cells.get_mut(own) {
                *cell = *result;
            }
            for (position, lane) in lanes {
                cells[*position] = lane[index];
            }
            match (apply(index, cells), &self.failures) {
                (Ok(cell), _) => *result = cell,
                (Err(fault), Some(failures)) => failures.borrow_mut().push((index, fault)),
                (Err(fault), None) => return Err(fault),
            }
        }
        Ok(results)
    }
}

pub struct Batch<'s, 'a> {
    /// All but the cells.
    pub(crate) args: Args<'s, 'a>,
    pub(crate) operands: Operands<'a>,
    /// The rows that give `Null` without the step being run. It may stop short of the last row.
    pub(crate) is_void: Vec<bool>,
}

impl<'a> Batch<'_, 'a> {
    /// Runs `body` on each row's arguments. Being generic, it gives each step a loop with no call in it.
    #[inline(always)]
    pub fn each(self, mut body: impl FnMut(&Args<'_, 'a>) -> Result<Cell<'a>>) -> Result<Vec<Cell<'a>>> {
        let Self { args, operands, is_void } = self;
        operands.map(
            #[inline(always)]
            |index, cells| {
                if is_void.get(index) == Some(&true) { Ok(Cell::Null) } else { body(&Args { cells, ..args }) }
            },
        )
    }
}
