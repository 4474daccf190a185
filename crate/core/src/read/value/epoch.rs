//! Dates that are one count: Unix times and their like, and spreadsheet serials.

use crate::pattern::{Epoch, Field};
use crate::read::evidence::rules::Rules;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{ByteSpan, CellBytes, Layout};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{DateTime, Kind, Zone};

const NANOS_PER_SECOND: i128 = 1_000_000_000;

/// `places` are the decimal places of a second in the unit of a Unix time. A named format has its own unit and start.
pub fn count(places: u8, digits: ByteSpan, layout: &Layout, cell: &CellBytes) -> Result<DateTime, Problem> {
    let unix = Epoch { start_day: 0, unit_nanos: 10i64.pow(9 - u32::from(places)), kind: Kind::Instant };
    let Epoch { start_day, unit_nanos, kind } = layout.epoch.unwrap_or(unix);
    let whole = Some(cell.number(digits)).filter(|&count| count < u64::MAX).ok_or(Problem::OutOfRange)?;
    let whole = i128::from(whole) * i128::from(unit_nanos);
    let part = i128::from(cell.billionths(layout.fraction)) * i128::from(unit_nanos) / NANOS_PER_SECOND;
    let nanos = match (layout.is_negative, layout.is_decimal) {
        (false, _) => whole + part,
        (true, true) => -whole - part,
        (true, false) => part - whole,
    };
    let start = i128::from(start_day) * i128::from(SECONDS_PER_DAY) * NANOS_PER_SECOND;
    let instant = DateTime::from_unix_nanos(start + nanos, Zone::UTC).ok_or(Problem::OutOfRange)?;
    Ok(match kind {
        Kind::Instant => instant,
        Kind::Date if part == 0 => instant.date(),
        _ => instant.local(),
    })
}

pub fn serial(
    field: Field,
    digits: ByteSpan,
    layout: &Layout,
    cell: &CellBytes,
    rules: &Rules,
) -> Result<DateTime, Problem> {
    let (mut days, mut billionths) =
        (cell.number(digits).min(1 << 32) as i64, i64::from(cell.billionths(layout.fraction)));
    // `44,272` is a serial with a thousands mark far more often than a time in February 1900.
    if digits.length <= 3 && layout.fraction.length == 3 {
        let mark = char::from(cell.bytes[usize::from(layout.fraction.start - 1)]);
        if rules.locale.ok_or(Problem::GroupedSerial)?.decimal_mark() != mark {
            (days, billionths) = (days * 1000 + billionths / 1_000_000, 0);
        }
    }
    // The 1900 system counts a 29 February 1900, so the days before it are one off.
    let days = match (field, days) {
        (Field::Serial1904, _) => days - Field::SERIAL_1904_OF_1970,
        (_, 0) => return Err(Problem::NoDate),
        (_, 1..60) => days + 1 - Field::SERIAL_1900_OF_1970,
        (_, 60) => return Err(Problem::Impossible(field, 60)),
        _ => days - Field::SERIAL_1900_OF_1970,
    };
    if billionths == 0 {
        return DateTime::from_unix_days(days).ok_or(Problem::OutOfRange);
    }
    // Spreadsheets keep milliseconds; finer digits are the noise of a binary fraction.
    let millis = (billionths * SECONDS_PER_DAY + 500_000) / 1_000_000;
    let local = DateTime::from_wall_seconds(days * SECONDS_PER_DAY + millis / 1000, (millis % 1000) as u32 * 1_000_000);
    local.ok_or(Problem::OutOfRange)
}
