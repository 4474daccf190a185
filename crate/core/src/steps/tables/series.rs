use crate::steps::dates::arithmetic::{UNIT, out_of_range};
use crate::steps::dates::text::dates_of;
use crate::steps::prelude::*;
use crate::table::Rows;
use crate::table::ops::group::{Groups, Sameness};
use crate::table::ops::sort::sorted_rows;
use crate::time::{DateTime, Starts, Unit};

/// One stray year would otherwise fill the memory with empty rows.
const MAX_FILLED_ROWS: i64 = 10_000_000;

const BY: Arg<Option<Vec<ColumnName>>> =
    arg("By", "Columns whose values each make a series of their own.").optional().named();

pub static STEPS: &[Step] = &[
    step! {
        "AddPrevious",
        "Adds a column with another's value from the row before, for the gaps between events.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "The column to look back in."),
            by: BY,
            name: arg::<&str>("As", "The new column's name.").or("'Previous'").named(),
        ) -> Type::Table,
        whole |_| add_previous(table, column, &by.unwrap_or_default(), name),
    }
    .full_build_only()
    .example(
        "[(at: 2024-01-01), (at: 2024-01-08)] | AddPrevious 'at' | ToCSV",
        "at,Previous\n2024-01-01,\n2024-01-08,2024-01-01",
    ),
    step! {
        "FillDates",
        "Sorts by a date column, and adds an empty row for each unit that has none between the first date and the \
         last.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "The column of dates."),
            unit: UNIT.or("'Day'"),
            by: BY,
        ) -> Type::Table,
        whole |call| fill_dates(call, table, column, unit, &by.unwrap_or_default()),
    }
    .full_build_only()
    .example(
        "[(day: 2024-02-28 n: 4), (day: 2024-03-01 n: 2)] | FillDates 'day' | ToCSV",
        "day,n\n2024-02-28,4\n2024-02-29,\n2024-03-01,2",
    ),
];

fn series(table: &Table, keys: &[usize]) -> Groups {
    Groups::by(&table.columns_at(keys).map(|(_, column)| column).collect::<Vec<_>>(), table.len(), Sameness::Value)
}

fn add_previous(mut table: Table, column: ColumnName, by: &[ColumnName], name: &str) -> Result<Value> {
    let [position] = positions(&table, &[column])?[..] else { return Ok(table.into()) };
    let groups = series(&table, &positions(&table, by)?);
    let mut latest = vec![Rows::GAP; groups.first_rows.len()];
    let previous = groups
        .of_row
        .iter()
        .enumerate()
        .map(|(row, group)| std::mem::replace(&mut latest[*group as usize], row as u32));
    table.set(name, table.columns()[position].pick(previous.collect()));
    Ok(table.into())
}

fn fill_dates(call: &Call, table: Table, column: ColumnName, unit: Unit, by: &[ColumnName]) -> Result<Value> {
    let [position] = positions(&table, &[column])?[..] else { return Ok(table.into()) };
    let (keys, dates) = (positions(&table, by)?, dates_of(call, &table, position)?);
    let groups = series(&table, &keys);
    let mut members = vec![Vec::new(); groups.first_rows.len()];
    for row in sorted_rows(std::slice::from_ref(&dates), false)? {
        members[groups.of_row[row as usize] as usize]
            .push((row, if let Cell::Date(date) = dates.cell(row as usize) { Some(date) } else { None }));
    }
    let span = |rows: &[(u32, Option<DateTime>)]| Some((rows[0].1?, rows.iter().rev().find_map(|(_, date)| *date)?));
    let added: i64 = members
        .iter()
        .filter_map(|rows| span(rows))
        .fold(0, |added, (first, last)| added.saturating_add(first.until(last, unit)));
    if added > MAX_FILLED_ROWS {
        let fault = Fault::new(format!("filling would take {added} rows, more than the limit of {MAX_FILLED_ROWS}"));
        return Err(fault.hint("use a larger Unit, or filter out stray dates first"));
    }

    // For each row of the result: its row in the table or a gap, a row with its keys, and its date.
    let (mut picked, mut with_keys, mut filled) = (Vec::new(), Vec::new(), Vec::new());
    for rows in &members {
        let mut add = |row, date| {
            picked.push(row);
            with_keys.push(rows[0].0);
            filled.push(date);
        };
        let mut periods = Periods::new(rows, unit);
        for &(row, date) in rows {
            if let (Some(periods), Some(date)) = (&mut periods, date) {
                periods.missing_before(date, &mut |missing| add(Rows::GAP, Some(missing))).ok_or_else(out_of_range)?;
            }
            add(row, date);
        }
    }
    let (mut result, keyed) = (table.pick(picked.clone()), table.pick(with_keys));
    keys.into_iter().for_each(|key| result.replace(key, keyed.columns()[key].clone()));
    let kept = dates.pick(picked);
    result.replace(
        position,
        Column::build(filled.len(), &|row, chunk| chunk.push(filled[row].map_or(kept.cell(row), Cell::Date))),
    );
    Ok(result.into())
}

/// The dates that a series would have if it missed no unit, counted from its first.
struct Periods {
    first: DateTime,
    unit: Unit,
    /// A series of month ends stays on month ends, even if it starts on the 30th.
    keeps_month_end: bool,
    next: i64,
}

impl Periods {
    fn new(rows: &[(u32, Option<DateTime>)], unit: Unit) -> Option<Self> {
        let is_month_end = |date: DateTime| date.end_of_month(0) == Some(date.date());
        let keeps_month_end = matches!(unit, Unit::Year | Unit::Quarter | Unit::Month)
            && rows.iter().all(|(_, date)| date.is_none_or(is_month_end));
        Some(Self { first: rows[0].1?, unit, keeps_month_end, next: 0 })
    }

    /// Hands over each date whose unit ends before that of `date` begins, and moves past the latter.
    fn missing_before(&mut self, date: DateTime, take: &mut dyn FnMut(DateTime)) -> Option<()> {
        let start = |date: DateTime| date.truncate(self.unit, Starts::ISO);
        let wanted = start(date.moved_to(self.first.zone()))?;
        while let Some(expected) = self.first.plus(self.next, self.unit) {
            match start(expected)?.compare(wanted) {
                std::cmp::Ordering::Less if self.keeps_month_end => take(expected.on_day(expected.end_of_month(0)?)?),
                std::cmp::Ordering::Less => take(expected),
                std::cmp::Ordering::Equal => {}
                std::cmp::Ordering::Greater => break,
            }
            self.next += 1;
        }
        Some(())
    }
}
