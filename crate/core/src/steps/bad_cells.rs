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
    let mark = |columns: &[BadColumn]| {
        let mut marked = vec![false; original.len()];
        columns.iter().flat_map(|column| column.rows.iter()).for_each(|row| marked[*row as usize] = true);
        Arc::new(marked)
    };
    let (settled, consequence) = match action {
        Stop => {
            call.show(
                &for_each_bad_column(converted, &bad, &|column, name, bad| {
                    column.keeping(&original.columns()[name], &mark(bad))
                }),
                None,
            );
            return Err(bad.summary("").hint("ErrorBehavior: 'Blank' empties bad cells and goes on"));
        }
        Drop => (without_rows(&converted, &mark(&bad.columns)), ", whose rows are dropped"),
        Keep if keep == self::Keep::Row => {
            (keep_rows(original, &converted, &mark(&bad.columns)), ", whose rows are kept as they came")
        }
        Keep => (
            for_each_bad_column(converted, &bad, &|column, name, bad| {
                column.keeping(&original.columns()[name], &mark(bad))
            }),
            ", kept as text",
        ),
        Blank => {
            // A fault of the whole row has no cell to empty.
            let (of_rows, of_cells): (Vec<_>, Vec<_>) =
                bad.columns.iter().cloned().partition(|column| column.name.is_empty());
            let blanked =
                for_each_bad_column(converted, &BadCells { columns: of_cells, ..bad.clone() }, &|column, _, bad| {
                    blank(column, bad, &mark)
                });
            (if of_rows.is_empty() { blanked } else { without_rows(&blanked, &mark(&of_rows)) }, ", left blank")
        }
    };
    if is_reported {
        call.warn(bad.summary(consequence));
    }
    Ok(settled.into())
}

/// Changes a converted column, given its position in the original table and its bad cells.
type Mend<'a> = dyn Fn(&Column, usize, &[BadColumn]) -> Column + 'a;

fn for_each_bad_column(mut table: Table, bad: &BadCells, mend: &Mend) -> Table {
    for column in &bad.columns {
        if let (Some(position), Some(original)) = (table.find(&column.name), bad.table.find(&column.name)) {
            table.replace(position, mend(&table.columns()[position], original, std::slice::from_ref(column)));
        }
    }
    table
}

fn blank(column: &Column, bad: &[BadColumn], mark: &dyn Fn(&[BadColumn]) -> Arc<Vec<bool>>) -> Column {
    if bad[0].rows.iter().all(|row| matches!(column.cell(*row as usize), Cell::Null)) {
        return column.clone();
    }
    let marked = mark(bad);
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
