use crate::run::eval::operators::check_items;
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::{same_name, unique_names};

const COLUMNS: Arg<Vec<ColumnName>> = arg("Columns", "A name, or an array of names.");
const MAPPINGS: Arg<ByColumn<Vec<ColumnName>>> =
    arg("Mappings/To", "(new: 'old'), or (new: ['old', 'older']) to take the first that a row has.");

pub static STEPS: &[Step] = &[
    step! {
        "AddColumn",
        "Adds a column at the end, or replaces the one of that name.",
        (
            table: TABLE,
            name: arg::<&str>("Name", "The column's name."),
            value: arg::<Function>("Value", "Its value for the row <>."),
        ) -> Type::Table,
        whole |call| add_column(call, table, name, value),
    }
    .keywords("compute, calculate, formula")
    .example(
        "[(day: 2024-02-28)] | AddColumn 'next' (DateAdd <>['day'] 1 'Day')",
        "[('day': 2024-02-28 'next': 2024-02-29)]",
    ),
    step! {
        "SelectColumns",
        "Keeps some columns, in the order given.",
        (table: TABLE, columns: COLUMNS) -> Type::Table,
        whole |_| Ok(table.with_columns(table.columns_at(&positions(&table, &columns)?)).into()),
    }
    .keywords("reorder, pick")
    .example("[(a: 1 b: 2 c: 3)] | SelectColumns ['c', 'a']", "[('c': 3 'a': 1)]"),
    step! {
        "RemoveColumns",
        "Leaves out some columns.",
        (table: TABLE, columns: COLUMNS) -> Type::Table,
        whole |_| Ok(table.without(&positions(&table, &columns)?).into()),
    }
    .keywords("drop, delete")
    .example("[(a: 1 b: 2)] | RemoveColumns 'a'", "[('b': 2)]"),
    step! {
        "EntityMapProperties/RenameProperties/RenameProps/RenameEntityFields",
        "Renames columns where they stand.",
        (table: arg::<Table>("EntityStream/In", "The table."), mappings: MAPPINGS) -> Type::Table,
        whole |call| rename(call, &table, mappings),
    }
    .full_build_only()
    .example("[(dob: 1990-04-01)] | RenameProperties (Born: 'dob')", "[('Born': 1990-04-01)]"),
    step! {
        "Unpivot",
        "Turns columns into rows, as when the headers are dates.",
        (
            table: TABLE,
            keep: arg::<Vec<ColumnName>>("Keep", "The columns that stay columns."),
            name: arg::<&str>("Name", "The new column of headers.").or("'Name'").named(),
            value: arg::<&str>("Value", "The new column of cells.").or("'Value'").named(),
        ) -> Type::Table,
        whole |_| unpivot(&table, &positions(&table, &keep)?, [name, value]),
    }
    .keywords("melt, wide to long")
    .example(
        "[(shop: 'A' '2024-01': 5 '2024-02': 7)] | Unpivot 'shop' Name: 'month' | ToCSV",
        "shop,month,Value\nA,2024-01,5\nA,2024-02,7",
    ),
];

fn add_column(call: &mut Call, mut table: Table, name: &str, value: Function) -> Result<Value> {
    if !table.is_void() {
        let column = call.map(value, &Array::Table(table.clone()))?;
        table.set(name, column);
    }
    Ok(table.into())
}

fn rename(call: &Call, table: &Table, mappings: ByColumn<Vec<ColumnName>>) -> Result<Value> {
    let ByColumn::Each(mappings) = mappings else {
        return Err(Fault::new("Mappings must be an entity").hint("write it as (new: 'old')").about(MAPPINGS));
    };
    let mut columns: Vec<Option<(Name, Column)>> = table.named_columns().map(Some).collect();
    for (new, olds) in &mappings {
        let found: Vec<usize> = olds.iter().filter_map(|old| table.find(old.text)).collect();
        let Some(&first) = found.first() else {
            olds.iter()
                .take(usize::from(!table.is_void()))
                .for_each(|old| call.warn(Fault::missing("column", old.text, table.names()).about(MAPPINGS)));
            continue;
        };
        let sources: Vec<&Column> = found.iter().map(|position| &table.columns()[*position]).collect();
        let first_present = |row| {
            sources
                .iter()
                .map(|source| source.cell(row))
                .find(|cell| !matches!(cell, Cell::Nothing))
                .unwrap_or(Cell::Nothing)
        };
        let merged = if sources[0].is_dense() {
            sources[0].clone()
        } else {
            Column::build(table.len(), &|row, chunk| chunk.push(first_present(row)))
        };
        found.iter().for_each(|position| columns[*position] = None);
        columns[first] = Some((new.clone(), merged));
    }
    let columns: Vec<(Name, Column)> = columns.into_iter().flatten().collect();
    let is_taken = |new: &&Name| columns.iter().filter(|(name, _)| same_name(name, new)).count() > 1;
    if let Some(taken) = mappings.iter().map(|(new, _)| new).find(is_taken) {
        let fault = Fault::new(format!("there is already a column named {}", quote(taken)));
        return Err(fault.hint("remove or rename that one too, or list it among the old names").about(MAPPINGS));
    }
    Ok(table.with_columns(columns).into())
}

fn unpivot(table: &Table, kept: &[usize], new_names: [&str; 2]) -> Result<Value> {
    let turned = table.without(kept);
    let width = turned.names().len();
    check_items(table.len() as u64 * width as u64)?;
    let repeated = table
        .with_columns(table.columns_at(kept))
        .pick((0..table.len() * width).map(|row| (row / width) as u32).collect());
    let headers = Column::build(repeated.len(), &|row, chunk| chunk.push(Cell::Text(&turned.names()[row % width])));
    let cells = Column::build(repeated.len(), &|row, chunk| {
        chunk.push(turned.columns()[row % width].cell(row / width).or_null())
    });
    let names: Vec<&str> = repeated.names().iter().map(|name| &**name).chain(new_names).collect();
    Ok(repeated
        .with_columns(unique_names(&names).into_iter().zip(repeated.columns().iter().cloned().chain([headers, cells])))
        .into())
}
