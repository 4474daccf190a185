//! Writes a table as CSV: a batch of rows at a time, column by column, and then interleaved into lines.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::formula::is_formula;
use super::runs::{Run, prefetch, runs};
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::fields::Fields;
use crate::table::columns::grid::Syntax;
use crate::table::columns::rows::Visit;
use crate::table::ops::interleave::{BLOCK, Lane, interleave};
use crate::table::writing::write_rows;
use crate::table::{Cell, Chunk, DataError, DateStyle, Sink, Table, batches, into_string};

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
    let mut special = [false; 256];
    options
        .delimiter
        .bytes()
        .take(1)
        .chain(options.quote)
        .chain(*b"\r\n")
        .for_each(|byte| special[usize::from(byte)] = true);
    let can_copy = |syntax: &Syntax| {
        let is_alike = syntax.delimiter == options.delimiter && syntax.quote == options.quote;
        is_alike && syntax.delimiter.len() <= 1 && !options.always_quote
    };
    let writer =
        Writer { table, options, runs: runs(table, &can_copy), special, first_formula: AtomicUsize::new(usize::MAX) };
    let mut out = Vec::new();
    if !table.names().is_empty() {
        if options.header {
            for (index, name) in table.names().iter().enumerate() {
                let mut guarded = Vec::new();
                writer.cell(&Cell::Text(name), HEADER_ROW, &mut guarded)?;
                writer.quote(&guarded, &mut out)?;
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
    /// The bytes that call for quotes.
    special: [bool; 256],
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
        let (mut scratch, start, first_range) = (Chunk::default(), out.len(), ranges.len());
        let cells = self.table.columns()[index].glance(rows, &mut scratch);
        ranges.resize(first_range + rows.len(), 0..0);
        let (ranges, mut cell_start) = (&mut ranges[first_range..], start);
        for ((cell, row), range) in cells.iter().zip(rows).zip(&mut *ranges) {
            if let Err(error) = self.cell(cell, *row, out) {
                return Err(error.in_cell(self.table, *row as usize, index));
            }
            (*range, cell_start) = (cell_start..out.len(), out.len());
        }
        // Most batches need no quotes, and one search of the whole batch tells that faster than one for each cell:
        // it saves 13% of the instructions of reading, parsing and writing five columns.
        if self.options.always_quote || self.any_needs_quotes(&out[start..]) {
            let plain = out.split_off(start);
            for (range, row) in ranges.iter_mut().zip(rows) {
                let quoted_start = out.len();
                let quoted = self.quote(&plain[range.start - start..range.end - start], out);
                quoted.map_err(|error| error.in_cell(self.table, *row as usize, index))?;
                *range = quoted_start..out.len();
            }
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

    #[inline]
    fn needs_quotes(&self, text: &[u8]) -> bool {
        text.iter().any(|byte| self.special[usize::from(*byte)])
    }

    fn any_needs_quotes(&self, texts: &[u8]) -> bool {
        let delimiter = self.options.delimiter.bytes().next().unwrap_or(b'\n');
        memchr::memchr3(delimiter, self.options.quote.unwrap_or(b'\n'), b'\n', texts).is_some()
            || memchr::memchr(b'\r', texts).is_some()
    }

    /// Appends a cell's text, in quotes if it needs them.
    fn quote(&self, text: &[u8], out: &mut Vec<u8>) -> Result<(), DataError> {
        match (self.options.quote, self.needs_quotes(text)) {
            (Some(quote), needs_quotes) if needs_quotes || self.options.always_quote => {
                out.push(quote);
                for piece in text.split_inclusive(|byte| *byte == quote) {
                    out.extend_from_slice(piece);
                    out.extend(piece.last().filter(|last| **last == quote));
                }
                out.push(quote);
            }
            (None, true) => {
                let error = DataError::new("a cell holds the delimiter or a line break, so it needs quotes");
                return Err(error.hint("give a QuoteCharacter"));
            }
            _ => out.extend_from_slice(text),
        }
        Ok(())
    }
}
