#![no_main]

use datewright_core::assist::suggest::sniff;
use datewright_core::formats::csv::{self, CsvOptions, WriteOptions};
use datewright_core::formats::log;
use datewright_core::table::{Table, Value};

fn rows(table: &Table) -> Vec<Vec<String>> {
    (0..table.len()).map(|row| table.columns().iter().map(|column| column.cell(row).to_string()).collect()).collect()
}

/// The letters and digits that `texts` hold, which no reading of their punctuation may lose or reorder.
fn letters<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    texts.into_iter().flat_map(str::chars).filter(|character| character.is_alphanumeric()).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    sniff(&Value::from_bytes(text.into()), "<data> | FromCSV");
    let _ = (log::is_log(text), log::read(&text.into()));
    for keep_rows in [false, true] {
        let Ok((table, layout)) = csv::read(&text.into(), &CsvOptions { keep_rows, ..CsvOptions::default() }) else {
            continue;
        };
        let cells = rows(&table);
        // Nothing is left out without a warning, but for Excel's `sep=` line and a Markdown fence.
        if layout.warnings.is_empty() && !text.to_ascii_lowercase().contains("sep=") && !text.contains("```") {
            assert_eq!(letters(layout.header.iter().chain(cells.iter().flatten()).map(String::as_str)), letters([text]));
        }
        if table.names().len() < 2 {
            continue;
        }
        // What is written, copied from the input or not, reads back as the same cells.
        let delimiter = layout.syntax.delimiter;
        let options = WriteOptions { delimiter: delimiter.clone(), escape_formulas: false, ..WriteOptions::default() };
        let written = csv::write(&table, &options).unwrap().text;
        let body = &written[csv::write(&table.pick(Vec::new()), &options).unwrap().text.len()..];
        let header = vec!["name"; table.names().len()].join(&delimiter);
        let exact = CsvOptions { delimiter: Some(delimiter), header: Some(true), keep_rows: true, ..CsvOptions::default() };
        assert_eq!(rows(&csv::read(&format!("{header}\n{body}").into(), &exact).unwrap().0), cells);
    }
});
