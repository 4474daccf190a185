//! From a cell's digits, in a layout, to its value. Nothing rolls over and nothing is invented.

use super::evidence::Verdict;
use super::problem::Problem;
use super::{ReadOptions, zones};
use crate::pattern::read::layout::{Cell, Clock, Layout, Span, YearForm};
use crate::pattern::token::Number;
use crate::pattern::{Field, WeekRule};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{Disambiguation, Locale, Order, Stamp, Zone};

/// The options that apply to each cell, and what the column has settled.
#[derive(Clone, Copy)]
pub struct Rules {
    pub order: Option<Order>,
    pub locale: Option<Locale>,
    pub source_zone: Option<Zone>,
    pub zone: Option<Zone>,
    pub disambiguation: Option<Disambiguation>,
    pub two_digit_year_max: Option<i32>,
    pub not_after: Option<Stamp>,
    pub now: Stamp,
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
    pub fn doubts_century(&self, date: Stamp) -> bool {
        let (year, now) = (date.year(), self.now);
        self.two_digit_year_max.is_none()
            && year > now.year().max(1999)
            && (self.verdict.has_1900s || (year - 5, date.month(), date.day()) > (now.year(), now.month(), now.day()))
    }
}

#[inline(always)]
pub fn written_year(layout: &Layout, cell: &Cell) -> i32 {
    (cell.pair(layout.hundreds) * 100 + cell.pair(layout.year)) as i32
}

#[inline(always)]
fn calendar_date(year: i32, month: u32, day: u32) -> Result<Stamp, Problem> {
    Stamp::from_ymd(year, month, day).ok_or(match (year, month) {
        (1..=9999, 1..=12) => Problem::NoSuchDay { year: year as u16, month: month as u8, day: day as u8 },
        (1..=9999, _) => Problem::NoSuchMonth(month as u8),
        _ => Problem::OutOfRange,
    })
}

#[inline(always)]
fn on_weekday(date: Stamp, layout: &Layout) -> Result<Stamp, Problem> {
    if layout.weekdays == 0 || layout.weekdays >> date.weekday() & 1 == 1 {
        return Ok(date);
    }
    let (year, month, day) = (date.year() as u16, date.month() as u8, date.day() as u8);
    Err(Problem::WrongWeekday { year, month, day, weekday: date.weekday() as u8 })
}

fn with_time(date: Stamp, layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    if !layout.has_time {
        return Ok(date);
    }
    let (hour, minute, second) =
        (layout.clock.hour(cell.pair(layout.hour)), cell.pair(layout.minute), cell.pair(layout.second));
    let nanos = cell.billionths(layout.fraction);
    match date.at(hour, minute, second, nanos) {
        Some(local) => zones::place(local, layout, cell, rules),
        None => at_edge_of_day(date, nanos, layout, cell, rules),
    }
}

/// 24:00 and leap seconds, or else what is wrong with the time.
fn at_edge_of_day(date: Stamp, nanos: u32, layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    let (written, minute, second) = (cell.pair(layout.hour), cell.pair(layout.minute), cell.pair(layout.second));
    match (layout.clock.hour(written), minute, second) {
        (Clock::IMPOSSIBLE, ..) => Err(Problem::NoSuchHour(written as u8, layout.clock)),
        (_, 60.., _) => Err(Problem::Impossible(Field::Minute, minute as u16)),
        (24, 0, 0) if nanos == 0 => {
            let midnight = Stamp::from_unix_days(date.unix_days() + 1).ok_or(Problem::OutOfRange)?;
            zones::place(midnight.local(), layout, cell, rules)
        }
        (24, ..) => Err(Problem::PastMidnight),
        (hour, _, 60) => {
            let value =
                zones::place(date.at(hour, minute, 59, nanos).ok_or(Problem::NoLeapSecond)?, layout, cell, rules)?;
            let utc = value.in_zone(Zone::UTC).unwrap_or(value);
            let is_leap =
                matches!((utc.month(), utc.day(), utc.hour(), utc.minute()), (6, 30, 23, 59) | (12, 31, 23, 59));
            if is_leap { Ok(value) } else { Err(Problem::NoLeapSecond) }
        }
        _ => Err(Problem::Impossible(Field::Second, second as u16)),
    }
}

pub fn resolve(layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    if let Some(&(place, _)) = layout.fixed_digits.iter().find(|(place, digit)| cell.digit(*place) != u32::from(*digit))
    {
        return Err(Problem::FixedDigit(place));
    }
    if layout.extras.is_empty() {
        return with_time(date(layout, cell, rules)?, layout, cell, rules);
    }
    for &(Number { field, .. }, span) in &layout.extras {
        match field {
            Field::Unix(places) => return unix_time(places, span, layout, cell, rules),
            Field::Serial1900 | Field::Serial1904 => return serial(field, cell.number(span), layout, cell, rules),
            _ => {}
        }
    }
    let date = date(layout, cell, rules)?;
    let value = match extra(layout, cell, |field| matches!(field, Field::SinceMidnight(_))) {
        Some((Number { field: field @ Field::SinceMidnight(places), .. }, count)) => {
            let (second, nanos) = seconds_and_nanos(count as u64, places, cell.billionths(layout.fraction));
            let local = u32::try_from(second).ok().and_then(|second| date.at_second_of_day(second, nanos));
            zones::place(local.ok_or(Problem::Disagrees(field))?, layout, cell, rules)?
        }
        _ => with_time(date, layout, cell, rules)?,
    };
    let value = match extra(layout, cell, |field| field == Field::Nanosecond) {
        Some((_, nanos)) => value.with_nanosecond(nanos as u32).ok_or(Problem::Disagrees(Field::Nanosecond))?,
        None => value,
    };
    for &(number, span) in &layout.extras {
        let whole = number.field.of(if number.field.is_time() { value } else { date }).unsigned_abs();
        if number.last.map_or(whole, |digits| whole % 10u64.pow(digits.into())) != cell.number(span) {
            return Err(Problem::Disagrees(number.field));
        }
    }
    Ok(value)
}

/// The first of the rarer fields that passes `test`, with its value.
fn extra(layout: &Layout, cell: &Cell, test: impl Fn(Field) -> bool) -> Option<(Number, i64)> {
    let &(number, span) = layout.extras.iter().find(|(number, _)| test(number.field))?;
    Some((number, cell.number(span).min(1 << 60) as i64))
}

/// The day that the layout's fields name.
#[inline]
pub fn date(layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    let week_year = || extra(layout, cell, |field| matches!(field, Field::WeekYear(_)));
    let (year, is_short) = match layout.year_form {
        YearForm::Full => (written_year(layout, cell), false),
        YearForm::TwoDigits => (rules.full_year(cell.pair(layout.year)), true),
        YearForm::After(_) if written_year(layout, cell) == 0 => return Err(Problem::OutOfRange),
        YearForm::After(start) => (i32::from(start) + written_year(layout, cell), false),
        YearForm::Missing => match week_year().filter(|_| !layout.has_day) {
            Some((Number { last: Some(2), .. }, year)) => (rules.full_year(year as u32), true),
            Some((Number { last: None, .. }, year)) => (year.min(10_000) as i32, false),
            _ => return date_without_year(layout, cell, rules),
        },
    };
    let date = date_in_year(year, layout, cell, rules)?;
    if !(is_short && rules.doubts_century(date)) {
        return on_weekday(date, layout);
    }
    let earlier = date_in_year(year - 100, layout, cell, rules).and_then(|date| on_weekday(date, layout));
    match (on_weekday(date, layout), earlier) {
        (Ok(_), Ok(_)) => Err(Problem::Century),
        (later, earlier) => earlier.or(later),
    }
}

#[inline]
fn date_in_year(year: i32, layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    if !(layout.has_month && layout.has_day) {
        let date = date_by_other_fields(year, layout, cell)?;
        return match (layout.has_month, layout.has_day) {
            (true, _) if date.month() != cell.pair(layout.month) => Err(Problem::Disagrees(Field::Month)),
            (_, true) if date.day() != cell.pair(layout.day) => Err(Problem::Disagrees(Field::Day)),
            _ => Ok(date),
        };
    }
    let month = match (layout.croatian_month, rules.verdict.is_croatian) {
        (Some(_), None) => return Err(Problem::Language),
        (Some(month), Some(true)) => month.into(),
        _ => cell.pair(layout.month),
    };
    calendar_date(year, month, cell.pair(layout.day))
}

fn date_without_year(layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    if let Some((number, day)) =
        extra(layout, cell, |field| matches!(field, Field::JulianDay | Field::ModifiedJulianDay))
    {
        let of_1970 = if number.field == Field::JulianDay {
            Field::JULIAN_DAY_OF_1970
        } else {
            Field::MODIFIED_JULIAN_DAY_OF_1970
        };
        return on_weekday(
            Stamp::from_unix_days(if layout.is_negative { -day } else { day } - of_1970).ok_or(Problem::OutOfRange)?,
            layout,
        );
    }
    if !layout.has_month && !layout.has_day && layout.extras.is_empty() {
        return Err(Problem::NoDate);
    }
    let last = rules.not_after.ok_or(Problem::NoYear)?;
    let in_year = |year| date_in_year(year, layout, cell, rules);
    // Eight years back always reach a 29 February.
    let latest =
        (0..=8).filter_map(|back| in_year(last.year() - back).ok()).find(|date| date.unix_days() <= last.unix_days());
    on_weekday(latest.ok_or_else(|| in_year(last.year()).err().unwrap_or(Problem::OutOfRange))?, layout)
}

/// By day of the year or by week. A pattern that stops at a week, month, quarter or year asks for its first day.
fn date_by_other_fields(year: i32, layout: &Layout, cell: &Cell) -> Result<Stamp, Problem> {
    let new_year = calendar_date(year, 1, 1)?;
    let weekday = extra(layout, cell, |field| matches!(field, Field::Weekday(..)));
    let days_into_week = |first_day: u8| match weekday {
        Some((Number { field: field @ Field::Weekday(first, base), .. }, number)) => match number - i64::from(base) {
            days @ 0..7 => Ok((days + i64::from(first) - i64::from(first_day)).rem_euclid(7)),
            _ => Err(Problem::Disagrees(field)),
        },
        _ if layout.weekdays != 0 => {
            Ok((i64::from(layout.weekdays.trailing_zeros()) - i64::from(first_day)).rem_euclid(7))
        }
        _ => Ok(0),
    };
    let in_week = |rule: WeekRule, week: i64| {
        Ok(rule.days_to_first_week(new_year) + (week - 1) * 7 + days_into_week(rule.first_day)?)
    };
    for &(Number { field, .. }, span) in &layout.extras {
        let count = cell.number(span).min(9999) as i64;
        let days = match field {
            Field::DayOfYear => count - 1,
            Field::DayOfIsoYear => WeekRule::ISO.days_to_first_week(new_year) + count - 1,
            Field::SevenDaysOfYear => (count - 1) * 7,
            Field::Week(rule) => in_week(rule, count)?,
            Field::WeekFromFirst(first_day) => in_week(WeekRule { first_day, fewest_days: 7 }, count)?,
            _ => continue,
        };
        let date = Stamp::from_unix_days(new_year.unix_days() + days).ok_or(Problem::OutOfRange)?;
        return if field.of(date) == count { Ok(date) } else { Err(Problem::Impossible(field, count as u16)) };
    }
    let names_a_day = layout.weekdays != 0 || weekday.is_some() || layout.has_time;
    match extra(layout, cell, |field| field == Field::Quarter) {
        _ if layout.has_day => Err(Problem::NoMonth),
        _ if names_a_day => Err(Problem::NoDay(0)),
        _ if layout.has_month => calendar_date(year, cell.pair(layout.month), 1),
        Some((_, quarter @ 1..=4)) => calendar_date(year, quarter as u32 * 3 - 2, 1),
        Some((_, quarter)) => Err(Problem::Impossible(Field::Quarter, quarter as u16)),
        None => Ok(new_year),
    }
}

/// Splits a count of units that have `places` decimal places, plus billionths of one unit.
#[inline]
fn seconds_and_nanos(count: u64, places: u8, billionths: u32) -> (u64, u32) {
    // Constant divisors are several times faster.
    match places {
        0 => (count, billionths),
        3 => (count / 1000, (count % 1000) as u32 * 1_000_000 + billionths / 1000),
        6 => (count / 1_000_000, (count % 1_000_000) as u32 * 1000 + billionths / 1_000_000),
        _ => (count / 1_000_000_000, (count % 1_000_000_000) as u32),
    }
}

fn unix_time(places: u8, digits: Span, layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    let count = Some(cell.number(digits)).filter(|&count| count < u64::MAX).ok_or(Problem::OutOfRange)?;
    let (seconds, nanos) = seconds_and_nanos(count, places, 0);
    let (_, part) = seconds_and_nanos(0, places, cell.billionths(layout.fraction));
    let (seconds, nanos, part) =
        (i64::try_from(seconds).map_err(|_| Problem::OutOfRange)?, i64::from(nanos), i64::from(part));
    let (seconds, nanos) = if layout.is_negative {
        (-seconds, if layout.is_decimal { -part } else { part } - nanos)
    } else {
        (seconds, nanos + part)
    };
    let (seconds, nanos) = (seconds + nanos.div_euclid(1_000_000_000), nanos.rem_euclid(1_000_000_000) as u32);
    let utc = Stamp::from_unix(seconds, nanos, Zone::UTC).ok_or(Problem::OutOfRange)?;
    match zones::written_zone(utc, layout, cell, rules)? {
        Some(zone) => utc.in_zone(zone).ok_or(Problem::OutOfRange),
        None => Ok(utc),
    }
}

fn serial(field: Field, days: u64, layout: &Layout, cell: &Cell, rules: &Rules) -> Result<Stamp, Problem> {
    let days = days.min(1 << 32) as i64;
    // The 1900 system counts a 29 February 1900, so the days before it are one off.
    let days = match (field, days) {
        (Field::Serial1904, _) => days - Field::SERIAL_1904_OF_1970,
        (_, 0) => return Err(Problem::NoDate),
        (_, 1..60) => days + 1 - Field::SERIAL_1900_OF_1970,
        (_, 60) => return Err(Problem::Impossible(field, 60)),
        _ => days - Field::SERIAL_1900_OF_1970,
    };
    // Spreadsheets keep milliseconds; finer digits are the noise of a binary fraction.
    let billionths = i64::from(cell.billionths(layout.fraction));
    if billionths == 0 {
        return Stamp::from_unix_days(days).ok_or(Problem::OutOfRange);
    }
    let millis = (billionths * SECONDS_PER_DAY + 500_000) / 1_000_000;
    let local = Stamp::from_wall_seconds(days * SECONDS_PER_DAY + millis / 1000, (millis % 1000) as u32 * 1_000_000);
    zones::place(local.ok_or(Problem::OutOfRange)?, layout, cell, rules)
}
