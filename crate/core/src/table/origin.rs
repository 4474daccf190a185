//! Where rows came from, so that any later step can name a line of the data.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::columns::offsets::Offsets;
use super::columns::rows::Picker;
use super::columns::rows::Rows;
use super::frame::Table;
use super::value::entity::Entity;
use super::value::text::Text;

/// What is wrong with some data, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    pub message: String,
    pub hint: Option<String>,
}

impl DataError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    /// An error about the line of `text` that `offset` is on.
    pub(crate) fn at(text: &str, offset: usize, fact: impl fmt::Display) -> Self {
        Self::new(format!("line {} of the data {fact}", line_at(text, offset)))
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// Refuses a table that would be far larger than what it was made from.
pub(crate) fn check_density(rows: usize, columns: usize, input_size: usize) -> Result<(), DataError> {
    const FREE_CELLS: u64 = 20_000_000;
    if rows as u64 * columns as u64 <= FREE_CELLS + 8 * input_size as u64 && rows < Rows::GAP as usize {
        return Ok(());
    }
    let message =
        format!("the data would make {rows} rows of {columns} columns, nearly all empty, which is past the limit");
    Err(DataError::new(message).hint("give the rows the same few columns"))
}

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

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    source: Arc<Source>,
    rows: Rows,
}

#[derive(Debug)]
struct Source {
    table: Table,
    text: Text,
    starts: Arc<Offsets>,
    /// Counted only if asked for: most runs never name a line.
    lines: OnceLock<Vec<u32>>,
}

impl Origin {
    pub fn picked(&self, picker: &mut Picker) -> Self {
        Self { source: self.source.clone(), rows: picker.apply(&self.rows) }
    }
}

impl Source {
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
        let rows = Rows::All(self.len());
        let source = Arc::new(Source { table: self.clone(), text, starts, lines: OnceLock::new() });
        self.with_origin(Some(Origin { source, rows }))
    }

    /// The line of the data that `row` starts on, from 1.
    pub fn line(&self, row: usize) -> Option<usize> {
        let origin = self.origin()?;
        Some(origin.source.line(origin.rows.stored(row)?))
    }

    /// How a message names `row`: by its line if it has one, or else by its position from 1.
    pub fn place(&self, row: usize) -> String {
        self.line(row).map_or_else(|| format!("row {}", row + 1), |line| format!("line {line}"))
    }

    /// `row` as it was read, before any step changed it.
    pub fn original_row(&self, row: usize) -> Entity {
        let original = || self.origin().and_then(|origin| Some(origin.source.table.row(origin.rows.stored(row)?)));
        original().unwrap_or_else(|| self.row(row))
    }
}
