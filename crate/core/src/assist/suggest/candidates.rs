//! Which columns a suggested script should read as dates, and which it should only offer to.

use std::sync::LazyLock;

use crate::pattern::NamedFormat;
use crate::read::{DateReader, Look, State, Texts, is_null_word, names_a_date, words_of_name};
use crate::table::{Column, Name, Table, TextColumn};

/// The formats that read a month, a quarter or a week as its first day, and write it back.
pub(super) const PERIODS: [&str; 3] = ["month", "quarter", "week"];
const PERIOD_WORDS: &str = "month months yearmonth quarter qtr week period monat quartal woche mois trimestre semaine \
                            période mes mês mese periodo período maand miesiąc месяц 月 年月 月份";
/// The counts that no number is taken for unasked.
static COUNTS: LazyLock<[(&str, DateReader); 8]> = LazyLock::new(|| {
    ["filetime", "webkit", "cocoa", "ticks", "sas", "sasdate", "spss", "jde"]
        .map(|name| (name, DateReader::without_clock(name)))
});

/// A column, and whether it holds dates.
pub(super) struct Candidate {
    pub name: Name,
    pub texts: TextColumn,
    pub look: Look,
    /// Whether it is read unasked, in the first of its ways.
    pub is_sure: bool,
    /// The ways in which it could be read, none if it holds no dates.
    pub ways: Vec<WayToRead>,
}

pub(super) struct WayToRead {
    /// Completes "Read it as".
    pub label: String,
    pub format: Option<String>,
}

/// A few hundred rows, spread evenly.
pub(super) fn sampled_rows(len: usize) -> impl Iterator<Item = usize> + Clone {
    (0..len).step_by(len / 500 + 1)
}

/// One for each column.
pub(super) fn candidates(table: &Table, reader: &DateReader, this_year: i32) -> Vec<Candidate> {
    let candidate = |(name, column)| Candidate::new(name, &column, table.names().len() == 1, reader, this_year);
    table.named_columns().map(candidate).collect()
}

impl Candidate {
    /// A column that was pasted alone is meant as dates, so it is read even if that only shows what is wrong with it.
    fn new(name: Name, column: &Column, is_alone: bool, reader: &DateReader, this_year: i32) -> Self {
        let texts = TextColumn::new(column);
        let look = reader.survey(&name, &texts);
        let filled = sampled_rows(texts.len()).map(|row| texts.get(row)).filter(|text| !is_null_word(text));
        let is_meant = is_alone || names_a_date(&name);
        let as_dates = || vec![WayToRead { label: "dates".into(), format: None }];
        let (is_sure, mut ways) = match &look {
            Look::Dates => (true, as_dates()),
            // Numbers get no format, so that a doubtful one is flagged.
            Look::DatesOrCodes | Look::Numbers { .. } => (is_meant, as_dates()),
            Look::Months { format } => {
                let as_period = WayToRead { label: format!("{format}s"), format: Some(format.clone()) };
                match is_period(&name, format, filled.clone()) {
                    // `Mar-21` may be the 21st of March, so it is flagged with both readings.
                    false if is_meant => (true, as_dates().into_iter().chain([as_period]).collect()),
                    is_period => (is_period, vec![as_period]),
                }
            }
            _ if is_alone && filled.clone().any(|text| text.contains(char::is_numeric)) => (true, as_dates()),
            Look::Other if has_some_date(filled.clone(), reader) => (is_meant, as_dates()),
            _ => (false, Vec::new()),
        };
        if is_meant && matches!(look, Look::Numbers { .. } | Look::Other) {
            ways.extend(likely_counts(filled, this_year));
        }
        Self { name, texts, look, is_sure, ways }
    }
}

/// Whether cells that read as months, quarters or weeks can be nothing else.
fn is_period<'a>(name: &str, format: &str, mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_whole_year =
        |text: &str| text.split(|character: char| !character.is_ascii_digit()).any(|run| run.len() == 4);
    // `2011-12` may be a season, and `2021.10` a version.
    let is_season = |text: &str| {
        let halves = text.trim().split_once(['-', '/']);
        let years = halves.and_then(|(first, second)| first.parse::<u32>().ok().zip(second.parse::<u32>().ok()));
        years.is_some_and(|(first, second)| first % 100 + 1 == second) || text.parse::<f64>().is_ok()
    };
    format != PERIODS[0]
        || words_of_name(name).iter().any(|word| PERIOD_WORDS.split(' ').any(|period| period == word))
        || (cells.clone().any(has_whole_year) && !cells.all(is_season))
}

/// The counts by which all of some numbers fall in our time.
fn likely_counts<'a>(cells: impl Iterator<Item = &'a str> + Clone, this_year: i32) -> Vec<WayToRead> {
    let cells = cells.take(20);
    let is_long_number = |text: &str| text.trim().len() >= 5 && text.trim().parse::<f64>().is_ok();
    if cells.clone().next().is_none() || !cells.clone().all(is_long_number) {
        return Vec::new();
    }
    let is_likely = |reader: &DateReader, text| {
        reader.read_one(text).is_ok_and(|date| date.is_some_and(|date| (2002..=this_year + 1).contains(&date.year())))
    };
    let likely = COUNTS.iter().filter(|(_, reader)| cells.clone().all(|text| is_likely(reader, text)));
    let formats = likely.filter_map(|(name, _)| NamedFormat::find(name));
    formats.map(|format| WayToRead { label: format.label.into(), format: Some(format.name.into()) }).collect()
}

/// Whether any cell is a date, or lacks only a part of one. Bare numbers do not count.
fn has_some_date<'a>(cells: impl Iterator<Item = &'a str>, reader: &DateReader) -> bool {
    let may_be_one =
        |text: &&str| text.len() < 64 && text.contains(char::is_numeric) && text.trim().parse::<f64>().is_err();
    cells.filter(may_be_one).any(|text| {
        reader.read_one(text).map_or_else(|flag| flag.state == State::Ambiguous || !flag.remedies.is_empty(), |_| true)
    })
}
