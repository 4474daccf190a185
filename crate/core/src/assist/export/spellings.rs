//! Whether one pattern of another tool gives every cell of a column the value that we gave it.

use super::reading::ReadColumn;
use crate::assist::lab::matching::sample_of;
use crate::pattern::tools::{Sample, Tool};
use crate::pattern::write::writer::Writer;
use crate::read::{State, Texts};
use crate::table::Cell;

/// Padding and the length of a fraction make a few dozen spellings of one format at most.
const MOST_SPELLINGS: usize = 64;

/// Every way in which a column's cells are spelled.
pub struct Spellings<'a> {
    samples: Vec<Sample<'a>>,
    years: [i32; 2],
    has_nanoseconds: bool,
}

impl<'a> Spellings<'a> {
    /// The error says why no tool's pattern can do.
    pub fn of(column: &ReadColumn<'a>) -> Result<Self, String> {
        let (parsed, report) = (column.parsed, &column.parsed.report);
        if column.flagged() > 0 {
            return Err("it has flagged cells, which the tool would not flag".into());
        }
        if report.instants > 0 && (parsed.zone.is_some() || parsed.options.source_zone.is_some()) {
            return Err("a zone is set for its times".into());
        }
        let [format] = &report.formats[..] else { return Err(format!("it has {} formats", report.formats.len())) };
        let mut spellings = Self { samples: Vec::new(), years: [i32::MAX, 0], has_nanoseconds: false };
        let (mut writers, mut written) = (Vec::new(), Vec::new());
        for (row, value) in parsed.values.iter().enumerate() {
            let text = parsed.texts.get(row).trim_matches(' ');
            let unreadable = || format!("no pattern gives {} the value that it has here", Cell::Text(text).describe());
            let Some(value) = value else {
                if parsed.marks.state(row) == State::Empty && text.is_empty() {
                    continue;
                }
                return Err(format!("{} stands for no date", Cell::Text(text).describe()));
            };
            spellings.years = [spellings.years[0].min(value.year()), spellings.years[1].max(value.year())];
            spellings.has_nanoseconds |= !value.nanosecond().is_multiple_of(1000);
            // A spelling that writes the value as this text reads the text as this value.
            if writers.iter().any(|writer: &Writer| {
                written.clear();
                writer.write(value, &mut written).is_ok() && written == text.as_bytes()
            }) {
                continue;
            }
            let sample = sample_of(&format.tokens, text, value, parsed.options.locale);
            let sample = sample.filter(|_| writers.len() < MOST_SPELLINGS).ok_or_else(unreadable)?;
            writers.push(sample.writer());
            spellings.samples.push(sample);
        }
        Ok(spellings)
    }

    pub fn pattern(&self, tool: Tool) -> Result<String, String> {
        let mut patterns = self.samples.iter().map(|it| it.column_pattern(tool)).collect::<Result<Vec<_>, _>>()?;
        patterns.dedup();
        let misplaced = self.years.into_iter().find(|&year| tool.full_year(year) != year);
        match (&patterns[..], misplaced.filter(|_| self.samples.iter().any(Sample::has_two_digit_year))) {
            (_, Some(year)) => Err(format!("it takes {year} for {}", tool.full_year(year))),
            _ if self.has_nanoseconds && tool.places() < 9 => Err("it would drop nanoseconds".into()),
            ([only], None) => Ok(only.clone()),
            _ => Err("its cells need more than one pattern".into()),
        }
    }
}
