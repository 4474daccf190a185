//! The manual's table of tokens.

use super::dialect::Dialect;
use super::field::Field;
use super::spell::spellings;
use super::token::{Case, Fraction, Token};
use super::tools::written;
use crate::time::{DateTime, Zone};

/// Every token of every dialect, as a Markdown table.
pub fn token_table() -> String {
    let sample =
        Zone::named("America/Los_Angeles").and_then(|zone| DateTime::from_unix(1_715_094_309, 120_000_000, zone));
    let mut rows: Vec<&[Token]> = Dialect::ALL.into_iter().flat_map(spellings).map(|(_, tokens)| &tokens[..]).collect();
    rows.sort_by_key(|tokens| (tokens.iter().find(|token| token.literal().is_none()), *tokens));
    rows.dedup();
    let names = Dialect::ALL.map(Dialect::name).join(" | ");
    let mut table = format!("| meaning | example | {names} |\n|{}\n", " --- |".repeat(9));
    for tokens in rows.into_iter().filter(|tokens| is_worth_a_row(tokens)) {
        let example = sample.and_then(|sample| written(tokens, sample, None)).unwrap_or_default().replace(' ', "·");
        let meanings = tokens.iter().filter(|token| token.literal().is_none()).map(|token| token.meaning());
        table += &format!("| {} | {example} |", meanings.collect::<Vec<_>>().join(" and "));
        for dialect in Dialect::ALL {
            let ways =
                spellings(dialect).iter().filter(|(_, said)| said == tokens).map(|(text, _)| format!(" `{text}`"));
            table += &format!("{} |", ways.collect::<String>());
        }
        table.push('\n');
    }
    table
}

/// Leaves out what follows from the other rows: rarer lengths of a fraction, and most letter cases.
fn is_worth_a_row(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| match *token {
        Token::Fraction(Fraction { digits, mark, .. }) => [3, 6, 7, 9].contains(&digits) && mark != Some(b','),
        Token::Literal(',') => tokens[0].field() == Some(Field::Thousands),
        Token::Ordinal(case) => case == Case::Lower,
        _ => true,
    })
}
