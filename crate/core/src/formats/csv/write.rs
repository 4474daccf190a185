//! Writes a table as CSV: a batch of rows at a time, column by column, and then interleaved into lines.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::formula::{is_formula, may_start_formula};
use super::quotes::Quotes;
use super::runs::{Run, prefetch, runs};
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::fields::Fields;
use crate::table::columns::formatted::Formatted;
use crate::table::columns::grid::Syntax;
use crate::table::columns::rows::Visit;
use crate::table::ops::interleave::{BLOCK, Lane, interleave};
use crate::table::writing::{append, write_rows};
use crate::table::{Cell, DataError, DateStyle, Sink, Table, batches, into_string};
use crate::time::DateTime;
use crate::vectors::accelerated;

/// The row before the first.
const HEADER_ROW: u32 = u32::MAX;

#[derive(Clone)]
pub struct WriteOptions {
    pub delimiter: String,
    pub quote: Option<u8>,
    pub always_quote: bool,
    pub multi_value_delimiter: String,
    pub new_line: String,
    pub header: bool,
    pub escape_formulas: bool,
    pub dates: DateStyle,
    pub sink: Option<Sink>,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            delimiter: ",".into(),
            quote: Some(b'"'),
            always_quote: false,
            multi_value_delimiter: "|".into(),
            new_line: "\n".into(),
            header: true,
            escape_formulas: true,
            dates: DateStyle::default(),
            sink: None,
        }
    }
}

pub struct WrittenCsv {
    pub text: String,
    /// The first row, from 1, with a cell that gained an apostrophe. The header is 0.
    pub first_formula: Option<usize>,
}

pub fn write(table: &Table, options: &WriteOptions) -> Result<WrittenCsv, DataError> {
    let quotes = Quotes::new(&options.delimiter, options.quote, options.always_quote);
    let can_copy = |syntax: &Syntax| {
        let is_alike = syntax.delimiter == options.delimiter && syntax.quote == options.quote;
        is_alike && syntax.delimiter.len() <= 1 && !options.always_quote
    };
    let writer =
        Writer { table, options, runs: runs(table, &can_copy), quotes, first_formula: AtomicUsize::new(usize::MAX) };
    let mut out = Vec::new();
    if !table.names().is_empty() {
        if options.header {
            for (index, name) in table.names().iter().enumerate() {
                let start = out.len();
                writer.cell(&Cell::Text(name), HEADER_ROW, &mut out)?;
                let mut range = start..out.len();
                writer
                    .quotes
                    .add_to_batch(start, &mut out, std::slice::from_mut(&mut range))
                    .map_err(|(_, error)| error)?;
                out.extend_from_slice(writer.separator(index));
            }
        }
        write_rows(table.len(), &mut out, options.sink.as_ref(), &|rows, out| writer.rows(rows, out))?;
    }
    let first_formula = Some(writer.first_formula.into_inner()).filter(|row| *row != usize::MAX);
    Ok(WrittenCsv { text: into_string(out), first_formula })
}

struct Writer<'a> {
    table: &'a Table,
    options: &'a WriteOptions,
    runs: Vec<Run<'a>>,
    quotes: Quotes,
    first_formula: AtomicUsize,
}

impl<'a> Writer<'a> {
    fn separator(&self, column: usize) -> &'a [u8] {
        if column + 1 == self.table.names().len() { &self.options.new_line } else { &self.options.delimiter }.as_bytes()
    }

    fn rows(&self, rows: Range<usize>, out: &mut Vec<u8>) -> Result<(), DataError> {
        let (mut rendered, mut ranges) = (Vec::new(), Vec::new());
        for batch in batches(rows) {
            for run in &self.runs {
                match run.input.and_then(|(fields, shown)| Some((fields, shown.visit(&batch)?))) {
                    Some((Fields { grid, index, .. }, rows)) => {
                        grid.ranges_into(&rows, *index..=index + run.columns.len() - 1, &mut ranges, |range| range);
                        if matches!(rows, Visit::Scattered(_)) {
                            prefetch(grid.text.as_bytes(), &ranges[ranges.len() - batch.len()..]);
                        }
                    }
                    None => self.render(run.columns.start, &batch, &mut rendered, &mut ranges)?,
                }
                ranges.resize(ranges.len().next_multiple_of(BATCH_ROWS), 0..0);
            }
            rendered.extend_from_slice(&[0; BLOCK]);
            let lane = |(run, ranges): (&Run<'a>, _)| {
                let source = run.input.map_or(&rendered[..], |(fields, _)| fields.grid.text.as_bytes());
                Lane::new(source, ranges, self.separator(run.columns.end - 1))
            };
            interleave(&self.runs.iter().zip(ranges.as_chunks().0).map(lane).collect::<Vec<_>>(), batch.len(), out);
            rendered.clear();
            ranges.clear();
        }
        Ok(())
    }

    #[inline(never)]
    fn render(
        &self,
        index: usize,
        rows: &[u32],
        out: &mut Vec<u8>,
        ranges: &mut Vec<Range<usize>>,
    ) -> Result<(), DataError> {
        let (start, first_range) = (out.len(), ranges.len());
        let (cells, formatted) = self.table.columns()[index].gather_unformatted(rows);
        ranges.resize(first_range + rows.len(), 0..0);
        let ranges = &mut ranges[first_range..];
        let written = accelerated(
            #[inline(always)]
            || {
                for ((cell, row), range) in cells.iter().zip(rows).zip(&mut *ranges) {
                    let cell_start = out.len();
                    match (cell, formatted) {
                        (Cell::Date(date), Some(formatted)) => self.date_as_text(*date, formatted, *row, out),
                        _ => self.cell(cell, *row, out),
                    }
                    .map_err(|error| (*row, error))?;
                    *range = cell_start..out.len();
                }
                Ok(())
            },
        );
        written
            .and_then(|()| self.quotes.add_to_batch(start, out, ranges).map_err(|(at, error)| (rows[at], error)))
            .map_err(|(row, error)| error.in_cell(self.table, row as usize, index))
    }

    /// To a script this date is text, so it is guarded as text is.
    #[inline(always)]
    fn date_as_text(
        &self,
        date: DateTime,
        formatted: &Formatted,
        row: u32,
        out: &mut Vec<u8>,
    ) -> Result<(), DataError> {
        let start = out.len();
        formatted.write(date, out)?;
        if out.get(start).is_some_and(|first| may_start_formula(*first)) {
            let text = into_string(out.split_off(start));
            self.cell(&Cell::Text(&text), row, out)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn cell(&self, cell: &Cell, row: u32, out: &mut Vec<u8>) -> Result<(), DataError> {
        match *cell {
            Cell::Text(text) => {
                if self.options.escape_formulas && is_formula(text) {
                    self.first_formula.fetch_min(row.wrapping_add(1) as usize, Relaxed);
                    out.push(b'\'');
                }
                append(out, text.as_bytes());
            }
            Cell::Date(date) => self.options.dates.write(date, out)?,
            Cell::Null | Cell::Nothing => {}
            Cell::Array(_) => self.multi_value(*cell, row, out)?,
            _ => cell.print(out),
        }
        Ok(())
    }

    #[inline(never)]
    fn multi_value(&self, array: Cell, row: u32, out: &mut Vec<u8>) -> Result<(), DataError> {
        let mut joined = Vec::new();
        for (index, item) in array.one_or_many().into_iter().enumerate() {
            joined.extend_from_slice(if index > 0 { self.options.multi_value_delimiter.as_bytes() } else { b"" });
            match item {
                Cell::Date(date) => self.options.dates.write(date, &mut joined)?,
                Cell::Null => {}
                _ => item.print(&mut joined),
            }
        }
        self.cell(&Cell::Text(&into_string(joined)), row, out)
    }
}
