//! From tokens back to a dialect's letters.

use std::sync::OnceLock;

use super::dialect::Dialect;
use super::field::Field;
use super::token::{Case, Fraction, NameToken, NumberToken, OffsetStyle, Shown, Token, fraction, number, offset};
use super::{Pattern, PatternError, tokens_of};
use crate::time::{DateTime, Zone};

type Spelling = (&'static str, Vec<Token>);

/// Every way that `dialect` has to say one thing, the preferred one first.
fn spellings(dialect: Dialect) -> &'static [Spelling] {
    static SPELLINGS: [OnceLock<Vec<Spelling>>; 7] = [const { OnceLock::new() }; 7];
    SPELLINGS[dialect as usize].get_or_init(|| {
        let syntax = dialect.syntax();
        // Scanning after a space keeps a lone letter from being one of .NET's standard formats.
        let scan = |text: &str| dialect.scan(&format!(" {text}"), None).map(|pieces| tokens_of(&pieces[1..]));
        let listed = syntax.tokens.iter().map(|&(text, token)| match scan(text) {
            Ok(tokens) if token.named().is_some() => (text, tokens),
            _ => (text, vec![token]),
        });
        let derived = syntax.derived.split_whitespace().map(|text| (text, scan(text).unwrap_or(vec![Token::Close])));
        listed.chain(derived).collect()
    })
}

/// The pattern in `to` that writes the same text.
pub fn translate(pattern: &str, from: Dialect, to: Dialect) -> Result<String, PatternError> {
    let compiled = Pattern::compile(pattern, from, None)?;
    if from == to {
        return Ok(pattern.to_owned());
    }
    let spelled = spell(&tokens_of(&compiled.pieces), to).map_err(|index| {
        let (mut span, token) = (compiled.pieces[index].span.clone(), compiled.pieces[index].token);
        if span.is_empty() {
            span = 0..pattern.len();
        }
        let message = format!("{to} cannot say '{}' ({}) in '{pattern}'", &pattern[span.clone()], token.meaning());
        PatternError { message, span, hint: None }
    })?;
    // It may have come out empty, or too long.
    Pattern::compile(&spelled, to, None).map_err(|error| PatternError {
        message: format!("{to} cannot say '{pattern}': {}", error.message),
        span: 0..pattern.len(),
        hint: None,
    })?;
    Ok(spelled)
}

/// A pattern that writes what `tokens` write, or the place of the first token that `dialect` cannot say.
pub fn spell(tokens: &[Token], dialect: Dialect) -> Result<String, usize> {
    let known = |token| spellings(dialect).iter().any(|(_, tokens)| tokens.contains(&token));
    let said: Vec<Token> = tokens.iter().map(|&token| if known(token) { token } else { plainer(token) }).collect();
    let spelled = join(&said, dialect, "").or_else(|_| join(&said, dialect, dialect.syntax().spacer))?;
    Ok(if dialect == Dialect::Dotnet && spelled.len() == 1 { lone_dotnet_token(&spelled) } else { spelled })
}

fn lone_dotnet_token(text: &str) -> String {
    format!("{}{text}", if text.starts_with(char::is_alphabetic) { '%' } else { '\\' })
}

/// A pattern that reads what `tokens` read, which is easier: reading forgives padding, case and style.
pub fn spell_for_reading(tokens: &[Token], dialect: Dialect) -> Option<String> {
    let known = || spellings(dialect).iter().filter_map(|(_, tokens)| tokens.last().copied());
    let nearest = |&token: &Token| match token {
        // The one fraction that Python, and so pandas, can read.
        Token::Fraction(Fraction { trim: None, .. }) if dialect == Dialect::Strftime => fraction(6),
        _ if known().any(|other| other == token) => token,
        _ => known().find(|&other| reads_alike(token, other)).unwrap_or(token),
    };
    spell(&tokens.iter().map(nearest).collect::<Vec<_>>(), dialect).ok()
}

fn reads_alike(token: Token, other: Token) -> bool {
    match (token, other) {
        // Reading forgives missing zeros, but not more digits than the field has, as in a six-digit year.
        (Token::Number(a), Token::Number(b)) => {
            (a.field, a.last) == (b.field, b.last) && a.width <= b.width.max(a.field.most_digits())
        }
        (Token::Name(a), Token::Name(b)) => a.of == b.of && a.length == b.length,
        (Token::Fraction(a), Token::Fraction(b)) => a.trim == b.trim && a.mark == b.mark && b.digits >= 3,
        _ => token.is_zone() && other.is_zone(),
    }
}

/// A more common token that writes the same English text, for years from 1000 and offsets of whole minutes.
fn plainer(token: Token) -> Token {
    match token {
        Token::Number(NumberToken { field, width: ..4, last: None, .. }) if field.is_year() => number(field, 4),
        Token::Name(name) => Token::Name(NameToken { alone: false, ..name }),
        Token::Offset(OffsetStyle { optional: true, .. }) => offset("+HH:MM"),
        Token::Offset(style @ OffsetStyle { seconds: Shown::UnlessZero, .. }) => {
            Token::Offset(OffsetStyle { seconds: Shown::Never, ..style })
        }
        Token::Offset(style @ OffsetStyle { seconds: Shown::Never, minutes: Shown::UnlessZero, .. }) => {
            Token::Offset(OffsetStyle { seconds: Shown::UnlessZero, ..style })
        }
        Token::Separator { plain, .. } => Token::Literal(plain.into()),
        other => other,
    }
}

/// Spells the tokens one by one, and checks that the whole reads back as the same tokens.
fn join(tokens: &[Token], dialect: Dialect, spacer: &str) -> Result<String, usize> {
    let quote = dialect.syntax().quote;
    let (mut parts, mut literal, mut at) = (Vec::new(), String::new(), 0);
    while at < tokens.len() {
        let fitting = spellings(dialect).iter().filter(|(_, said)| tokens[at..].starts_with(said));
        if let Some((text, said)) = fitting.rev().max_by_key(|(_, said)| said.len()) {
            parts.extend([quote(&std::mem::take(&mut literal)), (*text).to_owned()]);
            at += said.len();
        } else {
            literal.push(tokens[at].literal().ok_or(at)?);
            at += 1;
        }
    }
    parts.push(quote(&literal));
    parts.retain(|part| !part.is_empty());
    let text = parts.join(spacer);
    let read_back = dialect.scan(&format!(" {text}"), None).map_or(Vec::new(), |pieces| tokens_of(&pieces[1..]));
    if read_back == tokens {
        return Ok(text);
    }
    Err(tokens.iter().zip(&read_back).take_while(|(a, b)| a == b).count().min(tokens.len().saturating_sub(1)))
}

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
        let mut example = Vec::new();
        sample.map(|sample| super::write::writer::Writer::new(tokens, Dialect::Java, None).write(sample, &mut example));
        let meanings = tokens.iter().filter(|token| token.literal().is_none()).map(|token| token.meaning());
        let example = String::from_utf8_lossy(&example).replace(' ', "·");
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
