//! What stands inside and after a table but is none of its rows: units, totals, notes and further tables.

use super::content::Content;
use super::detect::{CsvLayout, last_lines, lines_are};
use super::header::{Role, names_dates, role};
use super::line::{Columns, Line, ROWS_BELOW, lines, starts_from};
use crate::formats::lines::{content, line_at};
use crate::formats::problem::{FileProblem, ReaderArgument};

/// How many lines at the end may be totals and notes.
const FOOTER_LINES: usize = 60;
/// How many blank lines, with words after them, are looked behind for another table.
const GAPS: usize = 200;
const TOTALS: &str = "total totals totale totaal totalt subtotal sum summe suma summa somme gesamt gesamtsumme razem \
                      celkem toplam összesen yhteensä balance saldo solde endsaldo anfangssaldo kontostand итого всего \
                      合計 合计 总计 합계";

impl CsvLayout {
    /// A warning about rows of units or labels under the header.
    pub(crate) fn label_rows(&self, text: &str) -> Option<FileProblem> {
        self.header_start.filter(|_| self.header.len() > 1)?;
        let rows = lines(&text[..self.body.end], &self.syntax, self.body.start, ROWS_BELOW);
        let columns = &self.columns;
        let above_data = &rows[..rows.iter().position(|row| columns.fit(row))?];
        let is_labels = |line: &Line| {
            let over_figures = columns.count(line, Content::Text, Content::Figure);
            let is_unit = |cell: &str| {
                let is_rule = cell.chars().all(|character| "-=:+".contains(character));
                is_rule || cell.starts_with(['(', '[']) || cell.to_ascii_lowercase().contains("yy") || cell == "UTC"
            };
            // Beside a name in a column of text, one word in place of a figure is more likely a row with a gap.
            let has_no_name = columns.count(line, Content::Text, Content::Text) == 0;
            let has_no_figure = columns.count(line, Content::Figure, Content::Figure) < over_figures;
            (has_no_figure && (over_figures > 1 || has_no_name))
                || (line.raw.trim().len() > 4 && line.cells.iter().all(|cell| is_unit(cell.trim())))
        };
        above_data.first().filter(|first| is_labels(first))?;
        let last = &above_data[above_data.iter().rposition(is_labels)?];
        let (from, to) = (line_at(text, self.body.start), line_at(text, last.start + last.raw.len()));
        let count = to + 1 - from;
        let warning = FileProblem::new(
            format!("{} kept, but may be units or labels", lines_are(from, to)),
            format!("SkipAfterHeader: {count} leaves that out, and SkipAfterHeader: 0 says that it is data"),
        );
        Some(warning.offer("Leave out the labels", ReaderArgument::SkipAfterHeader(count), Some(rows[0].raw)))
    }

    /// Where the totals and notes at the end start, and a warning about them.
    pub(crate) fn footer(&self, text: &str) -> Option<(usize, FileProblem)> {
        let (table, columns) = (&text[..self.body.end], &self.columns);
        let start = last_lines(table, &self.syntax, FOOTER_LINES).max(self.body.start);
        let tail = lines(table, &self.syntax, start, FOOTER_LINES);
        let is_total = |line: &Line| {
            let label = line.cells.iter().map(|cell| cell.trim()).find(|cell| !cell.is_empty()).unwrap_or_default();
            let words = label.split(|character: char| !character.is_alphabetic()).take(3);
            words.map(str::to_lowercase).any(|word| TOTALS.split(' ').any(|total| total == word))
        };
        let is_row = |line: &Line| columns.fit(line) && (columns.has_dates() || !is_total(line));
        let last_row = tail.iter().rposition(is_row).filter(|_| self.header.len() > 1)?;
        let (row, after) = (&tail[last_row], &tail[last_row + 1..]);
        let is_note = |line: &Line| {
            let words = line.cell(0);
            let is_sentence =
                words.split(' ').count() > 3 || words.contains(':') || words.starts_with(['*', '#', '©', '(']);
            let is_alone = line.filled == 1 && line.content(0) == Content::Text;
            let is_narrow = line.cells.len() < row.cells.len();
            // In a column of names, a sentence may be a long name in a row with gaps.
            (is_sentence && is_alone && (is_narrow || columns.get(0) != Content::Text))
                || (line.is_prose()
                    && !row.is_prose()
                    && line.raw.split(' ').count() > 3
                    && !line.raw.contains(self.syntax.quote.map_or('\n', char::from)))
        };
        let is_apart = |line: &Line| line.after_blank && !row.after_blank && line.filled < row.filled;
        // `Total Energies,,12 Main St` is a row with no date. A total has little but its label and figures.
        let is_sum = |line: &Line| is_total(line) && columns.count(line, Content::Text, Content::Text) <= 1;
        let is_scribble = |line: &Line| !line.has_typed_cells() && 2 * line.filled <= row.filled;
        let are_scribbles =
            after.len() > 2 && after.iter().all(is_scribble) && after.iter().any(|line| columns.labels(line) > 0);
        let first = after.iter().position(|line| are_scribbles || is_sum(line) || is_note(line) || is_apart(line))?;
        // A row that lacks only its date, after a total, shows that the table goes on.
        let is_undated_row = |line: &Line| line.filled + 1 >= row.filled.max(4) && !is_sum(line) && !is_note(line);
        let first = Some(&after[first]).filter(|_| !after[first..].iter().any(is_undated_row))?;

        let whole = &text[..content(text).end];
        let last_start = last_lines(whole, &self.syntax, 1).max(first.start);
        let count = line_at(&whole[first.start..], last_start - first.start);
        let (from, more) =
            (line_at(text, first.start), line_at(&table[first.start..], after.last()?.start - first.start));
        let warning = FileProblem::new(
            format!("{} kept, but may be a total or notes", lines_are(from, from + more - 1)),
            format!("SkipFooter: {count} leaves that out, and SkipFooter: 0 says that it is data"),
        );
        Some((first.start, warning.offer("Leave out the footer", ReaderArgument::SkipFooter(count), Some(first.raw))))
    }

    /// Where another table starts, after a blank line, and a warning that names it.
    pub(crate) fn next_table(&self, text: &str) -> Option<(usize, FileProblem)> {
        let (table, own) = (&text[..self.body.end], &self.columns);
        let is_filler = |character: char| matches!(character, ' ' | '"') || self.syntax.delimiter.contains(character);
        let is_blank = |start: usize| table[start..].trim_start_matches(is_filler).starts_with(['\r', '\n']);
        let starts = starts_from(table, self.body.start).skip(1);
        let mut was_blank = false;
        let gaps = starts.filter(|start| std::mem::replace(&mut was_blank, is_blank(*start)) && !was_blank);
        gaps.take(GAPS).find_map(|gap| {
            lines(table, &self.syntax, gap, 1).first().filter(|line| line.filled == 1 || !own.fit(line))?;
            let after = lines(table, &self.syntax, gap, 3 + ROWS_BELOW);
            // It may have a title of its own.
            let titles = after.iter().take(3).position(|line| line.filled > 1)?;
            let (header, rows) = (&after[titles], &after[titles + 1..]);
            let (columns, first_row) = (Columns::of(rows), rows.first()?);
            let is_repeat = header.cells.iter().map(|cell| cell.trim()).eq(self.header.iter().map(|name| name.trim()));
            let is_unlike = header.cells.len() != self.header.len() || !own.fit(first_row);
            let is_header = role(&after[titles..]) == Role::Header && header.filled >= first_row.filled;
            if is_repeat || !is_header || !(is_unlike || names_dates(header, &columns) || columns.labels(header) > 1) {
                return None;
            }
            let line = line_at(text, header.start);
            let warning = FileProblem::new(
                format!("another table starts at line {line} of the data, and is left out"),
                format!("SkipLines: {} reads that one, and KeepRows: true reads every line as a row", line - 1),
            );
            let title = format!("Read the table at line {line}");
            Some((gap, warning.offer(title, ReaderArgument::SkipLines(line - 1), Some(header.raw))))
        })
    }
}
