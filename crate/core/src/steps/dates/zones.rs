use super::arithmetic::{DATE, out_of_range};
use super::options::{DISAMBIGUATION, SOURCE_ZONE, disambiguation};
use crate::steps::prelude::*;
use crate::table::Number;
use crate::time::{DateTime, Kind, PlaceError, Zone};

static UNIX_UNITS: Choices =
    Choices { name: "UnixUnit", values: &["Second", "Millisecond", "Microsecond", "Nanosecond"] };
const NANOS_IN: [i128; 4] = [1_000_000_000, 1_000_000, 1_000, 1];

const UNIX_UNIT: Param = param("Unit", Type::Choice(&UNIX_UNITS), "What is counted.").or("'Second'");
const WHERE: &[Param] = &[param("Zone", Type::Zone, "Where. Left out, the run's zone, or else UTC.").optional()];

pub static STEPS: &[Step] = &[
    step(
        "Now",
        "Gives the current instant. The clock is read once a run.",
        WHERE,
        Type::Date,
        Body::Cell(|rows| rows.each(|args| now(args).map(Cell::Date))),
    )
    .example("Now 'Asia/Tokyo'", "2027-01-01T09:00:00+09:00"),
    step(
        "Today",
        "Gives the current date.",
        WHERE,
        Type::Date,
        Body::Cell(|rows| rows.each(|args| now(args).map(|now| Cell::Date(now.date())))),
    )
    .example("Today 'America/Lima'", "2026-12-31"),
    step(
        "DateToZone",
        "Shows an instant in another zone.",
        &[DATE, param("Zone", Type::Zone, "An IANA name, or an offset such as +05:30."), SOURCE_ZONE, DISAMBIGUATION],
        Type::Date,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, zone, source_zone, choice] = args.first();
                instant(*date, *source_zone, *choice)?.in_zone(zone.as_zone()).map(Cell::Date).ok_or_else(out_of_range)
            })
        }),
    )
    .example("DateToZone 2024-07-01T12:00:00Z 'Europe/Paris'", "2024-07-01T14:00:00+02:00"),
    step(
        "DateToUnix",
        "Counts whole units since the start of 1970 in UTC, rounding down.",
        &[DATE, UNIX_UNIT, SOURCE_ZONE, DISAMBIGUATION],
        Type::Int,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, unit, source_zone, choice] = args.first();
                let count = instant(*date, *source_zone, *choice)?.unix_nanos().div_euclid(unit.as_choice(&NANOS_IN));
                count
                    .try_into()
                    .map(Cell::Int)
                    .map_err(|_| Fault::new("that many nanoseconds do not fit in 64 bits").hint("use a larger Unit"))
            })
        }),
    )
    .example("DateToUnix 2024-01-01T00:00:00Z", "1704067200"),
    step(
        "UnixToDate",
        "Gives the instant for a Unix time.",
        &[param("Number", Type::Number, "The count since 1970."), UNIX_UNIT],
        Type::Date,
        Body::Cell(|rows| rows.each(from_unix)),
    )
    .example("UnixToDate 1700000000123 'Millisecond'", "2023-11-14T22:13:20.123Z"),
];

fn now(args: &Args) -> Result<DateTime> {
    now_in(args, args.first::<1>()[0].given().map(Cell::as_zone))
}

pub(super) fn now_in(args: &Args, zone: Option<Zone>) -> Result<DateTime> {
    let settings = args.context.settings;
    settings.now.in_zone(zone.or(settings.zone).unwrap_or(Zone::UTC)).ok_or_else(out_of_range)
}

pub(super) fn needs_source_zone(date: DateTime) -> Fault {
    Fault::new(format!("{date} has no offset, so it needs a SourceZone"))
}

#[inline]
fn instant(date: Cell, source_zone: Cell, choice: Cell) -> Result<DateTime> {
    let date = date.as_date();
    match source_zone.given() {
        _ if date.kind() == Kind::Instant => Ok(date),
        None => Err(needs_source_zone(date).hint("say where it was written, as in SourceZone: 'UTC'")),
        Some(zone) => date.place(zone.as_zone(), disambiguation(choice)).map_err(|error| {
            let fault = Fault::new(format!("{date} in {zone}: {error}"));
            if error == PlaceError::OutOfRange { fault } else { fault.hint("set Disambiguation: 'earlier' or 'later'") }
        }),
    }
}

fn from_unix<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [count, unit] = args.first();
    let (count, unit) = (count.as_number(), unit.as_choice(&NANOS_IN));
    let nanos = match count {
        Number::Int(whole) => Some(i128::from(whole) * unit),
        Number::Float(number) => scaled_decimal(number, unit),
    };
    let date =
        nanos.and_then(|nanos| DateTime::from_unix_nanos(nanos, args.context.settings.zone.unwrap_or(Zone::UTC)));
    date.map(Cell::Date).ok_or_else(|| out_of_range().hint("check the Unit"))
}

/// `number` times a power of ten up to a billion, by its decimal digits, so that .1 of a second gains no binary noise.
pub(super) fn scaled_decimal(number: f64, scale: i128) -> Option<i128> {
    let digits = number.to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let billionths: i128 = format!("{whole}{fraction:0<9.9}").parse().ok()?;
    Some(billionths.checked_mul(scale)? / 1_000_000_000)
}
