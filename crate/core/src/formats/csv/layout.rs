//! Works out a CSV text's delimiter, title and header from its first lines.

use std::ops::Range;

use super::sample::{Line, Look, lines, outline, proves_header, starts_with_data, type_below};
use crate::table::DataError;
use crate::table::columns::grid::Syntax;
use crate::table::origin::{content, line_at, line_starts};

/// In a tie the later wins, as a comma is the likeliest to be part of a cell.
const DELIMITERS: [&str; 4] = [",", "|", ";", "\t"];

/// What a script says about its CSV. Whatever is `None` is detected.
#[derive(Clone, Debug)]
pub struct CsvOptions {
    pub delimiter: Option<String>,
    pub quote: Option<u8>,
    pub comment: Option<u8>,
    pub header: Option<bool>,
    pub skip_lines: Option<usize>,
}

impl Default for CsvOptions {
    fn default() -> Self {
        Self { delimiter: None, quote: Some(b'"'), comment: None, header: None, skip_lines: None }
    }
}

#[derive(Clone, Debug)]
pub struct CsvLayout {
    pub syntax: Syntax,
    pub has_header: bool,
    /// The names as they are written, or a blank for each column.
    pub header: Vec<String>,
    /// The lines, from 1, that were passed over as a title.
    pub title: Option<Range<usize>>,
    pub(crate) body: Range<usize>,
}

impl CsvLayout {
    pub fn detect(text: &str, options: &CsvOptions) -> Result<Self, DataError> {
        let Range { start: mark, end } = content(text);
        let text = &text[..end];
        let skipped = options.skip_lines.and_then(|count| count.checked_sub(1));
        let start = skipped.map_or(mark, |last| line_starts(text.as_bytes()).nth(last).unwrap_or(text.len()));
        let (stated, start) = separator_line(text, start);
        let syntax_for = |delimiter: &str| Syntax {
            delimiter: delimiter.to_owned(),
            quote: options.quote,
            comment: options.comment,
        };
        let syntax = syntax_for(
            options.delimiter.as_deref().or(stated).unwrap_or_else(|| detect_delimiter(text, start, &syntax_for)),
        );

        let lines = lines(text, &syntax, start);
        let one_column = !lines.iter().any(Line::splits);
        let first = match options.skip_lines {
            None if one_column => one_column_title(&lines),
            None => title_length(&lines, &syntax),
            Some(_) => 0,
        };
        let Some(top) = lines.get(first) else {
            // With no line to go by, scanning the body finds either nothing or the fault that hid it.
            let is_blank = text[start..]
                .chars()
                .all(|character| character.is_whitespace() || syntax.delimiter.contains(character));
            let (header, body) = if is_blank { (Vec::new(), 0..0) } else { (vec![String::new()], start..text.len()) };
            return Ok(Self { syntax, has_header: false, header, title: None, body });
        };
        if options.skip_lines.is_none() {
            refuse_later_header(text, &lines[first..])?;
        }

        let has_header = options.header.unwrap_or_else(|| !starts_with_data(&lines[first..], one_column));
        let header = match has_header {
            true => top.cells.iter().map(|cell| cell.to_string()).collect(),
            false => vec![String::new(); lines[first..].iter().map(|line| line.cells.len()).max().unwrap_or(1)],
        };
        let body_start = match (has_header, one_column && first == 0) {
            (true, _) => top.next,
            (false, true) => start,
            (false, false) => top.start,
        };
        let body_end = text.trim_end_matches(['\r', '\n']).len().max(body_start);
        let title = (first > 0).then(|| line_at(text, lines[0].start)..line_at(text, top.start));
        Ok(Self { syntax, has_header, header, title, body: body_start..body_end })
    }
}

/// Excel's `sep=;` line: the delimiter that it names, and where the text goes on.
fn separator_line(text: &str, start: usize) -> (Option<&str>, usize) {
    let next = line_starts(&text.as_bytes()[start..]).next().map_or(text.len(), |next| start + next);
    let line = text[start..next].trim_end_matches(['\r', '\n']).trim_matches('"');
    match line.split_at_checked("sep=".len()) {
        Some((key, delimiter)) if key.eq_ignore_ascii_case("sep=") && delimiter.chars().count() == 1 => {
            (Some(delimiter), next)
        }
        _ => (None, start),
    }
}

fn detect_delimiter(text: &str, start: usize, syntax_for: &dyn Fn(&str) -> Syntax) -> &'static str {
    // The true delimiter splits the header too, so its unbroken run of lines is the longest.
    let score = |lines: &[Line]| {
        let longest_run = lines.split(|line| !line.splits()).map(<[Line]>::len).max().unwrap_or(0);
        let of_width = |width: usize| lines.iter().filter(|line| line.cells.len() == width).count();
        (longest_run, lines.iter().filter(|line| line.splits()).map(|line| of_width(line.cells.len())).max())
    };
    let candidates = DELIMITERS.into_iter().map(|delimiter| (delimiter, lines(text, &syntax_for(delimiter), start)));
    match candidates.max_by_key(|(_, lines)| score(lines)) {
        Some((delimiter, lines)) if !is_one_column(&lines, delimiter) => delimiter,
        _ => "",
    }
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
    if splitting > 1 && proves_header(rest) {
        false
    } else if first == 0 {
        let is_whole_date =
            |line: &Line| Look::of(line.raw) == Look::Date && (line.is_prose() || !line.looks().contains(&Look::Date));
        // An impossible date has the outline of the real ones under it.
        let is_like_a_date = |line: &Line| {
            rest.iter().take(12).any(|other| outline(other.raw) == outline(line.raw) && is_whole_date(other))
        };
        (delimiter == "," && is_like_a_date(&rest[0]) && mostly(&is_like_a_date))
            || (is_sentence && splitting == 1 && rest.len() > 1)
    } else {
        let is_one_cell = |line: &Line| line.is_prose() || Look::of(line.raw).is_typed();
        splitting == 1 || 2 * splitting <= rest.len() || first > splitting || (delimiter == "," && mostly(&is_one_cell))
    }
}

/// How many of `lines` stand above the table.
fn title_length(lines: &[Line], syntax: &Syntax) -> usize {
    let commas_are_tight = syntax.delimiter == "," && lines.last().is_some_and(|last| !last.is_prose());
    let is_sentence = |line: &Line| commas_are_tight && line.is_prose();
    let Some(mut first) = lines.iter().position(|line| line.filled() > 1 && !is_sentence(line)) else {
        return lines.iter().position(Line::splits).filter(|first| !lines[*first].has_typed_cells()).unwrap_or(0);
    };
    // A line with one filled cell may also be a row with gaps, or a header with blank names.
    while first > 0 && !proves_header(&lines[first..]) {
        let (above, line) = (&lines[first - 1], &lines[first]);
        let continues_a_column = above.looks().iter().enumerate().any(|(column, look)| {
            look.is_typed() && (line.look(column) == *look || type_below(&lines[first - 1..], column) == Some(*look))
        });
        let is_as_wide = above.cells.len() >= line.cells.len();
        let is_sparse_header = above.cells[0].trim().is_empty() || (line.has_typed_cells() && line.cells.len() == 2);
        if !(continues_a_column || (is_as_wide && (is_sentence(above) || (is_sparse_header && !line.after_blank)))) {
            break;
        }
        first -= 1;
    }
    first
}

/// Above one column, only a blank line and then a name over dates tell a title from a header.
fn one_column_title(lines: &[Line]) -> usize {
    let Some(data) = lines.iter().position(|line| line.look(0) != Look::Text) else { return 0 };
    let is_titled = data >= 2
        && lines[data - 1].after_blank
        && lines[0].raw.trim().contains(' ')
        && proves_header(&lines[data - 1..]);
    if is_titled { data - 1 } else { 0 }
}

/// Notes with several cells, such as `Account,123`, cannot be told from a small table, so this asks.
fn refuse_later_header(text: &str, lines: &[Line]) -> Result<(), DataError> {
    for (index, line) in lines.iter().enumerate().take(20).skip(1) {
        let starts_block = line.after_blank && lines.get(index + 1).is_some_and(|next| !next.after_blank);
        let is_widest = lines[..index].iter().all(|above| above.filled() < line.filled());
        let is_full = line.splits() && line.filled() == line.cells.len() && line.cells != lines[0].cells;
        if !((starts_block || is_widest) && is_full && proves_header(&lines[index..])) {
            continue;
        }
        let mut types = (0..line.cells.len()).filter_map(|column| Some((column, type_below(&lines[index..], column)?)));
        if types.any(|(column, look)| lines[1..index].iter().all(|above| above.look(column) != look)) {
            let (top, later) = (line_at(text, lines[0].start), line_at(text, line.start));
            let error = DataError::new(format!("the header could be line {top} or line {later} of the data"));
            return Err(error.hint(format!(
                "add SkipLines: {} to start at line {later}, or SkipLines: {} for line {top}",
                later - 1,
                top - 1
            )));
        }
    }
    Ok(())
}
