//! Finds the line on which the table starts, among titles, account details and smaller tables.

use super::content::Content;
use super::header::{Role, names_dates, role};
use super::line::{Columns, Line, ROWS_BELOW, starts_from};

/// With so many rows under its header, and nothing wider further down, a table is the one.
const ENOUGH_ROWS: usize = 30;

/// Two lines, either of which could be the header.
pub(super) struct Tie(pub usize, pub usize);

/// Where the last of the `#` lines at `start` starts. It stays in view, as it may be the header.
pub(super) fn last_comment(text: &str, start: usize) -> usize {
    starts_from(text, start).take_while(|at| is_comment(&text[*at..])).last().unwrap_or(start)
}

/// `# Station`, `##` or `#Fields:`, but not `#17`, `#N/A` or a column named `#`.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| {
        rest.starts_with('#') || rest.trim_start_matches(char::is_alphabetic).starts_with([' ', ':', '=', '\r', '\n'])
    })
}

/// How many of `lines` stand above the table.
pub(super) fn lines_above(lines: &[Line], delimiter: &str) -> Result<usize, Tie> {
    let comments = match lines {
        [comment, row, ..] if comment.splits() && comment.cells.len() == row.cells.len() && row.has_typed_cells() => 0,
        [comment, _, ..] => usize::from(is_comment(comment.raw)),
        _ => 0,
    };
    if !lines.iter().skip(comments).any(Line::splits) {
        return Ok(comments + one_column_title(&lines[comments..]));
    }
    let commas_are_tight = delimiter == "," && lines.iter().filter(|line| line.is_prose()).count() * 2 <= lines.len();
    let is_sentence = |line: &Line| commas_are_tight && line.is_prose();
    let first = comments + title_length(&lines[comments..], &is_sentence);

    if is_plain_table(&lines[first..]) { Ok(first) } else { largest_block(lines, first, &is_sentence) }
}

/// The lines from `first` on fall into blocks, each from one possible header to the next. The one with most data is the table.
fn largest_block(lines: &[Line], first: usize, is_sentence: &dyn Fn(&Line) -> bool) -> Result<usize, Tie> {
    let (mut starts, mut end) = (vec![first], lines.len());
    for index in first + 1..lines.len().saturating_sub(1) {
        let top = starts[starts.len() - 1];
        if index - top == ENOUGH_ROWS && lines[index..].iter().all(|line| line.filled <= lines[top].filled) {
            end = index;
            break;
        }
        if !is_sentence(&lines[index]) && starts_a_table(lines, top, index)? {
            starts.push(index);
        }
    }
    let ends = starts.iter().copied().skip(1).chain([end]);
    let blocks: Vec<_> = starts.iter().zip(ends).map(|(start, end)| Block::new(lines, *start, end)).collect();
    let Some(largest) = blocks.iter().rev().max_by_key(|block| block.weight) else { return Ok(first) };
    let is_rival = |block: &&Block| {
        let is_close = block.start < largest.start && block.dated_rows >= 3 && 2 * block.weight >= largest.weight;
        block.start != largest.start && block.dated_rows > 0 && (block.weight == largest.weight || is_close)
    };
    match blocks.iter().find(is_rival) {
        Some(rival) => Err(Tie(rival.start.min(largest.start), rival.start.max(largest.start))),
        None => Ok(largest.start + untitled_rows(&lines[largest.start..])),
    }
}

/// Most files are a header right above dated rows, with no gap and nothing wider. Sparing them the search saves
/// 19% of the instructions of a job on 100 rows of 50 columns.
fn is_plain_table(lines: &[Line]) -> bool {
    let (header, rows) = (&lines[0], &lines[1..]);
    let is_alike =
        |row: &Line| row.cells.len() == header.cells.len() && row.filled <= header.filled && !row.after_blank;
    let columns = Columns::of(rows);
    rows.iter().all(is_alike) && columns.has_dates() && rows.iter().take(ROWS_BELOW).all(|row| columns.fit(row))
}

struct Block {
    start: usize,
    /// How many cells of data it has. Those under a header, and beside dates, count for more.
    weight: usize,
    /// None without a header.
    dated_rows: usize,
}

impl Block {
    fn new(lines: &[Line], start: usize, end: usize) -> Self {
        let (block, columns) = (&lines[start..end], Columns::of(&lines[start + 1..end]));
        let has_header = role(block) != Role::Row;
        let rows = || block[usize::from(has_header)..].iter();
        let cells: usize = rows().map(|row| row.filled * if columns.fit(row) { 3 } else { 1 }).sum();
        let dated_rows =
            if has_header && columns.has_dates() { rows().filter(|row| columns.fit(row)).count() } else { 0 };
        let weight = cells * (1 + usize::from(has_header)) * (1 + usize::from(columns.has_dates()));
        Self { start, weight, dated_rows }
    }
}

/// Whether `lines[index]` is a header, and no part of the table that starts at `lines[top]`.
fn starts_a_table(lines: &[Line], top: usize, index: usize) -> Result<bool, Tie> {
    let (first, above, line, rows) = (&lines[top], &lines[top..index], &lines[index], &lines[index + 1..]);
    if line.filled < 2 || 2 * line.filled < rows[0].filled || line.cells == first.cells {
        return Ok(false);
    }
    // `Unit,mm,mm,mm,mm` labels the columns, but does not name them.
    let names: foldhash::HashSet<_> = line.cells.iter().filter(|cell| !cell.trim().is_empty()).collect();
    if 2 * names.len() < line.filled && !line.after_blank {
        return Ok(false);
    }
    let is_wider = above.iter().all(|other| other.filled < line.filled);
    match role(&lines[index..]) {
        Role::Row => return Ok(false),
        Role::Unknown => return Ok(is_wider && line.after_blank && line.cells.len() == rows[0].cells.len()),
        Role::Header => {}
    }
    let columns = Columns::of(rows);
    let (previous, is_named) = (&lines[index - 1], names_dates(line, &columns));
    if previous.cells.len() == line.cells.len() && previous.filled >= line.filled && columns.fit(previous) {
        // Between rows that are alike, words are more often a stray row than a header.
        return Ok(is_named || (line.after_blank && columns.labels(line) > 1));
    }
    let is_detail = |cell: &str| cell.ends_with(':') || cell.chars().filter(char::is_ascii_digit).count() > 4;
    let has_details = |line: &Line| line.cells.iter().any(|cell| is_detail(cell.trim()));
    let is_other_width = first.cells.len() != line.cells.len() && line.cells.len() == rows[0].cells.len();
    if names_dates(first, &columns) && !has_details(first) && first.cells.len() == line.cells.len() {
        return Ok(is_named && line.after_blank && above.len() > 1);
    }
    let is_no_header = role(&lines[top..]) == Role::Row || has_details(first);
    if is_wider || is_named || is_other_width || (is_no_header && !has_details(line) && above.len() > 1) {
        return Ok(true);
    }
    match (line.after_blank, above.len()) {
        (true, 1) if !is_no_header => Err(Tie(top, index)),
        (after_blank, _) => Ok(after_blank || (has_details(first) && !has_details(line))),
    }
}

/// How many of `lines` are a title: sentences, and lines with one filled cell.
fn title_length(lines: &[Line], is_sentence: &dyn Fn(&Line) -> bool) -> usize {
    let Some(mut first) = lines.iter().position(|line| line.filled > 1 && !is_sentence(line)) else {
        return lines.iter().position(Line::splits).filter(|first| !lines[*first].has_typed_cells()).unwrap_or(0);
    };
    // A line with one filled cell may also be a row with gaps, or a header with blank names.
    while first > 0 && role(&lines[first..]) != Role::Header {
        let (above, line, columns) = (&lines[first - 1], &lines[first], Columns::of(&lines[first..]));
        let continues_a_column =
            above.contents().iter().enumerate().any(|(column, it)| it.is_typed() && *it == columns.get(column));
        let is_as_wide = above.cells.len() >= line.cells.len();
        let is_sparse_header = above.cell(0).is_empty() || (line.has_typed_cells() && line.cells.len() == 2);
        if !(continues_a_column || (is_as_wide && (is_sentence(above) || (is_sparse_header && !line.after_blank)))) {
            break;
        }
        first -= 1;
    }
    first
}

/// How many narrow lines, such as `Account,123`, stand above a longer run of dated rows that has no header.
fn untitled_rows(lines: &[Line]) -> usize {
    let Some(first) = lines.iter().position(|line| line.cells.len() > lines[0].cells.len()) else { return 0 };
    let (above, rows) = lines.split_at(first);
    let columns = Columns::of(rows);
    let is_run = rows.iter().take(first + 1).filter(|row| row.cells.len() == rows[0].cells.len()).count() > first;
    let is_apart = rows[0].after_blank || role(lines) == Role::Row;
    if is_run && is_apart && columns.has_dates() && !above.iter().any(|line| columns.fit(line)) { first } else { 0 }
}

/// Above one column, only a blank line and then a name over dates tell a title from a header.
fn one_column_title(lines: &[Line]) -> usize {
    let Some(data) = lines.iter().position(|line| line.content(0) != Content::Text) else { return 0 };
    let is_titled = data >= 2
        && lines[data - 1].after_blank
        && lines[0].raw.trim().contains(' ')
        && role(&lines[data - 1..]) == Role::Header;
    if is_titled { data - 1 } else { 0 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::formats::csv::layout::line::lines;
    use crate::table::columns::grid::Syntax;

    const TABLE: &str = "(id|name|7),(day|when|2024-01-05),(total|note|12)\n\
        (([1-9]|Ann),(2024-0[1-9]-1[0-9]|1[3-9]/05/2024),([0-9]{1,2}|late|)\n){2,35}((Total|id),(day|),(9|note)\n)?";

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn a_plain_table_starts_where_the_search_finds_it(text in TABLE) {
            let lines = lines(&text, &Syntax::default(), 0, 100);
            let found = largest_block(&lines, 0, &|_| false).ok();
            prop_assert!(!is_plain_table(&lines) || found == Some(0), "{:?}", found);
        }
    }
}
