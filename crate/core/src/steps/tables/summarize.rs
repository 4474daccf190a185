use super::ordering::{groups_by, in_column};
use crate::run::check_order;
use crate::steps::prelude::*;
use crate::table::ops::group::sizes;
use crate::table::ops::summary::{Summary, numbered};
use crate::table::unique_names;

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
        summarize(call, &table, &positions(&table, &by.unwrap_or_default())?, count, &measures(&table, asked)?)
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

/// Min and Max must not go by the characters of dates that were never read.
pub(super) fn check_ranked(args: &Args, column: &Column, summary: Summary) -> Result<()> {
    if matches!(summary, Summary::Min | Summary::Max) {
        check_order(column, args.context)?;
    }
    Ok(())
}

fn summarize(call: &Call, table: &Table, keys: &[usize], count: Cell, measures: &[Measure]) -> Result<Value> {
    if table.is_void() {
        return Ok(table.clone().into());
    }
    let mut groups = groups_by(table, keys);
    if keys.is_empty() {
        // The whole table is a group even if it has no rows.
        groups.first_rows = vec![0];
    }
    let key_rows = Table::new(table.len(), table.columns_at(keys)).pick(groups.first_rows.clone());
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
        let (source_name, column) = (&table.names()[*source], &table.columns()[*source]);
        names.push(match name {
            Some(name) => name.clone(),
            None if uses[*source] > 1 => format!("{source_name}_{}", parameter.to_string().to_lowercase()).into(),
            None => source_name.clone(),
        });
        let measured = check_ranked(call, column, *summary)
            .and_then(|()| summary.of_groups(column, &groups).map_err(in_column(table, *source)));
        columns.push(measured.map_err(|fault| fault.about(*parameter))?);
    }
    Ok(Table::new(groups.count(), unique_names(&names).into_iter().zip(columns)).into())
}
