//! Works out a text's layout from its first lines, and from what a script says about it.

use std::ops::Range;

use super::delimiter::{SAMPLED_LINES, detect_delimiter, separator_line};
use super::header::{Role, names_dates, role};
use super::line::{Columns, Line, ROWS_BELOW, lines, starts_from};
use super::start::{Tie, last_comment, lines_above};
use crate::formats::lines::{content, line_at};
use crate::formats::problem::{FileProblem, ReaderArgument};
use crate::table::columns::grid::Syntax;

/// What a script says about its CSV. Whatever is `None` is detected.
#[derive(Clone, Debug)]
pub struct CsvOptions {
    pub delimiter: Option<String>,
    pub quote: Option<u8>,
    pub comment: Option<u8>,
    pub header: Option<bool>,
    pub skip_lines: Option<usize>,
    pub skip_after_header: Option<usize>,
    pub skip_footer: Option<usize>,
    /// Every line is a row, blank or not, so that the result can be pasted back over its source.
    pub keep_rows: bool,
}

impl Default for CsvOptions {
    fn default() -> Self {
        Self {
            delimiter: None,
            quote: Some(b'"'),
            comment: None,
            header: None,
            skip_lines: None,
            skip_after_header: None,
            skip_footer: None,
            keep_rows: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct CsvLayout {
    pub syntax: Syntax,
    /// The names as they are written, or a blank for each column.
    pub header: Vec<String>,
    /// Where the header starts, if there is one.
    pub header_start: Option<usize>,
    /// What was passed over, and what was kept but looks like no data.
    pub warnings: Vec<FileProblem>,
    pub(crate) body: Range<usize>,
    /// What the body's columns hold.
    pub(super) columns: Columns,
}

impl CsvLayout {
    pub fn detect(text: &str, options: &CsvOptions) -> Result<Self, FileProblem> {
        let Range { start: mark, end } = content(text);
        let text = &text[..end];
        let (stated, top) =
            separator_line(text, options.skip_lines.map_or(mark, |count| lines_on(text, 0, count).max(mark)));
        let finds_start = options.skip_lines.is_none() && !options.keep_rows;
        let start = if finds_start && options.comment.is_none() { last_comment(text, top) } else { top };
        let syntax_for = |delimiter: &str| Syntax {
            delimiter: delimiter.to_owned(),
            quote: options.quote,
            comment: options.comment,
            // A spreadsheet copies `"Big" pipe` as it stands. Between commas, such a quote means damage.
            stray_quotes_are_text: matches!(delimiter, "" | "\t"),
            keeps_blank_rows: options.keep_rows,
        };
        let detected = || detect_delimiter(text, start, options.keep_rows, &syntax_for);
        let syntax = syntax_for(options.delimiter.as_deref().or(stated).unwrap_or_else(detected));

        let lines = lines(text, &syntax, start, SAMPLED_LINES);
        let above = if finds_start { lines_above(&lines, &syntax.delimiter) } else { Ok(0) };
        let above = above.map_err(|Tie(first, second)| tie(text, &lines[first], &lines[second]))?;
        let table @ [first, ..] = &lines[above..] else { return Ok(Self { syntax, ..Self::default() }) };
        let has_header = options.header.unwrap_or_else(|| starts_with_header(table, options.keep_rows));
        let width = table.iter().map(|line| line.cells.len()).max().unwrap_or(1);
        let header = match has_header {
            true => first.cells.iter().map(|cell| cell.to_string()).collect(),
            false => vec![String::new(); width],
        };
        let is_titled = above > 0 || start > top;
        let body_start = match has_header {
            true => lines_on(text, first.next, options.skip_after_header.unwrap_or(0)),
            false if options.keep_rows || (width == 1 && !is_titled) => top,
            false => first.start,
        };
        let body_end = match options.skip_footer.filter(|count| *count > 0) {
            None if options.keep_rows => text.len(),
            None => text.trim_end_matches(['\r', '\n']).len(),
            Some(count) => text[..last_lines(text, &syntax, count)].trim_end_matches(['\r', '\n']).len(),
        };
        let warnings = is_titled.then(|| passed_over(text, top, first)).into_iter().collect();
        let (header_start, body) = (has_header.then_some(first.start), body_start..body_end.max(body_start));
        // In a short table, rows of labels may outnumber the rest.
        let rows = &table[..table.partition_point(|line| line.start < body.end)];
        let first_row =
            rows.iter().take(ROWS_BELOW).position(|line| line.start >= body.start && line.has_typed_cells());
        let columns = Columns::of(&rows[first_row.unwrap_or(rows.len())..]);
        Ok(Self { syntax, header, header_start, warnings, body, columns })
    }
}

fn starts_with_header(table: &[Line], keeps_rows: bool) -> bool {
    let first = &table[0];
    // A header cannot be written back under blank rows, nor with blank or repeated names.
    let distinct = || first.cells.iter().collect::<foldhash::HashSet<_>>().len();
    let has_gaps =
        || first.filled.min(distinct()) < first.cells.len() && !names_dates(first, &Columns::of(&table[1..]));
    role(table) != Role::Row && !(keeps_rows && (first.after_blank || has_gaps()))
}

/// Where the line starts that is `count` lines after the one at `start`.
pub(super) fn lines_on(text: &str, start: usize, count: usize) -> usize {
    starts_from(text, start).nth(count).unwrap_or(text.len())
}

/// Where the last `count` lines start. Blank lines at the very end do not count.
pub(super) fn last_lines(text: &str, syntax: &Syntax, count: usize) -> usize {
    let is_filler = |character: char| character.is_whitespace() || syntax.delimiter.contains(character);
    let (mut rest, mut start) = (text.trim_end_matches(is_filler), text.len());
    for _ in 0..count {
        let Some(line_end) = rest.rfind(['\r', '\n']) else { return 0 };
        start = line_end + 1;
        rest = &rest[..line_end - usize::from(rest[..start].ends_with("\r\n"))];
    }
    start
}

/// `line 3 of the data is`, or `lines 1 to 3 of the data are`.
pub(super) fn lines_are(first: usize, last: usize) -> String {
    if first >= last {
        format!("line {first} of the data is")
    } else {
        format!("lines {first} to {last} of the data are")
    }
}

fn passed_over(text: &str, top: usize, first: &Line) -> FileProblem {
    let title = text[top..].trim_start();
    let (from, above) = (line_at(text, text.len() - title.len()), line_at(text, first.start) - 1);
    FileProblem::new(
        format!("{} passed over as a title", lines_are(from, above)),
        format!("SkipLines: {above} says so, and SkipLines: 0 reads from the top"),
    )
    .offer(format!("Start at line {}", above + 1), ReaderArgument::SkipLines(above), Some(first.raw))
    .offer("Read from the top", ReaderArgument::SkipLines(0), title.lines().next())
}

fn tie(text: &str, first: &Line, second: &Line) -> FileProblem {
    let [top, later] = [first, second].map(|line| line_at(text, line.start));
    FileProblem::new(
        format!("the header could be line {top} or line {later} of the data"),
        format!("add SkipLines: {} to start at line {later}, or SkipLines: {} for line {top}", later - 1, top - 1),
    )
    .offer(format!("Start at line {top}"), ReaderArgument::SkipLines(top - 1), Some(first.raw))
    .offer(format!("Start at line {later}"), ReaderArgument::SkipLines(later - 1), Some(second.raw))
}
