//! A date, a local date-time or an instant, in 16 bytes.

use std::num::NonZeroU64;

use chrono::{Datelike, NaiveDate, TimeDelta};

use super::calendar::{SECONDS_PER_DAY, days_in_month, is_date, is_leap_year};
use super::zone::Zone;

/// Days from 0000-12-31, where chrono starts counting, to 1970-01-01.
const UNIX_EPOCH_DAY: i64 = 719_163;
/// 9999-12-31 on that count.
const LAST_DAY: i64 = 3_652_059;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Date,
    Local,
    Instant,
}

/// A value in the years 1 to 9999. Its fields are those of the wall clock where it is shown.
///
/// `==` asks whether two values are the same in every way; compare moments with [`DateTime::unix_nanos`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DateTime {
    /// A byte for each [`Slot`], which is how dates are read and written, so that neither needs a division.
    pub(super) wall: NonZeroU64,
    /// From the top: the offset in seconds (18 bits), a named zone's id plus one (12), the kind (2), nanoseconds (32).
    /// Two words, rather than more fields, travel in registers.
    pub(super) rest: i64,
}

/// The bytes of [`DateTime::wall_bytes`], from the lowest. For 2024-05-17T08:15:30 they are 30, 15, 8, 17, 5, 24, 20, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Second,
    Minute,
    Hour,
    Day,
    Month,
    YearOfCentury,
    Hundreds,
    Spare,
}

impl Slot {
    #[inline(always)]
    pub const fn holding(self, number: u32) -> u64 {
        (number as u64) << (8 * self as u32)
    }

    #[inline(always)]
    pub fn of(self, wall_bytes: u64) -> u32 {
        (wall_bytes >> (8 * self as u32)) as u8 as u32
    }
}

const MONTH_BYTES: u64 = u64::MAX << (8 * Slot::Month as u32);
const DATE_BYTES: u64 = u64::MAX << (8 * Slot::Day as u32);

/// By month, what sets the top bit of each byte that is too large when it is added. February has 28 days here.
const LIMITS: [u64; 16] = {
    let (mut limits, mut month) = ([0; 16], 0);
    while month < 16 {
        let days = if month >= 1 && month <= 12 { days_in_month(1, month) } else { 0 };
        limits[month as usize] = Slot::Month.holding(127 - 12)
            | Slot::Day.holding(127 - days)
            | Slot::Hour.holding(127 - 23)
            | Slot::Minute.holding(127 - 59)
            | Slot::Second.holding(127 - 59);
        month += 1;
    }
    limits
};

/// Whether `wall` is a time on a 29 February that exists.
#[cold]
fn is_leap_day(wall: u64) -> bool {
    let year = Slot::Hundreds.of(wall) * 100 + Slot::YearOfCentury.of(wall);
    (Slot::Month.of(wall), Slot::Day.of(wall)) == (2, 29)
        && is_leap_year(year as i32)
        && (wall + LIMITS[1]) & 0x80_8080 == 0
}

impl DateTime {
    #[inline(always)]
    fn new(wall: u64, nanos: u32, kind: Kind) -> Option<Self> {
        Some(Self { wall: NonZeroU64::new(wall)?, rest: (kind as i64) << 32 | i64::from(nanos) })
    }

    #[inline(always)]
    fn with_wall(self, wall: u64) -> Self {
        // A month is never zero.
        Self { wall: NonZeroU64::new(wall).unwrap_or(self.wall), ..self }
    }

    #[inline]
    pub(super) fn from_naive(date: NaiveDate) -> Option<Self> {
        let year = u32::try_from(date.year()).ok().filter(|year| (1..=9999).contains(year))?;
        Self::new(date_bytes(year, date.month(), date.day()), 0, Kind::Date)
    }

    pub(super) fn naive(self) -> NaiveDate {
        NaiveDate::from_ymd_opt(self.year(), self.month(), self.day()).unwrap_or_default()
    }

    /// A date, if the calendar has it.
    #[inline]
    pub fn from_ymd(year: i32, month: u32, day: u32) -> Option<Self> {
        let is_valid = (1..=9999).contains(&year) && is_date(year, month, day);
        Self::new(date_bytes(year as u32, month, day), 0, Kind::Date).filter(|_| is_valid)
    }

    /// A date or local date-time from its [`Slot`]s, each under 100, if the calendar and the clock have it.
    #[inline(always)]
    pub(crate) fn from_wall_bytes(wall: u64, nanos: u32, kind: Kind) -> Option<Self> {
        // For 31 April, the day's byte is 31 + (127 - 30) = 128, which has its top bit set. A day or month of 0 borrows.
        let too_large = wall + LIMITS[Slot::Month.of(wall) as usize % LIMITS.len()];
        let too_small = wall.wrapping_sub(Slot::Day.holding(1));
        let fits = (too_large | too_small) & 0x80_8080_8080 == 0 || is_leap_day(wall);
        Self::new(wall, nanos, kind).filter(|_| fits && wall >= Slot::YearOfCentury.holding(1))
    }

    #[inline(always)]
    pub(crate) fn wall_bytes(self) -> u64 {
        self.wall.get()
    }

    /// The date `days` after 1970-01-01.
    #[inline]
    pub fn from_unix_days(days: i64) -> Option<Self> {
        let day = days.checked_add(UNIX_EPOCH_DAY).filter(|day| (1..=LAST_DAY).contains(day))?;
        Self::from_naive(NaiveDate::from_num_days_from_ce_opt(day as i32)?)
    }

    /// The local date-time `seconds` after 1970-01-01T00:00.
    #[inline]
    pub fn from_wall_seconds(seconds: i64, nanos: u32) -> Option<Self> {
        Self::from_unix_days(seconds.div_euclid(SECONDS_PER_DAY))?
            .at_second_of_day(seconds.rem_euclid(SECONDS_PER_DAY) as u32, nanos)
    }

    /// An instant, shown in `zone`.
    #[inline]
    pub fn from_unix(seconds: i64, nanos: u32, zone: Zone) -> Option<Self> {
        let offset = zone.offset_at(seconds);
        Some(Self::from_wall_seconds(seconds.checked_add(offset.into())?, nanos)?.shown_in(zone, offset))
    }

    pub fn from_unix_nanos(nanos: i128, zone: Zone) -> Option<Self> {
        let seconds = i64::try_from(nanos.div_euclid(1_000_000_000)).ok()?;
        Self::from_unix(seconds, nanos.rem_euclid(1_000_000_000) as u32, zone)
    }

    /// The local date-time at that time on this value's day.
    #[inline]
    pub fn at(self, hour: u32, minute: u32, second: u32, nanos: u32) -> Option<Self> {
        let is_valid = hour < 24 && minute < 60 && second < 60 && nanos < 1_000_000_000;
        Self::new(self.wall.get() & DATE_BYTES | time_bytes(hour, minute, second), nanos, Kind::Local)
            .filter(|_| is_valid)
    }

    #[inline]
    pub fn at_second_of_day(self, second_of_day: u32, nanos: u32) -> Option<Self> {
        self.at(second_of_day / 3600, second_of_day / 60 % 60, second_of_day % 60, nanos)
    }

    /// The same second, with another fraction. `None` for a date.
    pub fn with_nanosecond(self, nanos: u32) -> Option<Self> {
        (self.kind() != Kind::Date && nanos < 1_000_000_000)
            .then_some(Self { rest: self.rest >> 32 << 32 | i64::from(nanos), ..self })
    }

    /// The local date-time `seconds` on, if that is in the same month.
    ///
    /// Not counting days from 1970 and back saves 20% of a job that changes zone, and 17% of a count by week.
    #[inline(always)]
    pub(super) fn later_in_month(self, seconds: i32) -> Option<Self> {
        const DAY: u32 = SECONDS_PER_DAY as u32;
        let total = u32::try_from((self.day() * DAY + self.second_of_day()) as i32 + seconds).ok()?;
        let (days, hours, minutes) = (total / DAY, total / 3600, total / 60);
        let time = Slot::Day.holding(days) | time_bytes(hours - 24 * days, minutes - 60 * hours, total - 60 * minutes);
        Self::from_wall_bytes(self.wall.get() & MONTH_BYTES | time, self.nanosecond(), Kind::Local)
    }

    /// The date on which the month starts.
    #[inline]
    pub(super) fn first_of_month(self) -> Self {
        self.date().with_wall(self.wall.get() & MONTH_BYTES | Slot::Day.holding(1))
    }

    /// The day alone.
    #[inline]
    pub fn date(self) -> Self {
        Self { rest: 0, ..self.with_wall(self.wall.get() & DATE_BYTES) }
    }

    /// The wall clock as a local date-time: an instant loses its zone and a date gains its midnight.
    #[inline]
    pub fn local(self) -> Self {
        self.with_place(Kind::Local as i32)
    }

    #[inline(always)]
    fn with_place(self, place: i32) -> Self {
        Self { rest: i64::from(place) << 32 | i64::from(self.nanosecond()), ..self }
    }

    #[inline(always)]
    fn place_bits(self) -> i32 {
        (self.rest >> 32) as i32
    }

    /// This wall clock as an instant, given the offset that `zone` has then.
    #[inline]
    pub(crate) fn shown_in(self, zone: Zone, offset: i32) -> Self {
        let id = zone.id().map_or(0, |id| i32::from(id) + 1);
        self.with_place(offset << 14 | id << 2 | Kind::Instant as i32)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.place_bits() & 3 {
            0 => Kind::Date,
            1 => Kind::Local,
            _ => Kind::Instant,
        }
    }

    /// Seconds east of Greenwich, for an instant.
    #[inline]
    pub fn offset(self) -> Option<i32> {
        (self.kind() == Kind::Instant).then_some(self.place_bits() >> 14)
    }

    /// The zone that an instant is shown in: a named one, or else its fixed offset.
    #[inline]
    pub fn zone(self) -> Option<Zone> {
        let offset = self.offset()?;
        match self.place_bits() >> 2 & 0xfff {
            0 => Zone::fixed(offset),
            id => Some(Zone::from_id(id as u16 - 1)),
        }
    }

    #[inline]
    pub fn year(self) -> i32 {
        (Slot::Hundreds.of(self.wall.get()) * 100 + Slot::YearOfCentury.of(self.wall.get())) as i32
    }

    #[inline]
    pub fn month(self) -> u32 {
        Slot::Month.of(self.wall.get())
    }

    #[inline]
    pub fn day(self) -> u32 {
        Slot::Day.of(self.wall.get())
    }

    #[inline]
    pub fn hour(self) -> u32 {
        Slot::Hour.of(self.wall.get())
    }

    #[inline]
    pub fn minute(self) -> u32 {
        Slot::Minute.of(self.wall.get())
    }

    #[inline]
    pub fn second(self) -> u32 {
        Slot::Second.of(self.wall.get())
    }

    #[inline]
    pub fn nanosecond(self) -> u32 {
        self.rest as u32
    }

    #[inline]
    pub fn second_of_day(self) -> u32 {
        self.hour() * 3600 + self.minute() * 60 + self.second()
    }

    /// Monday is 1 and Sunday 7.
    #[inline]
    pub fn weekday(self) -> u32 {
        (self.day_number() + 6) % 7 + 1
    }

    /// The day of the year, from 1.
    #[inline]
    pub fn ordinal(self) -> u32 {
        const DAYS_BEFORE: [u32; 16] = [0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 0, 0, 0];
        DAYS_BEFORE[self.month() as usize % 16] + self.day() + u32::from((self.month() > 2) & is_leap_year(self.year()))
    }

    /// The ISO week's year and number.
    pub fn iso_week(self) -> (i32, u32) {
        let week = self.naive().iso_week();
        (week.year(), week.week())
    }

    /// The year, and the day of that year, a few days on. It may be just outside our years.
    pub fn year_and_day_after(self, days: i64) -> (i32, u32) {
        let later = self.naive() + TimeDelta::days(days);
        (later.year(), later.ordinal())
    }

    /// Days from 1970-01-01 to the wall clock's day.
    #[inline]
    pub fn unix_days(self) -> i64 {
        i64::from(self.day_number()) - UNIX_EPOCH_DAY
    }

    /// 0001-01-01, a Monday, is day 1.
    #[inline]
    fn day_number(self) -> u32 {
        // Years that start in March put the leap day last, and their months follow a line of 153 days in 5.
        let is_early = u32::from(self.month() < 3);
        let (year, month) = (self.year() as u32 - is_early, self.month() + 12 * is_early - 3);
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + self.day() - 306
    }

    /// Seconds from 1970-01-01T00:00 to the wall clock, whatever the offset.
    #[inline]
    pub fn wall_seconds(self) -> i64 {
        self.unix_days() * SECONDS_PER_DAY + i64::from(self.second_of_day())
    }

    /// Unix time. A value without an offset counts as if it were in UTC.
    #[inline]
    pub fn unix_seconds(self) -> i64 {
        self.wall_seconds() - i64::from(self.place_bits() >> 14)
    }

    pub fn unix_nanos(self) -> i128 {
        i128::from(self.unix_seconds()) * 1_000_000_000 + i128::from(self.nanosecond())
    }
}

#[inline(always)]
fn date_bytes(year: u32, month: u32, day: u32) -> u64 {
    Slot::Hundreds.holding(year / 100)
        | Slot::YearOfCentury.holding(year % 100)
        | Slot::Month.holding(month)
        | Slot::Day.holding(day)
}

#[inline(always)]
fn time_bytes(hour: u32, minute: u32, second: u32) -> u64 {
    Slot::Hour.holding(hour) | Slot::Minute.holding(minute) | Slot::Second.holding(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_value_costs_no_space() {
        assert_eq!(size_of::<Option<DateTime>>(), 16);
    }

    #[test]
    fn wall_bytes_are_valid_where_their_fields_are() {
        for (year, month, day) in [0, 1, 1900, 2000, 2023, 2024, 9999]
            .into_iter()
            .flat_map(|year| (0..100).flat_map(move |month| (0..100).map(move |day| (year, month, day))))
        {
            for (hour, minute, second) in [(0, 0, 0), (23, 59, 59), (24, 0, 0), (0, 60, 0), (0, 0, 60), (99, 99, 99)] {
                assert_eq!(
                    DateTime::from_wall_bytes(
                        date_bytes(year, month, day) | time_bytes(hour, minute, second),
                        7,
                        Kind::Local
                    ),
                    DateTime::from_ymd(year as i32, month, day).and_then(|date| date.at(hour, minute, second, 7))
                );
            }
        }
    }

    #[test]
    fn days_and_weekdays_agree_with_chrono() {
        for days in (-719_162..2_932_897).step_by(97).chain(10_000..12_000) {
            let date = DateTime::from_unix_days(days).unwrap();
            assert_eq!((date.unix_days(), date.weekday()), (days, date.naive().weekday().number_from_monday()));
            assert_eq!(date.ordinal(), date.naive().ordinal());
            let next = (date.year(), date.month(), date.day() + 1);
            assert_eq!(
                DateTime::from_ymd(next.0, next.1, next.2).is_some(),
                NaiveDate::from_ymd_opt(next.0, next.1, next.2).is_some()
            );
        }
    }
}
