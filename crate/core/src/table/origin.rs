//! Where rows came from, so that any later step can name a line of the data.

use std::sync::Arc;

use super::columns::rows::Picker;
use super::columns::rows::Rows;
pub use super::error::DataError;
pub use crate::table::model::Places;
use crate::table::model::{Entity, Origin, Source, Table};

/// Refuses a table that would be far larger than what it was made from.
pub(crate) fn check_density(rows: usize, columns: usize, input_size: usize) -> Result<(), DataError> {
    const FREE_CELLS: u64 = 20_000_000;
    if rows as u64 * columns as u64 <= FREE_CELLS + 8 * input_size as u64 && rows < Rows::GAP as usize {
        return Ok(());
    }
    let message =
        format!("the data would make {rows} rows of {columns} columns, nearly all empty, which is past the limit");
    Err(DataError::new(message).hint("give the rows the same few columns"))
}

impl Origin {
    pub fn picked(&self, picker: &mut Picker) -> Self {
        Self { source: self.source.clone(), rows: picker.apply(&self.rows) }
    }
}

impl Table {
    /// Records that this table is as it was read, and where its rows were.
    pub(crate) fn with_places(self, places: Arc<dyn Places>) -> Self {
        let rows = Rows::All(self.len());
        let source = Arc::new(Source { table: self.clone(), places });
        self.with_origin(Some(Origin { source, rows }))
    }

    /// The line of the data that `row` starts on, from 1.
    pub fn line(&self, row: usize) -> Option<usize> {
        let origin = self.origin()?;
        Some(origin.source.places.line(origin.rows.stored(row)?))
    }

    /// The file that `row` came from, if the table was stacked from several.
    pub fn file(&self, row: usize) -> Option<&str> {
        let origin = self.origin()?;
        origin.source.places.file(origin.rows.stored(row)?)
    }

    /// How a message names `row`: by its line if it has one, or else by its position from 1.
    pub fn place(&self, row: usize) -> String {
        match (self.line(row), self.file(row)) {
            (Some(line), Some(file)) => format!("line {line} of {file}"),
            (Some(line), None) => format!("line {line}"),
            (None, _) => format!("row {}", row + 1),
        }
    }

    /// `row` as it was read, before any step changed it.
    pub fn original_row(&self, row: usize) -> Entity {
        let original = || self.origin().and_then(|origin| Some(origin.source.table.row(origin.rows.stored(row)?)));
        original().unwrap_or_else(|| self.row(row))
    }
}
