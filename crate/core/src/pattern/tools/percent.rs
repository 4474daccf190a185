//! Where the tools of the strftime family differ.

use super::tool::Tool::{self, DuckDb, GnuDate, Pandas, Polars, Python};
use crate::pattern::dialect::Dialect;
use crate::pattern::spell::spell;
use crate::pattern::token::Token;

/// What all of them read and write.
const COMMON: &str = "%Y %y %m %d %j %G %V %u %H %I %M %S %b %B %a %A %p";
const UNPADDED: &str = "%-m %-d %-j %-H %-I %-M %-S";

fn is_among(letters: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == letters)
}

/// Spells tokens one by one: `letters` turns our own strftime spelling into the tool's.
fn join(tokens: &[Token], letters: impl Fn(Token, &str) -> Option<&str>) -> Result<String, usize> {
    let spelled = |token: Token| {
        let own = spell(&[token], Dialect::Strftime).ok();
        if token.literal().is_some() { own } else { letters(token, &own.unwrap_or_default()).map(str::to_owned) }
    };
    tokens.iter().enumerate().map(|(index, &token)| spelled(token).ok_or(index)).collect()
}

/// A pattern that writes `tokens`, or the place of one that the tool lacks.
pub fn for_writing(tool: Tool, tokens: &[Token]) -> Result<String, usize> {
    join(tokens, |_, own| match (tool, own) {
        (_, "") => None,
        (GnuDate, "%f") => Some("%6N"),
        (GnuDate, _) => Some(own),
        (Polars, "%3N") => Some("%3f"),
        (Polars, "%f") => Some("%6f"),
        (Polars, "%N") => Some("%9f"),
        (DuckDb, "%3N") => Some("%g"),
        (DuckDb, "%N") => Some("%n"),
        (DuckDb, "%:::z") => Some("%z"),
        (Polars, "%:z" | "%s" | "%q") | (Python | Pandas, "%^b" | "%^B" | "%^a" | "%^A") | (_, "%f") => Some(own),
        (Python | Pandas | Polars, "%z" | "%Z" | "%e" | "%k" | "%l" | "%P") => Some(own),
        _ => (is_among(own, COMMON) || is_among(own, UNPADDED)).then_some(own),
    })
}

/// A pattern that reads what `tokens` write. Their numbers are padded and their names in the usual case.
pub fn for_reading(tool: Tool, tokens: &[Token]) -> Result<String, usize> {
    let pattern = join(tokens, |token, own| match (tool, token) {
        (Python, Token::Fraction(fraction)) if fraction.digits > 6 => None,
        (DuckDb, Token::Fraction(fraction)) if fraction.digits > 6 => Some("%n"),
        // Polars' plain `%f` counts nanoseconds, so it takes `.5` for five of them.
        (Polars, Token::Fraction(fraction)) => Some(match fraction.digits {
            3 => "%3f",
            6 => "%6f",
            9 => "%9f",
            _ => "%f",
        }),
        (_, Token::Fraction(_)) => Some("%f"),
        (Polars, Token::Offset(_)) => Some("%#z"),
        (_, Token::Offset(_)) => Some("%z"),
        (Pandas | DuckDb, Token::Zone(..)) => Some("%Z"),
        _ => (is_among(own, COMMON) || (tool, own) == (Polars, "%s")).then_some(own),
    })?;
    if tool != Polars {
        return Ok(pattern);
    }
    let pattern = [".%3f", ".%6f", ".%9f", ".%f"].iter().fold(pattern, |pattern, it| pattern.replace(it, "%.f"));
    match tokens.iter().position(|token| matches!(token, Token::Fraction(_))) {
        Some(fraction) if pattern.contains("%f") => Err(fraction),
        _ => Ok(pattern),
    }
}
