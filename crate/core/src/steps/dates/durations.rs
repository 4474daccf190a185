//! Lengths of time as numbers of a unit.

use std::sync::Arc;

use super::arithmetic::{UNIT, quotient};
use super::parts::time_of_day;
use crate::chunks;
use crate::read::is_null_word;
use crate::run::{BadColumn, Explanation};
use crate::steps::bad_cells::{BEHAVIOR, Keep};
use crate::steps::prelude::*;
use crate::table::{Chunk, Number};
use crate::time::duration::period::DAY;
use crate::time::duration::read::{DurationFlaw, TwoFields};
use crate::time::duration::write::DurationStyle;
use crate::time::{Period, Unit};

choices!(Clocks = "Clock" as TwoFields { "h:mm" => TwoFields::HoursAndMinutes, "m:ss" => TwoFields::MinutesAndSeconds });
choices!(Styles = "DurationFormat" as DurationStyle {
    "h:mm" => DurationStyle::HoursMinutes,
    "h:mm:ss" => DurationStyle::HoursMinutesSeconds,
    "m:ss" => DurationStyle::MinutesSeconds,
    "iso" => DurationStyle::Iso,
    "words" => DurationStyle::Words,
});

const CLOCK: Arg<Option<Clocks>> = arg("Clock", "What the two fields of 1:30 are.").optional().named();
const OVERNIGHT: Arg<bool> = arg("Overnight", "Whether an End before Start is on the next day.").or("false").named();

pub static STEPS: &[Step] = &[
    step! {
        "ParseDurations",
        "Reads columns such as PT1H30M, 1h 30m, 36:30:00 or 1 day 06:00:00 as numbers of a unit, with a day as 24 hours. \
         Months, years and bare numbers are flagged, and so is 1:30 without Clock.",
        (
            table: TABLE,
            columns: arg::<Vec<ColumnName>>("Columns", "The columns to read."),
            unit: UNIT,
            clock: CLOCK,
            behavior: BEHAVIOR.named(),
        ) -> Type::Table,
        whole |call| {
            let (length, mut converted, mut bad) = (length_of(unit)?, table.clone(), Vec::new());
            for position in positions(&table, &columns)? {
                let (numbers, flagged) = read_column(&table.names()[position], &table.columns()[position], length, clock);
                converted.replace(position, numbers);
                bad.push(flagged);
            }
            let has_two_fields = |bad: &BadColumn| {
                let column = &table.columns()[table.find(&bad.name).unwrap_or_default()];
                bad.rows.iter().any(|row| read(column.cell(*row as usize), clock) == Err(DurationFlaw::TwoFields))
            };
            let clocks = [("Read as hours and minutes", "'h:mm'"), ("Read as minutes and seconds", "'m:ss'")];
            let helpful = if bad.iter().any(has_two_fields) { &clocks[..] } else { &[] };
            let offers = helpful.iter().map(|&(title, clock)| Offer::new(title, CLOCK, clock));
            behavior.settle(call, &table, converted, bad, Keep::Cell).map_err(|fault| offers.fold(fault, Fault::offer))
        },
    }
    .full_build_only()
    .keywords("timedelta, interval, elapsed, hours and minutes")
    .example("[(took: '1h 30m'), (took: 'PT45S')] | ParseDurations 'took' 'Minute' | ToCSV", "took\n90\n0.75"),
    step! {
        "FormatDuration",
        "Writes a number of units as a length of time, rounded to its last field. Hours pass 24, but iso and words count \
         days apart if the Unit is Day or Week.",
        (
            count: arg::<Number>("Number", "How many."),
            unit: UNIT,
            style: arg::<Styles>("Format", "How to write it.").or("'h:mm'"),
        ) -> Type::Text,
        cell |args| format(args, count, unit, style),
    }
    .full_build_only()
    .keywords("hours and minutes, timesheet, timedelta")
    .example("FormatDuration 1600 'Minute'", "26:40"),
    step! {
        "TimeBetween",
        "Gives the units from one time of day to another, with any fraction. It knows no dates, and so no clock changes.",
        (
            start: arg::<&str>("Start", "Such as 09:00, 9:00 AM or 0900."),
            end: arg::<&str>("End", "The later time."),
            unit: UNIT,
            overnight: OVERNIGHT,
        ) -> Type::Number,
        cell |args| time_between(args, start, end, length_of(unit)?, overnight),
    }
    .full_build_only()
    .keywords("hours worked, timesheet, shift, clock in, clock out")
    .example("TimeBetween '10:30 PM' '06:00' 'Hour' Overnight: true", "7.5"),
];

fn length_of(unit: Unit) -> Result<i128> {
    unit.nanos().ok_or_else(|| {
        Fault::new("months and years have no fixed length").hint("use Week or a smaller unit").about(UNIT)
    })
}

pub fn explain(flaw: DurationFlaw) -> Explanation {
    let (reason, hint) = match flaw {
        DurationFlaw::NoDuration => ("not a duration", None),
        DurationFlaw::NoUnit => ("it has no unit", Some("ParseNumbers reads plain numbers")),
        DurationFlaw::TwoFields => {
            ("it could be hours and minutes, or minutes and seconds", Some("set Clock: 'h:mm' or Clock: 'm:ss'"))
        }
        DurationFlaw::MonthsOrMinutes => ("M could be months or minutes", None),
        DurationFlaw::Comma => ("its comma could be for decimals or for thousands", None),
        DurationFlaw::Sign => ("its sign could be for the days alone, or for the time too", None),
        DurationFlaw::NoFixedLength => ("months and years have no fixed length", None),
    };
    Explanation { reason: reason.into(), hint: hint.map(Into::into) }
}

/// A cell's nanoseconds, or `None` if it is empty.
fn read(cell: Cell, clock: Option<TwoFields>) -> std::result::Result<Option<i128>, DurationFlaw> {
    let period = match cell {
        Cell::Text(text) if is_null_word(text) => return Ok(None),
        Cell::Text(text) => Period::parse(text, clock),
        _ if cell.is_null() => return Ok(None),
        _ => Period::parse(&cell.to_string(), clock),
    };
    period?.fixed_nanos().map(Some).ok_or(DurationFlaw::NoFixedLength)
}

fn read_column(name: &Name, column: &Column, unit_length: i128, clock: Option<TwoFields>) -> (Column, BadColumn) {
    let parts = chunks::map(chunks::ranges(column.len()), |rows| {
        let (mut chunk, mut flagged) = (Chunk::with_capacity(rows.len()), Vec::new());
        for (row, cell) in column.scan(rows) {
            let nanos = read(cell, clock).inspect_err(|_| flagged.push(row as u32));
            chunk.push(nanos.ok().flatten().map_or(Cell::Null, |nanos| quotient(nanos, unit_length)));
        }
        (chunk, flagged)
    });
    let ((chunks, flagged), source): ((_, Vec<_>), _) = (parts.into_iter().unzip(), column.clone());
    let explain = move |row| explain(read(source.cell(row), clock).err().unwrap_or(DurationFlaw::NoDuration));
    let flagged = BadColumn { name: name.clone(), rows: Arc::new(flagged.concat()), explain: Arc::new(explain) };
    (Column::from_chunks(chunks, column.len()), flagged)
}

fn format<'a>(args: &Args<'_, 'a>, count: Number, unit: Unit, style: DurationStyle) -> Result<Cell<'a>> {
    /// A million years. Past it, a double no longer holds whole seconds.
    const MOST_NANOS: f64 = 3.2e22;
    let length = length_of(unit)?;
    if count.float().abs() * length as f64 > MOST_NANOS {
        return Err(Fault::new(format!("{} is too long a time", count.cell().describe())).hint("check the Unit"));
    }
    let nanos = count.float().trunc() as i128 * length + (count.float().fract() * length as f64).round() as i128;
    args.write(|out| style.write(nanos, length >= DAY, out).map_err(|error| Fault::new(error.to_string())))
}

fn time_between<'a>(args: &Args, start: &str, end: &str, unit_length: i128, overnight: bool) -> Result<Cell<'a>> {
    let (Some(from), Some(to)) = (time_of_day(args, start)?, time_of_day(args, end)?) else { return Ok(Cell::Null) };
    let [start, end] = [start, end].map(Cell::Text);
    if from.kind() != to.kind() {
        return Err(Fault::new(format!("only one of {} and {} has an offset", start.describe(), end.describe())));
    }
    match to.unix_nanos() - from.unix_nanos() {
        nanos @ 0.. => Ok(quotient(nanos, unit_length)),
        nanos if overnight => Ok(quotient(nanos.rem_euclid(DAY), unit_length)),
        _ => Err(Fault::new(format!("{} is before {}", end.describe(), start.describe()))
            .hint("if it is on the next day, set Overnight: true")
            .offer(Offer::new("End on the next day", OVERNIGHT, "true"))),
    }
}
