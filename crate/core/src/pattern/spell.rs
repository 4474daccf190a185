//! From tokens back to a dialect's letters.

use std::sync::OnceLock;

use super::dialect::Dialect;
use super::token::{Fraction, NameToken, NumberToken, OffsetStyle, Shown, Token, fraction, number, offset, tokens_of};

type Spelling = (&'static str, Vec<Token>);

/// Every way that `dialect` has to say one thing, the preferred one first.
pub fn spellings(dialect: Dialect) -> &'static [Spelling] {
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

fn offered(dialect: Dialect) -> impl DoubleEndedIterator<Item = &'static Spelling> {
    spellings(dialect).iter().filter(move |(text, _)| !dialect.syntax().borrowed.contains(text))
}

/// A pattern that writes what `tokens` write, or the place of the first token that `dialect` cannot say.
pub fn spell(tokens: &[Token], dialect: Dialect) -> Result<String, usize> {
    let known = |token| offered(dialect).any(|(_, tokens)| tokens.contains(&token));
    let said: Vec<Token> = tokens.iter().map(|&token| if known(token) { token } else { plainer(token) }).collect();
    let spelled = join(&said, dialect, "").or_else(|_| join(&said, dialect, dialect.syntax().spacer))?;
    Ok(if dialect == Dialect::Dotnet && spelled.len() == 1 { lone_dotnet_token(&spelled) } else { spelled })
}

fn lone_dotnet_token(text: &str) -> String {
    format!("{}{text}", if text.starts_with(char::is_alphabetic) { '%' } else { '\\' })
}

/// A pattern that reads what `tokens` read, which is easier: reading forgives padding, case and style.
pub fn spell_for_reading(tokens: &[Token], dialect: Dialect) -> Option<String> {
    let known = || offered(dialect).filter_map(|(_, tokens)| tokens.last().copied());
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
        let fitting = offered(dialect).filter(|(_, said)| tokens[at..].starts_with(said));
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
