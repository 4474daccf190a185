use super::ordering::{groups_by, in_column};
use crate::run::check_order;
use crate::steps::dates::arithmetic::{Units, in_range};
use crate::steps::dates::reading::dates_of;
use crate::steps::prelude::*;
use crate::table::ops::group::sizes;
use crate::table::ops::series::{RowError, not_a_date};
use crate::table::ops::sort::sorted_rows;
use crate::table::ops::summary::{Summary, numbered};
use crate::table::{batches, unique_names};
use crate::time::{Starts, Unit};

choices!(pub Summaries = "Summary" as Summary {
    "Sum" => Summary::Sum,
    "Mean" => Summary::Mean,
    "Median" => Summary::Median,
    "Min" => Summary::Min,
    "Max" => Summary::Max,
    "First" => Summary::First,
    "Last" => Summary::Last,
    "Count" => Summary::Count,
    "CountDistinct" => Summary::CountDistinct,
});

type Sources<'a> = Option<ByColumn<Vec<ColumnName<'a>>>>;

const fn measure(name: &'static str, help: &'static str) -> Arg<Sources<'static>> {
    arg(name, help).optional().named()
}

const PER: Arg<Option<Units>> = arg(
    "Per",
    "Groups the dates in the first By column by the month, week or other unit that each shows, and puts them in order.",
)
.optional()
.named();
const COUNT: Arg<Cell> = arg::<Cell>(
    "Count",
    "The name for a column of row counts, or true for Count, which is also what you get with no measure.",
)
.need(Need::Optional)
.named();

pub static STEPS: &[Step] = &[step! {
    "Summarize",
    "Makes one row for each distinct key, in the order first seen. A measure takes a column, an array of them, or \
     (new: 'column'), and passes over blanks and null words. A column that is used twice gets a suffix, as in total_sum.",
    (
        table: TABLE,
        by: arg::<Vec<ColumnName>>("By", "The key's columns. With none, the whole table is one group.").optional(),
        per: PER,
        count: COUNT,
        sum: measure("Sum", "What to add up."),
        mean: measure("Mean", "What to average."),
        min: measure("Min", "What to take the smallest or earliest of."),
        max: measure("Max", "What to take the largest or latest of."),
        median: measure("Median", "What to take the middle number of."),
        distinct: measure("CountDistinct", "What to count the different values of."),
        first: measure("First", "What to take the first value of, in the rows' order."),
        last: measure("Last", "What to take the last value of."),
    ) -> Type::Table,
    whole |call| {
        use Summary::*;
        let asked = [
            (Sum, sum), (Mean, mean), (Min, min), (Max, max),
            (Median, median), (CountDistinct, distinct), (First, first), (Last, last),
        ];
        summarize(call, &table, &positions(&table, &by.unwrap_or_default())?, per, count, &measures(&table, asked)?)
    },
}
.full_build_only()
.keywords("group by, by month, aggregate, total, average, count, resample")
.example(
    "[(shop: 'A' total: '0.1'), (shop: 'A' total: '0.2')] | Summarize 'shop' Count: 'sales' Sum: 'total'",
    "[('shop': \"A\" 'sales': 2 'total': 0.3)]",
)];

struct Measure {
    summary: Summary,
    parameter: ParamName,
    source: usize,
    name: Option<Name>,
}

fn measures<'a>(table: &Table, asked: impl IntoIterator<Item = (Summary, Sources<'a>)>) -> Result<Vec<Measure>> {
    let mut measures = Vec::new();
    for (summary, sources) in asked {
        let (names, columns): (Vec<_>, Vec<_>) = match sources {
            Some(ByColumn::Each(named)) => {
                let each =
                    named.iter().flat_map(|(name, columns)| columns.iter().map(|column| (name.clone(), *column)));
                each.unzip()
            }
            Some(ByColumn::All(columns)) => (Vec::new(), columns),
            None => continue,
        };
        let sources = if names.is_empty() || table.is_void() {
            positions(table, &columns)?
        } else {
            columns.iter().map(|column| column.position(table)).collect::<Result<_>>()?
        };
        for (index, source) in sources.into_iter().enumerate() {
            measures.push(Measure {
                summary,
                parameter: columns[0].parameter,
                source,
                name: names.get(index).cloned(),
            });
        }
    }
    Ok(measures)
}

/// What `work` makes of the column at `position` for `summary`, with any fault worded for the script.
pub(super) fn summarized(
    args: &Args,
    table: &Table,
    position: usize,
    summary: Summary,
    work: impl FnOnce(&Column) -> std::result::Result<Column, RowError>,
) -> Result<Column> {
    let (column, name) = (&table.columns()[position], &table.names()[position..=position]);
    if matches!(summary, Summary::Min | Summary::Max) {
        check_order(column, args.context).map_err(|fault| fault.in_columns(name))?;
    }
    work(column).map_err(|(row, error)| {
        let fault = in_column(table, position)((row, error));
        let is_amount = |text: &str| text.contains(|digit: char| digit.is_ascii_digit()) && !text.contains(':');
        match column.cell(row) {
            cell @ Cell::Text(text) if is_amount(text) && cell.number().is_none() => {
                fault.offer_to_read("ParseNumbers", "Add ParseNumbers").in_columns(name)
            }
            _ => fault,
        }
    })
}

fn summarize(
    call: &Call,
    table: &Table,
    keys: &[usize],
    per: Option<Unit>,
    count: Cell,
    measures: &[Measure],
) -> Result<Value> {
    if table.is_void() {
        return Ok(table.clone().into());
    }
    let keyed = per.map_or_else(|| Ok(table.clone()), |unit| by_unit(call, table, keys, unit))?;
    let mut groups = groups_by(&keyed, keys);
    if keys.is_empty() {
        // The whole table is a group even if it has no rows.
        groups.first_rows = vec![0];
    }
    let key_rows = Table::new(table.len(), keyed.columns_at(keys)).pick(groups.first_rows.clone());
    let (mut names, mut columns): (Vec<Name>, Vec<Column>) = key_rows.named_columns().unzip();

    let count_name = match count {
        Cell::Text(name) => Some(name),
        Cell::Bool(wanted) => wanted.then_some("Count"),
        Cell::Nothing => measures.is_empty().then_some("Count"),
        other => return Err(Fault::new(format!("Count must be a name or true, not {}", other.describe())).about(COUNT)),
    };
    if let Some(name) = count_name {
        names.push(name.into());
        columns.push(numbered(&sizes(&groups.of_row, groups.count())));
    }

    let mut uses = vec![0; table.names().len()];
    let unnamed = measures.iter().filter(|measure| measure.name.is_none()).map(|measure| measure.source);
    keys.iter().copied().chain(unnamed).for_each(|position| uses[position] += 1);
    for Measure { summary, parameter, source, name } in measures {
        let source_name = &table.names()[*source];
        names.push(match name {
            Some(name) => name.clone(),
            None if uses[*source] > 1 => format!("{source_name}_{}", parameter.to_string().to_lowercase()).into(),
            None => source_name.clone(),
        });
        let measured = summarized(call, table, *source, *summary, |column| summary.of_groups(column, &groups));
        columns.push(measured.map_err(|fault| fault.about(*parameter))?);
    }
    let summary = Table::new(groups.count(), unique_names(&names).into_iter().zip(columns));
    Ok(if per.is_some() { summary.pick(sorted_rows(&summary.columns()[..1], false)?) } else { summary }.into())
}

/// `table` with the start of its unit for each date of the first key.
///
/// A day or more starts on a plain date, so that instants with different offsets can share it.
fn by_unit(call: &Call, table: &Table, keys: &[usize], unit: Unit) -> Result<Table> {
    let &position = keys.first().ok_or_else(|| Fault::new("Per needs a column of dates in By").about(PER))?;
    let (dates, is_time) =
        (dates_of(call, table, position)?, unit.nanos().is_some_and(|it| Some(it) < Unit::Day.nanos()));
    let start = |cell: Cell| match cell {
        Cell::Date(date) => in_range(if is_time { date } else { date.date() }.truncate(unit, Starts::ISO)),
        _ if cell.is_blank() => Ok(Cell::Null),
        _ => Err(not_a_date(cell).into()),
    };
    let starts = Column::try_build(dates.len(), &|rows, chunk| {
        for batch in batches(rows) {
            let mut cells = dates.gather(&batch);
            for (cell, row) in cells.iter_mut().zip(batch) {
                *cell = start(*cell).map_err(|fault| fault.on(|| table.place(row as usize)))?;
            }
            chunk.extend(&cells);
        }
        Result::Ok(())
    });
    let mut keyed = table.clone();
    keyed.replace(position, starts?);
    Ok(keyed)
}
