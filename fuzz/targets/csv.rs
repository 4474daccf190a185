#![no_main]

use datewright_core::assist::suggest::sniff;
use datewright_core::formats::csv;
use datewright_core::table::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    sniff(&Value::from_bytes(text.into()), "<data> | FromCSV");
    if let Ok((table, _)) = csv::read(&text.into(), &csv::CsvOptions::default()) {
        let written = csv::write(&table, &csv::WriteOptions::default()).unwrap();
        assert!(str::from_utf8(written.text.as_bytes()).is_ok());
    }
});
