//! Whether another tool's CSV reader would load the data's file as the page did.

use super::source::ShownRun;
use crate::table::{Cell, Table, Value};

/// A UTF-8 file with nothing in it but a table.
#[derive(Clone, Copy)]
pub struct PlainCsv {
    pub delimiter: char,
    pub has_header: bool,
}

impl PlainCsv {
    /// The way in which an ordinary reader gets exactly `table` from the file, if there is one.
    pub fn that_gives(table: &Table, source: &ShownRun) -> Option<Self> {
        let Some(Value::Text(text)) = source.data else { return None };
        let start = source.data_start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source.data_start);
        // Readers differ on blank lines and bare returns. Some take a name for a pattern, a URL or a hidden file.
        let has_odd_lines = text.lines().any(|line| line.trim().is_empty() || line.contains('\r'));
        let has_odd_name = source.data_name.contains(['*', '?', '[', '{', '\\', ':', '%'])
            || source.data_name.starts_with(['.', '_', '~']);
        if !text.as_bytes().starts_with(start) || has_odd_lines || has_odd_name {
            return None;
        }
        let ways =
            [',', ';', '\t', '|'].map(|delimiter| [true, false].map(|has_header| Self { delimiter, has_header }));
        ways.into_iter().flatten().find(|way| way.gives(table, text))
    }

    fn gives(self, table: &Table, text: &str) -> bool {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.delimiter as u8)
            .has_headers(self.has_header)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        let is_read_next = |row| {
            let has_record = reader.read_record(&mut record).unwrap_or(false) && record.len() == table.columns().len();
            let mut cells = table.columns().iter().map(|column| column.cell(row)).zip(&record);
            has_record && cells.all(|(cell, field)| matches!(cell, Cell::Text(text) if text == field))
        };
        (0..table.len()).all(is_read_next) && matches!(reader.read_record(&mut record), Ok(false))
    }
}
