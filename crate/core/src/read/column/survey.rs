//! Tells which columns hold dates, without reading more of them than it must.

use super::header::{names_a_date, names_an_identifier};
use super::single::Cells;
use crate::read::flag::problem::{Problem, State};
use crate::read::options::Setting;
use crate::read::reader::DateReader;
use crate::read::shape::text::shape_of;
use crate::read::texts::{Texts, sample};
use crate::time::{Abbreviation, DateTime, Zone};

/// What most of a column's filled cells are. A `format` is an entry of `formats` that reads them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    Dates,
    /// Dates in a spelling that codes have too, such as `2024-045` or `1.13.10`, under a name that does not tell.
    DatesOrCodes,
    /// Bare numbers, nearly all of which would be dates of our time.
    Numbers {
        format: String,
    },
    /// Months, quarters or weeks. The format is `month`, `quarter` or `week`.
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
    DateOrCode,
    Number,
    Period,
    Time,
    Zone,
    Other,
    /// Spelled as a date, but impossible. One of these is a typo, and many make a column of codes.
    Impossible,
    Empty,
}

const PERIODS: [&str; 3] = ["month", "quarter", "week"];

fn is_bare_number(text: &str) -> bool {
    let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    !whole.is_empty() && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit())
}

/// Whether invoice numbers, versions, sort codes or scores are spelled like this date.
fn is_like_a_code(text: &str) -> bool {
    let mut shape = String::new();
    shape_of(text.trim(), &mut shape);
    let shape = shape.strip_prefix(|it: char| it.is_ascii_uppercase()).unwrap_or(&shape);
    let Some(mark) = shape.chars().find(|&it| it != '0') else { return false };
    let fields: Vec<&str> = shape.split(mark).collect();
    let lengths: Vec<usize> = fields.iter().map(|field| field.len()).collect();
    fields.iter().all(|field| field.bytes().all(|byte| byte == b'0'))
        && match (mark, &lengths[..]) {
            ('-', [4, 3]) | ('-' | '.', [..=3, _, ..=2]) | (' ' | '_' | ':', [_, _, _]) => true,
            ('.', [4, month, day]) => month + day < 4,
            _ => false,
        }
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
    /// Whether `text` would be a date, but for its missing year.
    pub fn lacks_only_its_year(&mut self, text: &str) -> bool {
        // Finding a cell's remedies takes far longer than finding its problem.
        self.read_alone(text) == Err(Problem::NoYear)
            && self.read(text).is_err_and(|flag| matches!(flag.remedies[..], [Setting::NotAfter(_)]))
    }

    /// Whether `text` is an ok or ambiguous date, and no bare number.
    pub fn is_date_like(&mut self, text: &str) -> bool {
        !is_bare_number(text) && self.read_alone(text).map_or_else(Problem::is_unsettled, |_| true)
    }

    fn sort(&mut self, text: &str) -> Sort {
        let now = self.reader.options().now;
        match self.read_alone(text) {
            Err(Problem::Empty) => Sort::Empty,
            result if is_bare_number(text) => {
                let value = match result {
                    Err(Problem::Serial) => self.read_as("excel", text),
                    _ => result.ok().map(|it| it.0),
                };
                let is_spelled_out = matches!(text.trim().len(), 8 | 12 | 14);
                let usual_years = 1980..now.year() + 10;
                match (value, result) {
                    (Some(value), _) if is_spelled_out || usual_years.contains(&value.year()) => Sort::Number,
                    (None, Err(problem)) if problem.state() == State::Ambiguous => Sort::Number,
                    _ => Sort::Other,
                }
            }
            Err(Problem::NoDate) if self.time_on(now, text).err().is_none_or(|it| it.state == State::Ambiguous) => {
                Sort::Time
            }
            Err(
                Problem::NoSuchDay { .. }
                | Problem::NoSuchMonth(_)
                | Problem::WrongWeekday { .. }
                | Problem::Contradicts(..)
                | Problem::UnknownZone(_),
            ) => Sort::Impossible,
            Err(problem) if !problem.is_unsettled() => match () {
                () if self.period_of(text, problem).is_some() => Sort::Period,
                () if is_zone(text) => Sort::Zone,
                () => Sort::Other,
            },
            _ if is_like_a_code(text) => Sort::DateOrCode,
            _ => Sort::Date,
        }
    }

    fn read_as(&self, format: &str, text: &str) -> Option<DateTime> {
        Some(self.reader.with(&Setting::Formats(format.to_owned())).read_cell(text).ok()?.0)
    }

    fn period_of(&self, text: &str, problem: Problem) -> Option<&'static str> {
        let has_letter =
            text.len() < 20 && text.contains(['Q', 'W', 'M', '季']) && text.contains(|it: char| it.is_ascii_digit());
        let may_be_one = has_letter || matches!(problem, Problem::NoDay(_) | Problem::NoYear);
        let is_likely = |day: DateTime| (1700..2200).contains(&day.year());
        PERIODS.into_iter().filter(|_| may_be_one).find(|period| self.read_as(period, text).is_some_and(is_likely))
    }

    fn format_of_number(&mut self, text: &str) -> String {
        match self.read_alone(text) {
            Ok((_, format)) => self.reader.planner().formats.name(format),
            Err(Problem::Serial) => "excel".to_owned(),
            Err(_) => "auto".to_owned(),
        }
    }
}

/// How many cells there are of each [`Sort`], and the last of each.
struct Sorted<'a>([(usize, &'a str); 9]);

impl<'a> Sorted<'a> {
    fn new(cells: &mut Cells, texts: impl Iterator<Item = &'a str>) -> Self {
        let mut sorted = [(0, ""); 9];
        for text in texts {
            let entry = &mut sorted[cells.sort(text) as usize];
            *entry = (entry.0 + 1, text);
        }
        Self(sorted)
    }

    fn count(&self, sort: Sort) -> usize {
        self.0[sort as usize].0
    }

    fn dates(&self) -> usize {
        self.count(Sort::Date) + self.count(Sort::DateOrCode)
    }

    /// Those that speak for or against dates.
    fn filled(&self) -> usize {
        self.0[..Sort::Impossible as usize].iter().map(|(count, _)| count).sum()
    }
}

impl DateReader {
    /// What the column that is called `name` holds.
    pub fn survey(&self, name: &str, texts: &dyn Texts) -> Look {
        let (mut cells, sample) = (self.cells(), sample(texts));
        // Most columns of a wide table are plainly something else, and free text is the slowest to refuse.
        let glance = sample.iter().step_by(11).copied();
        if glance.len() >= 30 && Sorted::new(&mut cells, glance.clone()).count(Sort::Other) == glance.len() {
            return Look::Other;
        }
        let mut sorted = Sorted::new(&mut cells, sample.iter().copied());
        // A sample decides only where it is far from doubt.
        let is_near = sorted.filled() < 50 || (sorted.filled() / 5..=sorted.filled() * 4 / 5).contains(&sorted.dates());
        if sample.len() < texts.len() && is_near {
            sorted = Sorted::new(&mut cells, (0..texts.len()).map(|row| texts.get(row)));
        }
        let has_share = |count: usize, tenths: usize| count > 0 && count * 10 >= sorted.filled() * tenths;
        let is_mostly = |sort: Sort| has_share(sorted.count(sort), 5);
        let is_mostly_dates = has_share(sorted.dates(), 5);
        let example = |sort: Sort| sorted.0[sort as usize].1;
        match () {
            () if is_mostly_dates && has_share(sorted.count(Sort::Date), 2) => Look::Dates,
            () if names_an_identifier(name) => Look::Other,
            () if is_mostly_dates && (names_a_date(name) || are_too_regular_for_codes(&sorted, &sample)) => Look::Dates,
            () if is_mostly_dates => Look::DatesOrCodes,
            () if has_share(sorted.count(Sort::Number), 9) => {
                Look::Numbers { format: cells.format_of_number(example(Sort::Number)) }
            }
            () if is_mostly(Sort::Period) => {
                let period = cells.period_of(example(Sort::Period), Problem::NoYear);
                Look::Months { format: period.unwrap_or(PERIODS[0]).to_owned() }
            }
            () if is_mostly(Sort::Time) => Look::Times,
            () if is_mostly(Sort::Zone) => Look::Zones,
            () => Look::Other,
        }
    }
}

/// Codes soon have a 13th month. Dozens of different `17.05.24`, all padded and next to none impossible, are dates.
fn are_too_regular_for_codes(sorted: &Sorted, sample: &[&str]) -> bool {
    let is_padded = |text: &&&str| matches!(text.trim().as_bytes(), [_, _, b'.' | b'-', _, _, b'.' | b'-', _, _]);
    let distinct: foldhash::HashSet<&&str> = sample.iter().filter(is_padded).collect();
    let others = sorted.filled() + sorted.count(Sort::Impossible) - sorted.dates();
    distinct.len() >= 20 && others * 20 <= sorted.dates()
}
