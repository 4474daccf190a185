//! From a group's tally to the order of its day, month and year.

use foldhash::HashSet;

use super::summaries::{Examples, is_rare};
use super::tally::{
    DMY, DOTTED_NAMED_MONTH, FULL_YEAR, MDY, NAMED_MONTH, SEPARATORS, SIX_DIGITS, Tally, WrittenDate, YEAR_LAST, YMD,
};
use crate::read::options::ReadOptions;
use crate::time::{Calendar, DateTime, Locale, Order};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct GroupVerdict {
    /// The orders that stay possible with a two-digit year, and with any other.
    pub orders: [u8; 2],
    /// Whether a date that fits only year-first is read so, rather than taken for a typo.
    pub trusts_year_first: bool,
    /// The order for which there is only thin proof, or 0. It then takes the group's distinct days to decide.
    pub thin: u8,
}

/// Rows that are valid in only one order.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderProof {
    pub order: Order,
    /// That of the dates which it is about; empty for eight digits.
    pub separator: &'static str,
    /// The first few.
    pub rows: Vec<usize>,
    /// False if they are too few, or if other rows prove another order.
    pub settled: bool,
}

/// One group of a column's dates, and what they are read with.
pub struct Group<'a> {
    pub index: usize,
    pub tally: &'a Tally,
    pub options: &'a ReadOptions,
}

pub fn order_of(bit: u8) -> Order {
    Order::ALL[bit.trailing_zeros() as usize]
}

impl Group<'_> {
    pub fn verdict(&self) -> GroupVerdict {
        let only = |order| GroupVerdict { orders: [order; 2], trusts_year_first: order == YMD, thin: 0 };
        match self.options.order {
            Some(Order::Mdy) if self.index >= NAMED_MONTH => return only(DMY),
            Some(order) => return GroupVerdict { trusts_year_first: true, ..only(1 << order as u8) },
            None if self.index >= NAMED_MONTH => return only(self.orders_around_a_name()),
            // Any date could yet overrule the locale.
            None if self.tally.count(&|_| true) == 0 && !self.is_always_year_first() => {
                return GroupVerdict { orders: [YEAR_LAST | YMD, YEAR_LAST], ..GroupVerdict::default() };
            }
            None => {}
        }
        let (orders, thin) = if self.is_always_year_first() { (YMD, 0) } else { self.settle(self.candidates(), 0) };
        let (with_full_years, thin) = if orders == YMD { self.settle(YEAR_LAST, FULL_YEAR) } else { (orders, thin) };
        let trusts_year_first = orders == YMD || self.proves_year_first();
        GroupVerdict { orders: [orders, with_full_years & YEAR_LAST], trusts_year_first, thin }
    }

    pub fn proofs(&self, verdict: GroupVerdict) -> Vec<OrderProof> {
        let has_proofs = self.index < SIX_DIGITS && self.options.order.is_none() && self.tally.counts != [0; 16];
        let orders = [DMY, MDY, YMD].into_iter().filter(|&order| order != YMD || verdict.trusts_year_first);
        let proof = |order| OrderProof {
            order: order_of(order),
            separator: SEPARATORS[self.index],
            rows: self.proof_of(order).iter().map(|(_, row)| row).collect(),
            settled: verdict.orders.contains(&order),
        };
        orders.filter(|_| has_proofs).map(proof).filter(|proof| !proof.rows.is_empty()).collect()
    }

    /// The first dates that fit `order` and no other candidate.
    pub fn proof_of(&self, order: u8) -> Examples {
        let candidates = self.candidates();
        self.tally.first_examples(&|fits| fits & candidates == order)
    }

    /// Sweden and Canada also write years first, but not in every style.
    fn is_always_year_first(&self) -> bool {
        let is_always = |locale: Locale| matches!(locale.language(), "ja" | "ko" | "zh" | "hu");
        self.options.locale.is_some_and(|locale| is_always(locale) && locale.order() == Order::Ymd)
            || self.options.calendar == Some(Calendar::Minguo)
    }

    fn is_local_style_year_first(&self) -> bool {
        let is_its_own = |locale: Locale| SEPARATORS[self.index].starts_with(locale.date_separator());
        self.options.locale.is_some_and(|locale| locale.order() == Order::Ymd && is_its_own(locale))
    }

    /// It takes half the dates, so that one typo cannot flip a column.
    fn proves_year_first(&self) -> bool {
        self.tally.counts[usize::from(YMD)] * 2 >= self.tally.count(&|_| true).max(1)
    }

    /// How many cells at each end of a long column may be typos.
    fn outliers(&self) -> usize {
        (self.tally.len() / 8).min(2)
    }

    fn candidates(&self) -> u8 {
        let full_years = self.tally.count(&|fits| fits & FULL_YEAR != 0);
        let has_full_years = full_years > 0 && !is_rare(full_years, self.tally.len().saturating_sub(full_years));
        let is_candidate =
            self.proves_year_first() || self.is_local_style_year_first() || !has_full_years && self.looks_year_first();
        if is_candidate { YEAR_LAST | YMD } else { YEAR_LAST }
    }

    /// Whether three fields of two digits could well be a log's `yy/MM/dd`.
    fn looks_year_first(&self) -> bool {
        let (tally, outliers, this_year) = (self.tally, self.outliers(), self.options.now.year());
        let spans = |outliers| tally.years.map(|years| years.without(outliers));
        let [first, last] = spans(outliers);
        if tally.unpadded > outliers {
            return first.length() < last.length() && tally.counts[usize::from(YMD)] > 0;
        }
        let is_as_narrow = |outliers| spans(outliers)[0].length() <= spans(outliers)[1].length();
        let is_monthly = (last.first % 100, last.last % 100) == (1, 1) || tally.month_ends + outliers >= tally.len();
        let is_likely = is_as_narrow(0) || is_as_narrow(outliers) || is_monthly || last.first > this_year;
        SEPARATORS[self.index] == "-" || is_likely && first.last <= this_year
    }

    /// `17-MAR-21` has its day first wherever it is written, unless its column plainly shows otherwise.
    fn orders_around_a_name(&self) -> u8 {
        let [first, last] = self.tally.years.map(|years| years.without(self.outliers()));
        let this_year = self.options.now.year();
        let is_recent = first.length() <= 3 && (this_year - 20..=this_year).contains(&first.last);
        let last_fields_are_days = last.length() >= 15 && (2001..=2031).contains(&last.first) && last.last <= 2031;
        match self.options.locale {
            _ if self.proves_year_first() => YMD,
            Some(locale) if self.index == DOTTED_NAMED_MONTH => [DMY, YMD][usize::from(locale.language() == "hu")],
            None if self.index == DOTTED_NAMED_MONTH => DMY | YMD,
            _ if is_recent && last_fields_are_days => DMY | YMD,
            _ => DMY,
        }
    }

    /// The `candidates` that stay possible, by the dates that have all the bits of `among`, and any with thin proof.
    fn settle(&self, candidates: u8, among: u8) -> (u8, u8) {
        let count = |test: &dyn Fn(u8) -> bool| self.tally.count(&|fits| fits & among == among && test(fits));
        let proving = |order| count(&|fits| fits & candidates == order);
        let contrary = |order| match order {
            YMD => proving(DMY) + proving(MDY),
            _ => count(&|fits| fits & YEAR_LAST != 0 && fits & order == 0),
        };
        let local = match self.options.locale {
            _ if candidates & YMD != 0 && self.is_local_style_year_first() => YMD,
            locale => locale.and_then(Locale::year_last_order).map_or(0, |order| 1 << order as u8),
        };
        let leading = match () {
            () if candidates & YMD != 0 && self.proves_year_first() => YMD,
            () if proving(MDY) > proving(DMY) => MDY,
            () => DMY,
        };
        let (rows, proof) = (count(&|fits| fits & candidates != 0), proving(leading));
        if proof == 0 {
            return (if local != 0 && contrary(local) == 0 { local } else { candidates }, 0);
        }
        // One or two cells in another order are typos, and are flagged themselves. More, and the column is mixed.
        if contrary(leading) > (proof / 10).min(2) {
            return (candidates, 0);
        }
        let has_three =
            self.tally.first_examples(&|fits| fits & among == among && fits & candidates == leading).is_full();
        let is_thin = proof * 100 < rows || !has_three && proof * 5 <= rows;
        match () {
            () if leading == local => (leading, 0),
            () if local != 0 && (is_thin || !has_three) => (candidates, leading),
            () if !is_thin => (leading, 0),
            () if self.has_regular_days(leading, proof) => (leading, leading),
            () => (candidates, leading),
        }
    }

    /// Whether the dates, read in `order`, leave no gap over four days or are a weekly series. No typo brings that about.
    fn has_regular_days(&self, order: u8, proof: usize) -> bool {
        let written = || self.tally.days.iter().map(|&packed| WrittenDate::unpacked(packed));
        let day_and_month = |it: WrittenDate| if order == DMY { (it.first, it.second) } else { (it.second, it.first) };
        let date = |it: WrittenDate| DateTime::from_ymd(it.year, day_and_month(it).1, day_and_month(it).0);
        let days: HashSet<i64> = written().filter_map(date).map(DateTime::unix_days).collect();
        let Some(&last) = days.iter().max() else { return false };
        let is_unbroken = days.iter().all(|&day| day == last || (1..=4).any(|gap| days.contains(&(day + gap))));
        let is_weekly = days.len() >= 6 && days.iter().all(|day| (last - day) % 7 == 0);
        // A typo does make such a run of one day, and of a year's firsts of the month.
        let could_be_typo = proof <= 2 && (days.len() < 3 || written().all(|it| day_and_month(it).1 == 1));
        is_unbroken && !could_be_typo || is_weekly
    }
}
