//! The body of a CSV text as offsets into it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::scanner::{QuoteFault, Scanner, Syntax};
use crate::chunks;
use crate::table::origin::{check_density, line_starts};
use crate::table::{Cell, Column, DataError, Text};

#[derive(Debug)]
pub(super) struct Grid {
    pub text: Text,
    pub syntax: Syntax,
    width: usize,
    /// Each row's offset in the text.
    pub starts: Arc<Vec<usize>>,
    /// Each field's end, from its row's start, row after row.
    ends: Vec<u32>,
    untidy: Vec<bool>,
}

/// One column of a [`Grid`].
#[derive(Debug)]
pub struct Fields {
    pub(super) grid: Arc<Grid>,
    index: usize,
    pub(super) untidy: bool,
    /// An untidy column's text is not a range of the input, so it is made when first needed.
    unquoted: OnceLock<Column>,
}

impl Fields {
    pub(super) fn new(grid: Arc<Grid>, index: usize) -> Self {
        Self { untidy: grid.untidy[index], grid, index, unquoted: OnceLock::new() }
    }

    /// Where the field is in the text, quotes included.
    #[inline(always)]
    pub(super) fn range(&self, row: usize) -> Range<usize> {
        let grid = &*self.grid;
        let (base, at) = (grid.starts[row], row * grid.width + self.index);
        let end = base + grid.ends[at] as usize;
        let start =
            if self.index == 0 { base } else { base + grid.ends[at - 1] as usize + grid.syntax.delimiter.len() };
        // The fields that a short row lacks all end where the row does.
        start.min(end)..end
    }

    #[inline(always)]
    pub fn text(&self, row: usize) -> &str {
        if self.untidy {
            return self.untidy_text(row);
        }
        let Range { start, end } = self.range(row);
        let quoted = usize::from(start < end && Some(self.grid.text.as_bytes()[start]) == self.grid.syntax.quote);
        &self.grid.text[start + quoted..end - quoted]
    }

    #[inline(never)]
    fn untidy_text(&self, row: usize) -> &str {
        let unquote = || {
            // On this thread alone: a pool thread that waited here could be handed work that needs this very column.
            let pack = |rows: Range<usize>| {
                let mut chunk = crate::table::Chunk::with_capacity(rows.len());
                rows.for_each(|row| {
                    chunk.push(Cell::Text(&self.grid.syntax.unquote(&self.grid.text[self.range(row)])))
                });
                chunk
            };
            Column::from_chunks(chunks::ranges(self.grid.starts.len()).map(pack).collect(), self.grid.starts.len())
        };
        if let Cell::Text(text) = self.unquoted.get_or_init(unquote).cell(row) { text } else { "" }
    }
}

enum Fault {
    Quote(QuoteFault),
    Surplus { start: usize, fields: usize },
    TooLong { start: usize },
}

/// A stretch of the text, and the room for its rows.
struct Stretch<'a> {
    bytes: Range<usize>,
    starts: &'a mut [usize],
    ends: &'a mut [u32],
}

struct Scanned {
    rows: usize,
    stopped: usize,
    untidy: Vec<bool>,
}

impl Grid {
    /// Scans the rows in `body`, each to have `width` fields, in stretches of about `stretch_bytes`.
    pub fn scan(
        text: Text,
        syntax: Syntax,
        body: Range<usize>,
        width: usize,
        stretch_bytes: usize,
    ) -> Result<Self, DataError> {
        let ranges = split_at_lines(text.as_bytes(), body.clone(), stretch_bytes);
        let room = chunks::map(ranges.clone(), |range| count_lines(&text.as_bytes()[range]));
        let most = room.iter().sum();
        check_density(most, width, body.len())?;
        let (mut starts, mut ends) = (vec![0; most], vec![0; most * width]);

        let (mut free_starts, mut free_ends) = (starts.as_mut_slice(), ends.as_mut_slice());
        let stretches = ranges.into_iter().zip(&room).map(|(bytes, rows)| Stretch {
            bytes,
            starts: free_starts.split_off_mut(..*rows).unwrap_or_default(),
            ends: free_ends.split_off_mut(..rows * width).unwrap_or_default(),
        });
        // Each stretch is scanned as if no quote were open at its start, and again where that proves wrong.
        let attempts = chunks::map(stretches, |mut stretch| (stretch.scan(&text, &syntax, width), stretch));
        let (mut expected, mut untidy, mut counts) = (body.start, vec![false; width], Vec::new());
        for (mut attempt, mut stretch) in attempts {
            if stretch.bytes.start != expected {
                stretch.bytes.start = expected;
                attempt = stretch.scan(&text, &syntax, width);
            }
            let scanned = attempt.map_err(|fault| fault.explain(&text, width))?;
            untidy.iter_mut().zip(scanned.untidy).for_each(|(all, here)| *all |= here);
            counts.push(scanned.rows);
            expected = scanned.stopped;
        }

        let (mut from, mut rows) = (0, 0);
        for (count, room) in counts.into_iter().zip(room) {
            if from != rows {
                starts.copy_within(from..from + count, rows);
                ends.copy_within(from * width..(from + count) * width, rows * width);
            }
            (from, rows) = (from + room, rows + count);
        }
        starts.truncate(rows);
        ends.truncate(rows * width);
        Ok(Self { text, syntax, width, starts: Arc::new(starts), ends, untidy })
    }
}

impl Stretch<'_> {
    /// Reads the records that start in this stretch.
    fn scan(&mut self, text: &str, syntax: &Syntax, width: usize) -> Result<Scanned, Fault> {
        let mut scanner = Scanner::new(text, syntax, self.bytes.start);
        let (mut rows, mut untidy) = (0, vec![false; width]);
        let mut filler = [false; 256];
        syntax.delimiter.bytes().chain(syntax.quote).chain(*b" \t").for_each(|byte| filler[usize::from(byte)] = true);
        while scanner.at < self.bytes.end {
            if scanner.skip_comment() {
                continue;
            }
            let (start, mut fields, mut end) = (scanner.at, 0, 0);
            let ends = &mut self.ends[rows * width..][..width];
            let field = |field_end: usize, is_untidy: bool| {
                if let Some(slot) = ends.get_mut(fields) {
                    *slot = (field_end - start) as u32;
                    if is_untidy {
                        untidy[fields] = true;
                    }
                }
                (fields, end) = (fields + 1, field_end);
            };
            scanner.record(field).map_err(Fault::Quote)?;
            let length = u32::try_from(end - start).map_err(|_| Fault::TooLong { start })?;
            if fields != width {
                ends[fields.min(width)..].fill(length);
                if fields > width && last_filled(text, syntax, start) > width {
                    return Err(Fault::Surplus { start, fields: last_filled(text, syntax, start) });
                }
            }
            // In one column a blank line is an empty cell, so that the result lines up when it is pasted back.
            let may_be_blank = width > 1 && text.as_bytes()[start..end].iter().all(|byte| filler[usize::from(*byte)]);
            if !may_be_blank || (start < end && last_filled(text, syntax, start) > 0) {
                self.starts[rows] = start;
                rows += 1;
            }
        }
        Ok(Scanned { rows, stopped: scanner.at, untidy })
    }
}

/// The position, from 1, of the last field with text in the record at `start`.
#[cold]
fn last_filled(text: &str, syntax: &Syntax, start: usize) -> usize {
    let fields = Scanner::new(text, syntax, start).fields(text, syntax).unwrap_or_default();
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

impl Fault {
    fn explain(self, text: &str, width: usize) -> DataError {
        let no_quoting = "if quotes are ordinary text here, add QuoteCharacter: ''";
        match self {
            Self::Quote(QuoteFault::Unclosed(at)) => {
                DataError::at(text, at, "opens a quote that is never closed").hint(no_quoting)
            }
            Self::Quote(QuoteFault::TextAfter(at)) => {
                DataError::at(text, at, "opens a quote that is not closed at the end of its field").hint(no_quoting)
            }
            Self::Surplus { start, fields } => {
                DataError::at(text, start, format_args!("has {fields} fields, but the first row has {width}"))
                    .hint("quote any field that holds the delimiter; if the table starts further down, add SkipLines")
            }
            Self::TooLong { start } => DataError::at(text, start, "is longer than the limit of 4 GB"),
        }
    }
}

fn split_at_lines(bytes: &[u8], body: Range<usize>, stretch_bytes: usize) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), body.start);
    while start < body.end {
        let rough = body.end.min(start + stretch_bytes);
        let end = line_starts(&bytes[rough..body.end]).next().map_or(body.end, |next| rough + next);
        ranges.push(start..end);
        start = end;
    }
    ranges
}

/// The most rows that `bytes` can hold.
fn count_lines(bytes: &[u8]) -> usize {
    let unended = usize::from(!matches!(bytes.last(), Some(b'\n' | b'\r')));
    // Counting one byte is several times faster than visiting each line end.
    unended
        + if memchr::memchr(b'\r', bytes).is_none() {
            memchr::memchr_iter(b'\n', bytes).count()
        } else {
            line_starts(bytes).count()
        }
}
