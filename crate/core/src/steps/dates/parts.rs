use super::arithmetic::{DATE, YEAR_START, out_of_range, starts_in};
use super::zones::scaled_decimal;
use crate::steps::prelude::*;
use crate::table::Number;
use crate::time::calendar::{MONTHS, days_in_month};
use crate::time::{DateTime, Kind, Starts};

static PART_NAMES: Choices = Choices {
    name: "Part",
    values: &[
        "Year",
        "Quarter",
        "Month",
        "Day",
        "Hour",
        "Minute",
        "Second",
        "Millisecond",
        "DayOfYear",
        "Weekday",
        "IsoWeek",
        "IsoYear",
        "WeekNumber",
    ],
};
const PARTS: [fn(DateTime, Starts) -> u32; 13] = [
    |date, starts| date.year() as u32 + u32::from(starts.month > 1 && date.month() >= starts.month),
    |date, starts| date.months_into_year(starts) / 3 + 1,
    |date, _| date.month(),
    |date, _| date.day(),
    |date, _| date.hour(),
    |date, _| date.minute(),
    |date, _| date.second(),
    |date, _| date.nanosecond() / 1_000_000,
    |date, _| date.ordinal(),
    |date, _| date.weekday(),
    |date, _| date.iso_week().1,
    |date, _| date.iso_week().0 as u32,
    |date, _| date.sunday_week(),
];

pub static STEPS: &[Step] = &[
    step(
        "DatePart",
        "Gives one part of a date as a number. Monday is weekday 1. WeekNumber has Sunday weeks, with 1 January in \
         week 1. A fiscal year is named for the year that it ends in.",
        &[DATE, param("Part", Type::Choice(&PART_NAMES), "Which part."), YEAR_START],
        Type::Int,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, part, year_start] = args.first();
                Ok(Cell::Int(part.as_choice(&PARTS)(date.as_date(), starts_in(*year_start)?).into()))
            })
        }),
    )
    .example("DatePart 2021-01-03 'IsoWeek'", "53"),
    step(
        "DateOnly",
        "Gives the day, without its time.",
        &[DATE],
        Type::Date,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Date(args.first::<1>()[0].as_date().date())))),
    )
    .example("DateOnly 2024-05-17T23:30:00-04:00", "2024-05-17"),
    step(
        "DateWithTime",
        "Sets a date's time of day. An instant stays in its zone.",
        &[DATE, param("Time", Type::Text, "Such as 17:05, 5:05 PM or 1705.")],
        Type::Date,
        Body::Cell(|rows| rows.each(with_time)),
    )
    .example("DateWithTime 2024-05-17 '5:17 PM'", "2024-05-17T17:17:00"),
    step(
        "DateFromParts",
        "Builds a date, or with an hour a date-time, from numbers or text. Nothing rolls over.",
        &[
            param("Year", Type::Any, "The year, in full."),
            param("Month", Type::Any, "The month's number, or its name in any language."),
            param("Day", Type::Int, "The day of the month."),
            param("Hour", Type::Int, "From 0 to 23.").optional(),
            param("Minute", Type::Int, "From 0 to 59.").optional(),
            param("Second", Type::Number, "From 0 to 59, with any fraction.").optional(),
        ],
        Type::Date,
        Body::Cell(|rows| rows.each(from_parts)),
    )
    .example("DateFromParts '2024' 'Feb' '29'", "2024-02-29"),
];

fn with_time<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [date, time] = args.first();
    let (date, text) = (date.as_date(), time.as_text());
    let read = args.context.with_reader(None, |reader| reader.time_on(date.date(), text));
    let Some(timed) =
        read.map_err(|flag| Fault::new(format!("{} is not a time of day ({})", time.describe(), flag.reason)))?
    else {
        return Ok(Cell::Null);
    };
    match date.zone().filter(|_| timed.kind() == Kind::Local) {
        Some(zone) => timed.place(zone, None).map(Cell::Date).map_err(|error| {
            Fault::new(format!("{timed} in {zone}: {error}"))
                .hint("use DateOnly first, and then DateToZone with SourceZone and Disambiguation")
        }),
        None => Ok(Cell::Date(args.context.in_run_zone(timed))),
    }
}

fn from_parts<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [year, month, day, hour, minute, second] = *args.first();
    if year.is_blank() || month.is_blank() {
        return Ok(Cell::Null);
    }
    if matches!(year, Cell::Text(digits) if digits.trim().len() <= 2) {
        return Err(Fault::new(format!("the year {} has no century", year.describe()))
            .hint("add it, or read the whole date with ParseDates")
            .about("Year"));
    }
    let within = |name: &'static str, part: Cell, first: i64, last: i64| {
        let number = part
            .given()
            .map_or(Some(0), |part| part.number()?.whole())
            .filter(|number| (first..=last).contains(number));
        number.map(|number| number as u32).ok_or_else(|| {
            Fault::new(format!("{name} must be from {first} to {last}, not {}", part.describe())).about(name)
        })
    };
    let named = match month {
        Cell::Text(name) if month.number().is_none() => args.context.month(name),
        _ => None,
    };
    let (year, month) =
        (within("Year", year, 1, 9999)? as i32, named.map_or_else(|| within("Month", month, 1, 12), Ok)?);
    let too_short = || {
        Fault::new(format!("{} {year} has {} days, not {day}", MONTHS[month as usize - 1], days_in_month(year, month)))
            .about("Day")
    };
    let date = DateTime::from_ymd(year, month, within("Day", day, 1, 31)?).ok_or_else(too_short)?;
    if hour.is_null() {
        return if minute.is_null() && second.is_null() {
            Ok(Cell::Date(date))
        } else {
            Err(Fault::new("Minute and Second need an Hour"))
        };
    }
    let (second, nanos) = match second.number() {
        Some(Number::Float(seconds)) => {
            (Cell::Float(seconds.floor()), scaled_decimal(seconds, 1_000_000_000).unwrap_or(0) % 1_000_000_000)
        }
        _ => (second, 0),
    };
    let timed = date.at(
        within("Hour", hour, 0, 23)?,
        within("Minute", minute, 0, 59)?,
        within("Second", second, 0, 59)?,
        nanos as u32,
    );
    timed.map(Cell::Date).ok_or_else(out_of_range)
}
