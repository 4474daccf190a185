//! Writes a table as CSV: a batch of rows at a time, column by column, and then woven into lines.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Fields;
use super::formula::{is_formula, may_start_formula};
use crate::table::column::Store;
use crate::table::writing::write_rows;
use crate::table::{Cell, Column, DataError, DateStyle, Table, into_string};

const BATCH_CELLS: usize = 4096;
/// Short cells are copied as one block of this size, which is much quicker than a call to copy a few bytes.
const BLOCK: usize = 32;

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
        }
    }
}

pub struct Written {
    pub text: String,
    /// The first row, from 1, with a cell that gained an apostrophe. The header is 0.
    pub first_formula: Option<usize>,
}

pub fn write(table: &Table, options: &WriteOptions) -> Result<Written, DataError> {
    let mut special = [false; 256];
    options
        .delimiter
        .bytes()
        .take(1)
        .chain(options.quote)
        .chain(*b"\r\n")
        .for_each(|byte| special[usize::from(byte)] = true);
    let writer = Writer { table, options, special, first_formula: AtomicUsize::new(usize::MAX) };
    let mut out = Vec::new();
    if !table.names().is_empty() {
        if options.header {
            for (index, name) in table.names().iter().enumerate() {
                let start = out.len();
                writer.cell(Cell::Text(name), 0, &mut out)?;
                writer.quote_from(start, &mut out)?;
                out.extend_from_slice(writer.separator(index));
            }
        }
        write_rows(table.len(), &mut out, &|rows, out| writer.rows(rows, out))?;
    }
    let first_formula = Some(writer.first_formula.into_inner()).filter(|row| *row != usize::MAX);
    Ok(Written { text: into_string(out), first_formula })
}

struct Writer<'a> {
    table: &'a Table,
    options: &'a WriteOptions,
    /// The bytes that call for quotes.
    special: [bool; 256],
    first_formula: AtomicUsize,
}

impl<'a> Writer<'a> {
    fn separator(&self, column: usize) -> &'a [u8] {
        if column + 1 == self.table.names().len() { &self.options.new_line } else { &self.options.delimiter }.as_bytes()
    }

    fn rows(&self, rows: Range<usize>, out: &mut Vec<u8>) -> Result<(), DataError> {
        let columns = self.table.columns();
        let batch_rows = (BATCH_CELLS / columns.len()).clamp(16, 1024);
        let (mut rendered, mut ranges) = (Vec::new(), Vec::with_capacity(batch_rows.min(rows.len()) * columns.len()));
        for start in rows.clone().step_by(batch_rows) {
            let batch = start..rows.end.min(start + batch_rows);
            let mut inputs = Vec::with_capacity(columns.len());
            for (index, column) in columns.iter().enumerate() {
                let input = self.reuse_input(column, batch.clone(), &mut ranges);
                if input.is_none() {
                    ranges.truncate(index * batch.len());
                    self.render(index, batch.clone(), &mut rendered, &mut ranges)?;
                }
                inputs.push(input);
            }
            rendered.extend_from_slice(&[0; BLOCK]);
            let lanes = inputs.into_iter().zip(ranges.chunks(batch.len())).enumerate();
            let lanes: Vec<_> = lanes
                .map(|(index, (input, ranges))| Lane {
                    source: input.unwrap_or(&rendered),
                    ranges,
                    separator: self.separator(index),
                })
                .collect();
            weave(&lanes, batch.len(), out);
            rendered.clear();
            ranges.clear();
        }
        Ok(())
    }

    /// Finds cells that can be copied straight from CSV with the same punctuation. `None` if any cannot.
    fn reuse_input(&self, column: &'a Column, rows: Range<usize>, ranges: &mut Vec<Range<usize>>) -> Option<&'a [u8]> {
        let Store::Fields(fields) = &*column.store else { return None };
        let Fields { grid, untidy, .. } = fields;
        if self.options.always_quote
            || grid.syntax.delimiter != self.options.delimiter
            || grid.syntax.quote != self.options.quote
        {
            return None;
        }
        let bytes = grid.text.as_bytes();
        for row in rows {
            let mut range = fields.range(column.rows.stored(row)?);
            if let [first, ..] = bytes[range.clone()]
                && (*untidy || Some(first) == self.options.quote || may_start_formula(first))
            {
                let raw = &grid.text[range.clone()];
                let is_quoted = Some(first) == self.options.quote && raw.as_bytes()[raw.len() - 1] == first;
                let text = if is_quoted { &raw[1..raw.len() - 1] } else { raw };
                match (is_quoted, self.needs_quotes(text.as_bytes())) {
                    _ if self.options.escape_formulas && is_formula(text) => return None,
                    (true, false) => range = range.start + 1..range.end - 1,
                    (false, true) => return None,
                    _ => {}
                }
            }
            ranges.push(range);
        }
        Some(bytes)
    }

    fn render(
        &self,
        index: usize,
        rows: Range<usize>,
        out: &mut Vec<u8>,
        ranges: &mut Vec<Range<usize>>,
    ) -> Result<(), DataError> {
        let (column, start, first_range) = (&self.table.columns()[index], out.len(), ranges.len());
        // Most batches need no quotes, and one search of the whole batch tells that faster than one for each cell.
        for quoting in [false, true] {
            for row in rows.clone() {
                let cell_start = out.len();
                let written = self.cell(column.get(row), row + 1, out);
                let written = if quoting { written.and_then(|()| self.quote_from(cell_start, out)) } else { written };
                written.map_err(|error| error.in_cell(self.table, row, index))?;
                ranges.push(cell_start..out.len());
            }
            if quoting || !(self.options.always_quote || self.any_needs_quotes(&out[start..])) {
                break;
            }
            out.truncate(start);
            ranges.truncate(first_range);
        }
        Ok(())
    }

    #[inline(always)]
    fn cell(&self, cell: Cell, row: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        match cell {
            Cell::Text(text) => {
                if self.options.escape_formulas && is_formula(text) {
                    self.first_formula.fetch_min(row, Relaxed);
                    out.push(b'\'');
                }
                out.extend_from_slice(text.as_bytes());
            }
            Cell::Date(date) => self.options.dates.write(date, out)?,
            Cell::Null | Cell::Nothing => {}
            Cell::Array(_) => self.multi_value(cell, row, out)?,
            _ => cell.print(out),
        }
        Ok(())
    }

    #[inline(never)]
    fn multi_value(&self, array: Cell, row: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        let mut joined = Vec::new();
        for (index, item) in array.one_or_many().into_iter().enumerate() {
            joined.extend_from_slice(if index > 0 { self.options.multi_value_delimiter.as_bytes() } else { b"" });
            match item {
                Cell::Date(date) => self.options.dates.write(date, &mut joined)?,
                Cell::Null => {}
                _ => item.print(&mut joined),
            }
        }
        self.cell(Cell::Text(&into_string(joined)), row, out)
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

    /// Puts the cell that was written from `start` in quotes, if it needs them.
    fn quote_from(&self, start: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        let needs_quotes = self.needs_quotes(&out[start..]);
        let Some(quote) = self.options.quote.filter(|_| needs_quotes || self.options.always_quote) else {
            let error = || {
                DataError::new("a cell holds the delimiter or a line break, so it needs quotes")
                    .hint("give a QuoteCharacter")
            };
            return if needs_quotes { Err(error()) } else { Ok(()) };
        };
        if out[start..].contains(&quote) {
            for byte in out.split_off(start) {
                out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == quote)));
            }
        }
        out.insert(start, quote);
        out.push(quote);
        Ok(())
    }
}

/// One column of a batch, ready to copy.
struct Lane<'a> {
    source: &'a [u8],
    ranges: &'a [Range<usize>],
    separator: &'a [u8],
}

fn weave(lanes: &[Lane], rows: usize, out: &mut Vec<u8>) {
    let size = |lane: &Lane| {
        lane.ranges.iter().map(|range| range.end - range.start).sum::<usize>() + rows * lane.separator.len()
    };
    let (start, size) = (out.len(), lanes.iter().map(size).sum::<usize>());
    out.resize(start + size + BLOCK, 0);
    let (room, mut at) = (&mut out[start..], 0);
    for row in 0..rows {
        for lane in lanes {
            let Range { start, end } = lane.ranges[row];
            match lane.source.get(start..start + BLOCK) {
                Some(block) if end - start <= BLOCK => room[at..at + BLOCK].copy_from_slice(block),
                _ => copy_long(&lane.source[start..end], &mut room[at..]),
            }
            at += end - start;
            match lane.separator {
                [byte] => room[at] = *byte,
                bytes => copy_long(bytes, &mut room[at..]),
            }
            at += lane.separator.len();
        }
    }
    out.truncate(start + size);
}

/// Kept apart so that the compiler cannot merge the block copy into this general one.
#[inline(never)]
fn copy_long(bytes: &[u8], room: &mut [u8]) {
    room[..bytes.len()].copy_from_slice(bytes);
}
