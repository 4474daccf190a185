//! A pattern laid against a sample, token by token.

use serde::Serialize;

use super::matching::ends_of_tokens;
use super::tools::{ToolTable, tool_table};
use crate::pattern::{Dialect, NamedFormat, Pattern, Piece};
use crate::read::shape::text::plain_char;
use crate::read::{DateReader, Naming, ReadOptions};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PatternExplanation {
    /// Whether the pattern is one of our names for a format.
    pub is_name: bool,
    pub tokens: Vec<ExplainedToken>,
    /// The sample from where matching stopped.
    pub rest: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub warnings: Vec<String>,
    /// The pattern without the slips that the warnings name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mended: Option<String>,
    /// Absent if the pattern is no pattern at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools: Option<ToolTable>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExplainedToken {
    pub token: String,
    pub meaning: String,
    /// Absent from where matching stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<String>,
}

pub fn explain_pattern(pattern: &str, dialect: Dialect, sample: &str, options: &ReadOptions) -> PatternExplanation {
    crate::compact::require_full_build();
    let options = &ReadOptions { dialect, formats: vec![pattern.to_owned()], ..options.clone() };
    let mut explanation = PatternExplanation { tools: tool_table(pattern, sample, options), ..Default::default() };
    let reader = DateReader::new(options);
    match reader.as_ref().map(|reader| reader.read_one(sample)) {
        Ok(Ok(value)) => explanation.value = value.map(|value| value.to_string()),
        Ok(Err(flag)) => explanation.error = Some(flag.message(Naming::Script)),
        Err(error) => explanation.error = Some(error.to_string()),
    }
    let sample: String = sample.trim().chars().filter_map(plain_char).collect();
    explanation.rest.clone_from(&sample);
    explanation.is_name = NamedFormat::find(pattern).is_some();
    if explanation.is_name {
        let matched = explanation.value.is_some().then(|| std::mem::take(&mut explanation.rest));
        explanation.tokens = vec![ExplainedToken {
            token: pattern.to_owned(),
            meaning: "a format that only Datewright knows by this name".to_owned(),
            matched,
        }];
    } else if let Ok(compiled) = Pattern::compile(pattern, dialect, options.locale) {
        let ends = ends_of_tokens(&compiled.tokens().collect::<Vec<_>>(), &sample, options.locale);
        explanation.rest.drain(..ends.last().copied().unwrap_or(0));
        explanation.tokens = explain_tokens(&compiled, &sample, &ends);
        explanation.warnings = compiled.warnings().iter().map(ToString::to_string).collect();
        explanation.mended = compiled.warnings().first().map(|slip| slip.fixed.clone());
    }
    explanation
}

/// One entry for each thing that was typed: a shorthand or a quoted text is many tokens.
fn explain_tokens(pattern: &Pattern, sample: &str, ends: &[usize]) -> Vec<ExplainedToken> {
    let is_word = |piece: &Piece| piece.token.literal().is_some_and(char::is_alphanumeric);
    let mut count = 0;
    let explain = |pieces: &[Piece]| {
        let start = ends.get(usize::wrapping_sub(count, 1)).copied().unwrap_or(0);
        count += pieces.len();
        let fields: Vec<String> =
            pieces.iter().filter(|it| it.token.literal().is_none()).map(|it| it.token.meaning()).collect();
        ExplainedToken {
            token: pattern.text()[pieces[0].span.start..pieces[pieces.len() - 1].span.end].to_owned(),
            meaning: if fields.is_empty() { "literal text".to_owned() } else { fields.join("; ") },
            matched: ends.get(count - 1).map(|&end| sample[start..end].to_owned()),
        }
    };
    pattern
        .pieces()
        .chunk_by(|a, b| a.span == b.span || a.span.is_empty() || is_word(a) && is_word(b))
        .map(explain)
        .collect()
}
