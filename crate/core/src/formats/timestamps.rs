//! Finds the timestamp in a line of a log.

use std::ops::Range;

use foldhash::HashSet;

use super::csv::layout::outline;
use crate::read::{Cells, DateReader, is_zone};

/// A timestamp is looked for in so much of a line.
const SEARCHED_BYTES: usize = 256;
/// The most words before a clock time that can be its date, as in `Tue, 9 de Mar 2021`.
const DATE_WORDS: usize = 5;

/// It learns from each line, so that an impossible date is still taken for a timestamp.
pub(super) struct Finder {
    pub cells: Cells,
    /// The last timestamp that was a date.
    last: String,
    /// The texts that were dates, and those that were not, with each digit as `0`.
    shapes: HashSet<Vec<u8>>,
    refused_shapes: HashSet<Vec<u8>>,
    /// Whether `last` was wanted before there was one.
    has_lacked_last: bool,
    shape: Vec<u8>,
}

impl Finder {
    pub fn new() -> Self {
        let (cells, [shapes, refused_shapes]) = (DateReader::without_clock("auto").cells(), Default::default());
        Self { cells, last: String::new(), shapes, refused_shapes, has_lacked_last: false, shape: Vec::new() }
    }

    /// Learns what `later` did from the lines that follow, unless this finder might have read those otherwise.
    pub fn continue_with(&mut self, later: Self) -> bool {
        if later.has_lacked_last && !self.last.is_empty() || !later.refused_shapes.is_disjoint(&self.shapes) {
            return false;
        }
        self.shapes.extend(later.shapes);
        if !later.last.is_empty() {
            self.last = later.last;
        }
        true
    }

    /// Whether `text` is a date, if only an ambiguous one or one with no year.
    pub fn is_date(&mut self, text: &str) -> bool {
        self.shape.clear();
        self.shape.extend(text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }));
        if self.shapes.contains(&self.shape) {
            return true;
        }
        let is_date = self.cells.is_date_like(text) || self.cells.lacks_only_its_year(text);
        let known = if is_date { &mut self.shapes } else { &mut self.refused_shapes };
        if !known.contains(&self.shape) {
            known.insert(self.shape.clone());
        }
        is_date
    }

    /// The first clock time that has a date before it.
    pub fn timestamp(&mut self, line: &str) -> Option<Range<usize>> {
        let line = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
        let is_digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_clock = |colon: &usize| *colon > 0 && is_digit(colon - 1) && is_digit(colon + 1) && is_digit(colon + 2);
        // Addresses and ports may come first, and look like clocks too.
        memchr::memchr_iter(b':', line.as_bytes()).filter(is_clock).take(8).find_map(|colon| self.around(line, colon))
    }

    /// The longest run of words around the clock time at `colon` that is a date.
    fn around(&mut self, line: &str, colon: usize) -> Option<Range<usize>> {
        let is_fence = |byte: u8| matches!(byte, b'[' | b']' | b'(' | b')' | b'"' | b'|' | b'=' | b';' | b'\t' | b'>');
        let start = line[..colon].bytes().rposition(is_fence).map_or(0, |fence| fence + 1);
        let end = line[colon..].bytes().position(is_fence).map_or(line.len(), |fence| colon + fence);
        let is_word_start = |at: &usize| {
            line.as_bytes()[*at] != b' ' && (*at == start || matches!(line.as_bytes()[at - 1], b' ' | b','))
        };
        let (mut starts, mut count) = ([0; DATE_WORDS + 1], 0);
        for (slot, at) in starts.iter_mut().zip((start..colon).rev().filter(is_word_start)) {
            (*slot, count) = (at, count + 1);
        }
        let mut words = line[colon..end].split(char::is_whitespace).filter(|word| !word.is_empty());
        let end_of = |word: &str| word.as_ptr().addr() - line.as_ptr().addr() + word.trim_end_matches([',', ':']).len();
        // A comma ends the clock, unless it starts a fraction.
        let clock = words.next()?;
        let comma = clock.find(',').filter(|at| !clock[at + 1..].starts_with(|next: char| next.is_ascii_digit()));
        let clock_end = comma.map_or(end_of(clock), |comma| colon + comma);
        let suffixes: Vec<&str> =
            words.take(3).take_while(|word| comma.is_none() && may_follow_a_clock(word)).collect();

        let mut spans = starts[..count].iter().rev().flat_map(|&start| {
            // Only dates such as `Sun Dec 4 04:47:44 2005` end with their year. After others, a number is a process.
            let is_named = line[start..].starts_with(char::is_alphabetic);
            let own = suffixes.iter().take_while(move |word| is_named || !word.starts_with(['1', '2'])).count();
            suffixes[..own].iter().rev().map(|word| end_of(word)).chain([clock_end]).map(move |end| start..end)
        });
        if let Some(span) = spans.clone().find(|span| self.is_date(&line[span.clone()])) {
            line[span.clone()].clone_into(&mut self.last);
            return Some(span);
        }
        // An impossible date is kept, for ParseDates to flag.
        self.has_lacked_last |= self.last.is_empty();
        let last = outline(&self.last);
        spans.find(|span| outline(&line[span.clone()]) == last)
    }
}

/// `PM`, a year, an offset or a zone.
fn may_follow_a_clock(word: &str) -> bool {
    let word = word.trim_end_matches([',', ':']);
    let is_year = word.len() == 4 && word.parse().is_ok_and(|year: u32| (1970..2100).contains(&year));
    is_year || ["am", "pm", "a.m.", "p.m."].iter().any(|half| half.eq_ignore_ascii_case(word)) || is_zone(word)
}
