use std::sync::Arc;

use crate::read::words::lookup::weekday_number;
use crate::steps::prelude::*;
use crate::time::{DateTime, Starts, Unit, Workweek, calendar};

static UNIT_NAMES: Choices = Choices {
    name: "Unit",
    values: &["Year", "Quarter", "Month", "Week", "Day", "Hour", "Minute", "Second", "Millisecond"],
};
pub const UNITS: [Unit; 9] = [
    Unit::Year,
    Unit::Quarter,
    Unit::Month,
    Unit::Week,
    Unit::Day,
    Unit::Hour,
    Unit::Minute,
    Unit::Second,
    Unit::Millisecond,
];
static WEEKDAYS: Choices = Choices { name: "Weekday", values: &calendar::WEEKDAYS };

pub(super) const DATE: Param = param("Date", Type::Date, "The date.");
pub const UNIT: Param = param("Unit", Type::Choice(&UNIT_NAMES), "The unit, singular or plural.");
pub(super) const YEAR_START: Param =
    param("YearStart", Type::Int, "The month that a fiscal year starts in.").or("1").named();
const START: Param = param("Start", Type::Date, "The first date.");
const END: Param = param("End", Type::Date, "The second date.");
const HOLIDAYS: Param =
    param("Holidays", Type::Several(&Type::Date), "Dates that are not worked.").optional().named().setting();
const WEEKEND: Param = param("Weekend", Type::Several(&Type::Any), "Weekdays that are not worked.")
    .or("['Saturday', 'Sunday']")
    .named()
    .setting();

pub static STEPS: &[Step] = &[
    step(
        "DateAdd",
        "Adds to a date. A month that is too short gives its last day. Days and larger keep the wall clock; hours and \
         smaller are elapsed time.",
        &[DATE, param("Amount", Type::Int, "How many. It may be negative."), UNIT],
        Type::Date,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, amount, unit] = args.first();
                in_range(date.as_date().plus(amount.as_int(), unit.as_choice(&UNITS)))
            })
        }),
    )
    .example("DateAdd 2024-01-31 1 'Month'", "2024-02-29"),
    step(
        "DateDiff/DateDif",
        "Counts whole units from Start to End: the most that DateAdd can add to Start without passing End.",
        &[START, END, UNIT],
        Type::Int,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [start, end, unit] = args.first();
                Ok(Cell::Int(start.as_date().until(end.as_date(), unit.as_choice(&UNITS))))
            })
        }),
    )
    .example("DateDiff 2000-06-15 2024-06-14 'Years'", "23"),
    step(
        "DateTruncate",
        "Gives the start of the unit that a date is in, as the same kind of value.",
        &[
            DATE,
            UNIT,
            param("WeekStart", Type::Choice(&WEEKDAYS), "The day that a week starts on.").or("'Monday'").named(),
            YEAR_START,
        ],
        Type::Date,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, unit, week_start, year_start] = args.first();
                let starts =
                    Starts { weekday: week_start.as_choice(&[1, 2, 3, 4, 5, 6, 7]), ..starts_in(*year_start)? };
                in_range(date.as_date().truncate(unit.as_choice(&UNITS), starts))
            })
        }),
    )
    .example("DateTruncate 2024-05-19 'Week'", "2024-05-13"),
    step(
        "EndOfMonth",
        "Gives the last day of a date's month, as a date.",
        &[DATE, param("Months", Type::Int, "How many months on.").or("0")],
        Type::Date,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, months] = args.first();
                in_range(date.as_date().end_of_month(months.as_int()))
            })
        }),
    )
    .example("EndOfMonth 2024-03-15 -1", "2024-02-29"),
    step(
        "AddWorkdays",
        "Moves a date by working days, keeping its time.",
        &[DATE, param("Days", Type::Int, "How many. It may be negative."), HOLIDAYS, WEEKEND],
        Type::Date,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [date, days] = args.first();
                in_range(args.prepared::<Workweek>().add(date.as_date(), days.as_int()))
            })
        }),
    )
    .prepare(workweek)
    .example("AddWorkdays 2024-12-24 2 Holidays: [2024-12-25, 2024-12-26]", "2024-12-30"),
    step(
        "CountWorkdays",
        "Counts working days, both ends included. The count is negative if End is before Start.",
        &[START, END, HOLIDAYS, WEEKEND],
        Type::Int,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [start, end] = args.first();
                Ok(Cell::Int(args.prepared::<Workweek>().count(start.as_date(), end.as_date())))
            })
        }),
    )
    .prepare(workweek)
    .example("CountWorkdays 2024-05-01 2024-05-31", "23"),
];

#[cold]
pub fn out_of_range() -> Fault {
    Fault::new("the result is outside the years 1 to 9999")
}

#[inline]
fn in_range<'a>(date: Option<DateTime>) -> Result<Cell<'a>> {
    date.map(Cell::Date).ok_or_else(out_of_range)
}

#[inline]
pub(super) fn starts_in(month: Cell) -> Result<Starts> {
    match month.as_int() {
        month @ 1..=12 => Ok(Starts { month: month as u32, ..Starts::ISO }),
        _ => Err(Fault::new("YearStart must be a month from 1 to 12").about("YearStart")),
    }
}

fn workweek(args: &Args) -> Result<Prepared> {
    let weekday = |day: Cell| {
        let number = match day {
            Cell::Choice(choice) if choice.group == &WEEKDAYS => Some(choice.index as u32 + 1),
            Cell::Int(number @ 1..=7) => Some(number as u32),
            Cell::Text(name) => weekday_number(name, args.context.settings.locale)
                .or_else(|| Some(WEEKDAYS.find(name)?.index as u32 + 1)),
            _ => None,
        };
        number.ok_or_else(|| Fault::new(format!("{} is no weekday", day.describe())).about("Weekend"))
    };
    let weekend = args.get("Weekend").one_or_many().into_iter().map(weekday).collect::<Result<Vec<_>>>()?;
    let mut holidays = Vec::new();
    for holiday in args.get("Holidays").one_or_many() {
        let holiday = if let Cell::Text(text) = holiday { args.context.read_date(text)? } else { holiday };
        holidays.extend(holiday.given().map(Cell::as_date));
    }
    Ok(Arc::new(
        Workweek::new(&weekend, &holidays)
            .ok_or_else(|| Fault::new("the weekend leaves no day to work").about("Weekend"))?,
    ))
}
