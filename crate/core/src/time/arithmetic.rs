//! Adding, counting and truncating. Days and larger units keep the wall clock; smaller ones are elapsed time.

use std::cmp::Ordering;

use chrono::{Datelike, Months};

use super::calendar::SECONDS_PER_DAY;
use super::datetime::{DateTime, Kind};
use super::placing::PlaceError;
use super::zone::{Disambiguation, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    Hour,
    Minute,
    Second,
    Millisecond,
}

enum Length {
    Months(i64),
    Days(i64),
    Millis(i64),
}

impl Unit {
    /// How long it is, with a day as 24 hours. Months and their multiples have no one length.
    pub fn nanos(self) -> Option<i128> {
        match self.length() {
            Length::Months(_) => None,
            Length::Days(days) => Some(i128::from(days * SECONDS_PER_DAY) * 1_000_000_000),
            Length::Millis(millis) => Some(i128::from(millis * NANOS_PER_MILLI)),
        }
    }

    fn length(self) -> Length {
        match self {
            Self::Year => Length::Months(12),
            Self::Quarter => Length::Months(3),
            Self::Month => Length::Months(1),
            Self::Week => Length::Days(7),
            Self::Day => Length::Days(1),
            Self::Hour => Length::Millis(3_600_000),
            Self::Minute => Length::Millis(60_000),
            Self::Second => Length::Millis(1_000),
            Self::Millisecond => Length::Millis(1),
        }
    }
}

/// Where weeks and years begin.
#[derive(Clone, Copy, Debug)]
pub struct Starts {
    /// Monday is 1.
    pub weekday: u32,
    pub month: u32,
}

impl Starts {
    pub const ISO: Self = Self { weekday: 1, month: 1 };
}

const NANOS_PER_MILLI: i64 = 1_000_000;

impl DateTime {
    /// This wall clock in `zone`. As in Temporal, a skipped time moves forward and a repeated one is the first.
    pub fn assume_in(self, zone: Zone) -> Option<Self> {
        match self.place(zone, None) {
            Err(PlaceError::Skipped) => self.place(zone, Some(Disambiguation::Later)).ok(),
            Err(PlaceError::Repeated) => self.place(zone, Some(Disambiguation::Earlier)).ok(),
            placed => placed.ok(),
        }
    }

    /// The two on one timeline: if just one is an instant, the other is read in its zone.
    #[inline(always)]
    fn aligned(self, other: Self) -> (Self, Self) {
        match (self.kind() == Kind::Instant, other.kind() == Kind::Instant) {
            (true, false) => (self, self.zone().and_then(|zone| other.assume_in(zone)).unwrap_or(other)),
            (false, true) => (other.zone().and_then(|zone| self.assume_in(zone)).unwrap_or(self), other),
            _ => (self, other),
        }
    }

    #[inline]
    fn moment(self) -> (i64, u32) {
        (self.unix_seconds(), self.nanosecond())
    }

    /// Which comes first. A date counts as its midnight.
    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        let (left, right) = self.aligned(other);
        left.moment().cmp(&right.moment())
    }

    /// The same time of day, in the same zone, on the day of `date`.
    #[inline]
    pub fn on_day(self, date: Self) -> Option<Self> {
        if self.kind() == Kind::Date {
            return Some(date.date());
        }
        if date.date() == self.date() {
            return Some(self);
        }
        let local = date.at_second_of_day(self.second_of_day(), self.nanosecond())?;
        self.zone().map_or(Some(local), |zone| local.assume_in(zone))
    }

    fn months_since_year_zero(self) -> i64 {
        i64::from(self.year()) * 12 + i64::from(self.month()) - 1
    }

    /// The date `months` on, or that month's last day if it is too short.
    #[inline]
    fn plus_months(self, months: i64) -> Option<Self> {
        let (date, count) = (self.naive(), Months::new(months.unsigned_abs().try_into().ok()?));
        Self::from_naive(if months < 0 { date.checked_sub_months(count) } else { date.checked_add_months(count) }?)
    }

    /// The last day of the month that is `months` on.
    pub fn end_of_month(self, months: i64) -> Option<Self> {
        let date = self.plus_months(months)?.naive();
        Self::from_naive(date.with_day(date.num_days_in_month().into())?)
    }

    /// `None` outside the years 1 to 9999.
    #[inline]
    pub fn plus(self, amount: i64, unit: Unit) -> Option<Self> {
        match unit.length() {
            Length::Months(months) => self.on_day(self.plus_months(amount.checked_mul(months)?)?),
            Length::Days(days) => {
                self.on_day(Self::from_unix_days(self.unix_days().checked_add(amount.checked_mul(days)?)?)?)
            }
            Length::Millis(millis) => {
                let millis = amount.checked_mul(millis)?;
                let nanos = i64::from(self.nanosecond()) + millis.rem_euclid(1000) * NANOS_PER_MILLI;
                let (seconds, nanos) = (
                    self.unix_seconds() + millis.div_euclid(1000) + nanos / 1_000_000_000,
                    (nanos % 1_000_000_000) as u32,
                );
                self.zone().map_or_else(
                    || Self::from_wall_seconds(seconds, nanos),
                    |zone| Self::from_unix(seconds, nanos, zone),
                )
            }
        }
    }

    /// Whole units from here to `end`: the most that [`Self::plus`] can add without passing it.
    #[inline(always)]
    pub fn until(self, end: Self, unit: Unit) -> i64 {
        // This saves 14% of the instructions of filtering rows by the days between two dates.
        if unit == Unit::Day && self.kind() == Kind::Date && end.kind() == Kind::Date {
            return end.unix_days() - self.unix_days();
        }
        self.until_by_clock(end, unit)
    }

    #[inline(never)]
    fn until_by_clock(self, end: Self, unit: Unit) -> i64 {
        let (start, end) = self.aligned(end);
        let (seconds, nanos) =
            (end.unix_seconds() - start.unix_seconds(), i64::from(end.nanosecond()) - i64::from(start.nanosecond()));
        let millis = seconds * 1000 + nanos.div_euclid(NANOS_PER_MILLI);
        let millis = millis + i64::from(millis < 0 && nanos.rem_euclid(NANOS_PER_MILLI) > 0);
        let has_clock_changes = || start.zone().is_some_and(|zone| zone.fixed_offset().is_none());
        let estimate = match unit.length() {
            Length::Millis(length) => return millis / length,
            Length::Days(1) if !has_clock_changes() => return millis / (SECONDS_PER_DAY * 1000),
            Length::Days(days) => millis / (SECONDS_PER_DAY * 1000) / days,
            Length::Months(months) => (end.months_since_year_zero() - start.months_since_year_zero()) / months,
        };
        start.correct_count(end, unit, estimate)
    }

    /// Makes a count that is within a unit or two exact.
    #[inline(never)]
    fn correct_count(self, end: Self, unit: Unit, mut count: i64) -> i64 {
        let direction = end.moment().cmp(&self.moment());
        let (step, fits) = (direction as i64, |count| {
            self.plus(count, unit).is_some_and(|reached| reached.moment().cmp(&end.moment()) != direction)
        });
        if step == 0 || count.signum() != step {
            count = 0;
        }
        while count != 0 && !fits(count) {
            count -= step;
        }
        while step != 0 && fits(count + step) {
            count += step;
        }
        count
    }

    /// Units from here to `end`, as a numerator and a denominator. What is left after the whole units is a share of
    /// the next one, at the length that it has there. `None` if that unit ends outside the years 1 to 9999.
    pub fn fraction_until(self, end: Self, unit: Unit) -> Option<(i128, i128)> {
        let (start, end) = self.aligned(end);
        if let Length::Millis(_) = unit.length() {
            return Some((end.unix_nanos() - start.unix_nanos(), unit.nanos()?));
        }
        let whole = start.until(end, unit);
        let reached = start.plus(whole, unit)?.unix_nanos();
        let rest = end.unix_nanos() - reached;
        if rest == 0 {
            return Some((whole.into(), 1));
        }
        let length = (start.plus(whole + rest.signum() as i64, unit)?.unix_nanos() - reached).abs();
        Some((i128::from(whole) * length + rest, length))
    }

    /// Months since the start of the year that begins in `starts.month`.
    pub fn months_into_year(self, starts: Starts) -> u32 {
        (self.month() + 12 - starts.month) % 12
    }

    /// The start of the `unit` that this is in, as the same kind of value.
    #[inline(always)]
    pub fn truncate(self, unit: Unit, starts: Starts) -> Option<Self> {
        let day = match unit.length() {
            Length::Months(1) => self.first_of_month(),
            Length::Months(months) => {
                self.first_of_month().plus_months(-(i64::from(self.months_into_year(starts)) % months))?
            }
            Length::Days(1) => self.date(),
            Length::Days(_) => self.start_of_week(starts.weekday)?,
            Length::Millis(_) if self.kind() == Kind::Date => return Some(self),
            Length::Millis(length) => return self.truncate_time(length),
        };
        match self.kind() {
            Kind::Date => Some(day),
            Kind::Local => Some(day.local()),
            Kind::Instant => day.assume_in(self.zone()?),
        }
    }

    #[inline(never)]
    fn start_of_week(self, first_weekday: u32) -> Option<Self> {
        let back = (self.weekday() + 7 - first_weekday) % 7;
        let in_month = self.later_in_month(-(back as i32) * SECONDS_PER_DAY as i32).map(Self::date);
        in_month.or_else(|| Self::from_unix_days(self.unix_days() - i64::from(back)))
    }

    /// As [`Self::truncate`], to a run of `count` units. Runs of months are counted from the year 0, and others from 1970.
    pub fn truncate_to_multiple(self, count: i64, unit: Unit, starts: Starts) -> Option<Self> {
        let start = self.truncate(unit, starts)?;
        let units_so_far = match unit.length() {
            Length::Months(months) => (start.months_since_year_zero() + 1 - i64::from(starts.month)).div_euclid(months),
            // The first week is the one with 1 January 1970 in it.
            Length::Days(days) => (start.unix_days() + days - 1).div_euclid(days),
            Length::Millis(_) if self.kind() == Kind::Date => return Some(self),
            Length::Millis(length) => return self.truncate_time(length.checked_mul(count)?),
        };
        start.plus(-units_so_far.rem_euclid(count), unit)?.truncate(unit, starts)
    }

    fn truncate_time(self, length: i64) -> Option<Self> {
        let millis = self.wall_seconds() * 1000 + i64::from(self.nanosecond()) / NANOS_PER_MILLI;
        let millis = millis.checked_sub(millis.rem_euclid(length))?;
        let local =
            Self::from_wall_seconds(millis.div_euclid(1000), (millis.rem_euclid(1000) * NANOS_PER_MILLI) as u32)?;
        let Some(zone) = self.zone() else { return Some(local) };
        let placed = |choice| local.place(zone, Some(choice)).ok();
        match local.place(zone, None) {
            // In an hour that a clock change repeats, stay in the same pass through it.
            Err(PlaceError::Repeated) => placed(Disambiguation::Later)
                .filter(|later| later.offset() == self.offset())
                .or(placed(Disambiguation::Earlier)),
            // A start that was skipped is the moment of the change.
            Err(PlaceError::Skipped) => {
                Self::from_unix(zone.next_change(placed(Disambiguation::Earlier)?.unix_seconds())?, 0, zone)
            }
            only => only.ok(),
        }
    }

    /// The week of the year, with weeks from Sunday and 1 January in week 1.
    pub fn sunday_week(self) -> u32 {
        (self.ordinal() + 6 - self.weekday() % 7).div_ceil(7)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const DAYS: std::ops::Range<i64> = -719_162..2_932_897;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn days_are_counted_as_by_the_clock(days in prop::array::uniform2(DAYS)) {
            let [start, end] = days.map(|days| DateTime::from_unix_days(days).unwrap());
            prop_assert_eq!(start.until(end, Unit::Day), start.until_by_clock(end, Unit::Day));
        }

        #[test]
        fn moving_within_a_month_gives_what_counting_from_1970_does(
            days in DAYS, second in 0..SECONDS_PER_DAY, later in -700_000..130_000, weekday in 1..=7u32,
        ) {
            let time = DateTime::from_wall_seconds(days * SECONDS_PER_DAY + second, 5).unwrap();
            let counted = DateTime::from_wall_seconds(time.wall_seconds() + i64::from(later), 5);
            prop_assert_eq!(time.later_in_month(later), counted.filter(|it| it.month() == time.month()));
            let start = (days - 6..=days).filter_map(DateTime::from_unix_days).find(|day| day.weekday() == weekday);
            prop_assert_eq!(time.truncate(Unit::Week, Starts { weekday, month: 1 }), start.map(DateTime::local));
        }
    }
}
