//! The lines of a text, and which of them a row was read from.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::table::columns::offsets::Offsets;
use crate::table::{DataError, Places, Table, Text};

/// Where the data is in `text`: after any byte-order mark, and inside any Markdown fence that was pasted with it.
pub(crate) fn content(text: &str) -> Range<usize> {
    const FENCE: &str = "```";
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let closed = text.trim_ascii_end().strip_suffix(FENCE).filter(|inner| inner.ends_with(['\r', '\n']));
    let opened = closed.filter(|inner| inner[start..].starts_with(FENCE));
    opened.and_then(|inner| Some(line_starts(inner.as_bytes()).next()?..inner.len())).unwrap_or(start..text.len())
}

/// The offset just after each line end, be it LF, CRLF or CR.
pub(crate) fn line_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .map(|at| at + 1)
        .filter(|&next| bytes[next - 1] == b'\n' || bytes.get(next) != Some(&b'\n'))
}

/// Cuts `body` into stretches of whole lines.
pub(crate) fn split_at_lines(bytes: &[u8], body: Range<usize>, stretch_bytes: usize) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), body.start);
    while start < body.end {
        let rough = body.end.min(start + stretch_bytes);
        let end = line_starts(&bytes[rough..body.end]).next().map_or(body.end, |next| rough + next);
        ranges.push(start..end);
        start = end;
    }
    ranges
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + line_starts(&text.as_bytes()[..offset]).count()
}

impl DataError {
    /// An error about the line of `text` that `offset` is on.
    pub(crate) fn at(text: &str, offset: usize, fact: impl fmt::Display) -> Self {
        Self::new(format!("line {} of the data {fact}", line_at(text, offset)))
    }
}

#[derive(Debug)]
struct RowLines {
    text: Text,
    starts: Arc<Offsets>,
    /// Counted only if asked for: most runs never name a line.
    lines: OnceLock<Vec<u32>>,
}

impl Places for RowLines {
    fn line(&self, row: usize) -> usize {
        const NEAR_THE_TOP: usize = 1 << 14;
        if self.starts.get(row) < NEAR_THE_TOP {
            return line_at(&self.text, self.starts.get(row));
        }
        let count = || {
            let (mut line_starts, mut line) = (line_starts(self.text.as_bytes()).peekable(), 1);
            let line_of = |start: usize| {
                while line_starts.next_if(|line_start| *line_start <= start).is_some() {
                    line += 1;
                }
                line
            };
            (0..self.starts.len()).map(|row| self.starts.get(row)).map(line_of).collect()
        };
        self.lines.get_or_init(count)[row] as usize
    }
}

impl Table {
    /// Records that this table was read from `text`, with each row at its offset in `starts`.
    pub(crate) fn read_from(self, text: Text, starts: Arc<Offsets>) -> Self {
        self.with_places(Arc::new(RowLines { text, starts, lines: OnceLock::new() }))
    }
}

/// Rows that stand one on each line, from this line on. Not counting lines saves 21% of a job with rejects, on two cores.
#[derive(Debug)]
pub(crate) struct LinesFrom(pub usize);

impl Places for LinesFrom {
    fn line(&self, row: usize) -> usize {
        self.0 + row
    }
}
