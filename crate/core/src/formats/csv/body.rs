//! Scans the body of a CSV text into a grid, a stretch on each core.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::regular;
use super::scanner::{QuoteFault, Scanner};
use crate::chunks;
use crate::formats::lines::{line_at, split_at_lines};
use crate::formats::problem::{FileProblem, ReaderArgument};
use crate::table::columns::ends::Ends;
use crate::table::columns::grid::attribute::{MAY_BE_BLANK, NEEDS_REWRITING};
use crate::table::columns::grid::{Grid, Syntax};
use crate::table::columns::offsets::Offsets;
use crate::table::origin::check_density;
use crate::table::{DataError, Text};

enum Fault {
    Quote(QuoteFault),
    Surplus { start: usize, fields: usize },
    TooLong { start: usize },
}

enum Halt {
    Fault(Fault),
    /// A row is too long for the size of the grid's ends.
    Outgrown,
}

/// A stretch of the text, and the room for its rows.
struct Stretch<'a> {
    bytes: Range<usize>,
    /// The low 32 bits of each row's offset.
    starts: &'a mut [u32],
    ends: &'a mut [u8],
}

struct Scanned {
    rows: usize,
    stopped: usize,
    attributes: Vec<u8>,
}

impl Grid {
    /// Scans the rows in `body`, each to have `width` fields, in stretches of about `stretch_bytes`.
    pub fn scan(
        text: Text,
        syntax: Syntax,
        body: Range<usize>,
        width: usize,
        stretch_bytes: usize,
    ) -> Result<Self, FileProblem> {
        let ranges = split_at_lines(text.as_bytes(), body.clone(), stretch_bytes);
        let room = chunks::map(ranges.clone(), |range| count_lines(&text.as_bytes()[range]));
        let most = room.iter().sum();
        check_density(most, width, body.len())?;

        // One byte for each end, where four would always do, saves 17% of the time of a summary of 19 columns.
        let mut size = Ends::size_for(2 * body.len() / most.max(1));
        loop {
            match Self::scan_stretches(&text, &syntax, &ranges, &room, width, size) {
                Ok(grid) => return Ok(grid),
                Err(Halt::Fault(fault)) => return Err(fault.explain(&text, &syntax, width)),
                Err(Halt::Outgrown) => size *= 2,
            }
        }
    }

    /// Each of `ranges` has `room` for so many rows, and each field's end takes `size` bytes.
    fn scan_stretches(
        text: &Text,
        syntax: &Syntax,
        ranges: &[Range<usize>],
        room: &[usize],
        width: usize,
        size: usize,
    ) -> Result<Self, Halt> {
        let (most, row_size) = (room.iter().sum(), width * size);
        let (mut starts, mut ends) = (vec![0; most], Ends::new(most * width, size));
        let (mut free_starts, mut free_ends) = (starts.as_mut_slice(), ends.bytes_mut());
        let stretches = ranges.iter().zip(room).map(|(bytes, rows)| Stretch {
            bytes: bytes.clone(),
            starts: free_starts.split_off_mut(..*rows).unwrap_or_default(),
            ends: free_ends.split_off_mut(..rows * row_size).unwrap_or_default(),
        });
        // Each stretch is scanned as if no quote were open at its start, and again where that proves wrong.
        let is_outgrown = AtomicBool::new(false);
        let attempts = chunks::map(stretches, |mut stretch| {
            let attempt =
                if is_outgrown.load(Relaxed) { Err(Halt::Outgrown) } else { stretch.scan(text, syntax, width, size) };
            is_outgrown.fetch_or(matches!(attempt, Err(Halt::Outgrown)), Relaxed);
            (attempt, stretch)
        });
        let (mut expected, mut attributes, mut counts) =
            (ranges.first().map(|it| it.start), vec![0; width], Vec::new());
        for (mut attempt, mut stretch) in attempts {
            if let Some(start) = expected.filter(|start| *start != stretch.bytes.start) {
                stretch.bytes.start = start;
                attempt = stretch.scan(text, syntax, width, size);
            }
            let scanned = attempt?;
            attributes.iter_mut().zip(scanned.attributes).for_each(|(all, here)| *all |= here);
            counts.push((stretch.bytes.start, scanned.rows));
            expected = Some(scanned.stopped);
        }

        let (mut from, mut rows) = (0, 0);
        for (&(_, count), room) in counts.iter().zip(room) {
            if from != rows {
                starts.copy_within(from..from + count, rows);
                ends.bytes_mut().copy_within(from * row_size..(from + count) * row_size, rows * row_size);
            }
            (from, rows) = (from + room, rows + count);
        }
        starts.truncate(rows);
        let floors = counts.into_iter().flat_map(|(start, rows)| std::iter::repeat_n(start, rows));
        let (starts, text, syntax) = (Arc::new(Offsets::new(starts, text.len(), floors)), text.clone(), syntax.clone());
        Ok(Self { starts, text, syntax, width, ends, attributes, has_header: false, has_a_row_a_line: rows == most })
    }
}

impl Stretch<'_> {
    /// Reads the records that start in this stretch.
    fn scan(&mut self, text: &str, syntax: &Syntax, width: usize, size: usize) -> Result<Scanned, Halt> {
        let (bytes, mut attributes) = (text.as_bytes().get(self.bytes.clone()).unwrap_or_default(), vec![0; width]);
        let mut ends = vec![0; self.starts.len() * width];
        let scanned = match regular::scan(bytes, self.bytes.start, syntax, self.starts, &mut ends, &mut attributes) {
            Some(rows) => Scanned { rows, stopped: self.bytes.end, attributes },
            None => self.scan_any(text, syntax, width, &mut ends).map_err(Halt::Fault)?,
        };
        // A row ends before the next one starts.
        let starts = &self.starts[..scanned.rows];
        let last = starts.last().map_or(0, |start| ends[starts.len() * width - 1].wrapping_sub(*start));
        let lengths = starts.iter().zip(starts.iter().skip(1)).map(|(start, next)| next.wrapping_sub(*start));
        if Ends::size_for(lengths.fold(last, |bits, length| bits | length) as usize) > size {
            return Err(Halt::Outgrown);
        }
        Ends::pack(&ends, size, self.ends);
        Ok(scanned)
    }

    #[inline(never)]
    fn scan_any(&mut self, text: &str, syntax: &Syntax, width: usize, ends: &mut [u32]) -> Result<Scanned, Fault> {
        let mut scanner = Scanner::new(text, syntax, self.bytes.start);
        let (mut rows, mut attributes) = (0, vec![0; width]);
        let mut filler = [false; 256];
        syntax.delimiter.bytes().chain(syntax.quote).chain(*b" \t").for_each(|byte| filler[usize::from(byte)] = true);
        while scanner.at < self.bytes.end {
            if scanner.skip_comment() {
                continue;
            }
            let (start, mut fields, mut end) = (scanner.at, 0, 0);
            let ends = &mut ends[rows * width..][..width];
            let column_attributes = &mut attributes[..width];
            let field = |field_end: usize, field_attributes: u8| {
                if fields < width {
                    ends[fields] = field_end as u32;
                    column_attributes[fields] |= field_attributes;
                }
                (fields, end) = (fields + 1, field_end);
            };
            scanner.record(field).map_err(Fault::Quote)?;
            u32::try_from(end - start).map_err(|_| Fault::TooLong { start })?;
            if fields != width {
                ends[fields.min(width)..].fill(end as u32);
                if start < end || syntax.keeps_blank_rows {
                    attributes[fields.min(width)..]
                        .iter_mut()
                        .for_each(|missing| *missing |= NEEDS_REWRITING | MAY_BE_BLANK);
                }
                if fields > width && last_filled(text, syntax, start) > width {
                    return Err(Fault::Surplus { start, fields: last_filled(text, syntax, start) });
                }
            }
            // In one column a blank line is an empty cell, so that the result lines up when it is pasted back.
            let may_be_blank = width > 1
                && !syntax.keeps_blank_rows
                && text.as_bytes()[start..end].iter().all(|byte| filler[usize::from(*byte)]);
            if !may_be_blank || (start < end && last_filled(text, syntax, start) > 0) {
                self.starts[rows] = start as u32;
                rows += 1;
            }
        }
        Ok(Scanned { rows, stopped: scanner.at, attributes })
    }
}

/// The position, from 1, of the last field with text in the record at `start`.
#[cold]
fn last_filled(text: &str, syntax: &Syntax, start: usize) -> usize {
    let fields = Scanner::new(text, syntax, start).fields(text, syntax).unwrap_or_default();
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

impl Fault {
    fn explain(self, text: &str, syntax: &Syntax, width: usize) -> FileProblem {
        let stray_quote = |at: usize, fact: &str| {
            let hint = "if quotes are ordinary text here, add QuoteCharacter: ''";
            let problem = FileProblem::from(DataError::at(text, at, fact).hint(hint));
            problem.offer("Read quotes as text", ReaderArgument::NoQuotes, text[at..].lines().next())
        };
        match self {
            Self::Quote(QuoteFault::Unclosed(at)) => stray_quote(at, "opens a quote that is never closed"),
            Self::Quote(QuoteFault::TextAfter(at)) => {
                stray_quote(at, "opens a quote that is not closed at the end of its field")
            }
            Self::Surplus { start, fields } => {
                let error =
                    DataError::at(text, start, format_args!("has {fields} fields, but the first row has {width}"));
                let mut scanner = Scanner::new(text, syntax, start);
                let mut is_as_wide = || scanner.fields(text, syntax).is_ok_and(|next| next.len() >= fields);
                // One wide row is a damaged one. Several may be the real table.
                if !(is_as_wide() && is_as_wide()) {
                    return error.hint("quote any field that holds the delimiter").into();
                }
                let above = line_at(text, start) - 1;
                let hint = format!(
                    "quote any field that holds the delimiter; if the table starts there, add SkipLines: {above}"
                );
                let title = format!("Start at line {}", above + 1);
                FileProblem::from(error.hint(hint)).offer(
                    title,
                    ReaderArgument::SkipLines(above),
                    text[start..].lines().next(),
                )
            }
            Self::TooLong { start } => DataError::at(text, start, "is longer than the limit of 4 GB").into(),
        }
    }
}

/// The most rows that `bytes` can hold.
fn count_lines(bytes: &[u8]) -> usize {
    let is_lone_return = |(byte, next): (&u8, &u8)| u8::from((*byte == b'\r') & (*next != b'\n'));
    // Counting in bytes lets the compiler use vectors.
    let blocks = bytes.chunks(128).zip(bytes.get(1..).unwrap_or_default().chunks(128));
    let in_block =
        |(block, nexts): (&[u8], &[u8])| usize::from(block.iter().zip(nexts).map(is_lone_return).sum::<u8>());
    let lone_returns = memchr::memchr(b'\r', bytes).map_or(0, |_| blocks.map(in_block).sum());
    usize::from(bytes.last() != Some(&b'\n')) + memchr::memchr_iter(b'\n', bytes).count() + lone_returns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::table::columns::fields::Fields;

    const FIELD: &str = r#"([a-c=é @+\t－-]{0,3}|[a-z]{20,70}|"([a-c=, \r\n]|""){0,4}"|[a", \n]{0,2})"#;
    const TIDY: &str = r#"([a-c=]{1,3}|[a-z]{20,70}|"[a=]([a-c, \r\n]|""){0,4}")"#;

    fn text() -> impl Strategy<Value = String> {
        let rows = |field| {
            prop::string::string_regex(&format!(
                "({field},{field},{field}(\n|\r\n|\r)){{0,6}}{TIDY},{field},{field}\n?"
            ))
            .unwrap()
        };
        prop_oneof![rows(TIDY), rows(FIELD)]
    }

    proptest! {
        #![proptest_config(crate::seeded(1000))]

        #[test]
        fn the_fast_path_finds_what_the_scanner_does(text in text()) {
            let syntax = Syntax::default();
            let room = || (vec![0; count_lines(text.as_bytes())], vec![0; 3 * count_lines(text.as_bytes())]);
            let ((mut starts, mut ends), (mut quick_starts, mut quick_ends), mut attributes) = (room(), room(), [0; 3]);
            let quick = regular::scan(text.as_bytes(), 0, &syntax, &mut quick_starts, &mut quick_ends, &mut attributes);
            prop_assume!(quick.is_some());
            let mut stretch = Stretch { bytes: 0..text.len(), starts: &mut starts, ends: &mut [] };
            let Ok(Scanned { rows, attributes: expected, .. }) = stretch.scan_any(&text, &syntax, 3, &mut ends) else {
                panic!("a fault was missed")
            };
            prop_assert_eq!(quick, Some(rows));
            prop_assert_eq!((&quick_starts[..rows], &quick_ends[..3 * rows]), (&starts[..rows], &ends[..3 * rows]));
            prop_assert_eq!(attributes.map(|attributes| attributes | MAY_BE_BLANK).to_vec(), expected);
            let grid = Arc::new(Grid::scan(text.as_str().into(), syntax, 0..text.len(), 3, text.len()).ok().unwrap());
            let columns = (0..3).map(|index| Fields::new(grid.clone(), index));
            for fields in columns.filter(|fields| !fields.may_have_blanks()) {
                prop_assert!((0..rows).all(|row| !fields.text(row).trim().is_empty()));
            }
        }
    }
}
