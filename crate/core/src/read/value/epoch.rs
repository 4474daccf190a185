//! Dates that are one count: Unix times and spreadsheet serials.

use super::rules::Rules;
use super::zones;
use crate::pattern::Field;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{ByteSpan, CellBytes, Layout};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{DateTime, Zone};

/// Splits a count of units that have `places` decimal places, plus billionths of one unit.
#[inline]
pub fn seconds_and_nanos(count: u64, places: u8, billionths: u32) -> (u64, u32) {
    // Constant divisors are several times faster.
    match places {
        0 => (count, billionths),
        3 => (count / 1000, (count % 1000) as u32 * 1_000_000 + billionths / 1000),
        6 => (count / 1_000_000, (count % 1_000_000) as u32 * 1000 + billionths / 1_000_000),
        _ => (count / 1_000_000_000, (count % 1_000_000_000) as u32),
    }
}

pub fn unix_time(
    places: u8,
    digits: ByteSpan,
    layout: &Layout,
    cell: &CellBytes,
    rules: &Rules,
) -> Result<DateTime, Problem> {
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
    let utc = DateTime::from_unix(seconds, nanos, Zone::UTC).ok_or(Problem::OutOfRange)?;
    match zones::written_zone(utc, layout, cell, rules)? {
        Some(zone) => utc.in_zone(zone).ok_or(Problem::OutOfRange),
        None => Ok(utc),
    }
}

pub fn serial(field: Field, days: u64, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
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
        return DateTime::from_unix_days(days).ok_or(Problem::OutOfRange);
    }
    let millis = (billionths * SECONDS_PER_DAY + 500_000) / 1_000_000;
    let local = DateTime::from_wall_seconds(days * SECONDS_PER_DAY + millis / 1000, (millis % 1000) as u32 * 1_000_000);
    zones::place(local.ok_or(Problem::OutOfRange)?, layout, cell, rules)
}
