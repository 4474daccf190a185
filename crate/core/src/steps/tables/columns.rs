use crate::run::eval::operators::check_items;
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::{same_name, unique_names};

const COLUMNS: Param = param("Columns", NAMES, "A name, or an array of names.");

pub static STEPS: &[Step] = &[
    step(
        "AddColumn",
        "Adds a column at the end, or replaces the one of that name.",
        &[
            ENTITIES,
            param("Name", Type::Text, "The column's name."),
            param("Value", Type::Any, "Its value for the row <>.").lambda(),
        ],
        Type::Table,
        Body::Whole(|call| {
            let mut table = call.table()?;
            if table.is_void() {
                return Ok(table.into());
            }
            let column = call.map("Value", &Array::Table(table.clone()))?;
            table.set(call.get("Name").as_text(), column);
            Ok(table.into())
        }),
    )
    .example(
        "[(day: 2024-02-28)] | AddColumn 'next' (DateAdd <>['day'] 1 'Day')",
        "[('day': 2024-02-28 'next': 2024-02-29)]",
    ),
    step(
        "SelectColumns",
        "Keeps some columns, in the order given.",
        &[ENTITIES, COLUMNS],
        Type::Table,
        Body::Whole(|call| {
            let table = call.table()?;
            Ok(table.with_columns(table.columns_at(&call.columns(&table, "Columns")?)).into())
        }),
    )
    .example("[(a: 1 b: 2 c: 3)] | SelectColumns ['c', 'a']", "[('c': 3 'a': 1)]"),
    step(
        "RemoveColumns",
        "Leaves out some columns.",
        &[ENTITIES, COLUMNS],
        Type::Table,
        Body::Whole(|call| {
            let table = call.table()?;
            Ok(table.without(&call.columns(&table, "Columns")?).into())
        }),
    )
    .example("[(a: 1 b: 2)] | RemoveColumns 'a'", "[('b': 2)]"),
    step(
        "EntityMapProperties/RenameProperties/RenameProps/RenameEntityFields",
        "Renames columns where they stand.",
        &[
            param("EntityStream/In", Type::Table, "The table."),
            param(
                "Mappings/To",
                Type::ByColumn(&NAMES),
                "(new: 'old'), or (new: ['old', 'older']) to take the first that a row has.",
            ),
        ],
        Type::Table,
        Body::Whole(rename),
    )
    .example("[(dob: 1990-04-01)] | RenameProperties (Born: 'dob')", "[('Born': 1990-04-01)]"),
    step(
        "Unpivot",
        "Turns columns into rows, as when the headers are dates.",
        &[
            ENTITIES,
            param("Keep", NAMES, "The columns that stay columns."),
            param("Name", Type::Text, "The new column of headers.").or("'Name'").named(),
            param("Value", Type::Text, "The new column of cells.").or("'Value'").named(),
        ],
        Type::Table,
        Body::Whole(unpivot),
    )
    .example(
        "[(shop: 'A' '2024-01': 5 '2024-02': 7)] | Unpivot 'shop' Name: 'month' | ToCSV",
        "shop,month,Value\nA,2024-01,5\nA,2024-02,7",
    ),
];

fn rename(call: &mut Call) -> Result<Value> {
    let Cell::Entity(mappings) = call.get("Mappings") else {
        return Err(Fault::new("Mappings must be an entity").hint("write it as (new: 'old')").about("Mappings"));
    };
    let table = call.table()?;
    let mut columns: Vec<Option<(Name, Column)>> = table.named_columns().map(Some).collect();
    for (new, olds) in mappings.properties() {
        let olds: Vec<String> = olds.one_or_many().iter().map(Cell::to_string).collect();
        let found: Vec<usize> = olds.iter().filter_map(|old| table.find(old)).collect();
        let Some(&first) = found.first() else {
            olds.iter()
                .take(usize::from(!table.is_void()))
                .for_each(|old| call.warn(Fault::missing("column", old, table.names()).about("Mappings")));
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
    if let Some(taken) = mappings.names().iter().find(is_taken) {
        let fault = Fault::new(format!("there is already a column named {}", quote(taken)));
        return Err(fault.hint("remove or rename that one too, or list it among the old names").about("Mappings"));
    }
    Ok(table.with_columns(columns).into())
}

fn unpivot(call: &mut Call) -> Result<Value> {
    let table = call.table()?;
    let kept = call.columns(&table, "Keep")?;
    let turned = table.without(&kept);
    let width = turned.names().len();
    check_items(table.len() as u64 * width as u64)?;
    let repeated = table
        .with_columns(table.columns_at(&kept))
        .pick((0..table.len() * width).map(|row| (row / width) as u32).collect());
    let headers = Column::build(repeated.len(), &|row, chunk| chunk.push(Cell::Text(&turned.names()[row % width])));
    let cells = Column::build(repeated.len(), &|row, chunk| {
        chunk.push(turned.columns()[row % width].cell(row / width).or_null())
    });
    let names: Vec<&str> = repeated
        .names()
        .iter()
        .map(|name| &**name)
        .chain(["Name", "Value"].map(|name| call.get(name).as_text()))
        .collect();
    Ok(repeated
        .with_columns(unique_names(&names).into_iter().zip(repeated.columns().iter().cloned().chain([headers, cells])))
        .into())
}
