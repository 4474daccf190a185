//! The numbers that a pattern can show of a value.

use crate::time::DateTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Field {
    Year,
    /// The year without its last two digits: 20 in 2024.
    Hundreds,
    Thousands,
    /// 21 in 2024.
    Century,
    Quarter,
    Month,
    Day,
    DayOfYear,
    WeekYear(WeekRule),
    Week(WeekRule),
    /// Week 1 starts on the year's first such weekday; the days before are week 0.
    WeekFromFirst(u8),
    /// Week 1 is the year's first seven days.
    SevenDaysOfYear,
    SevenDaysOfMonth,
    WeekOfMonth(WeekRule),
    DayOfIsoYear,
    /// The weekday that comes first (Monday is 1), and the number that it gets.
    Weekday(u8, u8),
    Hour,
    Hour12,
    Hour0To11,
    Hour1To24,
    Minute,
    Second,
    Nanosecond,
    /// Units since midnight, with this many decimal places of a second in the unit: 0, 3 or 9.
    SinceMidnight(u8),
    /// Units since 1970, with 0, 3, 6 or 9 such places.
    Unix(u8),
    JulianDay,
    ModifiedJulianDay,
    /// A spreadsheet's day count, from 1900 or 1904.
    Serial1900,
    Serial1904,
    OffsetMinutes,
}

/// A week starts on `first_day` (Monday is 1); a year's first week is the first with `fewest_days` in that year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WeekRule {
    pub first_day: u8,
    pub fewest_days: u8,
}

impl WeekRule {
    pub const ISO: Self = Self { first_day: 1, fewest_days: 4 };
    pub const US: Self = Self { first_day: 7, fewest_days: 1 };

    /// Days since the week began.
    pub fn days_into_week(self, value: DateTime) -> i64 {
        self.days_to_weekday(value.weekday())
    }

    /// Days from the week's start to `weekday`, which is under 15 and counts Monday as 1.
    pub fn days_to_weekday(self, weekday: u32) -> i64 {
        ((weekday + 7 - u32::from(self.first_day)) % 7).into()
    }

    /// Days from a year's first day to the start of its week 1, which may come before it.
    pub fn days_to_first_week(self, new_year: DateTime) -> i64 {
        let days = self.days_into_week(new_year);
        if self.days_to_deciding_day(new_year) < 0 { 7 - days } else { -days }
    }

    /// A week belongs to the year, or month, that holds the day this many days after `value`.
    fn days_to_deciding_day(self, value: DateTime) -> i64 {
        7 - i64::from(self.fewest_days) - self.days_into_week(value)
    }

    fn year_and_week(self, value: DateTime) -> (i32, i64) {
        let by_deciding_day = || {
            let (year, day) = value.year_and_day_after(self.days_to_deciding_day(value));
            (year, day.div_ceil(7))
        };
        let (year, week) = if self == Self::ISO { value.iso_week() } else { by_deciding_day() };
        (year, week.into())
    }
}

impl Field {
    pub const JULIAN_DAY_OF_1970: i64 = 2_440_588;
    pub const MODIFIED_JULIAN_DAY_OF_1970: i64 = 40_587;
    pub const SERIAL_1900_OF_1970: i64 = 25_569;
    pub const SERIAL_1904_OF_1970: i64 = 24_107;

    pub fn of(self, value: DateTime) -> i64 {
        let (year, day, hour) = (i64::from(value.year()), i64::from(value.day()), i64::from(value.hour()));
        let ordinal = || i64::from(value.ordinal());
        let in_units = |seconds: i64, places: u8| {
            let part = i64::from(value.nanosecond() / 10u32.pow(9 - u32::from(places)));
            seconds.saturating_mul(10i64.pow(places.into())).saturating_add(part)
        };
        let days_since = |first_day| WeekRule { first_day, fewest_days: 7 }.days_into_week(value);
        match self {
            Self::Year => year,
            Self::Hundreds => year / 100,
            Self::Thousands => year / 1000,
            Self::Century => (year + 99) / 100,
            Self::Quarter => value.month().div_ceil(3).into(),
            Self::Month => value.month().into(),
            Self::Day => day,
            Self::DayOfYear => ordinal(),
            Self::WeekYear(rule) => rule.year_and_week(value).0.into(),
            Self::Week(rule) => rule.year_and_week(value).1,
            Self::WeekFromFirst(weekday) => (ordinal() + 6 - days_since(weekday)) / 7,
            Self::SevenDaysOfYear => (ordinal() + 6) / 7,
            Self::SevenDaysOfMonth => (day + 6) / 7,
            Self::WeekOfMonth(rule) => (day + rule.days_to_deciding_day(value) + 6) / 7,
            Self::DayOfIsoYear => i64::from((value.iso_week().1 - 1) * 7 + value.weekday()),
            Self::Weekday(first_day, number) => days_since(first_day) + i64::from(number),
            Self::Hour => hour,
            Self::Hour12 => (hour + 11) % 12 + 1,
            Self::Hour0To11 => hour % 12,
            Self::Hour1To24 => (hour + 23) % 24 + 1,
            Self::Minute => value.minute().into(),
            Self::Second => value.second().into(),
            Self::Nanosecond => value.nanosecond().into(),
            Self::SinceMidnight(places) => in_units(value.second_of_day().into(), places),
            Self::Unix(places) => in_units(value.unix_seconds(), places),
            Self::JulianDay => value.unix_days() + Self::JULIAN_DAY_OF_1970,
            Self::ModifiedJulianDay => value.unix_days() + Self::MODIFIED_JULIAN_DAY_OF_1970,
            Self::Serial1900 => value.unix_days() + Self::SERIAL_1900_OF_1970,
            Self::Serial1904 => value.unix_days() + Self::SERIAL_1904_OF_1970,
            Self::OffsetMinutes => i64::from(value.offset().unwrap_or(0).abs() / 60 % 60),
        }
    }

    /// The digits of its largest value.
    pub fn most_digits(self) -> u8 {
        match self {
            Self::Thousands | Self::Quarter | Self::SevenDaysOfMonth | Self::WeekOfMonth(_) | Self::Weekday(..) => 1,
            Self::DayOfYear | Self::DayOfIsoYear => 3,
            Self::Year | Self::WeekYear(_) => 4,
            Self::JulianDay | Self::ModifiedJulianDay | Self::Serial1900 | Self::Serial1904 => 7,
            Self::Nanosecond => 9,
            Self::SinceMidnight(places) => 5 + places,
            Self::Unix(places) => 12 + places,
            _ => 2,
        }
    }

    pub fn is_year(self) -> bool {
        matches!(self, Self::Year | Self::WeekYear(_))
    }

    pub fn is_hour(self) -> bool {
        (Self::Hour..=Self::Hour1To24).contains(&self)
    }

    pub fn is_time(self) -> bool {
        (Self::Hour..=Self::Unix(9)).contains(&self)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Year => "year",
            Self::Hundreds => "hundreds of the year",
            Self::Thousands => "thousands of the year",
            Self::Century => "century",
            Self::Quarter => "quarter",
            Self::Month => "month",
            Self::Day => "day",
            Self::DayOfYear => "day of the year",
            Self::WeekYear(WeekRule::ISO) => "ISO week year",
            Self::WeekYear(_) => "local week year",
            Self::Week(WeekRule::ISO) => "ISO week",
            Self::Week(_) => "local week",
            Self::WeekFromFirst(1) => "week from the first Monday",
            Self::WeekFromFirst(_) => "week from the first Sunday",
            Self::SevenDaysOfYear => "week from 1 January",
            Self::SevenDaysOfMonth => "week from the 1st of the month",
            Self::WeekOfMonth(_) => "local week of the month",
            Self::DayOfIsoYear => "day of the ISO year",
            Self::Weekday(1, 1) => "weekday number (Monday is 1)",
            Self::Weekday(7, 0) => "weekday number (Sunday is 0)",
            Self::Weekday(7, _) => "weekday number (Sunday is 1)",
            Self::Weekday(..) => "local weekday number",
            Self::Hour => "hour",
            Self::Hour12 => "hour (1-12)",
            Self::Hour0To11 => "hour (0-11)",
            Self::Hour1To24 => "hour (1-24)",
            Self::Minute => "minute",
            Self::Second => "second",
            Self::Nanosecond => "nanosecond",
            Self::SinceMidnight(0) => "second of the day",
            Self::SinceMidnight(3) => "millisecond of the day",
            Self::SinceMidnight(_) => "nanosecond of the day",
            Self::Unix(0) => "Unix seconds",
            Self::Unix(3) => "Unix milliseconds",
            Self::Unix(6) => "Unix microseconds",
            Self::Unix(_) => "Unix nanoseconds",
            Self::JulianDay => "Julian day",
            Self::ModifiedJulianDay => "modified Julian day",
            Self::Serial1900 | Self::Serial1904 => "spreadsheet serial",
            Self::OffsetMinutes => "minutes of the offset",
        }
    }
}
