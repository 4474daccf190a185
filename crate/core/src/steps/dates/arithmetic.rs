use crate::read::words::lookup::weekday_number;
use crate::steps::prelude::*;
use crate::time::calendar::WEEKDAYS;
use crate::time::{DateTime, Starts, Unit, Workweek};

choices!(pub Units = "Unit" as Unit {
    "Year" => Unit::Year,
    "Quarter" => Unit::Quarter,
    "Month" => Unit::Month,
    "Week" => Unit::Week,
    "Day" => Unit::Day,
    "Hour" => Unit::Hour,
    "Minute" => Unit::Minute,
    "Second" => Unit::Second,
    "Millisecond" => Unit::Millisecond,
});

choices!(pub Weekdays = "Weekday" as u32 {
    WEEKDAYS[0] => 1, WEEKDAYS[1] => 2, WEEKDAYS[2] => 3, WEEKDAYS[3] => 4, WEEKDAYS[4] => 5, WEEKDAYS[5] => 6,
    WEEKDAYS[6] => 7,
});

pub(super) const DATE: Arg<DateTime> = arg("Date", "The date.");
pub const UNIT: Arg<Units> = arg("Unit", "The unit, singular or plural.");
pub(super) const YEAR_START: Arg<i64> = arg("YearStart", "The month that a fiscal year starts in.").or("1").named();
pub(super) const START: Arg<DateTime> = arg("Start", "The first date.");
pub(super) const END: Arg<DateTime> = arg("End", "The second date.");
const HOLIDAYS: Arg<Option<Vec<DateTime>>> = arg("Holidays", "Dates that are not worked.").optional().named();
const WEEKEND: Arg<Vec<Cell>> = arg("Weekend", "Weekdays that are not worked.").or("['Saturday', 'Sunday']").named();

pub static STEPS: &[Step] = &[
    step! {
        "DateAdd",
        "Adds to a date. A month that is too short gives its last day. Days and larger keep the wall clock; hours and \
         smaller are elapsed time.",
        (date: DATE, amount: arg::<i64>("Amount", "How many. It may be negative."), unit: UNIT) -> Type::Date,
        cell |_| in_range(date.plus(amount, unit)),
    }
    .keywords("plus, minus, subtract, shift, due date")
    .example("DateAdd 2024-01-31 1 'Month'", "2024-02-29"),
    step! {
        "DateDiff/DateDif",
        "Counts whole units from Start to End: the most that DateAdd can add to Start without passing End.",
        (start: START, end: END, unit: UNIT) -> Type::Int,
        cell |_| Ok(Cell::Int(start.until(end, unit))),
    }
    .keywords("duration, difference, days between, age, elapsed")
    .example("DateDiff 2000-06-15 2024-06-14 'Years'", "23"),
    step! {
        "DateTruncate",
        "Gives the start of the unit that a date is in, as the same kind of value.",
        (
            date: DATE,
            unit: UNIT,
            weekday: arg::<Weekdays>("WeekStart", "The day that a week starts on.").or("'Monday'").named(),
            year_start: YEAR_START,
        ) -> Type::Date,
        cell |_| in_range(date.truncate(unit, Starts { weekday, ..starts_in(year_start)? })),
    }
    .keywords("by month, by week, round down, floor, bucket, start of")
    .example("DateTruncate 2024-05-19 'Week'", "2024-05-13"),
    step! {
        "EndOfMonth",
        "Gives the last day of a date's month, as a date.",
        (date: DATE, months: arg::<i64>("Months", "How many months on.").or("0")) -> Type::Date,
        cell |_| in_range(date.end_of_month(months)),
    }
    .example("EndOfMonth 2024-03-15 -1", "2024-02-29"),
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
];

#[cold]
pub fn out_of_range() -> Fault {
    Fault::new("the result is outside the years 1 to 9999")
}

#[inline]
pub(super) fn in_range<'a>(date: Option<DateTime>) -> Result<Cell<'a>> {
    date.map(Cell::Date).ok_or_else(out_of_range)
}

#[inline]
pub(super) fn starts_in(month: i64) -> Result<Starts> {
    match month {
        1..=12 => Ok(Starts { month: month as u32, ..Starts::ISO }),
        _ => Err(Fault::new("YearStart must be a month from 1 to 12").about(YEAR_START)),
    }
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
