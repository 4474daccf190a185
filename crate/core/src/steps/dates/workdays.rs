//! Working days and working hours.

use super::arithmetic::{DATE, END, START, UNIT, Weekdays, in_range, out_of_range, quotient};
use super::parts::time_of_day;
use crate::read::words::lookup::weekday_number;
use crate::steps::prelude::*;
use crate::time::{DateTime, Kind, Unit, WorkingHours, Workweek, Zone};

const HOLIDAYS: Arg<Option<Vec<DateTime>>> = arg("Holidays", "Dates that are not worked.").optional().named();
const WEEKEND: Arg<Vec<Cell>> = arg("Weekend", "Weekdays that are not worked.").or("['Saturday', 'Sunday']").named();
const HOURS: Arg<Vec<&str>> = arg(
    "Hours",
    "When a working day is worked: a range, or an array of them. One that passes midnight belongs to the day it starts on.",
)
.or("'09:00-17:00'")
.named();
const ZONE: Arg<Option<Zone>> =
    arg("Zone", "Where the hours are kept, for instants. Left out, the zone that both are shown in.")
        .optional()
        .named();

pub static STEPS: &[Step] = &[
    step! {
        "AddWorkdays",
        "Moves a date by working days, keeping its time.",
        (
            date: DATE,
            days: arg::<i64>("Days", "How many. It may be negative."),
            holidays: HOLIDAYS,
            weekend: WEEKEND,
        ) -> Type::Date,
        prepare week = |args, holidays, weekend| workweek(args, holidays, weekend),
        cell |_| in_range(week.add(date, days)),
    }
    .full_build_only()
    .keywords("business days, weekdays")
    .example("AddWorkdays 2024-12-24 2 Holidays: [2024-12-25, 2024-12-26]", "2024-12-30"),
    step! {
        "CountWorkdays",
        "Counts working days, both ends included. The count is negative if End is before Start.",
        (start: START, end: END, holidays: HOLIDAYS, weekend: WEEKEND) -> Type::Int,
        prepare week = |args, holidays, weekend| workweek(args, holidays, weekend),
        cell |_| Ok(Cell::Int(week.count(start, end))),
    }
    .full_build_only()
    .keywords("business days, networkdays, days between")
    .example("CountWorkdays 2024-05-01 2024-05-31", "23"),
    step! {
        "IsWorkday",
        "Tells whether a date is neither a weekend day nor a holiday.",
        (date: DATE, holidays: HOLIDAYS, weekend: WEEKEND) -> Type::Bool,
        prepare week = |args, holidays, weekend| workweek(args, holidays, weekend),
        cell |_| Ok(Cell::Bool(week.is_workday(date))),
    }
    .full_build_only()
    .keywords("business day, weekday, weekend, holiday")
    .example("IsWorkday 2024-12-25 Holidays: [2024-12-25]", "False"),
    step! {
        "WorkingTime",
        "Gives the working time from Start to End, with any fraction. A Day is one day's Hours, and a date without a time \
         counts as its midnight. The time is negative if End is before Start.",
        (start: START, end: END, unit: UNIT, hours: HOURS, holidays: HOLIDAYS, weekend: WEEKEND, zone: ZONE) -> Type::Number,
        prepare shifts = |args, hours, holidays, weekend| working_hours(args, &hours, workweek(args, holidays, weekend)?),
        cell |_| working_time(shifts, start, end, unit, zone),
    }
    .full_build_only()
    .keywords("business hours, office hours, SLA, time to close")
    .example("WorkingTime 2024-05-17T16:00:00 2024-05-20T10:30:00 'Hour' Hours: '09:00-17:00'", "2.5"),
];

fn working_hours(args: &Args, ranges: &[&str], week: Workweek) -> Result<WorkingHours> {
    let shifts = ranges.iter().flat_map(|ranges| ranges.split(',')).map(|range| shift(args, range));
    let shifts = shifts.collect::<Result<Vec<_>>>().map_err(|fault| fault.about(HOURS))?;
    WorkingHours::new(week, &shifts).ok_or_else(|| Fault::new("Hours must be ranges that do not overlap").about(HOURS))
}

/// The nanoseconds from midnight to the start and the end of a range such as `09:00-17:00`.
fn shift(args: &Args, range: &str) -> Result<(i128, i128)> {
    let described = Cell::Text(range.trim()).describe();
    let no_range = || Fault::new(format!("{described} is no range of hours")).hint("write it as '09:00-17:00'");
    let (start, end) = range.split_once(['-', '–']).ok_or_else(no_range)?;
    let read = |time| time_of_day(args, time)?.filter(|time| time.kind() == Kind::Local).ok_or_else(no_range);
    let (from, to) = (read(start)?, read(end)?);
    if to.compare(from).is_lt() && from.hour() <= 12 && to.hour() > 0 && !end.contains(char::is_alphabetic) {
        return Err(Fault::new(format!("{described} could end in the afternoon, or on the next morning"))
            .hint("use the 24-hour clock, or write AM or PM"));
    }
    Ok((from.unix_nanos(), to.unix_nanos()))
}

fn working_time<'a>(
    hours: &WorkingHours,
    start: DateTime,
    end: DateTime,
    unit: Unit,
    zone: Option<Zone>,
) -> Result<Cell<'a>> {
    let unit_length = match (unit, unit.nanos()) {
        (Unit::Day, _) => hours.day_length(),
        (Unit::Week, _) | (_, None) => return Err(Fault::new("working time is in days or smaller units").about(UNIT)),
        (_, Some(nanos)) => nanos,
    };
    let zone = match (zone, start.zone(), end.zone()) {
        (None, Some(first), Some(second)) if first != second => {
            let fault = Fault::new(format!("{start} and {end} are in different zones"));
            return Err(fault.hint("say where the hours are kept, with Zone"));
        }
        (zone, first, second) => zone.or(first).or(second),
    };
    let on_site = |date: DateTime| match (zone, date.kind()) {
        (None, _) => Ok(date),
        (Some(zone), Kind::Instant) => date.in_zone(zone).ok_or_else(out_of_range),
        (Some(zone), Kind::Date) => date.assume_in(zone).ok_or_else(out_of_range),
        (Some(_), Kind::Local) => {
            Err(super::zones::needs_source_zone(date).hint("ParseDates takes one, as does DateToZone"))
        }
    };
    Ok(quotient(hours.between(on_site(start)?, on_site(end)?), unit_length))
}

fn workweek(args: &Args, holidays: Option<Vec<DateTime>>, weekend: Vec<Cell>) -> Result<Workweek> {
    let weekday = |day: Cell| {
        let number = match day {
            Cell::Choice(choice) if choice.group == Weekdays::CHOICES => Some(Weekdays::meaning(choice)),
            Cell::Int(number @ 1..=7) => Some(number as u32),
            Cell::Text(name) => weekday_number(name, args.context.settings.locale)
                .or_else(|| Weekdays::CHOICES.find(name).map(Weekdays::meaning)),
            _ => None,
        };
        number.ok_or_else(|| Fault::new(format!("{} is no weekday", day.describe())).about(WEEKEND))
    };
    let weekend = weekend.into_iter().map(weekday).collect::<Result<Vec<_>>>()?;
    Workweek::new(&weekend, &holidays.unwrap_or_default())
        .ok_or_else(|| Fault::new("the weekend leaves no day to work").about(WEEKEND))
}
