//! What a cell is read against.

use crate::read::column::evidence::Verdict;
use crate::read::options::ReadOptions;
use crate::time::{DateTime, Disambiguation, Locale, Order, Zone};

/// The options that apply to each cell, and what the column has settled.
#[derive(Clone, Copy)]
pub struct Rules {
    pub order: Option<Order>,
    pub locale: Option<Locale>,
    pub source_zone: Option<Zone>,
    pub zone: Option<Zone>,
    pub disambiguation: Option<Disambiguation>,
    pub two_digit_year_max: Option<i32>,
    pub not_after: Option<DateTime>,
    pub now: DateTime,
    pub verdict: Verdict,
    /// Which of a bare number's readings to take, when they are being listed.
    pub number_reading: Option<usize>,
}

/// The last year that two digits mean unless told otherwise.
pub const USUAL_LAST_YEAR: i32 = 2049;

impl Rules {
    pub fn new(options: &ReadOptions) -> Self {
        let ReadOptions {
            order, locale, source_zone, zone, disambiguation, two_digit_year_max, not_after, now, ..
        } = *options;
        let two_digit_year_max = two_digit_year_max.map(|year| year.clamp(-100, 10_100));
        let verdict = Verdict::default();
        let rules = Self {
            order,
            locale,
            source_zone,
            zone,
            disambiguation,
            two_digit_year_max,
            not_after,
            now,
            verdict,
            number_reading: None,
        };
        rules.given(&Default::default())
    }

    #[inline]
    pub fn full_year(&self, two_digits: u32) -> i32 {
        let last = self.two_digit_year_max.unwrap_or(USUAL_LAST_YEAR);
        last - (last + 200 - two_digits as i32) % 100
    }

    /// Whether a date from a two-digit year is so far ahead that it may well be a birth date a century earlier.
    #[inline]
    pub fn doubts_century(&self, date: DateTime) -> bool {
        let (year, now) = (date.year(), self.now);
        self.two_digit_year_max.is_none()
            && year > now.year().max(1999)
            && (self.verdict.has_1900s || (year - 5, date.month(), date.day()) > (now.year(), now.month(), now.day()))
    }
}
