//! Rows of delimited text, as offsets into it.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::ends::Ends;
use super::offsets::Offsets;
use super::rows::Visit;
use crate::table::value::text::Text;

/// How a CSV text is punctuated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Syntax {
    /// Empty for one column.
    pub delimiter: String,
    pub quote: Option<u8>,
    pub comment: Option<u8>,
    /// Whether a field that starts with a quote, but does not end with its partner, is text rather than an error.
    pub stray_quotes_are_text: bool,
    pub keeps_blank_rows: bool,
}

impl Default for Syntax {
    fn default() -> Self {
        let (stray_quotes_are_text, keeps_blank_rows) = (false, false);
        Self { delimiter: ",".into(), quote: Some(b'"'), comment: None, stray_quotes_are_text, keeps_blank_rows }
    }
}

impl Syntax {
    /// A field's text, from the bytes between its delimiters.
    pub(crate) fn unquote<'a>(&self, raw: &'a str) -> Cow<'a, str> {
        let Some(quote) = self.quote.map(char::from) else { return raw.into() };
        match raw
            .trim_start_matches(' ')
            .trim_end_matches([' ', '\t'])
            .strip_prefix(quote)
            .and_then(|rest| rest.strip_suffix(quote))
        {
            Some(inner) if inner.contains(quote) => {
                let doubled = String::from_iter([quote; 2]);
                // In `"a" or "b"` the quotes are text.
                let has_stray_quote = inner.split(&doubled).any(|piece| piece.contains(quote));
                if has_stray_quote { raw.into() } else { inner.replace(&doubled, &quote.to_string()).into() }
            }
            inner => inner.unwrap_or(raw).into(),
        }
    }
}

/// What sets a field apart from plain text between delimiters, as bits. A column has those of all its fields.
pub(crate) mod attribute {
    pub const QUOTED: u8 = 1;
    /// Getting its text takes more than dropping a quote from each end.
    pub const NEEDS_UNESCAPING: u8 = 2;
    /// Writing it may not give its own bytes: it has needless or stray quotes, starts like a formula, or is missing.
    pub const NEEDS_REWRITING: u8 = 4;
    /// Its first byte does not rule out that it is empty, or only spaces.
    pub const MAY_BE_BLANK: u8 = 8;
}

#[derive(Debug)]
pub(crate) struct Grid {
    pub text: Text,
    pub syntax: Syntax,
    pub width: usize,
    /// Each row's offset in the text.
    pub(crate) starts: Arc<Offsets>,
    pub ends: Ends,
    pub attributes: Vec<u8>,
    pub has_header: bool,
    /// Whether no line was passed over as blank, and no field holds a line break.
    pub has_a_row_a_line: bool,
}

impl Grid {
    pub fn starts_a_row(&self, offset: usize) -> bool {
        (0..self.starts.len()).any(|row| self.starts.get(row) == offset)
    }

    /// Where a row's fields from `first` to `last` are in the text, quotes included.
    #[inline(always)]
    pub fn range(&self, row: usize, first: usize, last: usize) -> Range<usize> {
        self.locator(first, last)(row, self.starts.get(row))
    }

    /// Gives [`Self::range`] by a row and its offset. It holds its own copy of all that is the same for every row.
    #[inline(always)]
    fn locator(&self, first: usize, last: usize) -> impl Fn(usize, usize) -> Range<usize> + Copy {
        let (end_of, width, gap) = (self.ends.reader(), self.width, self.syntax.delimiter.len());
        move |row, row_start| {
            let end = end_of(row * width + last, row_start);
            let start = if first == 0 { row_start } else { end_of(row * width + first - 1, row_start) + gap };
            // The fields that a short row lacks all end where the row does.
            start.min(end)..end
        }
    }

    /// Appends what `make` makes of the [`Self::range`] of each of `rows`.
    #[inline(always)]
    pub fn ranges_into<T>(
        &self,
        rows: &Visit,
        fields: RangeInclusive<usize>,
        out: &mut Vec<T>,
        make: impl Fn(Range<usize>) -> T,
    ) {
        let ((first, last), width, gap) = (fields.into_inner(), self.width, self.syntax.delimiter.len());
        let (starts, locate) = (&*self.starts, self.locator(first, last));
        match rows {
            // Going through short rows with no index to check saves 15% of the time of a job on one column.
            Visit::Run(rows) if let Some(ends) = self.ends.single_bytes().filter(|_| starts.are_small()) => {
                assert!(first <= last && last < width);
                let ends = ends[rows.start * width..rows.end * width].chunks_exact(width);
                let rows = starts.low_bits()[rows.clone()].iter().zip(ends);
                let end_of = |start: u32, end: u8| start as usize + usize::from(end.wrapping_sub(start as u8));
                let between = move |start: usize, end: usize| make(start.min(end)..end);
                if first == 0 {
                    out.extend(rows.map(move |(&start, ends)| between(start as usize, end_of(start, ends[last]))));
                } else {
                    out.extend(rows.map(move |(&start, ends)| {
                        between(end_of(start, ends[first - 1]) + gap, end_of(start, ends[last]))
                    }));
                }
            }
            Visit::Run(rows) => out.extend(rows.clone().map(move |row| make(locate(row, starts.get(row))))),
            Visit::Scattered(rows) => {
                self.prefetch(rows, last);
                out.extend(rows.iter().map(move |&row| make(locate(row as usize, starts.get(row as usize)))))
            }
        }
    }

    /// Touches where scattered rows and one of their fields stand, so that the waits for memory overlap.
    ///
    /// It changes no output, and saves 11% of the time of a large join that is written with another delimiter.
    #[inline(never)]
    fn prefetch(&self, rows: &[u32], field: usize) {
        let starts = self.starts.low_bits();
        let touch = |row: usize| starts[row] as u8 ^ self.ends.touch(row * self.width + field);
        std::hint::black_box(rows.iter().fold(0, |seen, row| seen ^ touch(*row as usize)));
    }
}
