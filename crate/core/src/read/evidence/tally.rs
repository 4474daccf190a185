//! Counts the dates that could be in several orders, by the orders that each fits.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::summaries::{Examples, Extremes};

/// Sets of orders are bits, by `Order as u8`.
pub const DMY: u8 = 1;
pub const MDY: u8 = 2;
pub const YMD: u8 = 4;
pub const YEAR_LAST: u8 = DMY | MDY;
/// Beside the orders that a date fits: it has a four-digit year.
pub const FULL_YEAR: u8 = 8;

/// Dates are grouped by their separator, and each group has its own order. The last four groups are named below.
pub const SEPARATORS: [&str; 8] = ["/", "-", ".", " ", "", "", "", ""];
pub const EIGHT_DIGITS: usize = 4;
pub const SIX_DIGITS: usize = 5;
/// `17-MAR-21`
pub const NAMED_MONTH: usize = 6;
/// `21. febr. 17.`, which is year-first in Hungary and day-first next door.
pub const DOTTED_NAMED_MONTH: usize = 7;

/// The first two fields of a date as they are written, and the year that its last field would be.
#[derive(Clone, Copy)]
pub struct WrittenDate {
    pub first: u32,
    pub second: u32,
    pub year: i32,
}

impl WrittenDate {
    #[inline]
    pub fn packed(self) -> u32 {
        (self.year as u32) << 16 | self.first << 8 | self.second
    }

    pub fn unpacked(packed: u32) -> Self {
        Self { first: packed >> 8 & 0xff, second: packed & 0xff, year: (packed >> 16) as i32 }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Both by the bits of the orders that a date fits.
    pub counts: [usize; 16],
    pub examples: [Examples; 16],
    /// Of the dates with two-digit years: the years that the first field would be, and those that the last would.
    pub years: [Extremes; 2],
    /// How many of those have a field of one digit.
    pub unpadded: usize,
    /// How many would, year-first, be the last day of a month.
    pub month_ends: usize,
    /// Every distinct date. Only thin proof needs them, so they are gathered only when the verdict asks.
    pub days: HashSet<u32>,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, fits: u8, date: WrittenDate, row: usize) {
        self.counts[usize::from(fits % 16)] += 1;
        self.examples[usize::from(fits % 16)].add(date.packed(), row);
    }

    pub fn merge(&mut self, later: &Self) {
        for (fits, count) in later.counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            self.counts[fits] += count;
            self.examples[fits].merge(&later.examples[fits]);
        }
        self.years.iter_mut().zip(later.years).for_each(|(years, later)| years.merge(later));
        self.unpadded += later.unpadded;
        self.month_ends += later.month_ends;
        self.days.extend(&later.days);
    }

    /// How many dates have bits that pass `test`.
    pub fn count(&self, test: &dyn Fn(u8) -> bool) -> usize {
        (0..).zip(self.counts).filter(|&(fits, _)| test(fits)).map(|(_, count)| count).sum()
    }

    /// How many dates fit any order at all.
    pub fn len(&self) -> usize {
        self.count(&|fits| fits & !FULL_YEAR != 0)
    }

    /// The first distinct dates that have bits which pass `test`.
    pub fn first_examples(&self, test: &dyn Fn(u8) -> bool) -> Examples {
        let passing = || (0..).zip(&self.examples).filter(|&(fits, _)| test(fits)).flat_map(|(_, it)| it.iter());
        let (mut first, mut from) = (Examples::default(), 0);
        while let Some(row) = passing().map(|(_, row)| row).filter(|&row| row >= from).min() {
            // Partitions count their rows apart, so several dates may have one row.
            passing().filter(|it| it.1 == row).for_each(|(date, row)| first.add(date, row));
            from = row + 1;
        }
        first
    }
}
