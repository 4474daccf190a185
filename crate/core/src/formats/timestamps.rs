//! Finds the timestamp in a line of a log.

use std::ops::Range;

use foldhash::HashSet;

use super::csv::layout::outline;
use crate::read::shape::window::{WINDOW, Window};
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
    /// The start of the line that `last` is from, if any line that starts in that shape has its timestamp there too.
    head: Option<Head>,
}

/// A line up to the byte after its timestamp, which ends with its clock.
struct Head {
    shape: Window,
    time: Range<usize>,
}

impl Head {
    /// Most lines start as the one before did. Seeing that at once saves 48% of the time of a job on a log.
    #[inline]
    fn starts(&self, line: &str) -> bool {
        let (bytes, end) = (line.as_bytes(), self.time.end);
        let next_word = || line[end + 1..].split(is_fence).next()?.split_whitespace().next();
        bytes.get(..=end).is_some_and(|head| Window::of(head).shape().is(&self.shape))
            && (bytes[end] != b' ' || !next_word().is_some_and(may_follow_a_clock))
    }
}

fn is_fence(mark: char) -> bool {
    matches!(mark, '[' | ']' | '(' | ')' | '"' | '|' | '=' | ';' | '\t' | '>')
}

impl Finder {
    pub fn new() -> Self {
        let (cells, [shapes, refused_shapes]) = (DateReader::without_clock("auto").cells(), Default::default());
        Self {
            cells,
            last: String::new(),
            shapes,
            refused_shapes,
            has_lacked_last: false,
            shape: Vec::new(),
            head: None,
        }
    }

    /// Learns what `later` did from the lines that follow, unless this finder might have read those otherwise.
    pub fn continue_with(&mut self, later: Self) -> bool {
        if later.has_lacked_last && !self.last.is_empty() || !later.refused_shapes.is_disjoint(&self.shapes) {
            return false;
        }
        self.shapes.extend(later.shapes);
        if !later.last.is_empty() {
            (self.last, self.head) = (later.last, later.head);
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
        match &self.head {
            Some(head) if head.starts(line) => Some(head.time.clone()),
            _ => self.search(line),
        }
    }

    fn search(&mut self, line: &str) -> Option<Range<usize>> {
        let is_digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_clock = |&mark: &usize| match line.as_bytes()[mark] {
            b':' => mark > 0 && is_digit(mark - 1) && is_digit(mark + 1) && is_digit(mark + 2),
            // Dots make a clock only hard against its date, as in Db2's `2024-05-17-08.15.30`.
            _ => line.as_bytes().get(mark.wrapping_sub(4)..mark + 6).is_some_and(|around| {
                matches!(around[1], b'-' | b'_' | b'T')
                    && around[7] == b'.'
                    && [0, 2, 3, 5, 6, 8, 9].iter().all(|&at| around[at].is_ascii_digit())
            }),
        };
        // Addresses and ports may come first, and look like clocks too.
        let clocks = memchr::memchr2_iter(b':', b'.', line.as_bytes()).filter(is_clock);
        clocks.take(8).enumerate().find_map(|(tried, colon)| self.around(line, colon, tried == 0))
    }

    /// The longest run of words around the clock time whose first colon, or dot, is at `colon` that is a date.
    fn around(&mut self, line: &str, colon: usize, is_first_clock: bool) -> Option<Range<usize>> {
        let is_fence = |byte: u8| is_fence(byte.into());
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
            // A span that was refused might be a date with other digits, so only the first to be tried is sure.
            let is_sure = is_first_clock && suffixes.is_empty() && span.start == starts[count - 1] && span.end < WINDOW;
            let ends_there = |head: &&[u8]| is_sure && (head[span.end] == b' ' || is_fence(head[span.end]));
            let head = line.as_bytes().get(..=span.end).filter(ends_there);
            self.head = head.map(|head| Head { shape: Window::of(head).shape(), time: span.clone() });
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LINE: &str = "(\\[|é |)(2024-0[13]-[23][01]|May [03]1)( [02][04]:[06]0(,1)?|-[02][04]\\.[06]0\\.00)(\\]|,|:|)( {1,2}(PM|2[01]24|\\+0[14]00|UTC|up)[\\],]?){0,2}";

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn a_line_like_the_last_gives_what_a_search_does(lines in prop::collection::vec(LINE, 1..60)) {
            let (mut finder, mut plain) = (Finder::new(), Finder::new());
            for line in &lines {
                prop_assert_eq!(finder.timestamp(line), plain.search(line), "{}", line);
            }
        }
    }
}
