//! A sample of a text's lines, and what the columns under a line hold.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::content::Content;
use crate::formats::csv::scanner::Scanner;
use crate::formats::lines::line_starts;
use crate::table::columns::grid::Syntax;

/// How many bytes are sampled, if the lines are very long.
const BYTES: usize = 1 << 20;
/// How many rows under a line show what its columns hold.
pub(super) const ROWS_BELOW: usize = 20;
/// How many columns are looked into.
const COLUMNS: usize = 100;

/// A record that has text in it.
pub(super) struct Line<'a> {
    pub start: usize,
    /// Where the next record starts.
    pub next: usize,
    pub raw: &'a str,
    pub cells: Vec<Cow<'a, str>>,
    /// How many of the cells have text.
    pub filled: usize,
    pub after_blank: bool,
    contents: OnceCell<Vec<Content>>,
}

impl Line<'_> {
    pub fn splits(&self) -> bool {
        self.cells.len() > 1
    }

    /// Whether it has commas, and only as a sentence has them.
    pub fn is_prose(&self) -> bool {
        let mut after_commas = self.raw.trim_end_matches(',').split(',').skip(1).peekable();
        after_commas.peek().is_some() && after_commas.all(|rest| rest.starts_with(' '))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn contents(&self) -> &[Content] {
        self.contents.get_or_init(|| self.cells.iter().take(COLUMNS).map(|cell| Content::of(cell)).collect())
    }

    pub fn content(&self, column: usize) -> Content {
        self.contents().get(column).copied().unwrap_or(Content::Blank)
    }

    pub fn has_typed_cells(&self) -> bool {
        self.contents().iter().any(|content| content.is_typed())
    }
}

/// Where the line at `start` starts, and then each later one.
pub(super) fn starts_from(text: &str, start: usize) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(line_starts(&text.as_bytes()[start..])).map(move |offset| start + offset)
}

/// Up to `count` lines of `text` from `start`. A stray quote is taken as text here, and left for the scan to report.
pub(super) fn lines<'a>(text: &'a str, syntax: &Syntax, start: usize, count: usize) -> Vec<Line<'a>> {
    let syntax = &Syntax { stray_quotes_are_text: true, ..syntax.clone() };
    let (mut scanner, mut lines, mut after_blank) = (Scanner::new(text, syntax, start), Vec::new(), false);
    let is_far_from_the_top = |at: usize, lines: &[Line]| lines.get(2).is_some_and(|third| at > third.next + BYTES);
    while scanner.at < text.len() && lines.len() < count && !is_far_from_the_top(scanner.at, &lines) {
        if scanner.skip_comment() {
            continue;
        }
        let start = scanner.at;
        if text[start..].starts_with(['\r', '\n']) {
            let next = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
            (scanner, after_blank) = (Scanner::new(text, syntax, next), true);
            continue;
        }
        let Ok(cells) = scanner.fields(text, syntax) else { break };
        let raw = text[start..scanner.at].trim_end_matches(['\r', '\n']);
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        if filled > 0 {
            lines.push(Line { start, next: scanner.at, raw, cells, filled, after_blank, contents: OnceCell::new() });
        }
        after_blank = filled == 0;
    }
    lines
}

/// What each column of some rows mostly holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns(Vec<Content>);

impl Columns {
    pub fn of(rows: &[Line]) -> Self {
        let rows = &rows[..rows.len().min(ROWS_BELOW)];
        let content = |column: usize| {
            let count = |content| rows.iter().filter(|row| row.content(column) == content).count();
            match (count(Content::Date), count(Content::Figure), count(Content::Text)) {
                (0, 0, 0) => Content::Blank,
                (dates, figures, texts) if texts > dates + figures => Content::Text,
                (dates, figures, _) if dates >= figures => Content::Date,
                _ => Content::Figure,
            }
        };
        Self((0..rows.iter().map(|row| row.contents().len()).max().unwrap_or(0)).map(content).collect())
    }

    pub fn get(&self, column: usize) -> Content {
        self.0.get(column).copied().unwrap_or(Content::Blank)
    }

    /// The columns that hold `content`.
    pub fn holding(&self, content: Content) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |column| self.0[*column] == content)
    }

    /// In how many columns of `column_content` the line has `cell_content`.
    pub fn count(&self, line: &Line, cell_content: Content, column_content: Content) -> usize {
        self.holding(column_content).filter(|column| line.content(*column) == cell_content).count()
    }

    /// How many of the line's cells are words where the rows have dates or figures.
    pub fn labels(&self, line: &Line) -> usize {
        self.count(line, Content::Text, Content::Date) + self.count(line, Content::Text, Content::Figure)
    }

    pub fn has_dates(&self) -> bool {
        self.0.contains(&Content::Date)
    }

    /// Whether `line` is like the rows: by its dates if they have some, or else by its figures.
    pub fn fit(&self, line: &Line) -> bool {
        match self.has_dates() {
            true => self.holding(Content::Date).any(|column| line.content(column).is_typed()),
            false => self.count(line, Content::Figure, Content::Figure) > self.labels(line),
        }
    }
}
