use crate::chunks;
use crate::steps::prelude::*;
use crate::steps::values::arrays::{extreme_rows, warn_of_unread_dates};
use crate::steps::values::operators::{not_a_number, sum_out_of_range};
use crate::table::ops::group::{Groups, Sameness, sizes};
use crate::table::{Total, batches, unique_names};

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
     (new: 'column'); a column that is used twice gets a suffix, as in total_sum.",
    (
        table: TABLE,
        by: arg::<Vec<ColumnName>>("By", "The key's columns. With none, the whole table is one group.").optional(),
        count: COUNT,
        sum: measure("Sum", "What to add up. Nulls and blanks are passed over."),
        mean: measure("Mean", "What to average."),
        min: measure("Min", "What to take the smallest or earliest of."),
        max: measure("Max", "What to take the largest or latest of."),
    ) -> Type::Table,
    whole |call| summarize(call, table, &by.unwrap_or_default(), count, [("Sum", sum), ("Mean", mean), ("Min", min), ("Max", max)]),
}
.example(
    "[(shop: 'A' total: '0.1'), (shop: 'A' total: '0.2')] | Summarize 'shop' Count: 'sales' Sum: 'total'",
    "[('shop': \"A\" 'sales': 2 'total': 0.3)]",
)];

struct Measure {
    kind: &'static str,
    parameter: ParamName,
    source: usize,
    name: Option<Name>,
}

fn measures(table: &Table, asked: [(&'static str, Sources); 4]) -> Result<Vec<Measure>> {
    let mut measures = Vec::new();
    for (kind, sources) in asked {
        let named = match sources {
            Some(ByColumn::Each(named)) => named.into_iter().map(|(name, columns)| (Some(name), columns)).collect(),
            Some(ByColumn::All(columns)) => vec![(None, columns)],
            None => continue,
        };
        for (name, columns) in named {
            let measure = |source| Measure { kind, parameter: columns[0].parameter, source, name: name.clone() };
            measures.extend(positions(table, &columns)?.into_iter().map(measure));
        }
    }
    Ok(measures)
}

fn summarize(
    call: &Call,
    table: Table,
    by: &[ColumnName],
    count: Cell,
    asked: [(&'static str, Sources); 4],
) -> Result<Value> {
    if table.is_void() {
        return Ok(table.into());
    }
    let (keys, measures) = (positions(&table, by)?, measures(&table, asked)?);
    let (mut names, key_columns): (Vec<Name>, Vec<Column>) = table.columns_at(&keys).unzip();
    let groups = Groups::by(&key_columns, table.len(), Sameness::Value);
    let len = groups.first_rows.len().max(usize::from(keys.is_empty()));
    let mut columns: Vec<Column> = key_columns.iter().map(|column| column.pick(groups.first_rows.clone())).collect();

    let count_name = match count {
        Cell::Text(name) => Some(name),
        Cell::Bool(wanted) => wanted.then_some("Count"),
        Cell::Nothing => measures.is_empty().then_some("Count"),
        other => {
            return Err(Fault::new(format!("Count must be a name or true, not {}", other.describe())).about(COUNT));
        }
    };
    if let Some(name) = count_name {
        let counts = sizes(&groups.of_row, len);
        names.push(name.into());
        columns.push(Column::build(len, &|group, chunk| chunk.push(Cell::Int(counts[group].into()))));
    }
    for Measure { kind, parameter, source, name } in &measures {
        let (source_name, column) = (&table.names()[*source], &table.columns()[*source]);
        let is_shared = keys.contains(source)
            || measures.iter().filter(|other| other.source == *source && other.name.is_none()).count() > 1;
        names.push(name.clone().unwrap_or_else(|| {
            if is_shared { format!("{source_name}_{}", kind.to_lowercase()).into() } else { source_name.clone() }
        }));
        let measured = match *kind {
            "Min" | "Max" => {
                warn_of_unread_dates(call, column);
                extreme_rows(column, len, &|row| groups.of_row[row] as usize, *kind == "Max")
                    .map(|rows| column.pick(rows))
            }
            _ => totals(&table, *source, &groups.of_row, len).and_then(|totals| finish(&totals, *kind == "Mean")),
        };
        columns.push(measured.map_err(|fault| fault.about(*parameter))?);
    }
    Ok(Table::new(len, unique_names(&names).into_iter().zip(columns)).into())
}

fn totals(table: &Table, source: usize, group_of_row: &[u32], groups: usize) -> Result<Vec<Total>> {
    let column = &table.columns()[source];
    // Each share of the rows has a total for every group, which only pays while groups are few.
    let share = chunks::ROWS.max(groups.saturating_mul(64));
    let shares = chunks::map((0..table.len()).step_by(share), |start| {
        let mut totals = vec![Total::default(); groups];
        for batch in batches(start..table.len().min(start.saturating_add(share))) {
            for (row, cell) in (batch[0] as usize..).zip(column.gather(&batch)) {
                match cell.number() {
                    Some(number) => totals[group_of_row[row] as usize].add(number),
                    None if cell.is_blank() => {}
                    None => {
                        return Err(not_a_number(cell)
                            .on(|| format!("{}, column '{}'", table.place(row), table.names()[source])));
                    }
                }
            }
        }
        Ok(totals)
    });
    let mut all = vec![Total::default(); groups];
    for share in shares {
        all.iter_mut().zip(share?).for_each(|(total, part)| total.merge(&part));
    }
    Ok(all)
}

fn finish(totals: &[Total], as_mean: bool) -> Result<Column> {
    Column::try_build(totals.len(), &|groups, chunk| {
        for total in &totals[groups] {
            let result = if as_mean { total.mean() } else { total.sum() };
            chunk.push(if total.is_empty() { Cell::Null } else { result.ok_or_else(sum_out_of_range)?.cell() });
        }
        Ok(())
    })
}
