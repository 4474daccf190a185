use crate::steps::prelude::*;
use crate::time::calendar::WEEKDAYS;
use crate::time::{DateTime, Starts, Unit};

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
const EVERY: Arg<i64> = arg(
    "Every",
    "How many units make one step, as in 15 minutes. Months are counted from the year 0, and others from 1970.",
)
.or("1")
.named();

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
        (
            start: START,
            end: END,
            unit: UNIT,
            has_fraction: arg::<bool>("Fraction", "Whether to add the share of the next unit that has passed.").or("false").named(),
        ) -> Type::Number,
        cell |_| if has_fraction { fraction(start, end, unit) } else { Ok(Cell::Int(start.until(end, unit))) },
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
            every: EVERY,
        ) -> Type::Date,
        cell |_| {
            let starts = Starts { weekday, ..starts_in(year_start)? };
            if every == 1 { in_range(date.truncate(unit, starts)) } else { truncate_to_multiple(date, every, unit, starts) }
        },
    }
    .keywords("by month, by week, round down, floor, bucket, start of")
    .example("DateTruncate 2024-05-19 'Week'", "2024-05-13"),
    step! {
        "EndOfMonth",
        "Gives the last day of a date's month, as a date.",
        (date: DATE, months: arg::<i64>("Months", "How many months on.").or("0")) -> Type::Date,
        cell |_| in_range(date.end_of_month(months)),
    }
    .full_build_only()
    .example("EndOfMonth 2024-03-15 -1", "2024-02-29"),
];

#[cold]
pub fn out_of_range() -> Fault {
    Fault::new("the result is outside the years 1 to 9999")
}

#[inline]
pub fn in_range<'a>(date: Option<DateTime>) -> Result<Cell<'a>> {
    date.map(Cell::Date).ok_or_else(out_of_range)
}

#[inline]
pub(super) fn starts_in(month: i64) -> Result<Starts> {
    match month {
        1..=12 => Ok(Starts { month: month as u32, ..Starts::ISO }),
        _ => Err(Fault::new("YearStart must be a month from 1 to 12").about(YEAR_START)),
    }
}

/// A length in units. It is a double even when it is whole, so that a column of them all divides alike.
#[inline]
pub(super) fn quotient<'a>(length: i128, unit_length: i128) -> Cell<'a> {
    Cell::Float(length as f64 / unit_length as f64)
}

#[inline(never)]
fn fraction<'a>(start: DateTime, end: DateTime, unit: Unit) -> Result<Cell<'a>> {
    crate::compact::require_full_build();
    start.fraction_until(end, unit).map(|(length, unit_length)| quotient(length, unit_length)).ok_or_else(out_of_range)
}

#[inline(never)]
fn truncate_to_multiple<'a>(date: DateTime, every: i64, unit: Unit, starts: Starts) -> Result<Cell<'a>> {
    crate::compact::require_full_build();
    if every < 1 {
        return Err(Fault::new("Every must be 1 or more").about(EVERY));
    }
    in_range(date.truncate_to_multiple(every, unit, starts))
}
