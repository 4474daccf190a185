//! What the cells of a column show about each other, and what follows from it.
//!
//! Evidence only ever adds up, so neither the order of rows nor their split into chunks can change a verdict.

use super::passes::OrderProof;
use crate::read::layout::fields::Languages;
use crate::read::value::rules::Rules;
use crate::time::{Locale, Order};

/// Sets of orders are bits, by `Order as u8`.
pub const DMY: u8 = 1;
pub const MDY: u8 = 2;
pub const YMD: u8 = 4;
const YEAR_LAST: u8 = DMY | MDY;
/// Beside the orders that a value fits: it has a four-digit year.
pub const FULL_YEAR: u8 = 8;

/// Beside [`Languages`], among the signs.
pub const TWO_DIGIT_YEAR: u8 = 4;
pub const YEAR_IN_1900S: u8 = 8;
pub const UNUSUAL_NAME: u8 = 16;

/// All-numeric dates are grouped by their separator. The last two groups are eight and six digits with none.
pub const SEPARATORS: [&str; 6] = ["/", "-", ".", " ", "", ""];
pub const EIGHT_DIGITS: usize = 4;
pub const SIX_DIGITS: usize = 5;

const PROOF_ROWS: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Evidence {
    pub groups: [Tally; SEPARATORS.len()],
    pub signs: u8,
    /// A bit for each unit, from seconds to nanoseconds, of which there is a full-length Unix time.
    pub unix_units: u8,
    /// Ten-digit numbers that are also a date and hour; that are nearly one, as a typo would be; and that are not.
    pub ten_digits: [usize; 3],
}

#[derive(Clone, Default, PartialEq)]
pub struct Tally {
    /// Values, and the first rows that have them, by the orders that they fit.
    counts: [usize; 16],
    rows: [[usize; PROOF_ROWS]; 16],
    pub has_unpadded: bool,
    /// The years that two-digit fields would be: the first field's, and the last's.
    pub years: [Extent; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Extent(i32, i32);

impl Default for Extent {
    fn default() -> Self {
        Self(i32::MAX, 0)
    }
}

impl Extent {
    #[inline]
    pub fn add(&mut self, year: i32) {
        *self = Self(self.0.min(year), self.1.max(year));
    }

    fn length(self) -> i32 {
        self.1.saturating_sub(self.0).max(0)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Verdict {
    pub groups: [GroupVerdict; SEPARATORS.len()],
    pub has_1900s: bool,
    /// `None` if there are names that only Croatian has, and names that it lacks.
    pub is_croatian: Option<bool>,
    pub unix_units: u8,
    pub ten_digits_are_unix: bool,
    pub has_eight_digits: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct GroupVerdict {
    /// The orders that stay possible with a two-digit year, and with any other.
    pub orders: [u8; 2],
    /// Whether a value that fits only year-first is read so, rather than taken for a typo.
    pub trusts_year_first: bool,
}

impl GroupVerdict {
    pub fn instructed(order: Order) -> Self {
        Self { orders: [1 << order as u8; 2], trusts_year_first: true }
    }
}

impl Evidence {
    /// Adds the evidence of later rows.
    pub fn merge(&mut self, later: &Self) {
        for (tally, later) in self.groups.iter_mut().zip(&later.groups) {
            for (fits, (&count, rows)) in (0..).zip(later.counts.iter().zip(&later.rows)) {
                rows.iter().take(count).for_each(|&row| tally.add(fits, row));
                tally.counts[usize::from(fits)] += count.saturating_sub(PROOF_ROWS);
            }
            tally.has_unpadded |= later.has_unpadded;
            for (years, later) in tally.years.iter_mut().zip(later.years) {
                *years = Extent(years.0.min(later.0), years.1.max(later.1));
            }
        }
        self.signs |= later.signs;
        self.unix_units |= later.unix_units;
        self.ten_digits.iter_mut().zip(later.ten_digits).for_each(|(count, later)| *count += later);
    }

    pub fn proofs(&self, rules: &Rules) -> Vec<OrderProof> {
        let mut proofs = Vec::new();
        for (group, tally) in self.groups.iter().enumerate().take(SIX_DIGITS).filter(|_| rules.order.is_none()) {
            let verdict = rules.verdict.groups[group];
            let candidates = tally.candidates(group, rules.locale);
            for order in Order::ALL.into_iter().filter(|&order| order != Order::Ymd || verdict.trusts_year_first) {
                let bit = 1 << order as u8;
                let proving = (0..16).filter(|&fits| fits as u8 & candidates == bit);
                let mut rows: Vec<usize> =
                    proving.flat_map(|fits| tally.rows[fits].into_iter().take(tally.counts[fits])).collect();
                rows.sort_unstable();
                rows.truncate(PROOF_ROWS);
                if !rows.is_empty() {
                    proofs.push(OrderProof {
                        order,
                        separator: SEPARATORS[group],
                        rows,
                        settled: verdict.orders.contains(&bit),
                    });
                }
            }
        }
        proofs
    }
}

impl Rules {
    /// These rules, with the verdict that follows from `evidence`.
    pub fn given(&self, evidence: &Evidence) -> Self {
        let has = |sign: u8| evidence.signs & sign != 0;
        let [also_hours, nearly_hours, only_unix] = evidence.ten_digits;
        let verdict = Verdict {
            groups: std::array::from_fn(|group| evidence.groups[group].verdict(group, self)),
            has_1900s: has(YEAR_IN_1900S) && has(TWO_DIGIT_YEAR),
            is_croatian: match (has(Languages::Croatian as u8), has(Languages::NotCroatian as u8)) {
                (true, true) => None,
                (is_croatian, _) => Some(is_croatian),
            },
            unix_units: evidence.unix_units,
            ten_digits_are_unix: only_unix > 0 || nearly_hours >= also_hours.max(1),
            has_eight_digits: evidence.groups[EIGHT_DIGITS].any(|fits| fits & YEAR_LAST != 0),
        };
        Self { verdict, ..*self }
    }
}

/// Whether two-digit years always come first. Sweden and Canada also write years first, but not in every style.
pub fn is_year_first(locale: Option<Locale>) -> bool {
    locale.is_some_and(|locale| matches!(locale.language(), "ja" | "ko" | "zh" | "hu") && locale.order() == Order::Ymd)
}

fn is_local_style_year_first(group: usize, locale: Option<Locale>) -> bool {
    locale.is_some_and(|locale| locale.order() == Order::Ymd && SEPARATORS[group].starts_with(locale.date_separator()))
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, fits: u8, row: usize) {
        let fits = usize::from(fits % 16);
        if let Some(slot) = self.rows[fits].get_mut(self.counts[fits]) {
            *slot = row;
        }
        self.counts[fits] += 1;
    }

    fn any(&self, test: impl Fn(u8) -> bool) -> bool {
        (0..).zip(self.counts).any(|(fits, count)| count > 0 && test(fits))
    }

    /// It takes half the values, so that one typo cannot flip a column.
    fn proves_year_first(&self) -> bool {
        self.counts[usize::from(YMD)] * 2 >= self.counts.iter().sum::<usize>().max(1)
    }

    fn candidates(&self, group: usize, locale: Option<Locale>) -> u8 {
        let is_narrower = self.years[0].length() < self.years[1].length();
        let looks_year_first = if self.has_unpadded {
            is_narrower && self.any(|fits| fits == YMD)
        } else {
            is_narrower || SEPARATORS[group] == "-"
        };
        let is_candidate = self.proves_year_first()
            || is_local_style_year_first(group, locale)
            || looks_year_first && !self.any(|fits| fits & FULL_YEAR != 0);
        if is_candidate { YEAR_LAST | YMD } else { YEAR_LAST }
    }

    fn verdict(&self, group: usize, rules: &Rules) -> GroupVerdict {
        if let Some(order) = rules.order {
            return GroupVerdict::instructed(order);
        }
        let orders = if is_year_first(rules.locale) {
            YMD
        } else {
            self.orders(self.candidates(group, rules.locale), 0, group, rules.locale)
        };
        let with_full_years =
            if orders == YMD { self.orders(YEAR_LAST, FULL_YEAR, group, rules.locale) } else { orders };
        GroupVerdict {
            orders: [orders, with_full_years & YEAR_LAST],
            trusts_year_first: orders == YMD || self.proves_year_first(),
        }
    }

    /// The `candidates` that stay possible, by the values that have all the bits of `among`.
    fn orders(&self, candidates: u8, among: u8, group: usize, locale: Option<Locale>) -> u8 {
        let any = |test: &dyn Fn(u8) -> bool| self.any(|fits| fits & among == among && test(fits));
        let mut proved = if candidates & YMD != 0 && self.proves_year_first() { YMD } else { 0 };
        for order in [DMY, MDY] {
            proved |= if any(&|fits| fits & candidates == order) { order } else { 0 };
        }
        let local = match locale {
            _ if candidates & YMD != 0 && is_local_style_year_first(group, locale) => YMD,
            Some(locale) => locale.year_last_order().map_or(0, |order| 1 << order as u8),
            None => 0,
        };
        let order = if proved == 0 { local } else { proved };
        let is_contradicted = order != YMD && any(&|fits| fits & YEAR_LAST != 0 && fits & order == 0);
        if order.is_power_of_two() && !is_contradicted { order } else { candidates }
    }
}
