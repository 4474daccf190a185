use super::arithmetic::{DATE, in_range, out_of_range};
use crate::run::Amount;
use crate::steps::prelude::*;
use crate::table::Decimal;
use crate::time::{DateTime, Disambiguation, Kind, PlaceError, Zone};

choices!(NanosInUnit = "UnixUnit" as i64 {
    "Second" => 1_000_000_000,
    "Millisecond" => 1_000_000,
    "Microsecond" => 1_000,
    "Nanosecond" => 1,
});

choices!(Disambiguations = "Disambiguation" as Disambiguation {
    "earlier" => Disambiguation::Earlier,
    "later" => Disambiguation::Later,
});

const UNIX_UNIT: Arg<NanosInUnit> = arg("Unit", "What is counted.").or("'Second'");
const WHERE: Arg<Option<Zone>> = arg("Zone", "Where. Left out, the run's zone, or else UTC.").optional();
const SOURCE_ZONE: Arg<Option<Zone>> =
    arg("SourceZone", "Where a time without an offset was written.").optional().named();
const DISAMBIGUATION: Arg<Option<Disambiguations>> =
    arg("Disambiguation", "Which to take for a time that a clock change skipped or repeated.").optional().named();

pub static STEPS: &[Step] = &[
    step! {
        "Now",
        "Gives the current instant. The clock is read once a run.",
        (zone: WHERE) -> Type::Date,
        cell |args| now_in(args, zone).map(Cell::Date),
    }
    .example("Now 'Asia/Tokyo'", "2027-01-01T09:00:00+09:00"),
    step! {
        "Today",
        "Gives the current date.",
        (zone: WHERE) -> Type::Date,
        cell |args| now_in(args, zone).map(|now| Cell::Date(now.date())),
    }
    .example("Today 'America/Lima'", "2026-12-31"),
    step! {
        "DateToZone",
        "Shows an instant in another zone.",
        (
            date: DATE,
            zone: arg::<Zone>("Zone", "An IANA name, or an offset such as +05:30."),
            source_zone: SOURCE_ZONE,
            choice: DISAMBIGUATION,
        ) -> Type::Date,
        cell |_| in_range(instant(date, source_zone, choice)?.in_zone(zone)),
    }
    .keywords("timezone, time zone, convert, UTC, local time")
    .example("DateToZone 2024-07-01T12:00:00Z 'Europe/Paris'", "2024-07-01T14:00:00+02:00"),
    step! {
        "DateToUnix",
        "Counts whole units since the start of 1970 in UTC, rounding down.",
        (date: DATE, unit: UNIX_UNIT, source_zone: SOURCE_ZONE, choice: DISAMBIGUATION) -> Type::Int,
        cell |_| {
            let count = instant(date, source_zone, choice)?.unix_nanos().div_euclid(unit.into());
            let too_many = |_| Fault::new("that many nanoseconds do not fit in 64 bits").hint("use a larger Unit");
            count.try_into().map(Cell::Int).map_err(too_many)
        },
    }
    .full_build_only()
    .keywords("epoch, timestamp")
    .example("DateToUnix 2024-01-01T00:00:00Z", "1704067200"),
    step! {
        "UnixToDate",
        "Gives the instant for a Unix time.",
        (count: arg::<Amount>("Number", "The count since 1970."), unit: UNIX_UNIT) -> Type::Date,
        cell |args| from_unix(count, unit, args.context.settings.zone.unwrap_or(Zone::UTC)),
    }
    .full_build_only()
    .keywords("epoch, timestamp")
    .example("UnixToDate 1700000000123 'Millisecond'", "2023-11-14T22:13:20.123Z"),
];

pub(super) fn now_in(args: &Args, zone: Option<Zone>) -> Result<DateTime> {
    let settings = args.context.settings;
    settings.now.in_zone(zone.or(settings.zone).unwrap_or(Zone::UTC)).ok_or_else(out_of_range)
}

pub(super) fn needs_source_zone(date: DateTime) -> Fault {
    Fault::new(format!("{date} has no offset, so it needs a SourceZone"))
}

#[inline]
fn instant(date: DateTime, source_zone: Option<Zone>, choice: Option<Disambiguation>) -> Result<DateTime> {
    match source_zone {
        _ if date.kind() == Kind::Instant => Ok(date),
        None => Err(needs_source_zone(date).hint("say where it was written, as in SourceZone: 'UTC'")),
        Some(zone) => date.place(zone, choice).map_err(|error| {
            let fault = Fault::new(format!("{date} in {zone}: {error}"));
            if error == PlaceError::OutOfRange { fault } else { fault.hint("set Disambiguation: 'earlier' or 'later'") }
        }),
    }
}

fn from_unix<'a>(count: Amount, unit: i64, zone: Zone) -> Result<Cell<'a>> {
    let date = nanos_in(count, unit).and_then(|nanos| DateTime::from_unix_nanos(nanos, zone));
    date.map(Cell::Date).ok_or_else(|| out_of_range().hint("check the Unit"))
}

/// The whole nanoseconds in `count` units, by its decimal digits, so that .1 of a second gains no binary noise.
#[inline]
pub(super) fn nanos_in(count: Amount, unit: i64) -> Option<i128> {
    match count {
        Amount::Whole(whole) => Some(i128::from(whole) * i128::from(unit)),
        Amount::Decimal(decimal) => decimal.times(i128::from(unit).into())?.floor().whole(),
        Amount::Binary(number) => Decimal::as_printed(number)?.times(i128::from(unit).into())?.floor().whole(),
    }
}
