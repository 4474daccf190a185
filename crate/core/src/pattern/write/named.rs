//! Writes a date in a named format.

use super::error::WriteError;
use crate::pattern::field::Field;
use crate::pattern::named::{Epoch, Form, Reign};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{DateTime, Kind, digits};

const NANOS_PER_DAY: i128 = SECONDS_PER_DAY as i128 * 1_000_000_000;

// Inlined, its arithmetic is hoisted into the loop of every pattern, which then takes twice as long.
#[inline(never)]
pub fn write(form: Form, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
    let (year, day_of_year) = (value.year(), value.ordinal());
    let (week_year, week) = value.iso_week();
    let within =
        |years: std::ops::RangeInclusive<i32>| years.contains(&year).then_some(()).ok_or(WriteError::NotInFormat);
    let text = match form {
        Form::Auto | Form::Iso => value.to_string(),
        Form::IsoWeek => format!("{week_year:04}-W{week:02}-{}{}", value.weekday(), time_of(value)),
        Form::IsoOrdinal => format!("{year:04}-{day_of_year:03}{}", time_of(value)),
        Form::ShortOrdinal => within(1950..=2049).map(|()| format!("{:02}{day_of_year:03}", year % 100))?,
        Form::Jde => within(1900..=2899).map(|()| format!("{:03}{day_of_year:03}", year - 1900))?,
        Form::Month => format!("{year:04}-{:02}", value.month()),
        Form::Quarter => format!("{year:04}-Q{}", Field::Quarter.of(value)),
        Form::Week => format!("{week_year:04}-W{week:02}"),
        Form::Era => in_era(value)?,
        Form::MsJson => {
            value.offset().ok_or(WriteError::NoOffset)?;
            format!("/Date({})/", value.unix_nanos().div_euclid(1_000_000))
        }
        Form::Serial1900 | Form::Serial1904 => return write_serial(form, value, out),
        Form::Count(epoch) => return write_count(epoch, value, out),
    };
    out.extend_from_slice(text.as_bytes());
    Ok(())
}

/// The ISO 8601 text after the day: nothing for a date, and otherwise from its `T`.
fn time_of(value: DateTime) -> String {
    value.to_string().split_off("2024-01-31".len())
}

fn in_era(value: DateTime) -> Result<String, WriteError> {
    let starts = [
        ("令和", Reign::REIWA, (2019, 5, 1)),
        ("平成", Reign::HEISEI, (1989, 1, 8)),
        ("昭和", Reign::SHOWA, (1926, 12, 25)),
        ("大正", Reign::TAISHO, (1912, 7, 30)),
        ("明治", Reign::MEIJI, (1873, 1, 1)),
    ];
    let (year, month, day) = (value.year(), value.month(), value.day());
    let (name, reign, _) =
        starts.into_iter().find(|(.., start)| (year, month, day) >= *start).ok_or(WriteError::NotInFormat)?;
    Ok(format!("{name}{}年{month}月{day}日{}", year - i32::from(reign.after), time_of(value).replace('T', " ")))
}

fn write_serial(form: Form, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
    let days = match (form, Field::Serial1900.of(value)) {
        (Form::Serial1904, _) => Field::Serial1904.of(value),
        (_, ..=1) => -1,
        // The 1900 system counts a 29 February 1900, so the days before it are one off.
        (_, days @ ..=60) => days - 1,
        (_, days) => days,
    };
    let days = u64::try_from(days).map_err(|_| WriteError::NotInFormat)?;
    // Nine decimals of a day tell milliseconds apart, which is all that a spreadsheet keeps.
    let billionths = (value.local().unix_nanos().rem_euclid(NANOS_PER_DAY) / i128::from(SECONDS_PER_DAY)) as u32;
    write_decimal(days, billionths, out);
    Ok(())
}

fn write_count(epoch: Epoch, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
    let value = match epoch.kind {
        Kind::Instant => value.offset().map(|_| value).ok_or(WriteError::NoOffset)?,
        Kind::Local => value.local(),
        Kind::Date => value.date(),
    };
    let nanos = value.unix_nanos() - i128::from(epoch.start_day) * NANOS_PER_DAY;
    let unit = i128::from(epoch.unit_nanos);
    let whole = u64::try_from(nanos.abs() / unit).map_err(|_| WriteError::NotInFormat)?;
    out.extend((nanos < 0).then_some(b'-'));
    write_decimal(whole, (nanos.abs() % unit * 1_000_000_000 / unit) as u32, out);
    Ok(())
}

fn write_decimal(whole: u64, billionths: u32, out: &mut Vec<u8>) {
    digits::push(out, whole, 1, b'0');
    if billionths > 0 {
        let decimals = digits::fraction(billionths);
        out.push(b'.');
        out.extend_from_slice(&decimals[..digits::significant(&decimals[..9])]);
    }
}
