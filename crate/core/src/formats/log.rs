//! Logs and chat exports: lines with a timestamp somewhere in them.

use std::ops::Range;
use std::sync::Arc;

use super::csv::layout::outline;
use super::lines::{content, line_starts};
use crate::chunks::ROWS;
use crate::read::{Cells, DateReader, Flag, Setting, is_zone};
use crate::table::columns::offsets::Offsets;
use crate::table::{Cell, Chunk, Column, DataError, Table, Text};

/// A timestamp is looked for in so much of a line.
const SEARCHED_BYTES: usize = 256;
/// The most words before a clock time that can be its date, as in `Tue, 9 de Mar 2021`.
const DATE_WORDS: usize = 5;

/// The columns `time`, which is still text, and `text`. A line without a timestamp continues the one above.
pub fn read(text: &Text) -> Result<Table, DataError> {
    let Range { start, end } = content(text);
    let body = text[start..end].trim_end();
    let mut finder = Finder::new();
    // Where each entry starts in `body`, and where its timestamp is in the entry.
    let mut entries: Vec<(usize, Range<usize>)> = Vec::new();
    for (line_start, line) in lines(body) {
        match finder.timestamp(line) {
            Some(time) => entries.push((line_start, time)),
            None if entries.is_empty() && !line.trim().is_empty() => entries.push((line_start, 0..0)),
            None => {}
        }
    }
    if entries.iter().all(|(_, time)| time.is_empty()) && !entries.is_empty() {
        let error = DataError::new("no line of the data holds a date with a time");
        return Err(error.hint("read its lines with FromCSV Delimiter: '', and take the date out with StringExtract"));
    }
    let (mut times, mut texts) = (Vec::new(), Vec::new());
    for (row, (entry_start, time)) in entries.iter().enumerate() {
        if row % ROWS == 0 {
            times.push(Chunk::default());
            texts.push(Chunk::default());
        }
        let entry = &body[*entry_start..entries.get(row + 1).map_or(body.len(), |(next, _)| *next)];
        times[row / ROWS].push(Cell::Text(&entry[time.clone()]));
        texts[row / ROWS].push(Cell::Text(&without(entry, time.clone())));
    }
    let len = entries.len();
    let columns = [("time", times), ("text", texts)].map(|(name, it)| (name.into(), Column::from_chunks(it, len)));
    let starts = || entries.iter().map(|(entry_start, _)| start + entry_start);
    let offsets = Offsets::new(starts().map(|start| start as u32).collect(), text.len(), starts());
    Ok(Table::new(len, columns).read_from(text.clone(), Arc::new(offsets)))
}

/// Whether the first lines have a timestamp among words, rather than as a field of its own.
pub fn is_log(text: &str) -> bool {
    const TRIED_LINES: usize = 50;
    let (mut finder, filled) = (Finder::new(), lines(&text[content(text)]).map(|(_, line)| line));
    let sample: Vec<&str> = filled.filter(|line| !line.trim().is_empty()).take(TRIED_LINES).collect();
    // A table whose notes hold times has a header, and so starts with no entry.
    let Some((first, time)) = sample.first().and_then(|first| Some((*first, finder.timestamp(first)?))) else {
        return false;
    };
    let mut is_delimiter = |mark: char| {
        let is_regular = sample.iter().all(|line| line.matches(mark).count() == first.matches(mark).count());
        let is_tight = first.contains(mark) && mark != '|' && !first.contains(&format!("{mark} "));
        // The comma of `17/03/2023, 10:15` is part of the timestamp.
        let is_date = |field: &str| {
            let field = field.trim_matches([' ', '"']);
            (field == &first[time.clone()]
                || !first[time.clone()].contains(mark) && !first[time.clone()].contains(field))
                && finder.is_date(field)
        };
        (is_regular || is_tight) && first.split(mark).any(is_date)
    };
    if [',', ';', '\t', '|'].into_iter().any(&mut is_delimiter) {
        return false;
    }
    // In `17 May, 10:00 (UTC)` the rest belongs to the date.
    let is_entry = |line: &&&str| {
        finder.timestamp(line).is_some_and(|time| without(line, time).contains(' ')) && !finder.cells.is_date_like(line)
    };
    2 * sample.iter().filter(is_entry).count() > sample.len().min(2)
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    let ends = line_starts(text.as_bytes()).chain([text.len()]);
    ends.map(move |end| (start, text[std::mem::replace(&mut start, end)..end].trim_end()))
}

/// An entry without its timestamp, nor the brackets or dash that set that apart.
fn without(entry: &str, time: Range<usize>) -> String {
    let (before, after) = (&entry[..time.start], &entry[time.end..]);
    let bracketed = [('[', ']'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| before.strip_suffix(open).zip(after.strip_prefix(close)));
    let (before, after) = bracketed.unwrap_or((before, after));
    if !before.trim().is_empty() {
        return [before, after.strip_prefix(' ').filter(|_| before.ends_with(' ')).unwrap_or(after)]
            .concat()
            .trim_end()
            .into();
    }
    let after = after.trim_start();
    ["- ", ": ", ", ", "|"].iter().find_map(|mark| after.strip_prefix(mark)).unwrap_or(after).trim().into()
}

struct Finder {
    cells: Cells,
    /// The last timestamp that was a date.
    last: String,
    /// The texts that were dates, with each digit as `0`.
    shapes: foldhash::HashSet<Vec<u8>>,
}

impl Finder {
    fn new() -> Self {
        Self { cells: DateReader::without_clock("auto").cells(), last: String::new(), shapes: Default::default() }
    }

    /// Whether `text` is a date, if only an ambiguous one or one with no year.
    fn is_date(&mut self, text: &str) -> bool {
        let shape: Vec<u8> = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
        let lacks_only_its_year = |flag: Flag| matches!(flag.remedies[..], [Setting::NotAfter(_)]);
        self.shapes.contains(&shape)
            || ((self.cells.is_date_like(text) || self.cells.read(text).is_err_and(lacks_only_its_year))
                && self.shapes.insert(shape))
    }

    /// The first clock time that has a date before it.
    fn timestamp(&mut self, line: &str) -> Option<Range<usize>> {
        let line = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
        let is_digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_clock = |colon: &usize| *colon > 0 && is_digit(colon - 1) && is_digit(colon + 1) && is_digit(colon + 2);
        // Addresses and ports may come first, and look like clocks too.
        memchr::memchr_iter(b':', line.as_bytes()).filter(is_clock).take(8).find_map(|colon| self.around(line, colon))
    }

    /// The longest run of words around the clock time at `colon` that is a date.
    fn around(&mut self, line: &str, colon: usize) -> Option<Range<usize>> {
        const FENCES: [char; 10] = ['[', ']', '(', ')', '"', '|', '=', ';', '\t', '>'];
        let start = line[..colon].rfind(FENCES).map_or(0, |fence| fence + 1);
        let end = line[colon..].find(FENCES).map_or(line.len(), |fence| colon + fence);
        let is_word_start = |at: &usize| {
            line.as_bytes()[*at] != b' ' && (*at == start || matches!(line.as_bytes()[at - 1], b' ' | b','))
        };
        let mut starts: Vec<usize> = (start..colon).rev().filter(is_word_start).take(DATE_WORDS + 1).collect();
        starts.reverse();
        let mut words = line[colon..end].split(char::is_whitespace).filter(|word| !word.is_empty());
        let end_of = |word: &str| word.as_ptr().addr() - line.as_ptr().addr() + word.trim_end_matches([',', ':']).len();
        // A comma ends the clock, unless it starts a fraction.
        let clock = words.next()?;
        let comma = clock.find(',').filter(|at| !clock[at + 1..].starts_with(|next: char| next.is_ascii_digit()));
        let clock_end = comma.map_or(end_of(clock), |comma| colon + comma);
        let suffixes: Vec<&str> =
            words.take(3).take_while(|word| comma.is_none() && may_follow_a_clock(word)).collect();

        let mut spans = starts.iter().flat_map(|&start| {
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
