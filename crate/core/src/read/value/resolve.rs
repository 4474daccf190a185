//! From a cell's digits, in a layout, to its value. Nothing rolls over and nothing is invented.

use super::day::{date, extra};
use super::epoch::{count, serial};
use super::zones;
use crate::pattern::Field;
use crate::pattern::token::NumberToken;
use crate::read::evidence::rules::Rules;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Clock, Layout};
use crate::time::{DateTime, Kind, Zone};

fn with_time(date: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    if !layout.has_time {
        return Ok(date);
    }
    let (hour, minute, second) =
        (layout.clock.hour(cell.pair(layout.hour)), cell.pair(layout.minute), cell.pair(layout.second));
    let nanos = fraction(layout, cell)?;
    match date.at(hour, minute, second, nanos) {
        Some(local) => zones::place(local, layout, cell, rules),
        None => at_edge_of_day(date, nanos, layout, cell, rules),
    }
}

fn fraction(layout: &Layout, cell: &CellBytes) -> Result<u32, Problem> {
    let (first, other) = (cell.billionths(layout.fraction), cell.billionths(layout.other_fraction));
    let unit = 10u32.pow(9 - u32::from(layout.fraction.length.min(layout.other_fraction.length).min(9)));
    match () {
        () if layout.adds_fractions && first + other < 1_000_000_000 => Ok(first + other),
        () if !layout.adds_fractions && first / unit == other / unit => Ok(first.max(other)),
        () => Err(Problem::Disagrees(Field::Nanosecond)),
    }
}

/// 24:00 and leap seconds, or else what is wrong with the time.
fn at_edge_of_day(
    date: DateTime,
    nanos: u32,
    layout: &Layout,
    cell: &CellBytes,
    rules: &Rules,
) -> Result<DateTime, Problem> {
    let (written, minute, second) = (cell.pair(layout.hour), cell.pair(layout.minute), cell.pair(layout.second));
    match (layout.clock.hour(written), minute, second) {
        (Clock::IMPOSSIBLE, ..) => Err(Problem::NoSuchHour(written as u8, layout.clock)),
        (_, 60.., _) => Err(Problem::Impossible(Field::Minute, minute as u16)),
        (24, 0, 0) if nanos == 0 => {
            let midnight = DateTime::from_unix_days(date.unix_days() + 1).ok_or(Problem::OutOfRange)?;
            zones::place(midnight.local(), layout, cell, rules)
        }
        (24, ..) => Err(Problem::PastMidnight),
        (hour, _, 60) => {
            let value =
                zones::place(date.at(hour, minute, 59, nanos).ok_or(Problem::NoLeapSecond)?, layout, cell, rules)?;
            let utc = value.moved_to(Some(Zone::UTC)).unwrap_or(value);
            let is_leap =
                matches!((utc.month(), utc.day(), utc.hour(), utc.minute()), (6, 30, 23, 59) | (12, 31, 23, 59));
            if is_leap { Ok(value) } else { Err(Problem::NoLeapSecond) }
        }
        _ => Err(Problem::Impossible(Field::Second, second as u16)),
    }
}

/// `value` with its day and month swapped. A spreadsheet cannot have swapped a day after the 12th.
fn swapped_back(value: DateTime) -> DateTime {
    let Some(day) = DateTime::from_ymd(value.year(), value.day(), value.month()) else { return value };
    let at_time = day.at_second_of_day(value.second_of_day(), value.nanosecond());
    at_time.filter(|_| value.kind() == Kind::Local).unwrap_or(day)
}

/// A count's value, in the zone that the cell or the options give it.
fn in_zone(value: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    match value.kind() {
        Kind::Date => Ok(value),
        Kind::Local => zones::place(value, layout, cell, rules),
        Kind::Instant => {
            value.moved_to(zones::written_zone(value, layout, cell, rules)?).map_err(|_| Problem::OutOfRange)
        }
    }
}

pub fn resolve(layout: &Layout, cell: &CellBytes, rules: &Rules, is_swapped: bool) -> Result<DateTime, Problem> {
    let mended = |value| if is_swapped { swapped_back(value) } else { value };
    if let Some(&(place, _)) = layout.fixed_digits.iter().find(|(place, digit)| cell.digit(*place) != u32::from(*digit))
    {
        return Err(Problem::FixedDigit(place));
    }
    if layout.extras.is_empty() {
        return with_time(mended(date(layout, cell, rules)?), layout, cell, rules);
    }
    for &(NumberToken { field, .. }, span) in &layout.extras {
        match field {
            Field::Unix(places) => return in_zone(count(places, span, layout, cell)?, layout, cell, rules),
            Field::Serial1900 | Field::Serial1904 => {
                return in_zone(mended(serial(field, span, layout, cell, rules)?), layout, cell, rules);
            }
            _ => {}
        }
    }
    let date = date(layout, cell, rules)?;
    let value = match extra(layout, cell, |field| matches!(field, Field::SinceMidnight(_))) {
        Some((NumberToken { field: field @ Field::SinceMidnight(places), .. }, count)) => {
            let per_second = 10i64.pow(places.into());
            let nanos = (count % per_second * 1_000_000_000 + i64::from(cell.billionths(layout.fraction))) / per_second;
            let local =
                u32::try_from(count / per_second).ok().and_then(|second| date.at_second_of_day(second, nanos as u32));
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
