//! What a column's evidence settles, and what it casts doubt on.

use super::gathered::{Evidence, Spelling, sign};
use super::order::{Group, GroupVerdict};
use super::summaries::{YearSpan, is_rare};
use super::tally::{NAMED_MONTH, SEPARATORS, YEAR_LAST, YMD};
use crate::read::options::ReadOptions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub groups: [GroupVerdict; SEPARATORS.len()],
    /// The column has two-digit years, and dates in the 1900s.
    pub has_1900s: bool,
    /// `None` if its names do not tell.
    pub is_croatian: Option<bool>,
    pub ten_digits_are_unix: bool,
    /// A bit for each [`Spelling`] of a number that the column does not support as a date.
    pub unsupported_numbers: u32,
    /// A bit for each [`Spelling`] that is rare here.
    pub rare_spellings: u32,
    /// If there are any, the years that they may have: within one of the other dates'.
    pub usual_years: YearSpan,
    /// Most dates are in the years 1900 to 2099.
    pub is_modern: bool,
    /// Its dates from 1300 to 1499 are not among others of history.
    pub may_be_persian_or_hijri: bool,
    pub may_be_swapped: bool,
    /// A bit for each quarter of an hour that, after a time and a dash, is an offset.
    pub dashed_offsets: u64,
}

impl Evidence {
    pub(in crate::read) fn group<'a>(&'a self, index: usize, options: &'a ReadOptions) -> Group<'a> {
        Group { index, tally: self.tally(index), options }
    }

    pub(in crate::read) fn verdict(&self, options: &ReadOptions) -> Verdict {
        let groups = std::array::from_fn(|index| self.group(index, options).verdict());
        let has = |sign: u8| self.signs & sign != 0;
        let [also_hours, nearly_hours, only_unix] = self.ten_digits;
        let [persian_or_hijri, placeholders, other_years] = self.far_years;
        let dates: usize = self.spellings.iter().map(|used| used.count).sum();
        let modern = dates - persian_or_hijri - placeholders - other_years;
        let years = |spellings: u32| self.years(spellings, &groups);
        let rare_spellings = self.rare_spellings();
        let usual = years(!rare_spellings);
        Verdict {
            groups,
            has_1900s: has(sign::TWO_DIGIT_YEAR) && years(u32::MAX).first < 2000,
            is_croatian: match (has(sign::CROATIAN), has(sign::NOT_CROATIAN)) {
                (true, true) => None,
                (false, false) if has(sign::MAYBE_CROATIAN) || dates == 0 => None,
                (is_croatian, _) => Some(is_croatian),
            },
            ten_digits_are_unix: only_unix > 0 && !is_rare(only_unix, also_hours) || nearly_hours >= also_hours.max(1),
            unsupported_numbers: self.unsupported_numbers(),
            rare_spellings,
            usual_years: match rare_spellings {
                0 => YearSpan::default(),
                _ => YearSpan { first: usual.first - 1, last: usual.last + 1 },
            },
            is_modern: modern > other_years + persian_or_hijri,
            may_be_persian_or_hijri: other_years == 0 || modern > other_years || is_rare(other_years, persian_or_hijri),
            may_be_swapped: self.may_be_swapped(),
            dashed_offsets: self.dashed_offsets(),
        }
    }

    /// The modern years of the dates in these spellings.
    fn years(&self, spellings: u32, groups: &[GroupVerdict]) -> YearSpan {
        // Two-digit years were gathered as if they came last.
        let is_year_first =
            |(index, group): &(usize, &GroupVerdict)| group.orders[0] == YMD && self.tally(*index).len() > 0;
        let year_first = groups.iter().enumerate().find(is_year_first);
        let of = |spelling: Spelling| match year_first {
            Some((index, _)) if spelling == Spelling::SHORT_YEAR => self.tally(index).years[0].without(0),
            _ => self.spellings[spelling.index()].years,
        };
        Spelling::all().filter(|it| spellings >> it.0 & 1 == 1).map(of).fold(YearSpan::default(), YearSpan::union)
    }

    fn rare_spellings(&self) -> u32 {
        let found = || Spelling::all().filter(|&it| it != Spelling::STATED);
        let usual = found().max_by_key(|&it| self.count(it)).unwrap_or(Spelling::FULL_YEAR);
        let may_be_typo = |spelling| match spelling {
            // A date that is written out is no mistyped number.
            Spelling::FULL_YEAR => !usual.is_number(),
            Spelling::CUT_SHORT => self.signs & sign::UNPADDED == 0,
            _ => true,
        };
        bits(found().filter(|&it| may_be_typo(it) && is_rare(self.count(it), self.count(usual))))
    }

    fn unsupported_numbers(&self) -> u32 {
        let numbers = || Spelling::all().filter(|it| it.is_number());
        if self.other_numbers >= numbers().map(|it| self.count(it)).sum::<usize>().max(2) {
            return bits(numbers());
        }
        // A Unix time from before September 2001 is a digit short, and only full-length ones tell it from an id.
        let lacks_longer = |&digits: &usize| {
            let longer = self.count(Spelling::number(digits + 1));
            longer == 0 || is_rare(longer, self.count(Spelling::number(digits)))
        };
        // Beside eight-digit dates, seven digits are more likely one that lost its leading zero.
        let seven = (self.count(Spelling::YEAR_LAST_DIGITS) > 0).then_some(7);
        bits([9, 12, 15, 18].into_iter().filter(lacks_longer).chain(seven).map(Spelling::number))
    }

    /// A spreadsheet in the wrong locale makes dates of the days up to 12, swapped, and leaves the rest as text.
    fn may_be_swapped(&self) -> bool {
        let texts = |test: &dyn Fn(u8) -> bool| -> usize {
            (0..NAMED_MONTH).map(|group| self.tally(group).count(&|fits| test(fits & YEAR_LAST))).sum()
        };
        self.swappable[0] >= 3
            && self.swappable[1] == 0
            && texts(&|fits| fits.is_power_of_two()) >= 2
            && texts(&|fits| fits == YEAR_LAST) == 0
    }

    /// Offsets that three different times share, if most of the column's dashed times have one.
    fn dashed_offsets(&self) -> u64 {
        let shared = || self.dashed_times.iter().filter(|it| it.starts.is_full() && it.minutes % 15 == 0);
        let (supported, all) =
            (shared().map(|it| it.count).sum::<usize>(), self.dashed_times.iter().map(|it| it.count));
        let offsets = shared().filter(|it| it.minutes < 12 * 60).fold(0, |bits, it| bits | 1 << (it.minutes / 15));
        let has_ranges = self.dashed_times.iter().any(|it| it.minutes >= 12 * 60 && it.count > 2);
        if 5 * supported >= 4 * all.sum::<usize>() && !has_ranges { offsets } else { 0 }
    }
}

fn bits(spellings: impl Iterator<Item = Spelling>) -> u32 {
    spellings.fold(0, |bits, spelling| bits | 1 << spelling.0)
}
