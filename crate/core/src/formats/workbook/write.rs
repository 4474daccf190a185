//! Writes a table as an xlsx workbook of one sheet.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::table::columns::column::Store;
use crate::table::{Cell, Column, DataError, Table};
use crate::time::{DateTime, Kind, Zone};

const MAX_ROWS: usize = (1 << 20) - 1;
const MAX_COLUMNS: usize = 1 << 14;
/// A spreadsheet keeps so many digits of a number.
const MAX_DIGITS: usize = 15;

/// The formats are a spreadsheet's own, such as `dd.mm.yyyy hh:mm`.
#[derive(Clone, Debug, Default)]
pub struct SheetStyle {
    pub sheet: Option<String>,
    pub date_format: Option<String>,
    pub date_time_format: Option<String>,
}

pub fn write(table: &Table, style: &SheetStyle) -> Result<Vec<u8>, DataError> {
    crate::compact::require_full_build();
    if table.len() > MAX_ROWS || table.names().len() > MAX_COLUMNS {
        let message = format!("a sheet holds at most {MAX_ROWS} rows under its header, and {MAX_COLUMNS} columns");
        return Err(DataError::new(message).hint("write it with ToCSV"));
    }
    let failed = |error: XlsxError| DataError::new(format!("cannot write the workbook: {error}"));
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .set_name(style.sheet.as_deref().unwrap_or("Sheet1"))
        .and_then(|sheet| sheet.set_freeze_panes(1, 0))
        .map_err(failed)?;
    for (index, (name, column)) in table.named_columns().enumerate() {
        let writer = ColumnWriter::new(&name, &column, style)?;
        sheet.write_string_with_format(0, index as u16, &*name, &Format::new().set_bold()).map_err(failed)?;
        sheet.set_column_width(index as u16, writer.width as f64).map_err(failed)?;
        for (row, cell) in column.scan(0..table.len()) {
            let written = writer.write(sheet, row as u32 + 1, index as u16, cell);
            written.map_err(|error| failed(error).in_cell(table, row, index))?;
        }
    }
    workbook.save_to_buffer().map_err(failed)
}

struct ColumnWriter {
    date: Format,
    date_time: Format,
    /// Whether the column's text is all numbers that a spreadsheet keeps as they are.
    has_numbers_as_text: bool,
    /// In characters. A date that is wider than its column is shown as `####`.
    width: usize,
}

impl ColumnWriter {
    fn new(name: &str, column: &Column, style: &SheetStyle) -> Result<Self, DataError> {
        let dates = || column.cells().filter_map(|cell| if let Cell::Date(date) = cell { Some(date) } else { None });
        let mut zones = dates().filter(|date| date.kind() != Kind::Date).map(DateTime::zone);
        let zone: Option<Zone> = zones.next().flatten();
        if zones.any(|other| other != zone) {
            let error =
                DataError::new(format!("column '{name}' has times at several offsets, and a workbook keeps none"));
            return Err(error.hint(
                "move them to one with Zone: 'UTC' in ParseDates, and place any without an offset with SourceZone",
            ));
        }
        let fraction = if dates().any(|date| date.nanosecond() > 0) { ".000" } else { "" };
        // The zone is shown beside each time, as the cell cannot hold it.
        let label = zone.map(|zone| format!(" \"{zone}\"")).unwrap_or_default();
        let date = style.date_format.as_deref().map_or("yyyy-mm-dd".into(), format_code);
        let date_time =
            style.date_time_format.as_deref().map_or(format!("yyyy-mm-dd hh:mm:ss{fraction}{label}"), format_code);
        let width_of = |cell: Cell| match cell {
            Cell::Date(value) => {
                2 + if value.kind() == Kind::Date { &date } else { &date_time }.replace("mmmm", "september").len()
            }
            cell => cell.to_string().chars().count(),
        };
        let width = column.cells().take(1000).map(width_of).chain([name.chars().count()]).max().unwrap_or(0);
        Ok(Self {
            date: Format::new().set_num_format(&date),
            date_time: Format::new().set_num_format(&date_time),
            has_numbers_as_text: has_numbers_as_text(column),
            width: (width + 2).clamp(9, 50),
        })
    }

    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, cell: Cell) -> Result<(), XlsxError> {
        let digits = match cell {
            Cell::Text(text) if self.has_numbers_as_text => plain_number(text),
            Cell::Digits(digits) => plain_number(digits),
            _ => None,
        };
        match (cell, digits) {
            (Cell::Null | Cell::Nothing, _) => return Ok(()),
            (_, Some((number, 0))) | (Cell::Float(number), _) => sheet.write_number(row, column, number),
            (_, Some((number, decimals))) => {
                let format = Format::new().set_num_format(format!("0.{}", "0".repeat(decimals)));
                sheet.write_number_with_format(row, column, number, &format)
            }
            (Cell::Int(whole), _) if whole.unsigned_abs() < 10u64.pow(MAX_DIGITS as u32) => {
                sheet.write_number(row, column, whole as f64)
            }
            (Cell::Bool(truth), _) => sheet.write_boolean(row, column, truth),
            (Cell::Date(date), _) if date.year() >= 1900 => {
                let format = if date.kind() == Kind::Date { &self.date } else { &self.date_time };
                sheet.write_number_with_format(row, column, serial(date), format)
            }
            (Cell::Text(text), _) => sheet.write_string(row, column, text),
            _ => sheet.write_string(row, column, cell.to_string()),
        }
        .map(drop)
    }
}

/// Days since the end of 1899, counting Excel's 29 February 1900.
fn serial(date: DateTime) -> f64 {
    let day = date.date().unix_days() + 25_569;
    // Cut to milliseconds, as a spreadsheet would round the last instant of a day up into the next.
    let seconds = f64::from(date.second_of_day()) + f64::from(date.nanosecond() / 1_000_000) / 1000.0;
    (day - i64::from(day <= 60)) as f64 + seconds / 86_400.0
}

/// A spreadsheet's format. It ignores letter case, so most .NET patterns serve once their other letters are changed.
fn format_code(pattern: &str) -> String {
    let letters = |piece: &str| piece.to_lowercase().replace("tt", "AM/PM").replace('f', "0");
    let pieces = pattern.split(['"', '\'']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { letters(piece) } else { format!("\"{piece}\"") }).collect()
}

/// CSV has no types, so there a column of plain numbers is one of numbers. Other text stays text.
fn has_numbers_as_text(column: &Column) -> bool {
    let texts = || column.cells().filter_map(|cell| if let Cell::Text(text) = cell { Some(text) } else { None });
    // `1.250` may be a thousand and more.
    let may_be_grouped = |text: &str| text.split_once('.').map(|(whole, decimals)| decimals.len() == 3 && whole != "0");
    matches!(&*column.store, Store::Fields(_))
        && texts().all(|text| text.is_empty() || plain_number(text).is_some())
        && texts().filter_map(may_be_grouped).min() != Some(true)
}

/// The value and the count of decimals of a number that a spreadsheet shows just as it is spelled.
fn plain_number(text: &str) -> Option<(f64, usize)> {
    let (number, decimals): (f64, _) =
        (text.parse().ok()?, text.split_once('.').map_or(0, |(_, decimals)| decimals.len()));
    let is_short = number.is_finite() && text.bytes().filter(u8::is_ascii_digit).count() <= MAX_DIGITS;
    (is_short && format!("{number:.decimals$}") == text).then_some((number, decimals))
}
