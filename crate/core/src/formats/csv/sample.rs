//! The first lines of a CSV text, and what they look like.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::scanner::Scanner;
use crate::read::is_null_word;
use crate::table::Number;
use crate::table::columns::grid::Syntax;
use crate::table::columns::parsed::{is_date, is_numeric_date};

/// How many lines with text are looked at. A title is far shorter.
const LINES: usize = 60;
/// Or how many bytes of them, if they are very long.
const BYTES: usize = 1 << 20;
/// How many rows under a line show what its columns hold.
const ROWS_BELOW: usize = 10;
/// How many columns are looked into.
const COLUMNS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Blank,
    Date,
    Number,
    Text,
}

impl Look {
    pub fn of(text: &str) -> Self {
        if is_null_word(text) {
            Self::Blank
        } else if Number::parse(text).is_some() || is_grouped_number(text) {
            Self::Number
        } else if is_date(text) {
            Self::Date
        } else {
            Self::Text
        }
    }

    pub fn is_typed(self) -> bool {
        matches!(self, Self::Date | Self::Number)
    }
}

/// `1,5` or `1.234,50`.
fn is_grouped_number(text: &str) -> bool {
    let mut groups = text.trim().trim_start_matches('-').split([',', '.']);
    text.contains(',') && groups.all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A record that has text in it.
pub(crate) struct Line<'a> {
    pub start: usize,
    /// Where the next record starts.
    pub next: usize,
    pub raw: &'a str,
    pub cells: Vec<Cow<'a, str>>,
    pub after_blank: bool,
    looks: OnceCell<Vec<Look>>,
}

impl Line<'_> {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    pub fn splits(&self) -> bool {
        self.cells.len() > 1
    }

    /// Whether it has commas, and only as a sentence has them.
    pub fn is_prose(&self) -> bool {
        let mut after_commas = self.raw.trim_end_matches(',').split(',').skip(1).peekable();
        after_commas.peek().is_some() && after_commas.all(|rest| rest.starts_with(' '))
    }

    pub fn looks(&self) -> &[Look] {
        self.looks.get_or_init(|| self.cells.iter().take(COLUMNS).map(|cell| Look::of(cell)).collect())
    }

    pub fn look(&self, column: usize) -> Look {
        self.looks().get(column).copied().unwrap_or(Look::Blank)
    }

    pub fn has_typed_cells(&self) -> bool {
        self.looks().iter().any(|look| look.is_typed())
    }
}

/// The lines of `text` from `start`, up to the first fault in its quoting.
pub(crate) fn lines<'a>(text: &'a str, syntax: &Syntax, start: usize) -> Vec<Line<'a>> {
    let (mut scanner, mut lines, mut after_blank) = (Scanner::new(text, syntax, start), Vec::new(), false);
    let is_far_from_the_top = |at: usize, lines: &[Line]| lines.get(2).is_some_and(|third| at > third.next + BYTES);
    while scanner.at < text.len() && lines.len() < LINES && !is_far_from_the_top(scanner.at, &lines) {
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
        let line = Line { start, next: scanner.at, raw, cells, after_blank, looks: OnceCell::new() };
        after_blank = line.filled() == 0;
        if !after_blank {
            lines.push(line);
        }
    }
    lines
}

/// The rows under `lines[0]` that have something in `column`.
fn below<'a, 'b>(lines: &'b [Line<'a>], column: usize) -> impl Iterator<Item = &'b Line<'a>> + Clone {
    lines.iter().skip(1).take(ROWS_BELOW).filter(move |line| line.look(column) != Look::Blank)
}

/// What at least half of the cells under `lines[0]` in `column` are, if that is dates or numbers.
pub(crate) fn type_below(lines: &[Line], column: usize) -> Option<Look> {
    let filled = below(lines, column).count();
    let share = |look| below(lines, column).filter(|line| line.look(column) == look).count();
    [Look::Date, Look::Number].into_iter().find(|look| filled > 0 && 2 * share(*look) >= filled)
}

/// Whether `lines[0]` is only text, some of it above dates or numbers.
pub(crate) fn proves_header(lines: &[Line]) -> bool {
    let names_a_type = |(column, look): (usize, &Look)| *look == Look::Text && type_below(lines, column).is_some();
    !lines[0].has_typed_cells() && lines[0].looks().iter().enumerate().any(names_a_type)
}

/// Whether `lines[0]` has a date above a column of dates, so that taking it for a header would lose a row.
pub(crate) fn starts_with_data(lines: &[Line], one_column: bool) -> bool {
    lines[0].looks().iter().enumerate().any(|(column, look)| {
        let cell = lines[0].cells[column].trim();
        let mut others = below(lines, column).map(|line| line.cells[column].trim());
        if !cell.contains(|character: char| character.is_numeric()) {
            return one_column && *look == Look::Blank && type_below(lines, column) == Some(Look::Date);
        }
        match (look, type_below(lines, column)) {
            (Look::Date, below) => {
                below == Some(Look::Date) || others.next().is_none() && !has_dates_elsewhere(lines, column)
            }
            (Look::Number, Some(Look::Date)) => is_numeric_date(cell),
            (Look::Number, _) => {
                let whole_digits = |text: &str| text.find('.').unwrap_or(text.len());
                is_numeric_date(cell)
                    && others
                        .all(|other| whole_digits(other).abs_diff(whole_digits(cell)) <= 1 && is_numeric_date(other))
            }
            // A date that is wrong or partial still has the outline of those under it.
            (_, below) if below == Some(Look::Date) || one_column => {
                cell.chars().filter(char::is_ascii_digit).count() >= 4
                    && others.any(|other| outline(other) == outline(cell))
            }
            _ => false,
        }
    })
}

/// Dates as headers may stand above a column that happens to start empty.
fn has_dates_elsewhere(lines: &[Line], column: usize) -> bool {
    let is_header_date = |(other, look): (usize, &Look)| {
        other != column && *look == Look::Date && type_below(lines, other) == Some(Look::Number)
    };
    lines[0].looks().iter().enumerate().any(is_header_date)
}

/// `text` with each run of digits as `0` and of letters as `a`.
pub(crate) fn outline(text: &str) -> Vec<char> {
    let class = |character: char| match character {
        _ if character.is_numeric() => '0',
        _ if character.is_alphabetic() => 'a',
        _ => character,
    };
    let mut classes: Vec<char> = text.chars().map(class).collect();
    classes.dedup();
    classes
}
