//! Writes a table as CSV: a batch of rows at a time, column by column, and then woven into lines.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::formula::is_formula;
use super::lanes::{BLOCK, Lane, Run, prefetch, runs, weave};
use crate::table::writing::write_rows;
use crate::table::{Cell, DataError, DateStyle, Rows, Sink, Table, batches, into_string};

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
    let writer =
        Writer { table, options, runs: runs(table, options), special, first_formula: AtomicUsize::new(usize::MAX) };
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
        write_rows(table.len(), &mut out, options.sink.as_ref(), &|rows, out| writer.rows(rows, out))?;
    }
    let first_formula = Some(writer.first_formula.into_inner()).filter(|row| *row != usize::MAX);
    Ok(Written { text: into_string(out), first_formula })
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
                let Some((fields, shown)) = run.input else {
                    self.render(run.columns.start, &batch, &mut rendered, &mut ranges)?;
                    continue;
                };
                let span = fields.span(run.columns.len() - 1);
                match shown {
                    Rows::All(_) => ranges.extend(batch.iter().map(|row| span.range(*row as usize))),
                    Rows::Picked(picked) => {
                        ranges.extend(batch.iter().map(|row| span.range(picked[*row as usize] as usize)));
                        prefetch(fields.grid.text.as_bytes(), &ranges[ranges.len() - batch.len()..]);
                    }
                }
            }
            rendered.extend_from_slice(&[0; BLOCK]);
            let lane = |(run, ranges): (&Run<'a>, _)| Lane {
                source: run.input.map_or(&rendered, |(fields, _)| fields.grid.text.as_bytes()),
                ranges,
                separator: self.separator(run.columns.end - 1),
            };
            weave(&self.runs.iter().zip(ranges.chunks(batch.len())).map(lane).collect::<Vec<_>>(), batch.len(), out);
            rendered.clear();
            ranges.clear();
        }
        Ok(())
    }

    fn render(
        &self,
        index: usize,
        rows: &[u32],
        out: &mut Vec<u8>,
        ranges: &mut Vec<Range<usize>>,
    ) -> Result<(), DataError> {
        let (cells, start, first_range) = (self.table.columns()[index].gather(rows), out.len(), ranges.len());
        // Most batches need no quotes, and one search of the whole batch tells that faster than one for each cell.
        for quoting in [false, true] {
            for (cell, row) in cells.iter().zip(rows) {
                let (cell_start, row) = (out.len(), *row as usize);
                let placed = |error: DataError| error.in_cell(self.table, row, index);
                self.cell(*cell, row + 1, out).map_err(placed)?;
                if quoting {
                    self.quote_from(cell_start, out).map_err(placed)?;
                }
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
