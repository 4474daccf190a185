//! Which columns a suggested script should read as dates, and which it should only offer to.

use crate::read::names_a_date;
use crate::read::{DateReader, Look, State, Texts, is_null_word};
use crate::table::{Column, Name, Table, TextColumn};

/// A column, and whether it holds dates.
pub(super) struct Candidate {
    pub name: Name,
    pub texts: TextColumn,
    pub look: Look,
    /// Whether it is read unasked.
    pub is_sure: bool,
    /// What it could be read as, each in words and with the format that this takes. None if it holds no dates.
    pub readings: Vec<(String, Option<String>)>,
}

/// A few hundred rows, spread evenly.
pub(super) fn sampled_rows(len: usize) -> impl Iterator<Item = usize> {
    (0..len).step_by(len / 500 + 1)
}

/// One for each column.
pub(super) fn candidates(table: &Table, reader: &DateReader) -> Vec<Candidate> {
    table
        .named_columns()
        .map(|(name, column)| Candidate::new(name, &column, table.names().len() == 1, reader))
        .collect()
}

impl Candidate {
    /// A column that was pasted alone is meant as dates, so it is read even if that only shows what is wrong with it.
    fn new(name: Name, column: &Column, is_alone: bool, reader: &DateReader) -> Self {
        let texts = TextColumn::new(column);
        let look = reader.survey(&name, &texts);
        let filled = || sampled_rows(texts.len()).map(|row| texts.get(row)).filter(|text| !is_null_word(text));
        let as_dates = || vec![("dates".to_owned(), None)];
        let (is_sure, readings) = match &look {
            Look::Dates => (true, as_dates()),
            Look::DatesOrCodes => (is_alone, as_dates()),
            // Numbers get no format, so that a doubtful one is flagged.
            Look::Numbers { .. } => (is_alone || names_a_date(&name), as_dates()),
            Look::Months { format } => (is_alone, vec![("months".to_owned(), Some(format.clone()))]),
            _ if is_alone && filled().any(|text| text.contains(char::is_numeric)) => (true, as_dates()),
            Look::Other if has_some_date(filled(), reader) => (names_a_date(&name), as_dates()),
            _ => (false, Vec::new()),
        };
        Self { name, texts, look, is_sure, readings }
    }
}

/// Whether any cell is a date, or all but one. Bare numbers do not count.
fn has_some_date<'a>(cells: impl Iterator<Item = &'a str>, reader: &DateReader) -> bool {
    let may_be_one =
        |text: &&str| text.len() < 64 && text.contains(char::is_numeric) && text.trim().parse::<f64>().is_err();
    cells.filter(may_be_one).any(|text| {
        reader.read_one(text).map_or_else(|flag| flag.state == State::Ambiguous || !flag.remedies.is_empty(), |_| true)
    })
}
