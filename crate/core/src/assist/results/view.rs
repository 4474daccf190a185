//! The table after one step, as a grid shows it and as it is copied.

use serde::Serialize;

use super::trace::Trace;
use crate::formats::{csv, json, markdown};
use crate::read::State;
use crate::run::BadColumn;
use crate::table::{self, Array, Chunk, Column, DataError, DateStyle, ParsedColumn, Rows, Table, into_string};
use crate::time::Kind;

const CELL_CHARACTERS: usize = 200;
const ROWS_SAMPLED_FOR_KIND: usize = 1000;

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
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Counts {
    pub ok: usize,
    pub empty: usize,
    pub ambiguous: usize,
    pub invalid: usize,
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

#[derive(Clone, Copy, PartialEq)]
pub enum ExportFormat {
    Csv,
    Tsv,
    Markdown,
    Json,
}

pub struct View<'a> {
    pub(crate) trace: &'a Trace,
    pub(crate) index: usize,
    pub table: &'a Table,
    /// How the script goes on to write dates.
    pub(crate) dates: DateStyle,
    pub(crate) bad: &'a [BadColumn],
}

/// One column of a view.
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
            None => {
                if cell().is_null() {
                    State::Empty
                } else {
                    State::Ok
                }
            }
        }
    }

    pub fn counts(self) -> Counts {
        if let (Some((reading, Rows::All(_))), None) = (self.column.reading(), self.bad) {
            return Counts::from(&reading.report);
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
        counts
    }

    fn kind(self) -> &'static str {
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
            let counts = (lane.column.has_dates() || lane.bad.is_some()).then(|| lane.counts());
            ColumnInfo { name: name.to_string(), kind: lane.kind(), counts }
        };
        TableInfo { rows: self.table.len(), columns: self.table.names().iter().enumerate().map(column).collect() }
    }

    pub(crate) fn text(&self, cell: table::Cell, characters: usize) -> String {
        let mut written = Vec::new();
        match cell {
            table::Cell::Text(text) => cut(text, characters),
            table::Cell::Date(date) if self.dates.write(date, &mut written).is_ok() => {
                cut(&into_string(written), characters)
            }
            _ if cell.is_null() => String::new(),
            _ => cut(&cell.to_string(), characters),
        }
    }

    pub(crate) fn row(&self, index: usize) -> Row {
        let cell = |position| {
            let lane = self.lane(position);
            let state = Some(lane.state(index)).filter(|state| *state != State::Ok);
            GridCell { text: self.text(lane.column.cell(index), CELL_CHARACTERS), state: state.map(State::name) }
        };
        Row { index, cells: (0..self.table.names().len()).map(cell).collect() }
    }

    pub(crate) fn rows_passing(&self, filter: Filter) -> Vec<u32> {
        let lane = self.lane(filter.column);
        (0..self.table.len() as u32).filter(|row| lane.state(*row as usize) == filter.state).collect()
    }

    /// The whole table. `header` is for CSV and TSV.
    pub fn export(&self, format: ExportFormat, header: bool) -> Result<String, DataError> {
        let delimiter = match format {
            ExportFormat::Markdown => return markdown::write(self.table, &self.dates),
            ExportFormat::Json => {
                return json::write(table::Cell::Array(&Array::Table(self.table.clone())), true, &self.dates, None);
            }
            ExportFormat::Csv => ",",
            ExportFormat::Tsv => "\t",
        };
        let options =
            csv::WriteOptions { delimiter: delimiter.into(), header, dates: self.dates.clone(), ..Default::default() };
        Ok(csv::write(self.table, &options)?.text)
    }
}
