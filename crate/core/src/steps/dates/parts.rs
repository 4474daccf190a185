use super::arithmetic::{DATE, YEAR_START, out_of_range, starts_in};
use super::zones::nanos_in;
use crate::read::is_null_word;
use crate::run::Amount;
use crate::steps::prelude::*;
use crate::table::Number;
use crate::time::calendar::{MONTHS, days_in_month};
use crate::time::{DateTime, Kind, Starts};

choices!(Parts = "Part" as fn(DateTime, Starts) -> u32 {
    "Year" => |date, starts| date.year() as u32 + u32::from(starts.month > 1 && date.month() >= starts.month),
    "Quarter" => |date, starts| date.months_into_year(starts) / 3 + 1,
    "Month" => |date, _| date.month(),
    "Day" => |date, _| date.day(),
    "Hour" => |date, _| date.hour(),
    "Minute" => |date, _| date.minute(),
    "Second" => |date, _| date.second(),
    "Millisecond" => |date, _| date.nanosecond() / 1_000_000,
    "DayOfYear" => |date, _| date.ordinal(),
    "Weekday" => |date, _| date.weekday(),
    "IsoWeek" => |date, _| date.iso_week().1,
    "IsoYear" => |date, _| date.iso_week().0 as u32,
    "WeekNumber" => |date, _| date.sunday_week(),
});

choices!(TimeDigits = "TimeFormat" as usize { "Hmm" => 4, "HHmm" => 4, "Hmmss" => 6, "HHmmss" => 6 });

const DIGITS: Arg<Option<TimeDigits>> =
    arg("Format", "For times that are numbers and have lost their leading zeros: with Hmm, 42 is 00:42.")
        .optional()
        .named();
const YEAR: Arg<Cell> = arg("Year", "The year, in full.");
const MONTH: Arg<Cell> = arg("Month", "The month's number, or its name in any language.");
const DAY: Arg<i64> = arg("Day", "The day of the month.");
const HOUR: Arg<Option<i64>> = arg("Hour", "From 0 to 23.").optional();
const MINUTE: Arg<Option<i64>> = arg("Minute", "From 0 to 59.").optional();
const SECOND: Arg<Option<Amount>> = arg("Second", "From 0 to 59, with any fraction.").optional();

pub static STEPS: &[Step] = &[
    step! {
        "DatePart",
        "Gives one part of a date as a number. Monday is weekday 1. WeekNumber has Sunday weeks, with 1 January in \
         week 1. A fiscal year is named for the year that it ends in.",
        (date: DATE, part: arg::<Parts>("Part", "Which part."), year_start: YEAR_START) -> Type::Int,
        cell |_| Ok(Cell::Int(part(date, starts_in(year_start)?).into())),
    }
    .keywords("extract, year, month, quarter, week number, day of week")
    .example("DatePart 2021-01-03 'IsoWeek'", "53"),
    step! {
        "DateOnly",
        "Gives the day, without its time.",
        (date: DATE) -> Type::Date,
        cell |_| Ok(Cell::Date(date.date())),
    }
    .keywords("remove time, strip time")
    .example("DateOnly 2024-05-17T23:30:00-04:00", "2024-05-17"),
    step! {
        "DateWithTime",
        "Sets a date's time of day. An instant stays in its zone.",
        (date: DATE, time: arg::<&str>("Time", "Such as 17:05, 5:05 PM or 1705."), digits: DIGITS) -> Type::Date,
        cell |args| match digits {
            Some(width) => with_time(args, date, &with_colons(time, width)?),
            None => with_time(args, date, time),
        },
    }
    .keywords("combine date and time")
    .example("DateWithTime 2024-05-17 '5:17 PM'", "2024-05-17T17:17:00"),
    step! {
        "DateFromParts",
        "Builds a date, or with an hour a date-time, from numbers or text. Nothing rolls over.",
        (year: YEAR, month: MONTH, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND) -> Type::Date,
        cell |args| {
            if [year, month].iter().any(|part| part.is_null() || matches!(part, Cell::Text(text) if is_null_word(text))) {
                return Ok(Cell::Null);
            }
            at_time(date_from_parts(args, year, month, day)?, hour, minute, second).map(Cell::Date)
        },
    }
    .full_build_only()
    .keywords("make date, combine year month day")
    .example("DateFromParts '2024' 'Feb' '29'", "2024-02-29"),
];

/// `42` as `00:42`, for a `width` of 4. A column with gaps may have been saved as decimals, so `42.0` is the same.
fn with_colons(time: &str, width: usize) -> Result<String> {
    crate::compact::require_full_build();
    if is_null_word(time) {
        return Ok(String::new());
    }
    let digits = time.trim().strip_suffix(".0").unwrap_or(time.trim());
    if !(1..=width).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::new(format!("{} is not a time of up to {width} digits", Cell::Text(time).describe())));
    }
    let mut padded = format!("{digits:0>width$}");
    (2..width).step_by(2).rev().for_each(|at| padded.insert(at, ':'));
    Ok(padded)
}

/// `date` at the time in `text`, unless that is a null word.
fn time_on(args: &Args, date: DateTime, text: &str) -> Result<Option<DateTime>> {
    let described = || Cell::Text(text).describe();
    match args.context.with_reader(None, |reader| reader.time_on(date.date(), text)) {
        Ok(timed) if timed.is_none_or(|timed| timed.kind() != Kind::Date) => Ok(timed),
        Ok(_) => Err(Fault::new(format!("{} is not a time of day", described()))),
        Err(flag) => Err(Fault::new(format!("{} is not a time of day ({})", described(), flag.reason))),
    }
}

/// The time in `text` on 1 January 1970, so that its Unix time counts from midnight.
pub(super) fn time_of_day(args: &Args, text: &str) -> Result<Option<DateTime>> {
    time_on(args, DateTime::from_unix_days(0).ok_or_else(out_of_range)?, text)
}

fn with_time<'a>(args: &Args<'_, 'a>, date: DateTime, text: &str) -> Result<Cell<'a>> {
    let Some(timed) = time_on(args, date, text)? else { return Ok(Cell::Null) };
    match date.zone().filter(|_| timed.kind() == Kind::Local) {
        Some(zone) => timed.place(zone, None).map(Cell::Date).map_err(|error| {
            Fault::new(format!("{timed} in {zone}: {error}"))
                .hint("use DateOnly first, and then DateToZone with SourceZone and Disambiguation")
        }),
        None => Ok(Cell::Date(args.context.in_run_zone(timed)?)),
    }
}

#[inline]
fn within(parameter: impl Into<ParamName>, part: Cell, first: i64, last: i64) -> Result<u32> {
    let number = part.number().and_then(Number::whole).filter(|number| (first..=last).contains(number));
    number.map(|number| number as u32).ok_or_else(|| {
        let name = parameter.into();
        Fault::new(format!("{name} must be from {first} to {last}, not {}", part.describe())).about(name)
    })
}

fn date_from_parts(args: &Args, year: Cell, month: Cell, day: i64) -> Result<DateTime> {
    let is_short = year.number().and_then(Number::whole).is_some_and(|number| (0..100).contains(&number));
    if is_short && !matches!(year, Cell::Text(digits) if digits.trim().len() == 4 && !digits.contains('.')) {
        return Err(Fault::new(format!("the year '{year}' has no century"))
            .hint("add it, or read the whole date with ParseDates")
            .about(YEAR));
    }
    let named = match month {
        Cell::Text(name) if month.number().is_none() => args.context.month(name),
        _ => None,
    };
    let (year, month) = (within(YEAR, year, 1, 9999)? as i32, named.map_or_else(|| within(MONTH, month, 1, 12), Ok)?);
    DateTime::from_ymd(year, month, within(DAY, Cell::Int(day), 1, 31)?).ok_or_else(|| {
        Fault::new(format!("{} {year} has {} days, not {day}", MONTHS[month as usize - 1], days_in_month(year, month)))
            .about(DAY)
    })
}

fn at_time(date: DateTime, hour: Option<i64>, minute: Option<i64>, second: Option<Amount>) -> Result<DateTime> {
    let Some(hour) = hour else {
        return if minute.is_none() && second.is_none() {
            Ok(date)
        } else {
            Err(Fault::new("Minute and Second need an Hour"))
        };
    };
    const SECOND_NANOS: i64 = 1_000_000_000;
    let nanos = second.map_or(Some(0), |second| nanos_in(second, SECOND_NANOS)?.try_into().ok()).unwrap_or(i64::MAX);
    let (second, nanos) = (Cell::Int(nanos.div_euclid(SECOND_NANOS)), nanos.rem_euclid(SECOND_NANOS));
    let timed = date.at(
        within(HOUR, Cell::Int(hour), 0, 23)?,
        within(MINUTE, Cell::Int(minute.unwrap_or(0)), 0, 59)?,
        within(SECOND, second, 0, 59)?,
        nanos as u32,
    );
    timed.ok_or_else(out_of_range)
}
