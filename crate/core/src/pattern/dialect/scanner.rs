//! The cursor over a pattern that all dialects share.

use super::name::Dialect;
use crate::pattern::error::PatternError;
use crate::pattern::field::WeekRule;
use crate::pattern::token::{Piece, Token};
use crate::time::Locale;

type Table = &'static [(&'static str, Token)];

pub struct DialectSyntax {
    pub dialect: Dialect,
    /// Where two spellings mean the same, the first is the one that we write.
    pub tokens: Table,
    /// Further spellings, made by `step`'s own rules, with spaces between.
    pub derived: &'static str,
    /// Spellings that are understood but never offered, as only a relative of the dialect has them.
    pub borrowed: &'static [&'static str],
    /// Takes one token, or one literal, from the front of the scanner.
    pub step: fn(&mut Scanner) -> Result<(), PatternError>,
    /// Spells text so that it is no token.
    pub quote: fn(&str) -> String,
    /// Keeps two tokens from running together, and stands for nothing.
    pub spacer: &'static str,
}

impl DialectSyntax {
    pub fn scan(&'static self, text: &str, locale: Option<Locale>) -> Result<Vec<Piece>, PatternError> {
        let mut scanner = Scanner { text, at: 0, locale, pieces: Vec::new(), syntax: self };
        while scanner.at < text.len() {
            (self.step)(&mut scanner)?;
        }
        Ok(scanner.pieces)
    }
}

pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub locale: Option<Locale>,
    pub pieces: Vec<Piece>,
    pub syntax: &'static DialectSyntax,
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn next_char(&self) -> char {
        self.rest().chars().next().unwrap_or_default()
    }

    /// The next character and its repeats.
    pub fn run(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.len() - rest.trim_start_matches(self.next_char()).len()]
    }

    pub fn look_up(&self, spelling: &str) -> Option<Token> {
        self.syntax.tokens.iter().find(|entry| entry.0 == spelling).map(|entry| entry.1)
    }

    /// The longest entry of the dialect's table that `text` starts with.
    pub fn longest(&self, text: &str) -> Option<(&'static str, Token)> {
        let entries = self.syntax.tokens.iter().copied();
        entries.filter(|entry| text.starts_with(entry.0)).max_by_key(|entry| entry.0.len())
    }

    pub fn week_rule(&self) -> WeekRule {
        let (first_day, fewest_days) = self.locale.unwrap_or(Locale::ENGLISH).week_rule();
        WeekRule { first_day, fewest_days }
    }

    /// Passes `length` bytes, which stand for `tokens`.
    pub fn take(&mut self, length: usize, tokens: impl IntoIterator<Item = Token>) -> Result<(), PatternError> {
        let span = self.at..self.at + length;
        self.at = span.end;
        self.pieces.extend(tokens.into_iter().map(|token| Piece { token, span: span.clone() }));
        Ok(())
    }

    pub fn take_literal(&mut self) -> Result<(), PatternError> {
        let char = self.next_char();
        self.take(char.len_utf8(), [Token::Literal(char)])
    }

    /// For dialects that copy unknown letters: `T` or `Uhr` is surely meant as text, but `YYYY` or `%Y` is not.
    pub fn take_literal_unless_foreign(&mut self) -> Result<(), PatternError> {
        let (run, rest) = (self.run(), self.rest().as_bytes());
        if run.len() > 1 && rest[0].is_ascii_alphabetic() {
            return Err(self.unknown(run.len()));
        }
        if matches!(rest, [b'%', letter, ..] if letter.is_ascii_alphabetic()) {
            return Err(self.unknown(2));
        }
        self.take_literal()
    }

    /// A backslash and the character that it makes literal.
    pub fn take_escaped(&mut self) -> Result<(), PatternError> {
        match self.rest()[1..].chars().next() {
            Some(char) => self.take(1 + char.len_utf8(), [Token::Literal(char)]),
            None => Err(self.error(1, "ends in a backslash")),
        }
    }

    /// Text up to the next quote like the one here, in which a backslash makes any character literal.
    pub fn take_quoted(&mut self) -> Result<(), PatternError> {
        let (quote, mut literal) = (self.next_char(), Vec::new());
        let mut chars = self.rest().char_indices().skip(1);
        while let Some((at, char)) = chars.next() {
            match char {
                '\\' => literal.extend(chars.next().map(|(_, escaped)| Token::Literal(escaped))),
                _ if char == quote => return self.take(at + 1, literal),
                _ => literal.push(Token::Literal(char)),
            }
        }
        Err(self.unclosed_quote())
    }

    /// Passes `length` bytes that are short for `pattern`, in this dialect.
    pub fn take_shorthand(&mut self, length: usize, pattern: &str) -> Result<(), PatternError> {
        let pieces = self.syntax.scan(pattern, None)?;
        self.take(length, pieces.into_iter().map(|piece| piece.token))
    }

    pub fn unclosed_quote(&self) -> PatternError {
        self.error(self.rest().len(), "has a quote that is never closed")
    }

    pub fn unknown(&self, length: usize) -> PatternError {
        self.error(length, &format!("has the unknown token '{}'", &self.rest()[..length]))
    }

    pub fn error(&self, length: usize, fault: &str) -> PatternError {
        let message = format!("the {} pattern '{}' {fault}", self.syntax.dialect, self.text);
        PatternError { message, span: self.at..self.at + length, hint: None }
    }
}

/// Quotes the stretch of `text` from its first special character to its last.
pub fn quote_between(text: &str, is_special: fn(char) -> bool, quote: fn(&str) -> String) -> String {
    match (text.find(is_special), text.rfind(is_special)) {
        // Special characters are ASCII.
        (Some(first), Some(last)) => [&text[..first], &quote(&text[first..=last]), &text[last + 1..]].concat(),
        _ => text.to_owned(),
    }
}
