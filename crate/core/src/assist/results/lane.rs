//! One column of a step's table, and the state of each of its cells.

use serde::Serialize;

use crate::read::{Report, State};
use crate::run::BadColumn;
use crate::table::{self, Chunk, Column, ParsedColumn, Rows};
use crate::time::Kind;

const ROWS_SAMPLED_FOR_KIND: usize = 1000;

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Counts {
    pub ok: usize,
    pub empty: usize,
    pub ambiguous: usize,
    pub invalid: usize,
}

impl From<&Report> for Counts {
    fn from(&Report { ok, empty, ambiguous, invalid, .. }: &Report) -> Self {
        Self { ok, empty, ambiguous, invalid }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lane<'a> {
    pub column: &'a Column,
    /// The cells that this step found to break its schema.
    pub bad: Option<&'a BadColumn>,
}

impl<'a> Lane<'a> {
    /// How the cell at `row` was read, and its row at that time.
    pub fn reading_at(self, row: usize) -> Option<(&'a ParsedColumn, usize)> {
        let (reading, rows) = self.column.reading()?;
        Some((reading, rows.stored(row)?))
    }

    pub fn state(self, row: usize) -> State {
        self.state_of(row, || self.column.cell(row))
    }

    fn state_of<'c>(self, row: usize, cell: impl FnOnce() -> table::Cell<'c>) -> State {
        match self.reading_at(row).map(|(reading, row)| reading.marks.state(row)) {
            Some(flagged @ (State::Ambiguous | State::Invalid)) => flagged,
            _ if self.bad.is_some_and(|bad| bad.rows.binary_search(&(row as u32)).is_ok()) => State::Invalid,
            Some(state) => state,
            None if cell().is_null() => State::Empty,
            None => State::Ok,
        }
    }

    /// For a column with dates or with bad cells.
    pub fn counts(self) -> Option<Counts> {
        if !self.column.has_dates() && self.bad.is_none() {
            return None;
        }
        if let (Some((reading, Rows::All(_))), None) = (self.column.reading(), self.bad) {
            return Some(Counts::from(&reading.report));
        }
        let mut counts = Counts::default();
        for row in 0..self.column.len() {
            *match self.state(row) {
                State::Ok => &mut counts.ok,
                State::Empty => &mut counts.empty,
                State::Ambiguous => &mut counts.ambiguous,
                State::Invalid => &mut counts.invalid,
            } += 1;
        }
        Some(counts)
    }

    /// How many of the flagged cells among `counts` are empty.
    pub fn blanked(self, counts: &Counts) -> usize {
        let rows = if counts.ambiguous + counts.invalid > 0 { 0..self.column.len() } else { 0..0 };
        let is_flagged = |row| matches!(self.state(row), State::Ambiguous | State::Invalid);
        rows.filter(|row| is_flagged(*row) && self.column.cell(*row).is_null()).count()
    }

    pub fn kind(self) -> &'static str {
        let (len, mut scratch) = (self.column.len(), Chunk::default());
        let rows: Vec<u32> = (0..len as u32).step_by(len / ROWS_SAMPLED_FOR_KIND + 1).collect();
        let mut kinds = (rows.iter().zip(self.column.glance(&rows, &mut scratch)))
            .filter(|(row, cell)| self.state_of(**row as usize, || *cell) == State::Ok)
            .map(|(_, cell)| kind_of(cell));
        match kinds.next() {
            Some(first) if kinds.all(|kind| kind == first) => first,
            Some(_) => "mixed",
            None if self.column.has_dates() => "date",
            None => "text",
        }
    }
}

fn kind_of(cell: table::Cell) -> &'static str {
    match cell {
        table::Cell::Date(date) if date.kind() == Kind::Date => "date",
        table::Cell::Date(date) if date.kind() == Kind::Local => "date-time",
        table::Cell::Date(_) => "instant",
        table::Cell::Bool(_) => "boolean",
        table::Cell::Array(_) => "array",
        table::Cell::Entity(_) => "entity",
        _ if cell.is_number() => "number",
        _ => "text",
    }
}
