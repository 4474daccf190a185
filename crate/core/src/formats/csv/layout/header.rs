//! Whether a line names the columns under it, or is a row like the rest.

use super::content::{Content, is_numeric_date, outline};
use super::line::{Columns, Line, ROWS_BELOW};
use crate::read::names_a_date;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// It has words above dates or figures, and nothing that belongs among them.
    Header,
    /// It could be data, so taking it for a header could lose a row.
    Row,
    /// Words above words, which by custom are a header.
    Unknown,
}

/// The role of `lines[0]`.
pub(super) fn role(lines: &[Line]) -> Role {
    let (line, rows) = (&lines[0], &lines[1..lines.len().min(1 + ROWS_BELOW)]);
    if rows.is_empty() {
        let is_date = |(content, cell): (&Content, &str)| *content == Content::Date || is_numeric_date(cell);
        let has_value = line.contents().iter().zip(line.cells.iter().map(|cell| &**cell)).any(is_date);
        return if has_value { Role::Row } else { Role::Unknown };
    }
    let columns = Columns::of(rows);
    let (mut labels, mut values, mut dates) = (0, 0, 0);
    let is_numbered = has_numbered_names(line, &rows[0]);
    for (column, content) in line.contents().iter().enumerate() {
        let cell = line.cell(column);
        let below = || rows.iter().filter(|row| row.cells != line.cells).map(|row| row.cell(column));
        let filled_below = || below().filter(|other| !other.is_empty());
        // A date that is wrong or partial still has the outline of those under it.
        let is_spelled_alike = || {
            cell.chars().filter(char::is_ascii_digit).count() >= 4
                && below().any(|other| outline(other) == outline(cell))
        };
        match (content, columns.get(column)) {
            (Content::Date | Content::Figure, Content::Date) => dates += 1,
            (Content::Date, Content::Figure) if !is_numbered && filled_below().all(is_numeric_date) => dates += 1,
            (Content::Date, Content::Figure) if is_spelled_alike() => dates += 1,
            (Content::Date, Content::Figure) => labels += 1,
            (Content::Figure, Content::Figure) if is_numbered => labels += 1,
            (Content::Figure, Content::Figure) if is_year(cell) && !filled_below().all(is_year) => labels += 1,
            (Content::Figure, Content::Figure) => values += 1,
            (Content::Text, Content::Date) if is_spelled_alike() => dates += 1,
            (Content::Text, Content::Date | Content::Figure) => labels += 1,
            (Content::Date, _) if !is_numbered => values += 1,
            (Content::Blank, _) if !cell.is_empty() && line.cells.len() == 1 => values += 1,
            (Content::Text, _) if line.cells.len() == 1 && is_spelled_alike() => values += 1,
            _ => {}
        }
    }
    let has_typed_columns = columns.has_dates() || columns.holding(Content::Figure).next().is_some();
    match () {
        () if dates > 0 && labels <= 2 * dates => Role::Row,
        () if labels > values || (labels > 0 && names_dates(line, &columns)) => Role::Header,
        // Nothing above the dates says what they are, as when the first row's date is blank.
        () if values > 0 || (has_typed_columns && !line.cells.iter().any(|cell| names_a_date(cell))) => Role::Row,
        () => Role::Unknown,
    }
}

/// Whether `line` has a word such as `Date` above a column of dates.
pub(super) fn names_dates(line: &Line, columns: &Columns) -> bool {
    let is_name = |column: usize| line.content(column) == Content::Text && names_a_date(line.cell(column));
    // Where no column is plainly of dates, they may be serials.
    columns.holding(if columns.has_dates() { Content::Date } else { Content::Figure }).any(is_name)
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: u32| (1800..=2100).contains(&year))
}

/// Whether the columns are named by a series, such as `1,2,3`, years or dates, which the first row does not continue.
fn has_numbered_names(line: &Line, first_row: &Line) -> bool {
    let counts_up = |line: &Line| {
        let numbers: Vec<i64> = line.cells.iter().filter_map(|cell| cell.trim().parse().ok()).collect();
        numbers.len() >= 3 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    };
    let dates = |line: &Line| line.contents().iter().filter(|content| **content == Content::Date).count();
    let has_corner = !line.content(0).is_typed();
    has_corner && ((counts_up(line) && !counts_up(first_row)) || (dates(line) >= 2 && dates(first_row) == 0))
}
