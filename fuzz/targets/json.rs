#![no_main]

use datewright_core::formats::json;
use datewright_core::table::DateStyle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A byte-order mark and a Markdown fence are no JSON, but are passed over.
    if json::read(text).is_ok() && text.starts_with(['[', '{']) {
        serde_json::from_str::<&serde_json::value::RawValue>(text.trim_ascii_end()).unwrap();
    }
    let Ok(table) = json::read_lines(&text.into()) else { return };
    let written = json::write_lines(&table, &DateStyle::default(), None).unwrap();
    let again = json::read_lines(&written.as_str().into()).unwrap();
    assert_eq!(again.len(), table.len());
    let rewritten = json::write_lines(&again, &DateStyle::default(), None).unwrap();
    assert_eq!(rewritten, written);
});
