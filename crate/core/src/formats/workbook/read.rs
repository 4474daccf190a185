//! Finds the table in a sheet.
//!
//! The sheet is laid out as tab-separated text, a line for each row, for the CSV reader to find the table in. The rows
//! that it chooses then take their values from the sheet.

use super::cells::SheetCells;
use super::open::Workbook;
use crate::formats::csv::{self, CsvOptions};
use crate::formats::lines::line_at;
use crate::formats::problem::{FileProblem, ReaderArgument};
use crate::table::origin::check_density;
use crate::table::{Cell, Column, DataError, Table, into_string, same_name, unique_names};
use crate::time::DateTime;

/// How many other sheets are offered, and how many cells of each are read to show it.
const OFFERED_SHEETS: usize = 20;
const PREVIEW_CELLS: usize = 2000;

/// The table in `sheet`, or else in the first sheet that has cells, and the warnings about it.
pub fn read(bytes: &[u8], sheet: Option<&str>, options: &CsvOptions) -> Result<(Table, Vec<FileProblem>), FileProblem> {
    let mut workbook = Workbook::open(bytes)?;
    let name = choose_sheet(&mut workbook, sheet)?;
    let mut warnings = Vec::from_iter(sheet.is_none().then(|| other_sheets(&mut workbook, &name)).flatten());
    let grid = SheetGrid::new(workbook.cells(&name, usize::MAX)?)?;
    let text = grid.text().into();
    let delimiter = Some(if grid.columns.len() > 1 { "\t" } else { "" }.into());
    let (found, layout) = csv::read(&text, &CsvOptions { delimiter, quote: None, comment: None, ..options.clone() })?;
    warnings.extend(layout.warnings);

    let rows: Vec<usize> = (0..found.len()).map(|row| found.line(row).map_or(0, |line| line - 1)).collect();
    let header = layout.header_start.map(|start| line_at(&text, start) - 1);
    let name_of = |column: usize| match header.map_or(Cell::Null, |row| grid.cell(row, column)) {
        Cell::Date(date) if is_midnight(date) => date.date().to_string(),
        cell => cell.given().map(|cell| cell.to_string()).unwrap_or_default(),
    };
    // A title may stand in a column that the table does not use.
    let is_used = |column: &usize| header.iter().chain(&rows).any(|row| !grid.cell(*row, *column).is_null());
    let used: Vec<usize> = (0..grid.columns.len()).filter(is_used).collect();
    let names = unique_names(&used.iter().map(|column| name_of(*column)).collect::<Vec<_>>());
    warnings.extend(grid.errors_in(&rows));
    Ok((found.with_columns(names.into_iter().zip(used.iter().map(|column| grid.column(*column, &rows)))), warnings))
}

pub struct SheetPreview {
    pub sheets: Vec<String>,
    pub sheet: String,
    /// The sheet's first rows, with tabs between their cells.
    pub text: String,
}

pub fn preview(bytes: &[u8], sheet: Option<&str>) -> Result<SheetPreview, FileProblem> {
    let mut workbook = Workbook::open(bytes)?;
    let sheet = choose_sheet(&mut workbook, sheet).or_else(|_| choose_sheet(&mut workbook, None))?;
    let text = SheetGrid::new(workbook.cells(&sheet, PREVIEW_CELLS)?)?.text();
    Ok(SheetPreview { sheets: workbook.sheet_names(), sheet, text })
}

/// `wanted` is a name, or a number from 1.
fn choose_sheet(workbook: &mut Workbook, wanted: Option<&str>) -> Result<String, FileProblem> {
    let names = workbook.sheet_names();
    let Some(wanted) = wanted else {
        let filled = names.iter().find(|name| !workbook.cells(name, 1).is_ok_and(|cells| cells.len() == 0));
        return Ok(filled
            .or(names.first())
            .ok_or_else(|| DataError::new("the workbook has no sheet of cells"))?
            .clone());
    };
    let numbered = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    names.iter().find(|name| same_name(name, wanted)).or_else(numbered).cloned().ok_or_else(|| {
        let problem = FileProblem::new(
            format!("the workbook has no sheet named '{wanted}'"),
            format!("it has {}", listed(&names)),
        );
        offer_sheets(problem, workbook, &names)
    })
}

fn other_sheets(workbook: &mut Workbook, chosen: &str) -> Option<FileProblem> {
    let mut others = workbook.sheet_names();
    others.retain(|name| name != chosen && !workbook.cells(name, 1).is_ok_and(|cells| cells.len() == 0));
    let hint = format!("choose with Sheet: {}", crate::syntax::quote(others.first()?));
    let warning = FileProblem::new(format!("only the sheet '{chosen}' is read, and not {}", listed(&others)), hint);
    Some(offer_sheets(warning, workbook, &[&[chosen.to_owned()], &others[..]].concat()))
}

fn listed(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(OFFERED_SHEETS).map(|name| format!("'{name}'")).collect();
    shown.join(", ") + if names.len() > OFFERED_SHEETS { " and more" } else { "" }
}

fn offer_sheets(problem: FileProblem, workbook: &mut Workbook, names: &[String]) -> FileProblem {
    names.iter().take(OFFERED_SHEETS).fold(problem, |problem, name| {
        let text =
            workbook.cells(name, PREVIEW_CELLS).and_then(SheetGrid::new).map(|grid| grid.text()).unwrap_or_default();
        let filled = |line: &&str| line.split('\t').filter(|cell| !cell.is_empty()).count();
        let fullest = text.lines().rev().max_by_key(filled).map(|line| line.trim().replace('\t', ", "));
        problem.offer(name, ReaderArgument::Sheet(name.clone()), fullest.as_deref())
    })
}

fn is_midnight(date: DateTime) -> bool {
    date.second_of_day() == 0 && date.nanosecond() == 0 && date.offset().is_none()
}

/// A sheet's cells by row, and by those columns that have any.
struct SheetGrid {
    cells: SheetCells,
    /// Each column's place in the sheet.
    columns: Vec<u32>,
    /// Where each cell is in `cells`, row after row.
    slots: Vec<u32>,
}

impl SheetGrid {
    const EMPTY: u32 = u32::MAX;

    fn new(cells: SheetCells) -> Result<Self, DataError> {
        let used: foldhash::HashSet<u32> = cells.positions.iter().map(|(_, column)| *column).collect();
        let mut columns = Vec::from_iter(used);
        columns.sort_unstable();
        let rows = cells.positions.iter().map(|(row, _)| (*row as usize).saturating_add(1)).max().unwrap_or(0);
        check_density(rows, columns.len(), cells.len())?;
        let mut slots = vec![Self::EMPTY; rows * columns.len()];
        for (index, (row, column)) in cells.positions.iter().enumerate() {
            slots[*row as usize * columns.len() + columns.partition_point(|other| other < column)] = index as u32;
        }
        Ok(Self { cells, columns, slots })
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        match self.slots.get(row * self.columns.len() + column) {
            None | Some(&Self::EMPTY) => Cell::Null,
            Some(slot) => self.cells.values.get(*slot as usize),
        }
    }

    fn text(&self) -> String {
        let (width, mut out) = (self.columns.len(), Vec::new());
        for at in 0..self.slots.len() {
            match self.cell(at / width, at % width) {
                Cell::Null => {}
                Cell::Text(text) => out.extend(text.bytes().map(|byte| if byte < b' ' { b' ' } else { byte })),
                Cell::Date(date) if is_midnight(date) => date.date().write_iso(&mut out),
                cell => cell.print(&mut out),
            }
            out.push(if at % width == width - 1 { b'\n' } else { b'\t' });
        }
        into_string(out)
    }

    /// A workbook keeps no difference between a date and its midnight, so a column with no times is of dates.
    fn column(&self, column: usize, rows: &[usize]) -> Column {
        let has_times =
            rows.iter().any(|row| matches!(self.cell(*row, column), Cell::Date(date) if !is_midnight(date)));
        Column::build(rows.len(), &|row, chunk| match self.cell(rows[row], column) {
            Cell::Date(date) if !has_times => chunk.push(Cell::Date(date.date())),
            Cell::Date(date) if is_midnight(date) => chunk.push(date.at(0, 0, 0, 0).map_or(Cell::Null, Cell::Date)),
            cell => chunk.push(cell),
        })
    }

    fn errors_in(&self, rows: &[usize]) -> Option<FileProblem> {
        let is_read = |index: &&usize| rows.binary_search(&(self.cells.positions[**index].0 as usize)).is_ok();
        let mut errors = self.cells.errors.iter().filter(is_read);
        let (first, more) = (*errors.next()?, errors.count());
        let (row, column) = self.cells.positions[first];
        let place = rust_xlsxwriter::utility::row_col_to_cell(row, column as u16);
        let others = if more > 0 { format!(", and {more} more cells hold errors") } else { String::new() };
        let message =
            format!("cell {place} holds {}, which is no value{others}", self.cells.values.get(first).describe());
        Some(FileProblem::new(message, "it is read as that text, which ParseDates and ParseNumbers flag".into()))
    }
}
