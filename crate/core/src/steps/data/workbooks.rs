//! FromExcel and ToExcel.

use std::sync::Arc;

use super::reading::*;
use crate::formats::csv::CsvOptions;
use crate::formats::workbook::{self, SheetStyle};
use crate::steps::prelude::*;
use crate::table::DateStyle;

pub static STEPS: &[Step] = &[
    step! {
        "FromExcel",
        "Reads a sheet of an xlsx, xlsm, xlsb, xls or ods workbook. Dates, numbers and text keep their types.",
        (
            stream: STREAM,
            sheet: SHEET,
            header: HEADER,
            skip_lines: SKIP_LINES,
            skip_after_header: SKIP_AFTER_HEADER,
            skip_footer: SKIP_FOOTER,
            keep_rows: KEEP_ROWS,
        ) -> Type::Table,
        whole |call| {
            let options = CsvOptions { header, skip_lines, skip_after_header, skip_footer, keep_rows, ..CsvOptions::default() };
            let (table, warnings) = workbook::read(stream.stream_bytes(), sheet.as_deref(), &options)?;
            warnings.into_iter().for_each(|warning| call.warn(warning.into()));
            Ok(table.into())
        },
    }
    .keywords("spreadsheet, import, open")
    .full_build_only()
    .example("[(zip: '00123' due: 2024-05-17)] | ToExcel | FromExcel", "[('zip': \"00123\" 'due': 2024-05-17)]"),
    step! {
        "ToExcel",
        "Writes a table as an xlsx workbook, with real dates and numbers.",
        (
            table: TABLE,
            sheet: arg::<&str>("Sheet", "The sheet's name.").optional(),
            dates: arg::<&str>("DateFormat", "How the spreadsheet shows dates, such as 'dd.mm.yyyy'.").optional().named(),
            times: arg::<&str>("DateTimeFormat", "How it shows dates with a time.").optional().named(),
        ) -> Type::Stream,
        whole |call| {
            call.show(&table, Some(&DateStyle::default()));
            let [sheet, date_format, date_time_format] = [sheet, dates, times].map(|text| text.map(str::to_owned));
            Ok(Value::Bytes(Arc::new(workbook::write(&table, &SheetStyle { sheet, date_format, date_time_format })?)))
        },
    }
    .keywords("spreadsheet, export, save")
    .full_build_only()
    .example("- [(due: 2024-05-17)] | ToExcel 'Bills' | FileWrite 'bills.xlsx'\n- 'written'", "written"),
];
