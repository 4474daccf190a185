use std::cell::{Cell as Flag, RefCell};

use bumpalo::Bump;

use crate::run::context::Context;
use crate::run::fault::Fault;
use crate::table::Cell;

/// One thread's means, with the arena that holds the text it makes.
pub(crate) struct Worker<'a> {
    pub context: &'a Context,
    pub arena: &'a Bump,
    may_lack_properties: bool,
    /// Set by an error that the machine might not give, as it can do more. Try must not catch such an error.
    pub is_out_of_its_depth: Flag<bool>,
    /// The first row for each of the first few messages that a Try caught.
    pub caught: RefCell<Vec<(u32, String)>>,
}

impl<'a> Worker<'a> {
    pub fn new(context: &'a Context, arena: &'a Bump, may_lack_properties: bool) -> Self {
        Self { context, arena, may_lack_properties, is_out_of_its_depth: false.into(), caught: RefCell::default() }
    }

    pub fn note_caught(&self, row: u32, fault: &Fault) {
        const REPORTED: usize = 10;
        let mut caught = self.caught.borrow_mut();
        if caught.len() < REPORTED && !caught.iter().any(|(_, message)| message == fault.message()) {
            caught.push((row, fault.message().to_owned()));
        }
    }

    /// Notes that an error came of these operands.
    pub fn blame(&self, operands: &[Cell]) {
        let needs_machine = |cell: &Cell| match cell {
            Cell::Entity(_) => self.may_lack_properties || !matches!(operands, [_, Cell::Text(_)]),
            _ => matches!(cell, Cell::Array(_)),
        };
        self.is_out_of_its_depth.update(|is| is || operands.iter().any(needs_machine));
    }
}
