//! CSV as people save it.

pub(crate) mod body;
pub(crate) mod formula;
pub(crate) mod layout;
pub(crate) mod masks;
pub(crate) mod regular;
pub(crate) mod runs;
pub(crate) mod sample;
pub(crate) mod scanner;
pub(crate) mod write;

use std::sync::Arc;

use crate::table::columns::fields::Fields;
use crate::table::columns::grid::Grid;
pub use crate::table::columns::grid::Syntax;
pub use layout::{CsvLayout, CsvOptions};
pub use write::{WriteOptions, Written, write};

use crate::table::columns::column::Store;
use crate::table::{Column, DataError, Table, Text, unique_names};

/// Large enough that a stretch's set-up is noise, small enough to stay in a core's cache.
const STRETCH_BYTES: usize = 1 << 17;

/// Reads `text` into columns that are ranges of it.
pub fn read(text: &Text, options: &CsvOptions) -> Result<(Table, CsvLayout), DataError> {
    let layout = CsvLayout::detect(text, options)?;
    let grid = Arc::new(Grid::scan(
        text.clone(),
        layout.syntax.clone(),
        layout.body.clone(),
        layout.header.len(),
        STRETCH_BYTES,
    )?);
    let len = grid.starts.len();
    let mut columns: Vec<Column> = (0..layout.header.len())
        .map(|index| Column::new(Store::Fields(Fields::new(grid.clone(), index)), len, 0))
        .collect();
    // Spreadsheets pad rows with delimiters. A last column with neither name nor content is only that.
    let is_padding =
        |name: &String, column: &Column| name.trim().is_empty() && column.cells().all(|cell| cell.is_blank());
    while columns.len() > 1 && is_padding(&layout.header[columns.len() - 1], &columns[columns.len() - 1]) {
        columns.pop();
    }
    let table = Table::new(len, unique_names(&layout.header).into_iter().zip(columns));
    Ok((table.read_from(text.clone(), grid.starts.clone()), layout))
}

#[cfg(test)]
mod tests;
