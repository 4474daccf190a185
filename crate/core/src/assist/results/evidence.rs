//! Why a column was read as it was: its formats, and the rows that proved its order.

use serde::Serialize;

use super::lane::Counts;
use crate::read::{FormatCount, Marks, ReadOptions, Report, State, Texts, Values, outliers};
use crate::run::{Outcome, StepRun};
use crate::table::{ParsedColumn, Rows};

/// A column that was read as dates.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DateColumn {
    pub name: String,
    pub counts: Counts,
    pub formats: Vec<FormatUse>,
    pub proofs: Vec<Proof>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FormatUse {
    pub pattern: String,
    pub count: usize,
    /// The first row that has it, from 0.
    pub row: usize,
}

/// A row that can be read in only one order.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Proof {
    pub claim: &'static str,
    pub row: usize,
    pub text: String,
}

/// What is left from reading a column.
pub struct ColumnEvidence<'a> {
    pub report: &'a Report,
    pub values: &'a Values,
    pub marks: &'a Marks,
    pub texts: &'a dyn Texts,
    pub options: &'a ReadOptions,
}

impl<'a> From<&'a ParsedColumn> for ColumnEvidence<'a> {
    fn from(ParsedColumn { report, values, marks, texts, options, .. }: &'a ParsedColumn) -> Self {
        Self { report, values, marks, texts, options }
    }
}

impl ColumnEvidence<'_> {
    pub fn summary(&self, name: &str) -> DateColumn {
        let used =
            |known: &FormatCount| FormatUse { pattern: known.format.clone(), count: known.count, row: known.first_row };
        DateColumn {
            name: name.to_owned(),
            counts: self.report.into(),
            formats: self.report.formats.iter().map(used).collect(),
            proofs: self.proofs(&Rows::All(self.texts.len())),
            notes: self.notes().into_iter().chain(self.outlier_notes()).collect(),
        }
    }

    /// The formats among `rows`, which later steps may have filtered or sorted.
    pub(crate) fn formats(&self, rows: &Rows) -> Vec<FormatUse> {
        let unused = |known: &FormatCount| FormatUse { pattern: known.format.clone(), count: 0, row: 0 };
        let mut formats: Vec<_> = self.report.formats.iter().map(unused).collect();
        for row in (0..rows.len()).rev() {
            if let Some(index) = rows.stored(row).and_then(|stored| self.marks.format(stored)) {
                formats[index].count += 1;
                formats[index].row = row;
            }
        }
        formats.retain(|format| format.count > 0);
        most_first(formats, |format| format.count)
    }

    pub(crate) fn proofs(&self, rows: &Rows) -> Vec<Proof> {
        let shown = |claim, stored: usize| {
            let row = (0..rows.len()).find(|row| rows.stored(*row) == Some(stored))?;
            Some(Proof { claim, row, text: self.texts.get(stored).to_owned() })
        };
        let proofs = self.report.proofs.iter();
        proofs.flat_map(|proof| proof.rows.iter().filter_map(|row| shown(proof.order.label(), *row))).collect()
    }

    fn outlier_notes(&self) -> Vec<String> {
        let found = if self.report.may_have_outliers { outliers(self.values) } else { Vec::new() };
        let note = |(is_placeholder, what)| {
            let of_kind = found.iter().filter(|odd| odd.is_placeholder == is_placeholder);
            let days: Vec<_> = of_kind.map(|odd| format!("{} ({})", odd.day, odd.count)).collect();
            (!days.is_empty()).then(|| format!("{what}: {}.", days.join(", ")))
        };
        let kinds = [(true, "Common placeholders for no date"), (false, "Far from the other dates")];
        kinds.into_iter().filter_map(note).collect()
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let Self { report, marks, texts, options, .. } = self;
        let mut notes = Vec::new();
        if let Some(order) = options.order {
            notes.push(format!("All-numeric dates are read {}, as asked.", order.label()));
        }
        let ambiguous = marks.flagged().find(|row| marks.state(*row) == State::Ambiguous);
        if let Some(flag) = ambiguous.and_then(|row| marks.explain(row, texts.get(row))) {
            notes.push(sentence(&flag.reason.to_string()) + ".");
        }
        if let Some((first, last)) = report.century_window {
            notes.push(format!("Two-digit years are read as {first} to {last}."));
        }
        let Report { locals, instants, .. } = **report;
        if locals > 0 && instants > 0 {
            notes.push(format!("Times with an offset ({instants}) are mixed with times without one ({locals})."));
        }
        notes
    }
}

/// A stable sort for a few items, as each use of the standard one adds kilobytes to the WebAssembly.
pub(crate) fn most_first<T>(items: Vec<T>, count: fn(&T) -> usize) -> Vec<T> {
    let mut sorted: Vec<T> = Vec::with_capacity(items.len());
    for item in items {
        sorted.insert(sorted.partition_point(|other| count(other) >= count(&item)), item);
    }
    sorted
}

/// `text` with a capital first letter.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

/// Each column that a run which kept its tables read as dates, as it was then.
pub fn date_columns(outcome: &Outcome) -> Vec<DateColumn> {
    readings(&outcome.steps).map(|(name, reading)| ColumnEvidence::from(reading).summary(name)).collect()
}

/// Each reading, once, under the name that its column had then.
pub(crate) fn readings(steps: &[StepRun]) -> impl Iterator<Item = (&str, &ParsedColumn)> {
    steps.iter().flat_map(|step| {
        let columns = step.table.iter().flat_map(|table| table.names().iter().zip(table.columns()));
        let read = columns.filter_map(|(name, column)| Some((&**name, &**column.reading()?.0)));
        read.filter(|(_, reading)| reading.call == step.span.range())
    })
}
