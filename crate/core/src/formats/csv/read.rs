//! Reads CSV into a table whose columns are ranges of the text.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{CsvLayout, CsvOptions};
use crate::formats::lines::{LinesFrom, line_at};
use crate::formats::problem::FileProblem;
use crate::table::columns::column::Store;
use crate::table::columns::fields::Fields;
use crate::table::columns::grid::Grid;
use crate::table::{Column, Table, Text, unique_names};

/// Large enough that a stretch's set-up is noise, small enough to stay in a core's cache.
const STRETCH_BYTES: usize = 1 << 17;

pub fn read(text: &Text, options: &CsvOptions) -> Result<(Table, CsvLayout), FileProblem> {
    let mut layout = CsvLayout::detect(text, options)?;
    let mut grid = scan_table(text, &mut layout, options)?;
    grid.has_header = layout.header_start.is_some();
    let (len, grid) = (grid.starts.len(), Arc::new(grid));
    let mut columns: Vec<Column> = (0..layout.header.len())
        .map(|index| Column::new(Store::Fields(Fields::new(grid.clone(), index)), len, 0))
        .collect();
    // Spreadsheets pad rows with delimiters. A last column with neither name nor content is only that.
    let is_padding =
        |name: &String, column: &Column| name.trim().is_empty() && column.cells().all(|cell| cell.is_blank());
    while !options.keep_rows
        && columns.len() > 1
        && is_padding(&layout.header[columns.len() - 1], &columns[columns.len() - 1])
    {
        columns.pop();
    }
    let table = Table::new(len, unique_names(&layout.header).into_iter().zip(columns));
    if grid.has_a_row_a_line {
        return Ok((table.with_places(Arc::new(LinesFrom(line_at(text, layout.body.start)))), layout));
    }
    Ok((table.read_from(text.clone(), grid.starts.clone()), layout))
}

/// Scans the body up to any second table, and warns of the rows that look like no data.
fn scan_table(text: &Text, layout: &mut CsvLayout, options: &CsvOptions) -> Result<Grid, FileProblem> {
    let (syntax, width, start) = (layout.syntax.clone(), layout.header.len(), layout.body.start);
    let scan = |body: Range<usize>| Grid::scan(text.clone(), syntax.clone(), body, width, STRETCH_BYTES);
    let mut scanned = scan(layout.body.clone());
    if options.keep_rows {
        return scanned;
    }
    // Another table follows a blank line, so a text that has none is spared the search.
    if !scanned.as_ref().is_ok_and(|grid| grid.has_a_row_a_line)
        && let Some((end, warning)) = layout.next_table(text)
        && !matches!(&scanned, Ok(grid) if !grid.starts_a_row(end))
    {
        layout.body.end = end;
        layout.warnings.push(warning);
        scanned = scan(start..end);
    }
    let footer = options.skip_footer.is_none().then(|| layout.footer(text)).flatten();
    match (scanned, footer) {
        (Err(mut problem), Some((end, footer))) if scan(start..end).is_ok() => {
            (problem.error.hint, problem.choices) = (footer.error.hint, footer.choices);
            Err(problem)
        }
        (scanned, footer) => {
            let labels = options.skip_after_header.is_none().then(|| layout.label_rows(text)).flatten();
            layout.warnings.extend(labels.into_iter().chain(footer.map(|(_, warning)| warning)));
            scanned
        }
    }
}

/// The text that a table was read from, and how.
pub struct CsvSource<'a> {
    pub text: &'a str,
    /// Empty for one column.
    pub delimiter: &'a str,
    pub has_header: bool,
}

/// `None` unless some column is still as it was read from CSV.
pub fn source_of(table: &Table) -> Option<CsvSource<'_>> {
    table.columns().iter().find_map(|column| match &*column.store {
        Store::Fields(Fields { grid, .. }) => {
            Some(CsvSource { text: &grid.text, delimiter: &grid.syntax.delimiter, has_header: grid.has_header })
        }
        _ => None,
    })
}
