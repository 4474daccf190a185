//! Tells which columns hold dates, without reading more of them than it must.

use super::passes::sample;
use super::single::Cells;
use crate::pattern::Abbreviation;
use crate::read::flag::fixes::State;
use crate::read::flag::problem::Problem;
use crate::read::value::rules::Rules;
use crate::read::{DateReader, Texts};
use crate::time::Zone;

/// What most of a column's filled cells are. A `format` is an entry of `formats` that reads them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    Dates,
    /// Bare numbers, nearly all of which would be dates of our time.
    Numbers {
        format: String,
    },
    Months {
        format: String,
    },
    Times,
    Zones,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Date,
    Number,
    Month,
    Time,
    Zone,
    Other,
    /// Empty, or spelled as a date but impossible: it speaks neither for nor against.
    Neutral,
}

fn is_bare_number(text: &str) -> bool {
    let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    !whole.is_empty() && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is an offset or a zone, and not just a signed number.
pub fn is_zone(text: &str) -> bool {
    let text = text.trim();
    let is_offset = || (text.len() >= 5 || !text.starts_with(['+', '-'])) && Zone::parse_offset(text).is_some();
    is_offset()
        || text.contains('/') && Zone::named(text).is_some()
        || Abbreviation::find(text).is_some_and(|it| it.letters == text)
}

impl Cells {
    /// Whether `text` is an ok or ambiguous date, and no bare number.
    pub fn is_date_like(&mut self, text: &str) -> bool {
        self.sort(text) == Sort::Date
    }

    fn sort(&mut self, text: &str) -> Sort {
        let now = self.rules().now;
        let outcome = self.read_alone(text, |_, outcome, _| outcome);
        match outcome {
            Err(Problem::Empty) => Sort::Neutral,
            _ if is_bare_number(text) => {
                let as_serial = Rules { number_reading: Some(0), ..self.rules() };
                let value =
                    if matches!(outcome, Err(Problem::Serial)) { self.read_by(text, &as_serial) } else { outcome };
                let is_spelled_out = matches!(text.trim().len(), 8 | 12 | 14);
                match value {
                    Ok((value, _)) if is_spelled_out || (1980..now.year() + 10).contains(&value.year()) => Sort::Number,
                    Err(problem) if problem.state() == State::Ambiguous => Sort::Number,
                    _ => Sort::Other,
                }
            }
            Ok(_) => Sort::Date,
            Err(problem) if problem.is_unsettled() => Sort::Date,
            Err(Problem::NoDay(_)) => Sort::Month,
            Err(Problem::NoDate) if self.time_on(now, text).is_ok() => Sort::Time,
            Err(
                Problem::NoSuchDay { .. }
                | Problem::WrongWeekday { .. }
                | Problem::Contradicts(_)
                | Problem::UnknownZone(_),
            ) => Sort::Neutral,
            Err(_) if is_zone(text) => Sort::Zone,
            Err(_) => Sort::Other,
        }
    }
}

impl DateReader {
    pub fn survey(&self, texts: &dyn Texts) -> Look {
        let mut cells = self.cells();
        let mut tally = |texts: &dyn Texts| {
            let (mut counts, mut example) = ([0; 7], [0; 7]);
            for row in 0..texts.len() {
                let sort = cells.sort(texts.get(row)) as usize;
                (counts[sort], example[sort]) = (counts[sort] + 1, row);
            }
            (
                counts,
                texts.len() - counts[Sort::Neutral as usize],
                example.map(|row| if texts.is_empty() { String::new() } else { texts.get(row).to_owned() }),
            )
        };
        let sample = sample(texts);
        // Most columns of a wide table are plainly something else, and free text is the slowest to refuse.
        let glance: Vec<&str> = sample.iter().step_by(11).copied().collect();
        if glance.len() >= 30 && tally(&glance).0[Sort::Other as usize] == glance.len() {
            return Look::Other;
        }
        let (mut counts, mut filled, mut examples) = tally(&sample);
        // A sample decides only where it is far from doubt.
        let dates = counts[Sort::Date as usize];
        if sample.len() < texts.len() && (filled < 50 || (filled / 5..=filled * 4 / 5).contains(&dates)) {
            (counts, filled, examples) = tally(texts);
        }
        let is_at_least = |sort: Sort, tenths: usize| filled > 0 && counts[sort as usize] * 10 >= filled * tenths;
        let mut format = |sort: Sort| {
            cells.read_alone(&examples[sort as usize], |cells, outcome, _| match outcome {
                Ok((_, format)) | Err(Problem::NoDay(format)) => cells.reader.0.planner.formats.name(format),
                Err(Problem::Serial) => "excel".to_owned(),
                Err(_) => "auto".to_owned(),
            })
        };
        match () {
            () if is_at_least(Sort::Date, 5) => Look::Dates,
            () if is_at_least(Sort::Number, 9) => Look::Numbers { format: format(Sort::Number) },
            () if is_at_least(Sort::Month, 5) => Look::Months { format: format(Sort::Month) },
            () if is_at_least(Sort::Time, 5) => Look::Times,
            () if is_at_least(Sort::Zone, 5) => Look::Zones,
            () => Look::Other,
        }
    }
}
