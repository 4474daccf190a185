//! What a step does about the cells that it could not read.

use std::sync::Arc;

use super::prelude::*;
use crate::run::{BadCells, BadColumn};
use crate::table::columns::column::BATCH_ROWS;

choices!(Behaviors = "ErrorBehavior" as (Action, Report) {
    "Fail" => (Action::Stop, Report::Warn),
    "Error" => (Action::Drop, Report::Warn),
    "Warning" => (Action::Keep, Report::Warn),
    "Skip" => (Action::Drop, Report::Silent),
    "Ignore" => (Action::Keep, Report::Silent),
    "Blank" => (Action::Blank, Report::Warn),
});

pub const BEHAVIOR: Arg<ErrorBehavior> = arg(
    "ErrorBehavior",
    "For a bad cell: Fail stops, Error drops the row, Warning keeps it, Blank makes it Null. Skip and Ignore are \
     Error and Warning without the warning. Given by column, it is Fail for the others.",
)
.or("'Fail'");

pub struct ErrorBehavior(ByColumn<(Action, Report)>);

impl FromArgument for ErrorBehavior {
    type Read<'a> = Self;
    const TYPE: Type = ByColumn::<Behaviors>::TYPE;

    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self> {
        ByColumn::<Behaviors>::read(cell, args, position).map(Self)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Report {
    Warn,
    Silent,
}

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

impl ErrorBehavior {
    /// Deals with the bad cells of `converted`, which has the rows of `original`.
    pub fn settle(
        &self,
        call: &mut Call,
        original: &Table,
        converted: Table,
        mut columns: Vec<BadColumn>,
        keep: Keep,
    ) -> Result<Value> {
        self.check_names(original, &converted)?;
        columns.retain(|column| !column.rows.is_empty());
        if columns.is_empty() {
            return Ok(converted.into());
        }
        let of = |column: &BadColumn| self.0.get(&column.name).copied().unwrap_or((Action::Stop, Report::Warn));
        let those = |wanted: &dyn Fn((Action, Report)) -> bool| BadCells {
            table: original.clone(),
            columns: columns.iter().filter(|column| wanted(of(column))).cloned().collect(),
        };
        let to = |wanted: Action| those(&|(action, _)| action == wanted);
        let (stopping, kept, blanked) = (to(Action::Stop), to(Action::Keep), to(Action::Blank));
        call.flag(those(&|_| true));
        let mut settled = match keep {
            Keep::Row if !kept.columns.is_empty() => {
                keep_rows(original, &converted, &marked_rows(original.len(), &kept.columns))
            }
            _ => keep_cells(converted, &kept),
        };
        settled = blank_cells(settled, &blanked);
        if !stopping.columns.is_empty() {
            call.show(&keep_cells(settled, &stopping), None);
            return Err(stopping.summary("").hint("ErrorBehavior: 'Blank' empties bad cells and goes on"));
        }
        call.reject(those(&|(action, _)| matches!(action, Action::Drop | Action::Blank)));
        let when_kept = if keep == Keep::Row { ", whose rows are kept as they came" } else { ", kept as text" };
        for (action, consequence) in
            [(Action::Drop, ", whose rows are dropped"), (Action::Keep, when_kept), (Action::Blank, ", left blank")]
        {
            let reported = those(&|behavior| behavior == (action, Report::Warn));
            if !reported.columns.is_empty() {
                call.warn(reported.summary(consequence));
            }
        }
        // A fault of a whole row has no cell to empty, so that row is dropped.
        let mut dropped = to(Action::Drop).columns;
        dropped.extend(blanked.columns.into_iter().filter(|column| column.name.is_empty()));
        Ok(if dropped.is_empty() { settled } else { without_rows(&settled, &marked_rows(settled.len(), &dropped)) }
            .into())
    }

    fn check_names(&self, original: &Table, converted: &Table) -> Result<()> {
        let ByColumn::Each(named) = &self.0 else { return Ok(()) };
        let is_unknown = |name: &str| !original.is_void() && original.find(name).or(converted.find(name)).is_none();
        match named.iter().find(|(name, _)| is_unknown(name)) {
            Some((name, _)) => Err(Fault::missing("column", name, original.names()).about(BEHAVIOR)),
            None => Ok(()),
        }
    }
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

/// `table` with each bad cell `Null`.
fn blank_cells(mut table: Table, bad: &BadCells) -> Table {
    for column in bad.columns.iter().filter(|column| !column.name.is_empty()) {
        if let Some(position) = table.find(&column.name) {
            table.replace(position, blank(&table.columns()[position], column));
        }
    }
    table
}

fn blank(column: &Column, bad: &BadColumn) -> Column {
    let are_null = |rows| column.gather(rows).iter().all(|cell| matches!(cell, Cell::Null));
    if bad.rows.chunks(BATCH_ROWS).all(are_null) {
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
