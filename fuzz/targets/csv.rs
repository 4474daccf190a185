#![no_main]

use datewright_core::assist::sniff;
use datewright_core::table::{Value, csv};

libfuzzer_sys::fuzz_target!(|text: &str| {
    sniff(&Value::from_bytes(text.into()), "<data> | FromCSV");
    if let Ok((table, _)) = csv::read(&text.into(), &csv::ReadOptions::default()) {
        let written = csv::write(&table, &csv::WriteOptions::default()).unwrap();
        assert!(str::from_utf8(written.text.as_bytes()).is_ok());
    }
});
