//! What each other tool needs to read and to write the sample.

use serde::Serialize;

use super::matching::sample_of;
use crate::pattern::token::Token;
use crate::pattern::tools::{Tool, ToolPattern};
use crate::pattern::{NamedFormat, Pattern};
use crate::read::{DateReader, ReadOptions};
use crate::time::{DateTime, Zone};

/// 2021-03-04T05:06:07+01:00, in which every field shows its padding.
const STAND_IN: i64 = 1_614_830_767;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ToolTable {
    /// The text that the rows are for: the sample, or if the pattern does not read that, a text that it writes.
    pub text: String,
    pub rows: Vec<ToolRow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ToolRow {
    pub tool: &'static str,
    pub read: ToolPattern,
    pub write: ToolPattern,
}

/// `options` have `pattern` as their one format.
pub fn tool_table(pattern: &str, sample: &str, options: &ReadOptions) -> Option<ToolTable> {
    let (text, (tokens, value)) = match read(sample.trim(), options) {
        Some(reading) => (sample.trim().to_owned(), reading),
        None => {
            let value = DateTime::from_unix(STAND_IN, 123_000_000, Zone::named("Europe/Paris")?)?;
            let compiled = Pattern::compile(pattern, options.dialect, options.locale).ok();
            let compiled = compiled.filter(|_| NamedFormat::find(pattern).is_none())?;
            let value = if compiled.keeps_offset() { value } else { value.local() };
            (compiled.format(value).ok()?.trim().to_owned(), (compiled.tokens().collect(), value))
        }
    };
    let sample = sample_of(&tokens, &text, value, options.locale);
    let neither = || ToolPattern { pattern: None, note: Some("no pattern of its own spells this text".to_owned()) };
    let row = |tool: Tool| ToolRow {
        tool: tool.title(),
        read: sample.as_ref().map_or_else(neither, |sample| sample.reading_in(tool)),
        write: sample.as_ref().map_or_else(neither, |sample| sample.writing_in(tool)),
    };
    let rows = Tool::all().map(row).collect();
    Some(ToolTable { text, rows })
}

fn read(sample: &str, options: &ReadOptions) -> Option<(Vec<Token>, DateTime)> {
    // Any year will do for a sample that has none, as no tool is then said to read it.
    let options = ReadOptions { not_after: Some(options.now.date()), ..options.clone() };
    DateReader::new(&options).ok()?.read_example(sample).map(|(value, used)| (used.tokens, value))
}
