//! What a cell is read against: the options, and what its column has settled.

use std::ops::Deref;
use std::sync::Arc;

use super::gathered::{Evidence, Spelling};
use super::summaries::{MODERN_YEARS, YearSpan};
use super::verdict::Verdict;
use crate::read::options::ReadOptions;
use crate::time::{Calendar, DateTime, Locale};

#[derive(Clone)]
pub struct Rules {
    pub options: Arc<ReadOptions>,
    pub verdict: Verdict,
    /// Every distinct date is to be noted, whatever the verdict. One partition cannot know that the proof is thin.
    pub notes_days: bool,
    /// By [`Spelling`], years in which `doubt` would withdraw nothing. The fast path reads only these.
    pub safe_years: [YearSpan; Spelling::COUNT],
}

/// The last year that two digits mean unless told otherwise.
pub const USUAL_LAST_YEAR: i32 = 2049;

impl Rules {
    pub fn new(options: Arc<ReadOptions>, evidence: &Evidence) -> Self {
        let verdict = evidence.verdict(&options);
        let has_exceptions = options.calendar.is_some_and(|it| it != Calendar::Gregorian)
            || options.swapped.unwrap_or(verdict.may_be_swapped)
            || options.null_dates.is_some()
            || is_thai(options.locale);
        let doubted_spellings = verdict.unsupported_numbers | verdict.rare_spellings;
        let safe_years = std::array::from_fn(|index| match options.years {
            _ if has_exceptions || doubted_spellings >> index & 1 == 1 => YearSpan::default(),
            Some([first, last]) => MODERN_YEARS.intersection(YearSpan { first, last }),
            None => MODERN_YEARS,
        });
        Self { options, verdict, notes_days: false, safe_years }
    }

    #[inline]
    pub fn full_year(&self, two_digits: u32) -> i32 {
        year_up_to(self.two_digit_year_max.unwrap_or(USUAL_LAST_YEAR), two_digits)
    }

    /// Whether a date from a two-digit year is so far ahead that it may well be a birth date a century earlier.
    #[inline]
    pub fn doubts_century(&self, date: DateTime) -> bool {
        let (year, now) = (date.year(), self.now);
        self.two_digit_year_max.is_none()
            && year > now.year().max(1999)
            && (self.verdict.has_1900s || (year - 5, date.month(), date.day()) > (now.year(), now.month(), now.day()))
    }

    /// The calendar that the caller named, unless it is ours.
    #[inline]
    pub fn other_calendar(&self) -> Option<Calendar> {
        self.calendar.filter(|&calendar| calendar != Calendar::Gregorian)
    }

    /// The last year in which a bare number is taken for a Unix time. Later ones are more often phone numbers.
    #[inline]
    pub fn last_unix_year(&self) -> i32 {
        self.now.year() + 20
    }
}

pub fn is_thai(locale: Option<Locale>) -> bool {
    locale.is_some_and(|locale| locale.language() == "th")
}

/// The year that ends in `two_digits`, among the hundred that end with `last`.
#[inline]
pub fn year_up_to(last: i32, two_digits: u32) -> i32 {
    last - (last - two_digits as i32).rem_euclid(100)
}

impl Deref for Rules {
    type Target = ReadOptions;

    fn deref(&self) -> &ReadOptions {
        &self.options
    }
}
