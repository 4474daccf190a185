//! The pattern lab: the patterns that read a sample, and a pattern laid against a sample token by token.

use serde::Serialize;

use crate::pattern::{Dialect, Pattern, Piece, translate};
use crate::read::layout::fields::MAX_TEXT;
use crate::read::layout::matcher::{trace, variants};
use crate::read::shape::text::{plain_char, shape_of};
use crate::read::{DateReader, Naming, ReadOptions, Setting};
use crate::time::Order;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Patterns {
    pub found: Vec<FoundPattern>,
    /// Why none was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FoundPattern {
    pub pattern: String,
    pub value: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PatternExplanation {
    pub tokens: Vec<ExplainedToken>,
    /// The sample from where matching stopped.
    pub rest: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub warnings: Vec<String>,
    pub dialects: Vec<Translation>,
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

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Translation {
    pub dialect: Dialect,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A pattern for each reading of `sample`.
pub fn patterns_for(sample: &str, dialect: Dialect, options: &ReadOptions) -> Patterns {
    crate::compact::require_full_build();
    let options = ReadOptions { dialect, formats: Vec::new(), ..options.clone() };
    let read = |settings: &[Setting]| {
        let reader = DateReader::new(&settings.iter().fold(options.clone(), ReadOptions::with)).ok()?;
        let mut column = reader.read_column(&vec![sample]);
        Some(FoundPattern { value: column.values.get(0)?.to_string(), pattern: column.report.formats.pop()?.format })
    };
    let flag = DateReader::new(&options).ok().and_then(|reader| reader.read_one(sample).err());
    let mut found: Vec<FoundPattern> = read(&[]).into_iter().collect();
    let others: Vec<FoundPattern> = match &flag {
        // 05/05/2020 has one value, but two patterns.
        None => {
            let by_order = [Order::Dmy, Order::Mdy].into_iter().filter_map(|order| read(&[Setting::Order(order)]));
            by_order.filter(|other| found.iter().any(|first| first.value == other.value)).collect()
        }
        Some(flag) => {
            let remedy = flag.remedy.iter().filter(|it| matches!(***it, Setting::Formats(_) | Setting::NotAfter(_)));
            let ways =
                flag.readings.iter().map(|it| &it.settings[..]).chain(remedy.map(|it| std::slice::from_ref(&**it)));
            ways.filter_map(read).collect()
        }
    };
    for other in others {
        if !found.contains(&other) {
            found.push(other);
        }
    }
    let reason = || flag.map_or("the sample is empty".to_owned(), |flag| flag.message(Naming::Script));
    Patterns { reason: found.is_empty().then(reason), found }
}

pub fn explain_pattern(pattern: &str, dialect: Dialect, sample: &str, options: &ReadOptions) -> PatternExplanation {
    crate::compact::require_full_build();
    let in_dialect = |to| {
        let translated = translate(pattern, dialect, to).map_err(|error| error.message);
        Translation { dialect: to, pattern: translated.clone().ok(), error: translated.err() }
    };
    let mut explanation =
        PatternExplanation { dialects: Dialect::ALL.map(in_dialect).into(), ..PatternExplanation::default() };
    let reader = DateReader::new(&ReadOptions { dialect, formats: vec![pattern.to_owned()], ..options.clone() });
    match reader.as_ref().map(|reader| reader.read_one(sample)) {
        Ok(Ok(value)) => explanation.value = value.map(|value| value.to_string()),
        Ok(Err(flag)) => explanation.error = Some(flag.message(Naming::Script)),
        Err(error) => explanation.error = Some(error.to_string()),
    }
    let sample: String = sample.trim().chars().filter_map(plain_char).collect();
    explanation.rest.clone_from(&sample);
    if crate::read::FORMAT_NAMES.iter().any(|name| name.eq_ignore_ascii_case(pattern)) {
        let matched = explanation.value.is_some().then(|| std::mem::take(&mut explanation.rest));
        explanation.tokens =
            vec![ExplainedToken { token: pattern.to_owned(), meaning: "a named format".to_owned(), matched }];
        explanation.dialects =
            Dialect::ALL.map(|dialect| Translation { dialect, pattern: Some(pattern.to_owned()), error: None }).into();
    } else if let Ok(compiled) = Pattern::compile(pattern, dialect, options.locale) {
        let ends = ends_of_tokens(&compiled, &sample[..sample.floor_char_boundary(MAX_TEXT)], options);
        explanation.rest.drain(..ends.last().copied().unwrap_or(0));
        explanation.tokens = explain_tokens(&compiled, &sample, &ends);
        explanation.warnings = compiled.warnings().iter().map(ToString::to_string).collect();
    }
    explanation
}

/// Where in `sample` each token ends, as far as the best choice of optional sections matches.
fn ends_of_tokens(pattern: &Pattern, sample: &str, options: &ReadOptions) -> Vec<usize> {
    let (tokens, mut shape, mut best) = (pattern.tokens().collect::<Vec<_>>(), String::new(), Vec::new());
    shape_of(sample, &mut shape);
    for variant in variants(&tokens) {
        let (places, kept): (Vec<_>, Vec<_>) = variant.into_iter().unzip();
        let mut ends: Vec<usize> = Vec::new();
        let layout = trace(&kept, &shape, options.locale, &mut |index, range| {
            ends.resize(places[index], range.start);
            ends.push(range.end);
        });
        if layout.is_ok() {
            ends.resize(tokens.len(), sample.len());
            return ends;
        }
        if ends.last() > best.last() {
            best = ends;
        }
    }
    best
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::parse_iso;

    fn options() -> ReadOptions {
        ReadOptions::new(parse_iso("2027-01-01T00:00:00Z").unwrap())
    }

    fn found(sample: &str, dialect: Dialect) -> Vec<String> {
        let found = patterns_for(sample, dialect, &options()).found;
        found.iter().map(|it| format!("{} {}", it.pattern, it.value)).collect()
    }

    fn explained(pattern: &str, dialect: Dialect, sample: &str) -> String {
        let PatternExplanation { tokens, rest, .. } = explain_pattern(pattern, dialect, sample, &options());
        let tokens = tokens.iter().map(|it| format!("{}={}|", it.token, it.matched.as_deref().unwrap_or("?")));
        tokens.chain([rest]).collect()
    }

    #[test]
    fn each_reading_has_its_pattern() {
        assert_eq!(found("03/04/2020", Dialect::Strftime), ["%d/%m/%Y 2020-04-03", "%m/%d/%Y 2020-03-04"]);
        assert_eq!(found("05/05/2020", Dialect::Go), ["02/01/2006 2020-05-05", "01/02/2006 2020-05-05"]);
        assert_eq!(found("March 2020", Dialect::Dotnet), ["MMMM yyyy 2020-03-01"]);
        assert_eq!(patterns_for("30 Feb 2023", Dialect::Java, &options()).reason.unwrap(), "February 2023 has 28 days");
    }

    #[test]
    fn tokens_are_shown_against_their_text_until_one_fails() {
        assert_eq!(explained("d MMM 'at' H", Dialect::Dotnet, "5 Mär at 9"), "d=5| = |MMM=Mär| = |'at'=at| = |H=9|");
        assert_eq!(explained("%F %H", Dialect::Strftime, "2020-01-02T10"), "%F=2020-01-02| =?|%H=?|T10");
        assert_eq!(explained("yyyy[-MM]", Dialect::Java, "2020"), "yyyy=2020|[=|-=|MM=|]=|");
    }

    #[test]
    fn a_bad_pattern_is_an_error_and_a_dialect_says_what_it_lacks() {
        assert!(explain_pattern("%Q", Dialect::Strftime, "1", &options()).error.unwrap().contains("'%Q'"));
        let dialects = explain_pattern("%Y-%j", Dialect::Strftime, "2020-060", &options()).dialects;
        assert!(dialects[0].error.as_ref().unwrap().contains("'%j'"));
        assert_eq!(dialects[2].pattern.as_deref(), Some("yyyy-DDD"));
    }
}
