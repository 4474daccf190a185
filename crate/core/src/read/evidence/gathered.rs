//! All that is gathered from a column's cells as they are read.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::summaries::{Examples, MODERN_YEARS, YearSpan};
use super::tally::{SEPARATORS, Tally};

/// Bits for what any one cell shows of its column.
pub mod sign {
    /// A month's name that only Croatian has, or Croatian's dots.
    pub const CROATIAN: u8 = 1;
    pub const NOT_CROATIAN: u8 = 2;
    /// A name that Croatian shares, after a day with a dot.
    pub const MAYBE_CROATIAN: u8 = 4;
    pub const TWO_DIGIT_YEAR: u8 = 8;
    pub const UNUSUAL_NAME: u8 = 16;
    /// A month, minute or second of one digit, before the cell's end.
    pub const UNPADDED: u8 = 32;
    pub const THAI: u8 = 64;
}

/// How a cell spells its year, or how many digits it has if it is a bare number. A rare one may be a typo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling(pub u8);

impl Spelling {
    pub const COUNT: usize = 27;
    /// By a pattern that the caller gave.
    pub const STATED: Self = Self(0);
    pub const FULL_YEAR: Self = Self(1);
    pub const SHORT_YEAR: Self = Self(2);
    /// It ends in one digit after a field of two, as `2024-03-1` does.
    pub const CUT_SHORT: Self = Self(3);
    /// `17032021`
    pub const YEAR_LAST_DIGITS: Self = Self(4);
    /// `2021031708`
    pub const DATE_AND_HOUR: Self = Self(5);
    /// `202103170815`, which has as many digits as Unix milliseconds had before 2001.
    pub const DATE_AND_MINUTE: Self = Self(6);

    pub fn number(digits: usize) -> Self {
        Self(Self::DATE_AND_MINUTE.0 + digits.clamp(1, 20) as u8)
    }

    pub fn is_number(self) -> bool {
        self.0 >= Self::YEAR_LAST_DIGITS.0
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct SpellingUse {
    pub count: usize,
    /// Of those in [`MODERN_YEARS`].
    pub years: YearSpan,
}

/// Times such as `14:00-05:00`, whose end is an offset or the end of a range.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DashedTimes {
    pub minutes: u32,
    pub count: usize,
    pub starts: Examples,
}

/// The years of Iran's calendar and Islam's in our time.
pub const PERSIAN_OR_HIJRI_YEARS: YearSpan = YearSpan { first: 1300, last: 1499 };

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// A tally is most of a kilobyte, and a column seldom needs two. A script may read very many small columns.
    groups: [Option<Box<Tally>>; SEPARATORS.len()],
    pub(in crate::read) spellings: [SpellingUse; Spelling::COUNT],
    pub(in crate::read) signs: u8,
    /// Dates outside [`MODERN_YEARS`]: in [`PERSIAN_OR_HIJRI_YEARS`], in the years 1 and 9999, and the rest.
    pub(in crate::read) far_years: [usize; 3],
    /// Ten-digit numbers that are also a date and hour; that are nearly one, as a typo would be; and that are not.
    pub(in crate::read) ten_digits: [usize; 3],
    /// Long numbers that are no likely date, such as phone numbers.
    pub(in crate::read) other_numbers: usize,
    /// Year-first dates and serials, as a spreadsheet makes them: up to the 12th, and later in the month.
    pub(in crate::read) swappable: [usize; 2],
    pub(in crate::read) dashed_times: Vec<DashedTimes>,
}

impl Evidence {
    /// The tally of the dates with one of the [`SEPARATORS`].
    pub(in crate::read) fn tally(&self, group: usize) -> &Tally {
        static EMPTY: LazyLock<Tally> = LazyLock::new(Tally::default);
        self.groups[group].as_deref().unwrap_or_else(|| &EMPTY)
    }

    #[inline(always)]
    pub(in crate::read) fn tally_mut(&mut self, group: usize) -> &mut Tally {
        self.groups[group].get_or_insert_default()
    }

    #[inline]
    pub(in crate::read) fn add_modern_year(&mut self, spelling: Spelling, year: i32) {
        let used = &mut self.spellings[spelling.index()];
        *used = SpellingUse { count: used.count + 1, years: used.years.with(year) };
    }

    pub(in crate::read) fn add_year(&mut self, spelling: Spelling, year: i32) {
        if MODERN_YEARS.contains(year) {
            return self.add_modern_year(spelling, year);
        }
        self.spellings[spelling.index()].count += 1;
        let kind = match year {
            _ if PERSIAN_OR_HIJRI_YEARS.contains(year) => 0,
            1 | 9999 => 1,
            _ => 2,
        };
        self.far_years[kind] += 1;
    }

    /// The entry for the times that end in a dash and so many minutes.
    pub(in crate::read) fn dashed(&mut self, minutes: u32) -> &mut DashedTimes {
        let place = self.dashed_times.partition_point(|it| it.minutes < minutes);
        if self.dashed_times.get(place).is_none_or(|it| it.minutes != minutes) {
            self.dashed_times.insert(place, DashedTimes { minutes, count: 0, starts: Examples::default() });
        }
        &mut self.dashed_times[place]
    }

    pub(in crate::read) fn count(&self, spelling: Spelling) -> usize {
        self.spellings[spelling.index()].count
    }

    /// For evidence that was gathered from some of a column's rows.
    pub(in crate::read) fn renumber_rows(&mut self, row_of: &dyn Fn(usize) -> usize) {
        self.groups.iter_mut().flatten().flat_map(|tally| &mut tally.examples).for_each(|it| it.renumber_rows(row_of));
    }

    /// Adds the evidence of later rows.
    pub fn merge(&mut self, later: &Self) {
        fn add(counts: &mut [usize], later: &[usize]) {
            counts.iter_mut().zip(later).for_each(|(count, later)| *count += later);
        }
        for (group, later) in later.groups.iter().enumerate() {
            later.iter().for_each(|later| self.tally_mut(group).merge(later));
        }
        for (used, later) in self.spellings.iter_mut().zip(later.spellings) {
            *used = SpellingUse { count: used.count + later.count, years: used.years.union(later.years) };
        }
        self.signs |= later.signs;
        add(&mut self.far_years, &later.far_years);
        add(&mut self.ten_digits, &later.ten_digits);
        add(&mut self.swappable, &later.swappable);
        self.other_numbers += later.other_numbers;
        for later in &later.dashed_times {
            let dashed = self.dashed(later.minutes);
            dashed.count += later.count;
            dashed.starts.merge(&later.starts);
        }
    }
}
