//! The table after one step, as a grid shows it.

use serde::Serialize;

use super::findings::remarks::{Remark, remarks};
use super::lane::{Counts, Lane};
use super::trace::Trace;
use crate::read::State;
use crate::run::BadColumn;
use crate::table::{self, DateStyle, Table, into_string};

const CELL_CHARACTERS: usize = 200;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TableInfo {
    pub rows: usize,
    pub columns: Vec<ColumnInfo>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ColumnInfo {
    pub name: String,
    pub kind: &'static str,
    /// For a column with dates or with bad cells.
    pub counts: Option<Counts>,
    /// How many of its flagged cells the script left blank.
    pub blanked: usize,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    /// Its place in the whole table, from 0.
    pub index: usize,
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GridCell {
    pub text: String,
    /// Set unless the cell is ok.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(type = "CellState"))]
    pub state: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Filter {
    pub column: usize,
    pub state: State,
}

pub struct View<'a> {
    pub(crate) trace: &'a Trace,
    pub(crate) index: usize,
    pub table: &'a Table,
    /// `table`, with the formats that a stopped script had yet to give it.
    pub(crate) written: &'a Table,
    /// How the script goes on to write dates.
    pub(crate) dates: DateStyle,
    pub(crate) bad: &'a [BadColumn],
}

impl Trace {
    /// The table after a step, if it has one.
    pub fn view(&self, index: usize) -> Option<View<'_>> {
        let (step, steps) = (self.outcome.steps.get(index)?, &self.outcome.steps[index..]);
        let table = step.table.as_ref()?;
        // Where rows were dropped, the bad cells went with them.
        let bad = step.bad_cells.as_ref().filter(|bad| bad.table.len() == table.len());
        let stopped = self.stopped.as_ref();
        let dates = steps.iter().find_map(|step| step.dates.as_ref()).or(stopped.map(|styled| &styled.dates));
        Some(View {
            trace: self,
            index,
            table,
            written: stopped.filter(|_| self.shown() == Some(index)).map_or(table, |styled| &styled.table),
            dates: dates.cloned().unwrap_or_default(),
            bad: bad.map_or(&[], |bad| &bad.columns),
        })
    }
}

/// `text`, cut to at most `characters`.
pub(crate) fn cut(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..text.floor_char_boundary(end - 1)]),
        None => text.to_owned(),
    }
}

impl<'a> View<'a> {
    pub(crate) fn lane(&self, position: usize) -> Lane<'a> {
        let bad = self.bad.iter().find(|bad| bad.name == self.table.names()[position]);
        Lane { column: &self.table.columns()[position], bad }
    }

    pub fn info(&self) -> TableInfo {
        let column = |(position, name): (usize, &table::Name)| {
            let lane = self.lane(position);
            let counts = lane.counts();
            let blanked = counts.as_ref().map_or(0, |counts| lane.blanked(counts));
            let remarks = remarks(self.trace, lane);
            ColumnInfo { name: name.to_string(), kind: lane.kind(), counts, blanked, remarks }
        };
        TableInfo { rows: self.table.len(), columns: self.table.names().iter().enumerate().map(column).collect() }
    }

    /// A cell as it is shown, cut to at most `characters`.
    pub fn text(&self, row: usize, position: usize, characters: usize) -> String {
        let (cell, mut written) = (self.written.columns()[position].cell(row), Vec::new());
        match cell {
            table::Cell::Text(text) => cut(text, characters),
            table::Cell::Date(date) if self.dates.write(date, &mut written).is_ok() => {
                cut(&into_string(written), characters)
            }
            _ if cell.is_null() => String::new(),
            _ => cut(&cell.to_string(), characters),
        }
    }

    fn row(&self, index: usize) -> Row {
        let cell = |position| {
            let lane = self.lane(position);
            let state = Some(lane.state(index)).filter(|state| *state != State::Ok);
            GridCell { text: self.text(index, position, CELL_CHARACTERS), state: state.map(State::name) }
        };
        Row { index, cells: (0..self.table.names().len()).map(cell).collect() }
    }

    /// `count` rows from `start`, of those that pass `filter`.
    pub fn rows(&self, filter: Option<Filter>, start: usize, count: usize) -> Vec<Row> {
        let Some(Filter { column, state }) = filter else {
            return (start..self.table.len()).take(count).map(|row| self.row(row)).collect();
        };
        let (key, lane, mut filtered) =
            ((self.index, column, state), self.lane(column), self.trace.filtered.borrow_mut());
        filtered.take_if(|(known, _)| *known != key);
        let passing = || (0..self.table.len() as u32).filter(|row| lane.state(*row as usize) == state).collect();
        let (_, rows) = filtered.get_or_insert_with(|| (key, passing()));
        rows.iter().skip(start).take(count).map(|row| self.row(*row as usize)).collect()
    }
}
