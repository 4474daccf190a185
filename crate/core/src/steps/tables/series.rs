//! Steps that add a column from each row's neighbours. They keep the rows in their order.

use super::columns::TakenNames;
use super::ordering::{BY, Columns, ON, series_by, series_on, span, timeline};
use super::summarize::{Summaries, summarized};
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::Rows;
use crate::table::ops::rolling::{Reach, Windows};
use crate::table::ops::series::{Point, Series, Timeline};
use crate::table::ops::summary::{Summary, numbered};
use crate::time::Period;

const fn named(help: &'static str) -> Arg<Option<&'static str>> {
    arg("As", help).optional().named()
}

const OVER: Arg<Cell> = arg(
    "Over",
    "A number of rows, or a span such as '7d'. A span leaves out its start, and takes in every row at its end.",
)
.named();
const OFFSET: Arg<i64> = arg("Offset", "How many rows back. A negative number looks ahead.").or("1").named();

pub static STEPS: &[Step] = &[
    step! {
        "AddPrevious",
        "Adds a column with another's value from the row before, for the gaps between events.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "The column to look back in."),
            by: BY,
            on: ON,
            offset: OFFSET,
            name: named("The new column's name, if not Previous."),
        ) -> Type::Table,
        whole |call| add(&table, name, "Previous", &|| {
            Ok(previous(&table.columns()[column.position(&table)?], &series_on(call, &table, &by, on)?, offset))
        }),
    }
    .full_build_only()
    .keywords("lag, lead, shift, next, gap")
    .example(
        "[(at: 2024-01-01), (at: 2024-01-08)] | AddPrevious 'at' | ToCSV",
        "at,Previous\n2024-01-01,\n2024-01-08,2024-01-01",
    ),
    step! {
        "AddRolling",
        "Adds a summary of the window that ends at each row. The first windows are short.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "What to summarize."),
            summary: arg::<Summaries>("Summary", "How. Blanks and null words are passed over."),
            over: OVER,
            on: ON,
            by: BY,
            name: named("The new column's name, if not Rolling."),
        ) -> Type::Table,
        whole |call| add(&table, name, "Rolling", &|| {
            let timeline = on.map(|column| timeline(call, &table, column)).transpose()?;
            let reach = reach(over, timeline.as_ref(), &table)?;
            let windows = Windows { series: &series_by(&table, &by, timeline.as_ref())?, reach };
            summarize(call, &table, column, &windows, summary)
        }),
    }
    .full_build_only()
    .keywords("moving average, window, 7-day mean, trailing")
    .example(
        "[(day: 2024-01-01 n: 2), (day: 2024-01-02 n: 4), (day: 2024-01-09 n: 7)]\n\
         | AddRolling 'n' 'Mean' Over: '7d' On: 'day' As: 'mean' | ToCSV",
        "day,n,mean\n2024-01-01,2,2\n2024-01-02,4,3\n2024-01-09,7,7",
    ),
    step! {
        "AddRunningTotal",
        "Adds the sum of a column up to each row.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "What to add up. Blanks and null words are passed over."),
            by: BY,
            on: ON,
            name: named("The new column's name, if not RunningTotal."),
        ) -> Type::Table,
        whole |call| add(&table, name, "RunningTotal", &|| {
            let windows = Windows { series: &series_on(call, &table, &by, on)?, reach: Reach::Rows(usize::MAX) };
            summarize(call, &table, column, &windows, Summary::Sum)
        }),
    }
    .full_build_only()
    .keywords("cumulative sum, cumsum, balance")
    .example("[(n: '0.1'), (n: '0.2')] | AddRunningTotal 'n' As: 'sum' | ToCSV", "n,sum\n0.1,0.1\n0.2,0.3"),
    step! {
        "AddRowNumber",
        "Numbers the rows of each series, from 1.",
        (table: TABLE, by: BY, on: ON, name: named("The new column's name, if not RowNumber.")) -> Type::Table,
        whole |call| add(&table, name, "RowNumber", &|| {
            Ok(numbered(&series_on(call, &table, &by, on)?.scan(|so_far, _| so_far.len() as u32)))
        }),
    }
    .full_build_only()
    .keywords("index, rank, sequence, nth")
    .example("[(k: 'a'), (k: 'b'), (k: 'a')] | AddRowNumber By: 'k' As: 'n' | ToCSV", "k,n\na,1\nb,1\na,2"),
    step! {
        "AddSessions",
        "Numbers the runs of rows that are close in time, from 1 in each series.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "The column of dates."),
            gap: arg::<Period>("Gap", "A span such as '30m'. A longer gap starts the next session."),
            by: BY,
            name: named("The new column's name, if not Session."),
        ) -> Type::Table,
        whole |call| add(&table, name, "Session", &|| sessions(call, &table, column, gap, &by)),
    }
    .full_build_only()
    .keywords("visits, streaks, gaps and islands, inactivity")
    .example(
        "[(day: 2024-01-01), (day: 2024-01-02), (day: 2024-01-04)] | AddSessions 'day' '1d' | ToCSV",
        "day,Session\n2024-01-01,1\n2024-01-02,1\n2024-01-04,2",
    ),
];

/// Only a name that the script gives may be that of a column that is there already.
fn add(table: &Table, name: Option<&str>, default: &str, make: &dyn Fn() -> Result<Column>) -> Result<Value> {
    let mut table = table.clone();
    if let (None, Some(taken)) = (name, table.find(default)) {
        let free = quote(&TakenNames::of(&table).claim(default));
        let offer = Offer::new(format!("Name the new column {free}"), named(""), free);
        let fault = Fault::new(format!("there is already a column named {}", quote(&table.names()[taken])));
        return Err(fault.hint("name the new one with As").offer(offer));
    }
    if !table.is_void() {
        table.set(name.unwrap_or(default), make()?);
    }
    Ok(table.into())
}

fn previous(source: &Column, series: &Series, offset: i64) -> Column {
    let mut rows = vec![Rows::GAP; source.len()];
    let distance = usize::try_from(offset.unsigned_abs()).unwrap_or(usize::MAX);
    for points in series.points.groups() {
        for (earlier, later) in points.iter().zip(points.iter().skip(distance)) {
            let (own, other) = if offset < 0 { (earlier, later) } else { (later, earlier) };
            rows[own.row() as usize] = other.row();
        }
    }
    source.pick(rows)
}

fn summarize(call: &Call, table: &Table, column: ColumnName, windows: &Windows, summary: Summary) -> Result<Column> {
    let made = summarized(call, table, column.position(table)?, summary, |cells| windows.summarize(cells, summary));
    made.map_err(|fault| fault.about(column.parameter))
}

fn reach<'a>(over: Cell, timeline: Option<&'a Timeline>, table: &Table) -> Result<Reach<'a>> {
    match (over, timeline) {
        (Cell::Int(rows @ 1..), _) => Ok(Reach::Rows(rows.try_into().unwrap_or(usize::MAX))),
        (Cell::Text(_), _) if span(over).map_err(|fault| fault.about(OVER))? == Period::default() => {
            Err(Fault::new("a window of no length has no rows").about(OVER))
        }
        (Cell::Text(_), Some(timeline)) => Ok(Reach::Time(timeline, span(over)?)),
        (Cell::Text(_), None) => Err(needs_dates(table)),
        _ => {
            let fault = Fault::new(format!("Over must be a span or a number of rows from 1, not {}", over.describe()));
            Err(fault.about(OVER))
        }
    }
}

fn needs_dates(table: &Table) -> Fault {
    let offer = |(name, _): (Name, Column)| Offer::new(format!("Go by {}", quote(&name)), ON, quote(&name));
    let offers = table.named_columns().filter(|(_, column)| column.has_dates()).take(3).map(offer);
    offers.fold(Fault::new("a span of time needs a column of dates").hint("name it with On"), Fault::offer)
}

fn sessions(call: &Call, table: &Table, column: ColumnName, gap: Period, by: &Columns) -> Result<Column> {
    let timeline = timeline(call, table, column)?;
    let session = |so_far: &[Point], last: Option<u32>| match (so_far, last) {
        ([.., before, own], Some(last)) => last + u32::from(own.time() > timeline.after(*before, gap)),
        _ => 1,
    };
    Ok(numbered(&series_by(table, by, Some(&timeline))?.scan(session)))
}
