use foldhash::HashMap;

use crate::steps::prelude::*;
use crate::syntax::quote;

const COLUMNS: Arg<Vec<ColumnName>> = arg("Columns", "A name, or an array of names.");
const NEW_NAMES: Arg<ByColumn<ColumnName>> = arg("Names", "(new: 'old'), for any number of columns.");
const MAPPINGS: Arg<ByColumn<Vec<ColumnName>>> =
    arg("Mappings/To", "(new: 'old'), or (new: ['old', 'older']) to take the first that is not blank.");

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
        "RenameColumns",
        "Renames columns where they stand.",
        (table: TABLE, names: NEW_NAMES) -> Type::Table,
        whole |_| rename_columns(&table, names),
    }
    .full_build_only()
    .keywords("header, title")
    .example("[(dob: 1990-04-01 id: 7)] | RenameColumns (born: 'dob')", "[('born': 1990-04-01 'id': 7)]"),
    step! {
        "EntityMapProperties/RenameProperties/RenameProps/RenameEntityFields",
        "Renames columns as RenameColumns does, but only warns of one that is missing, and can merge several.",
        (table: arg::<Table>("EntityStream/In", "The table."), mappings: MAPPINGS) -> Type::Table,
        whole |call| map_properties(call, &table, mappings),
    }
    .full_build_only()
    .example("[(dob: 1990-04-01)] | RenameProperties (Born: 'dob')", "[('Born': 1990-04-01)]"),
];

fn add_column(call: &mut Call, mut table: Table, name: &str, value: Function) -> Result<Value> {
    if !table.is_void() {
        let column = call.map(value, &Array::Table(table.clone()))?;
        table.set(name, column);
    }
    Ok(table.into())
}

/// The names that a table has, for giving new columns others.
pub(super) struct TakenNames(HashMap<String, usize>);

impl TakenNames {
    pub fn of(table: &Table) -> Self {
        Self(table.names().iter().map(|name| (name.trim().to_lowercase(), 1)).collect())
    }

    /// `name`, or if it is taken in any letter case, `name_2` or the next that is free.
    pub fn claim(&mut self, name: &str) -> Name {
        let (stem, mut free) = (name.trim().to_lowercase(), name.to_owned());
        while self.0.contains_key(&free.trim().to_lowercase()) {
            let last_number = self.0.entry(stem.clone()).or_default();
            *last_number += 1;
            free = format!("{name}_{last_number}");
        }
        self.0.insert(free.trim().to_lowercase(), 1);
        free.into()
    }
}

fn entries<T>(mappings: ByColumn<T>, parameter: impl Into<ParamName>) -> Result<Vec<(Name, T)>> {
    let ByColumn::Each(entries) = mappings else {
        let parameter = parameter.into();
        return Err(Fault::new(format!("{parameter} must be an entity"))
            .hint("write it as (new: 'old')")
            .about(parameter));
    };
    Ok(entries)
}

fn rename_columns(table: &Table, names: ByColumn<ColumnName>) -> Result<Value> {
    let mut renamed = Vec::new();
    for (new, old) in entries(names, NEW_NAMES)?.into_iter().filter(|_| !table.is_void()) {
        let position = old.position(table).map_err(|fault| match table.find(&new) {
            Some(_) => fault.hint(format!("the new name comes first: ({}: {})", quote(old.text), quote(&new))),
            None => fault,
        })?;
        renamed.push((new, vec![position]));
    }
    rename(table, &renamed).map_err(|fault| fault.about(NEW_NAMES))
}

/// SCL's form, in which a property that no row has is no error.
fn map_properties(call: &Call, table: &Table, mappings: ByColumn<Vec<ColumnName>>) -> Result<Value> {
    let mut renamed = Vec::new();
    for (new, olds) in entries(mappings, MAPPINGS)? {
        let found: Vec<usize> = olds.iter().filter_map(|old| table.find(old.text)).collect();
        match olds.first() {
            _ if !found.is_empty() => renamed.push((new, found)),
            Some(old) if !table.is_void() => {
                call.warn(Fault::missing("column", old.text, table.names()).about(MAPPINGS))
            }
            _ => {}
        }
    }
    rename(table, &renamed).map_err(|fault| fault.about(MAPPINGS))
}

/// Each new column stands where the first of its sources did.
fn rename(table: &Table, renamed: &[(Name, Vec<usize>)]) -> Result<Value> {
    let mut places: Vec<Vec<(Name, Column)>> = table.named_columns().map(|column| vec![column]).collect();
    renamed.iter().flat_map(|(_, sources)| sources).for_each(|position| places[*position].clear());
    let mut taken = TakenNames::of(&Table::new(0, places.iter().flatten().cloned()));
    for (new, sources) in renamed {
        if taken.claim(new) != *new {
            let fault = Fault::new(format!("there is already a column named {}", quote(new)));
            return Err(fault.hint("remove or rename that one too"));
        }
        let columns: Vec<&Column> = sources.iter().map(|position| &table.columns()[*position]).collect();
        places[sources[0]].push((new.clone(), first_filled(&columns)));
    }
    Ok(table.with_columns(places.into_iter().flatten()).into())
}

/// For each row, the first cell that is not blank. In CSV every row has every column, so being there is not enough.
fn first_filled(columns: &[&Column]) -> Column {
    if let [only] = columns {
        return (*only).clone();
    }
    Column::build(columns[0].len(), &|row, chunk| {
        let cells = || columns.iter().map(|column| column.cell(row)).filter(|cell| !matches!(cell, Cell::Nothing));
        chunk.push(cells().find(|cell| !cell.is_blank()).or_else(|| cells().next()).unwrap_or(Cell::Nothing));
    })
}
