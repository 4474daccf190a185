//! What a step does about the cells that it could not read.

use std::sync::Arc;

use super::prelude::*;
use crate::run::{BadCells, BadColumn};

static BEHAVIORS: Choices =
    Choices { name: "ErrorBehavior", values: &["Fail", "Error", "Warning", "Skip", "Ignore", "Blank"] };

pub const ERROR_BEHAVIOR: Param = param(
    "ErrorBehavior",
    Type::Choice(&BEHAVIORS),
    "For a bad cell: Fail stops, Error drops the row, Warning keeps it, Blank makes it Null. Skip and Ignore are \
     Error and Warning without the warning.",
)
.or("'Fail'");

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Stop,
    Drop,
    Keep,
    Blank,
}

/// What stays as it came, when a bad cell is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Cell,
    Row,
}

/// Applies the call's ErrorBehavior to `converted`, which has the rows of `original`.
pub fn settle(
    call: &mut Call,
    original: &Table,
    converted: Table,
    mut columns: Vec<BadColumn>,
    keep: Keep,
) -> Result<Value> {
    use Action::*;
    columns.retain(|column| !column.rows.is_empty());
    if columns.is_empty() {
        return Ok(converted.into());
    }
    let (action, is_reported) = call.get("ErrorBehavior").as_choice(&[
        (Stop, true),
        (Drop, true),
        (Keep, true),
        (Drop, false),
        (Keep, false),
        (Blank, true),
    ]);
    let bad = BadCells { table: original.clone(), columns };
    call.flag(&bad, matches!(action, Drop | Blank));
    let bad_rows = || marked_rows(original.len(), &bad.columns);
    let (settled, consequence) = match action {
        Stop => {
            call.show(&keep_cells(converted, &bad), None);
            return Err(bad.summary("").hint("ErrorBehavior: 'Blank' empties bad cells and goes on"));
        }
        Drop => (without_rows(&converted, &bad_rows()), ", whose rows are dropped"),
        Keep if keep == self::Keep::Row => {
            (keep_rows(original, &converted, &bad_rows()), ", whose rows are kept as they came")
        }
        Keep => (keep_cells(converted, &bad), ", kept as text"),
        Blank => (blank_cells(converted, &bad), ", left blank"),
    };
    if is_reported {
        call.warn(bad.summary(consequence));
    }
    Ok(settled.into())
}

fn marked_rows<'a>(len: usize, columns: impl IntoIterator<Item = &'a BadColumn>) -> Arc<Vec<bool>> {
    let mut marked = vec![false; len];
    columns.into_iter().flat_map(|column| column.rows.iter()).for_each(|row| marked[*row as usize] = true);
    Arc::new(marked)
}

/// `table` with each bad cell as it came.
fn keep_cells(mut table: Table, bad: &BadCells) -> Table {
    for column in &bad.columns {
        if let (Some(position), Some(source)) = (table.find(&column.name), bad.table.find(&column.name)) {
            let marked = marked_rows(table.len(), [column]);
            table.replace(position, table.columns()[position].keeping(&bad.table.columns()[source], &marked));
        }
    }
    table
}

/// `table` with each bad cell `Null`. A fault of a whole row has no cell to empty, so that row is dropped.
fn blank_cells(mut table: Table, bad: &BadCells) -> Table {
    let (of_rows, of_cells): (Vec<_>, Vec<_>) = bad.columns.iter().partition(|column| column.name.is_empty());
    for column in of_cells {
        if let Some(position) = table.find(&column.name) {
            table.replace(position, blank(&table.columns()[position], column));
        }
    }
    if of_rows.is_empty() { table } else { without_rows(&table, &marked_rows(table.len(), of_rows)) }
}

fn blank(column: &Column, bad: &BadColumn) -> Column {
    if bad.rows.iter().all(|row| matches!(column.cell(*row as usize), Cell::Null)) {
        return column.clone();
    }
    let marked = marked_rows(column.len(), [bad]);
    Column::build(column.len(), &|row, chunk| chunk.push(if marked[row] { Cell::Null } else { column.cell(row) }))
}

fn without_rows(table: &Table, marked: &[bool]) -> Table {
    table.pick((0..table.len() as u32).filter(|row| !marked[*row as usize]).collect())
}

/// `converted` with the marked rows as they came, the columns that it removed included.
fn keep_rows(original: &Table, converted: &Table, marked: &Arc<Vec<bool>>) -> Table {
    let position_in = |table: &Table, name: &Name| table.names().iter().position(|other| other == name);
    let restore = |(name, column): (Name, Column)| {
        let kept = position_in(original, &name)
            .map_or_else(|| column.clone(), |source| column.keeping(&original.columns()[source], marked));
        (name, kept)
    };
    let only_where_kept = |(name, column): (Name, Column)| {
        (
            name,
            Column::build(column.len(), &|row, chunk| {
                chunk.push(if marked[row] { column.cell(row) } else { Cell::Nothing })
            }),
        )
    };
    let removed = original.named_columns().filter(|(name, _)| position_in(converted, name).is_none());
    converted.with_columns(converted.named_columns().map(restore).chain(removed.map(only_where_kept)))
}
