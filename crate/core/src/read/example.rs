//! People often give an example, such as `17 May 2024`, where a pattern is wanted.

use super::flag::fixes::Flag;
use super::options::{ReadOptions, Setting};
use super::plan::formats::FormatCount;
use super::reader::DateReader;
use crate::pattern::{Dialect, NamedFormat, Pattern, PatternError};
use crate::time::{DateTime, Locale, Order};

impl DateReader {
    /// The value of `example` as a column of one cell, and the format that read it.
    pub fn read_example(&self, example: &str) -> Option<(DateTime, FormatCount)> {
        let mut column = self.read_column(&vec![example]);
        column.values.get(0).zip(column.report.formats.pop())
    }
}

/// The settings to try an example under, each with any words that set it apart, such as "day first".
///
/// An example with no flag is tried as it stands, and then in both orders.
pub fn ways_to_read(flag: Option<Flag>) -> Vec<(Vec<Setting>, String)> {
    let Some(flag) = flag else {
        let in_order = |order: Order| (vec![Setting::Order(order)], order.label().to_owned());
        return vec![(Vec::new(), String::new()), in_order(Order::Dmy), in_order(Order::Mdy)];
    };
    let remedies = flag.remedies.into_iter().map(|remedy| (vec![remedy], String::new()));
    flag.readings.into_iter().map(|reading| (reading.settings, reading.label)).chain(remedies).collect()
}

/// For each reading of `example`, its value and a pattern that reads it. `05/05/2020` has one value, but two patterns.
pub fn patterns_for_example(example: &str, options: &ReadOptions) -> Vec<(DateTime, String)> {
    crate::compact::require_full_build();
    let Ok(reader) = DateReader::new(&ReadOptions { formats: Vec::new(), ..options.clone() }) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for (settings, _) in ways_to_read(reader.read_one(example).err()) {
        let reading = settings.iter().fold(reader.clone(), |reader, it| reader.with(it)).read_example(example);
        found.extend(reading.map(|(value, used)| (value, used.format)).filter(|reading| !found.contains(reading)));
    }
    found
}

/// A pattern or a named format to write with. An example is an error, with the patterns that it stands for.
pub fn pattern_for_writing(
    text: &str,
    dialect: Dialect,
    locale: Option<Locale>,
) -> Result<Pattern, (PatternError, Vec<String>)> {
    if let Some(named) = NamedFormat::find(text) {
        return Ok(Pattern::named(named));
    }
    let options = ReadOptions { dialect, locale, ..ReadOptions::without_clock() };
    let has_digits = text.bytes().filter(u8::is_ascii_digit).count() >= 2;
    let found = if has_digits { patterns_for_example(text, &options) } else { Vec::new() };
    if found.is_empty() || dialect == Dialect::Go && is_go_layout(text) {
        return Pattern::compile(text, dialect, locale).map_err(|error| (error, Vec::new()));
    }
    let patterns: Vec<String> = found.into_iter().map(|(_, pattern)| unpadded_day(text, pattern, dialect)).collect();
    let message = format!("'{text}' is a date, not a pattern");
    let hint = format!("to write dates like it, use '{}'", patterns.join("' or '"));
    Err((PatternError { message, span: 0..text.len(), hint: Some(hint) }, patterns))
}

/// Go's patterns are examples too, but all of one moment. Another date leaves digits over, or names a field twice.
fn is_go_layout(text: &str) -> bool {
    let Ok(pattern) = Pattern::compile(text, Dialect::Go, None) else { return true };
    let fields: Vec<_> = pattern.tokens().filter_map(|token| token.field()).collect();
    let is_repeated = (1..fields.len()).any(|at| fields[..at].contains(&fields[at]));
    let has_digits_over = pattern.tokens().any(|token| token.literal().is_some_and(|it| it.is_ascii_digit()));
    text.contains("2006") || !is_repeated && !has_digits_over
}

/// Beside a month's name in running text, `17` does not show that the 7th would be `07`, and it seldom is.
fn unpadded_day(example: &str, pattern: String, dialect: Dialect) -> String {
    let is_plain = |word: &str| matches!(word.trim_end_matches([',', '.']).as_bytes(), [b'1'..=b'3', b'0'..=b'9']);
    let (padded, plain) = match dialect {
        Dialect::Dotnet | Dialect::Java => ("dd", "d"),
        Dialect::Moment => ("DD", "D"),
        _ => return pattern,
    };
    let unpad = |word: &str| {
        if word.trim_end_matches([',', '.']) == padded { word.replace(padded, plain) } else { word.to_owned() }
    };
    if example.split(' ').any(is_plain) { pattern.split(' ').map(unpad).collect::<Vec<_>>().join(" ") } else { pattern }
}
