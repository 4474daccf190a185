//! Rows of delimited text, as offsets into it.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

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
    /// The low 32 bits of each field's end, row after row.
    pub ends: Vec<u32>,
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
        let (base, ends) = (self.starts.get(row), &self.ends[row * self.width..]);
        let end_of = |field: usize| base + ends[field].wrapping_sub(base as u32) as usize;
        let start = first.checked_sub(1).map_or(base, |before| end_of(before) + self.syntax.delimiter.len());
        // The fields that a short row lacks all end where the row does.
        start.min(end_of(last))..end_of(last)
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
        match rows {
            Visit::Run(rows) if self.text.len() <= u32::MAX as usize => {
                assert!(first <= last && last < width);
                let ends = self.ends[rows.start * width..rows.end * width].chunks_exact(width);
                let between = |start: usize, end: u32| make(start.min(end as usize)..end as usize);
                if first == 0 {
                    let starts = &self.starts.low_bits()[rows.clone()];
                    out.extend(starts.iter().zip(ends).map(|(start, ends)| between(*start as usize, ends[last])));
                } else {
                    out.extend(ends.map(|ends| between(ends[first - 1] as usize + gap, ends[last])));
                }
            }
            Visit::Scattered(rows) if self.text.len() <= u32::MAX as usize => {
                let (starts, ends) = (self.starts.low_bits(), self.ends.as_slice());
                out.extend(rows.iter().map(|&row| {
                    let (row, end) = (row as usize, ends[row as usize * width + last] as usize);
                    let start =
                        if first == 0 { starts[row] as usize } else { ends[row * width + first - 1] as usize + gap };
                    make(start.min(end)..end)
                }))
            }
            Visit::Run(rows) => rows.clone().for_each(|row| out.push(make(self.range(row, first, last)))),
            Visit::Scattered(rows) => out.extend(rows.iter().map(|row| make(self.range(*row as usize, first, last)))),
        }
    }
}
