//! From rows to columns, and back.

use super::columns::TakenNames;
use super::ordering::groups_by;
use super::summarize::{Summaries, summarized};
use crate::run::check_items;
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::ops::group::{Groups, sizes};
use crate::table::ops::sort::sorted_rows;
use crate::table::ops::summary::{Summary, numbered};
use crate::table::{Rows, unique_names};

/// As many as a spreadsheet has. More are a sign of the wrong column.
const MAX_PIVOTED_COLUMNS: usize = 16_384;

const KEEP: Arg<Vec<ColumnName>> = arg("Keep", "The columns that stay columns.");
const SUMMARY: Arg<Option<Summaries>> =
    arg("Summary", "What to make of the values that fall in one cell. Left out, there must be only one.")
        .optional()
        .named();

pub static STEPS: &[Step] = &[
    step! {
        "Pivot",
        "Makes a grid, with a column for each value of one column. Rows come in the order first seen, and so do headers \
         that are text; numbers and dates are sorted.",
        (
            table: TABLE,
            rows: arg::<Vec<ColumnName>>("Rows", "The columns whose values make a row.").optional().named(),
            headers: arg::<ColumnName>("Columns", "The column whose values become headers.").named(),
            values: arg::<ColumnName>("Values", "What fills the cells. Left out, they count rows.").optional().named(),
            summary: SUMMARY,
        ) -> Type::Table,
        whole |call| {
            let keys = positions(&table, &rows.unwrap_or_default())?;
            pivot(&table, &keys, headers, &|cells| contents(call, &table, cells, values, summary))
        },
    }
    .full_build_only()
    .keywords("crosstab, grid, long to wide, spread, heatmap")
    .example(
        "[(day: 'Mon' shop: 'A' n: 1), (day: 'Mon' shop: 'B' n: 2), (day: 'Mon' shop: 'A' n: 4)]\n\
         | Pivot Rows: 'day' Columns: 'shop' Values: 'n' Summary: 'Sum' | ToCSV",
        "day,A,B\nMon,5,2",
    ),
    step! {
        "Unpivot",
        "Turns columns into rows, as when the headers are dates.",
        (
            table: TABLE,
            keep: KEEP,
            name: arg::<&str>("Name", "The new column of headers.").or("'Name'").named(),
            value: arg::<&str>("Value", "The new column of cells.").or("'Value'").named(),
        ) -> Type::Table,
        whole |_| unpivot(&table, &positions(&table, &keep)?, [name, value]),
    }
    .full_build_only()
    .keywords("melt, wide to long")
    .example(
        "[(shop: 'A' '2024-01': 5 '2024-02': 7)] | Unpivot 'shop' Name: 'month' | ToCSV",
        "shop,month,Value\nA,2024-01,5\nA,2024-02,7",
    ),
];

/// A value for each cell of the grid that has rows, and whether the values are counts.
type Contents = Result<(Column, bool)>;

fn pivot(table: &Table, keys: &[usize], headers: ColumnName, fill: &dyn Fn(&Groups) -> Contents) -> Result<Value> {
    if table.is_void() {
        return Ok(table.clone().into());
    }
    let position = headers.position(table)?;
    let (down, across) = (groups_by(table, keys), groups_by(table, &[position]));
    if across.count() > MAX_PIVOTED_COLUMNS {
        let fault = Fault::new(format!("{} columns are more than the limit of {MAX_PIVOTED_COLUMNS}", across.count()));
        return Err(fault.hint("for dates, take a part first, with DateTruncate or DatePart").about(headers.parameter));
    }
    check_items(down.count() as u64 * across.count() as u64)?;
    let cells = groups_by(table, &[keys, &[position]].concat());
    let (contents, is_count) = fill(&cells)?;

    let mut grid = vec![vec![Rows::GAP; down.count()]; across.count()];
    for (cell, row) in cells.first_rows.iter().enumerate() {
        grid[across.of_row[*row as usize] as usize][down.of_row[*row as usize] as usize] = cell as u32;
    }
    let key_rows = Table::new(table.len(), table.columns_at(keys)).pick(down.first_rows);
    let (mut taken, titles) = (TakenNames::of(&key_rows), table.columns()[position].pick(across.first_rows));
    let order = if titles.cells().any(|title| matches!(title, Cell::Text(_)) && !title.is_blank()) {
        (0..titles.len() as u32).collect()
    } else {
        sorted_rows(std::slice::from_ref(&titles), false)?
    };
    let pivoted = order.into_iter().map(|index| {
        let (title, column) = (titles.cell(index as usize), contents.pick(std::mem::take(&mut grid[index as usize])));
        let or_zero =
            || Column::build(column.len(), &|row, chunk| chunk.push(column.cell(row).given().unwrap_or(Cell::Int(0))));
        let name = taken.claim(&if title.is_blank() { "(blank)".into() } else { title.to_string() });
        (name, if is_count { or_zero() } else { column.clone() })
    });
    Ok(key_rows.with_columns(key_rows.named_columns().chain(pivoted)).into())
}

fn contents(
    call: &Call,
    table: &Table,
    cells: &Groups,
    values: Option<ColumnName>,
    summary: Option<Summary>,
) -> Contents {
    let Some(values) = values else {
        return match summary {
            None | Some(Summary::Count) => Ok((numbered(&sizes(&cells.of_row, cells.count())), true)),
            Some(_) => Err(Fault::new("this Summary needs Values").about(SUMMARY)),
        };
    };
    let position = values.position(table)?;
    let column = &table.columns()[position];
    if let Some(summary) = summary {
        let made = summarized(call, table, position, summary, |column| summary.of_groups(column, cells));
        let made = made.map_err(|fault| fault.about(values.parameter))?;
        return Ok((made, matches!(summary, Summary::Count | Summary::CountDistinct)));
    }
    let first_of = |row: usize| cells.first_rows[cells.of_row[row] as usize] as usize;
    let Some(row) = (0..table.len()).find(|row| first_of(*row) != *row) else {
        return Ok((column.pick(cells.first_rows.clone()), false));
    };
    let fault = Fault::new(format!("{} and {} fall in the same cell", table.place(first_of(row)), table.place(row)));
    let offer = |name| Offer::new(format!("Take the {name}"), SUMMARY, quote(name));
    Err(["Sum", "Mean"].map(offer).into_iter().fold(fault.hint("say what to make of them with Summary"), Fault::offer))
}

fn unpivot(table: &Table, kept: &[usize], new_names: [&str; 2]) -> Result<Value> {
    let turned = table.without(kept);
    let width = turned.names().len();
    if width == 0 && !table.is_empty() {
        return Err(Fault::new("every column is kept, so none is left to turn into rows").about(KEEP));
    }
    check_items(table.len() as u64 * width as u64)?;
    let source_rows = (0..table.len() * width).map(|row| (row / width) as u32).collect();
    let repeated = table.with_columns(table.columns_at(kept)).pick(source_rows);
    let headers = Column::build(repeated.len(), &|row, chunk| chunk.push(Cell::Text(&turned.names()[row % width])));
    let cells = Column::build(repeated.len(), &|row, chunk| {
        chunk.push(turned.columns()[row % width].cell(row / width).or_null())
    });
    let names: Vec<&str> = repeated.names().iter().map(|name| &**name).chain(new_names).collect();
    let columns = repeated.columns().iter().cloned().chain([headers, cells]);
    Ok(repeated.with_columns(unique_names(&names).into_iter().zip(columns)).into())
}
