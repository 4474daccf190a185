#![no_main]

use datewright_core::assist::lab::explain_pattern;
use datewright_core::pattern::{Dialect, Pattern, translate};
use datewright_core::read::ReadOptions;
use datewright_core::time::{Locale, DateTime, Zone};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, Ok(text))) = input.split_first().map(|(choice, text)| (choice, str::from_utf8(text))) else {
        return;
    };
    let (text, cell) = text.split_once('\n').unwrap_or((text, ""));
    let dialect = Dialect::ALL[usize::from(choice % 7)];
    let locale = Locale::parse(["", "", "ko", "el", "fi"][usize::from(choice / 7 % 5)]).ok();
    let value = DateTime::from_unix(1_715_094_309, 120_000_000, Zone::parse("America/Chicago").unwrap()).unwrap();
    let options = ReadOptions { locale, ..ReadOptions::new(value) };

    let written = Pattern::compile(text, dialect, locale).map(|pattern| pattern.format(value).unwrap());
    explain_pattern(text, dialect, if cell.is_empty() { written.as_deref().unwrap_or("") } else { cell }, &options);
    for to in Dialect::ALL.into_iter().filter(|_| locale.is_none()) {
        if let Ok(translated) = translate(text, dialect, to) {
            assert_eq!(Pattern::compile(&translated, to, None).map(|pattern| pattern.format(value).unwrap()), written);
        }
    }
});
