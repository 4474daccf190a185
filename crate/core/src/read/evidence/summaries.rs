//! Small summaries of many numbers, which can be merged.

use serde::{Deserialize, Serialize};

/// The years of nearly all data. Digits with no separators are taken for a date only in these.
pub const MODERN_YEARS: YearSpan = YearSpan { first: 1900, last: 2099 };

/// Whether `count` cells, beside `usual` others, are few enough to be accidents.
pub fn is_rare(count: usize, usual: usize) -> bool {
    count > 0 && (count < usual / 99 || count <= 2 && usual > 2 * count)
}

/// The least and the greatest of some years. The default has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct YearSpan {
    pub first: i32,
    pub last: i32,
}

impl Default for YearSpan {
    fn default() -> Self {
        Self { first: 10_000, last: 0 }
    }
}

impl YearSpan {
    #[inline]
    pub fn contains(self, year: i32) -> bool {
        (self.first <= year) & (year <= self.last)
    }

    #[inline]
    pub fn with(self, year: i32) -> Self {
        self.union(Self { first: year, last: year })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }

    pub fn length(self) -> i32 {
        (self.last - self.first).max(0)
    }
}

/// The three least and the three greatest of some years, so that one or two outliers can be set aside.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Extremes([YearSpan; 3]);

impl Extremes {
    #[inline]
    pub fn add(&mut self, year: i32) {
        if !self.0[2].contains(year) {
            self.add_span(YearSpan { first: year, last: year });
        }
    }

    /// Each place keeps the further out of the two, and hands the other on.
    fn add_span(&mut self, mut span: YearSpan) {
        for kept in &mut self.0 {
            (*kept, span) = (kept.union(span), kept.intersection(span));
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|span| self.add_span(span));
    }

    /// The span without up to two years at each end.
    pub fn without(self, outliers: usize) -> YearSpan {
        self.0[outliers]
    }
}

/// The first three distinct values, each with the first row that has it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Examples {
    found: [(u32, u32); 3],
    count: u8,
}

impl Examples {
    #[inline]
    pub fn is_full(&self) -> bool {
        usize::from(self.count) == self.found.len()
    }

    #[inline]
    pub fn add(&mut self, value: u32, row: usize) {
        if !self.is_full() && self.iter().all(|(known, _)| known != value) {
            self.found[usize::from(self.count)] = (value, row as u32);
            self.count += 1;
        }
    }

    pub fn merge(&mut self, later: &Self) {
        later.iter().for_each(|(value, row)| self.add(value, row));
    }

    pub fn renumber_rows(&mut self, row_of: &dyn Fn(usize) -> usize) {
        self.found[..self.count.into()].iter_mut().for_each(|(_, row)| *row = row_of(*row as usize) as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, usize)> {
        self.found[..self.count.into()].iter().map(|&(value, row)| (value, row as usize))
    }
}
