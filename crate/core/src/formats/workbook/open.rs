//! Opens a workbook, and says why if it cannot be.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{
    Data, DataRef, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, Xlsb, Xlsx, XlsxError,
};

use super::cells::SheetCells;
use crate::formats::kind::{COMPOUND_FILE, ZIP};
use crate::table::DataError;

/// Reading takes several times a sheet's unpacked size, and WebAssembly has 4 GB.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

pub(super) struct Workbook<'a>(Sheets<Cursor<&'a [u8]>>);

fn damaged(error: impl Display) -> DataError {
    DataError::new(format!("the workbook is damaged or cut short ({error})"))
        .hint("get it again, or open it in a spreadsheet and save it anew")
}

fn encrypted() -> DataError {
    DataError::new("the workbook is encrypted with a password")
        .hint("open it in a spreadsheet, and save a copy without one")
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, DataError> {
        crate::compact::require_full_build();
        let file = || Cursor::new(bytes);
        if bytes.starts_with(COMPOUND_FILE) {
            return match Xls::new(file()) {
                Ok(workbook) => Ok(Self(Sheets::Xls(workbook))),
                Err(XlsError::Password) => Err(encrypted()),
                // An encrypted xlsx is wrapped in the older container.
                Err(_) if matches!(Xlsx::new(file()), Err(XlsxError::Password)) => Err(encrypted()),
                Err(error) => Err(damaged(error)),
            };
        }
        if !bytes.starts_with(ZIP) {
            return Err(DataError::new("the data is not a workbook").hint("if it is text, read it with FromCSV"));
        }
        let mut archive = zip::ZipArchive::new(file()).map_err(damaged)?;
        let has = |name: &str| archive.index_for_name(name).is_some();
        let (is_ods, is_xlsb, is_office) = (has("content.xml"), has("xl/workbook.bin"), has("[Content_Types].xml"));
        if !is_ods && (!is_office || has("word/document.xml") || has("ppt/presentation.xml")) {
            return Err(DataError::new("the data is a zip file, but not a workbook")
                .hint("unpack it, and open a file from inside"));
        }
        check_parts(&mut archive)?;
        Ok(Self(match () {
            () if is_ods => Sheets::Ods(Ods::new(file()).map_err(|error| match error {
                OdsError::Password => encrypted(),
                error => damaged(error),
            })?),
            () if is_xlsb => Sheets::Xlsb(Xlsb::new(file()).map_err(damaged)?),
            () => Sheets::Xlsx(Xlsx::new(file()).map_err(damaged)?),
        }))
    }

    /// The sheets that have cells rather than a chart, the hidden ones last.
    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let (visible, hidden): (Vec<_>, Vec<_>) = sheets.partition(|sheet| sheet.visible == SheetVisible::Visible);
        visible.into_iter().chain(hidden).map(|sheet| sheet.name.clone()).collect()
    }

    /// Up to `most` filled cells of a sheet, row by row.
    pub fn cells(&mut self, sheet: &str, most: usize) -> Result<SheetCells, DataError> {
        let mut cells = SheetCells::default();
        // These two are streamed, so that one cell in a far corner does not cost a whole grid.
        match &mut self.0 {
            Sheets::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
                let codes = reader.styles().iter().map(|style| Some(&*style.number_format.as_ref()?.format_code));
                let zeros =
                    |code: Option<&str>| code.filter(|code| code.bytes().all(|byte| byte == b'0')).map_or(0, str::len);
                let widths: Vec<usize> = codes.map(zeros).collect();
                while cells.len() < most
                    && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)?
                {
                    cells.push(cell.get_position(), cell.get_value(), widths.get(style).copied().unwrap_or(0));
                }
            }
            Sheets::Xlsb(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
                while cells.len() < most
                    && let Some(cell) = reader.next_cell().map_err(damaged)?
                {
                    cells.push(cell.get_position(), cell.get_value(), 0);
                }
            }
            workbook => {
                let range = workbook.worksheet_range(sheet).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells().take(most) {
                    cells.push((top + row as u32, left + column as u32), &borrowed(value), 0);
                }
            }
        }
        Ok(cells)
    }
}

/// calamine streams cells as `DataRef`, and gives a whole sheet as `Data`.
fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(whole) => DataRef::Int(*whole),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(serial) => DataRef::DateTime(*serial),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// Unpacks every part once. That checks its sum, which calamine stops short of, and a stated size may be false.
fn check_parts(archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<(), DataError> {
    let too_large = || {
        let error =
            DataError::new(format!("the workbook unpacks to more than the limit of {} GB", MAX_UNPACKED_BYTES >> 30));
        Err(error.hint("save the sheet as CSV, which may be larger"))
    };
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return too_large();
    }
    let mut room = MAX_UNPACKED_BYTES + 1;
    for index in 0..archive.len() {
        room -=
            io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room), &mut io::sink()).map_err(damaged)?;
    }
    if room == 0 { too_large() } else { Ok(()) }
}
