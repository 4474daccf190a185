//! Steps that fill what a series lacks: rows for missing dates, and values for blank cells.

use super::ordering::{BY, ON, groups_by, series_on, timeline};
use crate::steps::dates::arithmetic::{UNIT, out_of_range};
use crate::steps::prelude::*;
use crate::table::Rows;
use crate::table::ops::series::{Point, Series};
use crate::time::{DateTime, Starts, Unit};

/// One stray year would otherwise fill the memory with empty rows.
const MAX_FILLED_ROWS: i64 = 10_000_000;

const FILL: Arg<Option<ByColumn<Cell>>> =
    arg("Fill", "What the new rows hold in the other columns: one value, or (column: value).").optional().named();
const NEW_NAME: Arg<Option<&str>> =
    arg("As", "A name for the filled column, to keep the other as it is.").optional().named();

pub static STEPS: &[Step] = &[
    step! {
        "FillDates",
        "Sorts by a date column, and adds an empty row for each unit that has none between the first date and the \
         last.",
        (
            table: TABLE,
            column: arg::<ColumnName>("Column", "The column of dates."),
            unit: UNIT.or("'Day'"),
            by: BY,
            fill: FILL,
        ) -> Type::Table,
        whole |call| fill_dates(call, table, column, unit, &by.unwrap_or_default(), fill),
    }
    .full_build_only()
    .keywords("missing dates, gaps, calendar, upsample, reindex")
    .example(
        "[(day: 2024-02-28 n: 4), (day: 2024-03-01 n: 2)] | FillDates 'day' Fill: 0 | ToCSV",
        "day,n\n2024-02-28,4\n2024-02-29,0\n2024-03-01,2",
    ),
    step! {
        "FillDown",
        "Fills each blank cell with the last value before it. A word such as N/A is a value.",
        (
            table: TABLE,
            columns: arg::<Vec<ColumnName>>("Column/Columns", "A name, or an array of names."),
            by: BY,
            on: ON,
            name: NEW_NAME,
        ) -> Type::Table,
        whole |call| match &positions(&table, &columns)?[..] {
            [] => Ok(table.into()),
            [_, _, ..] if name.is_some() => Err(Fault::new("As can name only one column").about(NEW_NAME)),
            sources => series_on(call, &table, &by, on).map(|series| fill_down(table, sources, &series, name).into()),
        },
    }
    .full_build_only()
    .keywords("forward fill, ffill, carry forward, merged cells")
    .example("[(shop: 'A' n: 1), (shop: '' n: 2)] | FillDown 'shop' | ToCSV", "shop,n\nA,1\nA,2"),
];

fn fill_down(mut table: Table, sources: &[usize], series: &Series, name: Option<&str>) -> Table {
    for &position in sources {
        let column = &table.columns()[position];
        let is_blank: Vec<bool> = column.scan(0..column.len()).map(|(_, cell)| cell.is_blank()).collect();
        let mut rows: Vec<u32> = (0..column.len() as u32).collect();
        for pair in series.points.groups().flat_map(|points| points.windows(2)) {
            if is_blank[pair[1].row() as usize] {
                rows[pair[1].row() as usize] = rows[pair[0].row() as usize];
            }
        }
        let filled = column.pick(rows);
        match name {
            Some(name) => table.set(name, filled),
            None => table.replace(position, filled),
        }
    }
    table
}

fn fill_dates(
    call: &Call,
    table: Table,
    column: ColumnName,
    unit: Unit,
    by: &[ColumnName],
    fill: Option<ByColumn<Cell>>,
) -> Result<Value> {
    let [position] = positions(&table, &[column])?[..] else { return Ok(table.into()) };
    let (keys, timeline) = (positions(&table, by)?, timeline(call, &table, column)?);
    let groups = groups_by(&table, &keys);
    let series = Series::new(&groups, Some(&timeline));
    let undated = groups.rows_where(|row| !timeline.has_date(row));
    let span = |points: &[Point]| Some(timeline.date(*points.first()?)?.until(timeline.date(*points.last()?)?, unit));
    let added = series.points.groups().filter_map(span).fold(0, i64::saturating_add);
    if added > MAX_FILLED_ROWS {
        let fault = Fault::new(format!("filling would take {added} rows, more than the limit of {MAX_FILLED_ROWS}"));
        return Err(fault.hint("use a larger Unit, or filter out stray dates first"));
    }

    // For each row of the result: its row in the table or a gap, a row with its keys, and its date.
    let (mut picked, mut with_keys, mut filled) = (Vec::new(), Vec::new(), Vec::new());
    for (group, first_row) in groups.first_rows.iter().enumerate() {
        let mut add = |row, date| {
            picked.push(row);
            with_keys.push(*first_row);
            filled.push(date);
        };
        let points = series.points.group(group);
        let dates: Vec<DateTime> = points.iter().filter_map(|point| timeline.date(*point)).collect();
        if let Some(mut expected) = ExpectedDates::new(&dates, unit) {
            for (point, date) in points.iter().zip(dates) {
                expected.missing_before(date, &mut |missing| add(Rows::GAP, Some(missing))).ok_or_else(out_of_range)?;
                add(point.row(), Some(date));
            }
        }
        undated.group(group).iter().for_each(|row| add(*row, None));
    }
    let (mut result, keyed) = (table.pick(picked.clone()), table.pick(with_keys));
    for (position, value) in fill_values(&table, fill)? {
        let kept = result.columns()[position].clone();
        let cell = |row: usize| if picked[row] == Rows::GAP { value } else { kept.cell(row) };
        result.replace(position, Column::build(picked.len(), &|row, chunk| chunk.push(cell(row))));
    }
    keys.into_iter().for_each(|key| result.replace(key, keyed.columns()[key].clone()));
    let dates = Column::build(filled.len(), &|row, chunk| chunk.push(filled[row].map_or(Cell::Null, Cell::Date)));
    result.replace(position, dates);
    Ok(result.into())
}

fn fill_values<'a>(table: &Table, fill: Option<ByColumn<Cell<'a>>>) -> Result<Vec<(usize, Cell<'a>)>> {
    match fill {
        None => Ok(Vec::new()),
        Some(ByColumn::All(value)) => Ok((0..table.names().len()).map(|position| (position, value)).collect()),
        Some(ByColumn::Each(values)) => {
            let position = |text| ColumnName { text, parameter: FILL.into() }.position(table);
            values.iter().map(|(name, value)| Ok((position(name)?, *value))).collect()
        }
    }
}

/// The dates that a series would have if it missed no unit, counted from its first.
struct ExpectedDates {
    first: DateTime,
    unit: Unit,
    /// A series of month ends stays on month ends, even if it starts on the 30th.
    keeps_month_end: bool,
    next: i64,
}

impl ExpectedDates {
    fn new(dates: &[DateTime], unit: Unit) -> Option<Self> {
        let is_month_end = |date: DateTime| date.end_of_month(0) == Some(date.date());
        let keeps_month_end =
            matches!(unit, Unit::Year | Unit::Quarter | Unit::Month) && dates.iter().copied().all(is_month_end);
        Some(Self { first: *dates.first()?, unit, keeps_month_end, next: 0 })
    }

    /// Hands over each date whose unit ends before that of `date` begins, and moves past the latter.
    fn missing_before(&mut self, date: DateTime, take: &mut dyn FnMut(DateTime)) -> Option<()> {
        let start = |date: DateTime| date.truncate(self.unit, Starts::ISO);
        let wanted = start(date.moved_to(self.first.zone()).ok()?)?;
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
