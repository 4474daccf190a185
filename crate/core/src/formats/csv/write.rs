//! Writes a table as CSV: a batch of rows at a time, column by column, and then interleaved into lines.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::formula::{is_formula, may_be_formula, may_start_formula};
use super::quotes::Quotes;
use super::runs::{Run, runs};
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::grid::Syntax;
use crate::table::ops::interleave::{BLOCK, Lane, interleave};
use crate::table::writing::{write_integers, write_rows};
use crate::table::{Cell, DataError, DateStyle, Sink, Table, batches, into_string};
use crate::time::DateTime;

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

    fn rows<'s>(&'s self, rows: Range<usize>, out: &mut Vec<u8>) -> Result<(), DataError> {
        // A run's source is the bytes that its cells are copied from, or none if they are in `rendered`.
        let (mut rendered, mut ranges, mut sources) = (Vec::new(), Vec::new(), Vec::new());
        for batch in batches(rows) {
            for run in &self.runs {
                let source =
                    run.copy(&batch, &mut ranges).or_else(|| self.bare_texts(run.columns.start, &batch, &mut ranges));
                if source.is_none() {
                    self.render(run.columns.start, &batch, &mut rendered, &mut ranges)?;
                }
                sources.push(source);
                ranges.resize(sources.len() * BATCH_ROWS, 0..0);
            }
            rendered.extend_from_slice(&[0; BLOCK]);
            let lane = |((run, source), ranges): ((&Run, Option<&'s [u8]>), _)| {
                Lane::new(source.unwrap_or(&rendered), ranges, self.separator(run.columns.end - 1))
            };
            let lanes: Vec<_> = self.runs.iter().zip(sources.drain(..)).zip(ranges.as_chunks().0).map(lane).collect();
            interleave(&lanes, batch.len(), out);
            rendered.clear();
            ranges.clear();
        }
        Ok(())
    }

    /// Appends where a batch's texts stand, and gives the bytes that they are in, if none needs quotes or a guard.
    ///
    /// Not copying them first saves 19% of the time of giving 19 columns another delimiter.
    #[inline(never)]
    fn bare_texts(&self, index: usize, rows: &[u32], ranges: &mut Vec<Range<usize>>) -> Option<&'a [u8]> {
        let first = ranges.len();
        let source = self.table.columns()[index].text_ranges_into(rows, ranges)?;
        let is_bare = |range: &Range<usize>| {
            !may_be_formula(&source[range.clone()]) && self.quotes.leaves_bare(&source[range.start..], range.len())
        };
        if ranges[first..].iter().all(is_bare) {
            return Some(source);
        }
        ranges.truncate(first);
        None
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
        let (cells, text_style) = self.table.columns()[index].gather_unformatted(rows);
        ranges.resize(first_range + rows.len(), 0..0);
        let (ranges, style) = (&mut ranges[first_range..], text_style.unwrap_or(&self.options.dates));
        // The dates of one template differ only in digits, so the first shows whether any may need a guard.
        let is_even = style.write_evenly(&cells, out, ranges).is_some();
        let is_written = is_even && !out.get(start).is_some_and(|first| may_start_formula(*first))
            || !is_even && write_integers(&cells, out, ranges).is_some();
        let in_cell = |place: usize, error: DataError| error.in_cell(self.table, rows[place] as usize, index);
        if !is_written {
            out.truncate(start);
            for (place, ((cell, row), range)) in cells.iter().zip(rows).zip(&mut *ranges).enumerate() {
                let cell_start = out.len();
                let written = match (cell, text_style) {
                    (Cell::Date(date), Some(style)) => self.date_as_text(*date, style, *row, out),
                    _ => self.cell(cell, *row, out),
                };
                written.map_err(|error| in_cell(place, error))?;
                *range = cell_start..out.len();
            }
        }
        self.quotes.add_to_batch(start, out, ranges).map_err(|(place, error)| in_cell(place, error))
    }

    /// To a script this date is text, so it is guarded as text is.
    #[inline(always)]
    fn date_as_text(&self, date: DateTime, style: &DateStyle, row: u32, out: &mut Vec<u8>) -> Result<(), DataError> {
        let start = out.len();
        style.write(date, out)?;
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
                out.extend_from_slice(text.as_bytes());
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
