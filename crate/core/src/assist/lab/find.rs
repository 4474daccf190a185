//! The patterns that read a sample.

use serde::Serialize;

use super::matching::sample_of;
use crate::pattern::token::Length;
use crate::pattern::tools::Sample;
use crate::pattern::{Dialect, NamedFormat};
use crate::read::{DateReader, Naming, ReadOptions, Setting, ways_to_read};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Patterns {
    pub found: Vec<FoundPattern>,
    /// Whether the patterns would read other dates differently, so that none may be taken unasked.
    pub is_ambiguous: bool,
    /// Why there is none, or why there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FoundPattern {
    pub pattern: String,
    pub value: String,
    /// What sets it apart from the others, such as "day first".
    pub label: String,
    /// It is one of Datewright's names for a format, and no pattern of the dialect.
    pub is_name: bool,
}

/// A pattern for each reading of `sample`.
pub fn patterns_for(sample: &str, dialect: Dialect, options: &ReadOptions) -> Patterns {
    crate::compact::require_full_build();
    let (sample, options) = (sample.trim(), ReadOptions { dialect, formats: Vec::new(), ..options.clone() });
    let mut flag = DateReader::new(&options).ok().and_then(|reader| reader.read_one(sample).err());
    let problem = flag.as_ref().map(|flag| flag.message(Naming::Script));
    if let Some(flag) = &mut flag {
        flag.remedies.retain(|remedy| matches!(remedy, Setting::Formats(_) | Setting::NotAfter(_)));
    }
    let mut by_way = ways_to_read(flag).into_iter().map(|(settings, label)| {
        found_with(sample, &settings.iter().fold(options.clone(), ReadOptions::with), &label).unwrap_or_default()
    });
    let mut found: Vec<FoundPattern> = if problem.is_some() {
        by_way.flatten().collect()
    } else {
        let only = by_way.next().unwrap_or_default();
        // 05/05/2020 has one value, but two patterns.
        let both: Vec<_> = by_way.flatten().filter(|other| only.iter().any(|it| it.value == other.value)).collect();
        if only.len() == 1 && matches!(&both[..], [a, b] if a.pattern != b.pattern) { both } else { only }
    };
    found.dedup_by(|a, b| a.pattern == b.pattern && a.value == b.value);
    let reason = match found.len() {
        0 => Some(problem.unwrap_or_else(|| "the sample is empty".to_owned())),
        1 => None,
        _ => Some("the sample is ambiguous; choose a reading, or try a date that fits only one".to_owned()),
    };
    Patterns { is_ambiguous: found.len() > 1, found, reason }
}

/// The pattern that reads `sample` under `options`, or two if its month is May.
fn found_with(sample: &str, options: &ReadOptions, label: &str) -> Option<Vec<FoundPattern>> {
    let (value, used) = DateReader::new(options).ok()?.read_example(sample)?;
    let reads_it = |pattern: &String| {
        let reader = DateReader::new(&ReadOptions { formats: vec![pattern.clone()], ..options.clone() });
        reader.is_ok_and(|reader| reader.read_one(sample) == Ok(Some(value)))
    };
    // Where the dialect's own tool reads the sample, its pattern is the one to show.
    let own = |fitted: &Sample| fitted.pattern_in(options.dialect).filter(reads_it);
    let found = |pattern: String, label: &str| FoundPattern {
        is_name: NamedFormat::find(&pattern).is_some(),
        pattern,
        value: value.to_string(),
        label: label.trim_start_matches(", ").to_owned(),
    };
    let fitted = sample_of(&used.tokens, sample, value, options.locale);
    let with_may_as =
        |(length, what)| Some(found(own(&fitted.as_ref()?.with_may_as(length)?)?, &format!("{label}, {what}")));
    let both = [(Length::Short, "short month name"), (Length::Full, "full month name")].into_iter().map(with_may_as);
    let only = || vec![found(fitted.as_ref().and_then(own).unwrap_or(used.format.clone()), label)];
    Some(both.collect::<Option<_>>().unwrap_or_else(only))
}
