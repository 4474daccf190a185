//! Works out what separates the fields.

use super::content::{Content, is_date, outline};
use super::header::{Role, role};
use super::line::{Line, lines, starts_from};
use crate::table::columns::grid::Syntax;

/// In a tie the later wins, as a comma is the likeliest to be part of a cell.
const DELIMITERS: [&str; 4] = [",", "|", ";", "\t"];
const SEARCHED_BYTES: usize = 1 << 18;
/// How many lines with text are looked at. What stands above a table is shorter.
pub(super) const SAMPLED_LINES: usize = 200;

/// Excel's `sep=;` line: the delimiter that it names, and where the text goes on.
pub(super) fn separator_line(text: &str, start: usize) -> (Option<&str>, usize) {
    let next = starts_from(text, start).nth(1).unwrap_or(text.len());
    let line = text[start..next].trim_end_matches(['\r', '\n']).trim_matches('"');
    match line.split_at_checked("sep=".len()) {
        Some((key, delimiter)) if key.eq_ignore_ascii_case("sep=") && delimiter.chars().count() == 1 => {
            (Some(delimiter), next)
        }
        _ => (None, start),
    }
}

/// The delimiter of the lines from `start`, or nothing if they are one column.
pub(super) fn detect_delimiter(
    text: &str,
    start: usize,
    keeps_rows: bool,
    syntax_for: &dyn Fn(&str) -> Syntax,
) -> &'static str {
    // The true delimiter splits the header too, so its unbroken run of lines is the longest.
    let score = |lines: &[Line]| {
        let of_one_width = lines.chunk_by(|above, line| above.cells.len() == line.cells.len());
        // Where semicolons and decimal commas both split every line, only the former set a date apart.
        let run = longest_run(lines);
        let has_date = run.get(run.len() / 2).is_some_and(|line| line.contents().contains(&Content::Date));
        (run.len(), has_date, of_one_width.filter(|run| run[0].splits()).map(<[Line]>::len).max())
    };
    let sample = |delimiter| (delimiter, lines(text, &syntax_for(delimiter), start, SAMPLED_LINES));
    // Most texts lack all but one of them.
    let top = &text[start..text.floor_char_boundary(start.saturating_add(SEARCHED_BYTES))];
    let present = DELIMITERS.into_iter().filter(|delimiter| top.contains(delimiter));
    match present.map(sample).max_by_key(|(_, lines)| score(lines)) {
        // Cells from a spreadsheet have tabs between them, so anything else needs good reason.
        Some((delimiter, lines)) if keeps_rows && delimiter != "\t" && !is_surely_split(&lines) => "",
        Some((delimiter, lines)) if !is_one_column(&lines, delimiter) => delimiter,
        _ => "",
    }
}

fn longest_run<'a, 'b>(lines: &'b [Line<'a>]) -> &'b [Line<'a>] {
    lines.rsplit(|line| !line.splits()).max_by_key(|run| run.len()).unwrap_or_default()
}

fn is_surely_split(lines: &[Line]) -> bool {
    let is_regular = lines.iter().all(|line| line.cells.len() == lines[0].cells.len() && !line.after_blank);
    is_regular || lines.iter().any(|line| line.splits() && line.has_typed_cells())
}

/// Whether what looks like a delimiter is only part of some cells.
fn is_one_column(lines: &[Line], delimiter: &str) -> bool {
    let Some(first) = lines.iter().position(Line::splits) else { return true };
    let rest = &lines[first..];
    let mostly = |holds: &dyn Fn(&Line) -> bool| {
        let split = rest.iter().filter(|line| line.splits()).take(12);
        2 * split.clone().filter(|line| holds(line)).count() > split.count()
    };
    let splitting = rest.iter().filter(|line| line.splits()).count();
    let is_sentence = delimiter == "," && rest[0].is_prose();
    let is_headed = |run: &[Line]| run.len() > 1 && !run[0].has_typed_cells() && role(run) == Role::Header;
    if (splitting > 1 && is_headed(rest)) || (is_headed(longest_run(lines)) && !longest_run(lines)[0].is_prose()) {
        false
    } else if first == 0 {
        let is_whole_date =
            |line: &Line| is_date(line.raw) && (line.is_prose() || !line.cells.iter().any(|cell| is_date(cell)));
        // An impossible date has the outline of the real ones under it.
        let is_like_a_date = |line: &Line| {
            rest.iter().take(12).any(|other| outline(other.raw) == outline(line.raw) && is_whole_date(other))
        };
        (delimiter == "," && is_like_a_date(&rest[0]) && mostly(&is_like_a_date))
            || (is_sentence && splitting == 1 && rest.len() > 1)
    } else {
        // `1,5` is one number, but `1,5,9` and `2024-05-17,5` are rows.
        let is_one_figure = |line: &Line| line.cells.len() == 2 && line.content(0) != Content::Date;
        let is_one_cell = |line: &Line| {
            line.is_prose() || is_date(line.raw) || (Content::of(line.raw) == Content::Figure && is_one_figure(line))
        };
        let is_rare = splitting == 1 || 2 * splitting <= rest.len() || first > splitting;
        // A spreadsheet puts a tab between cells, and never in one unquoted.
        (is_rare && delimiter != "\t") || (delimiter == "," && mostly(&is_one_cell))
    }
}
