//! The cursor over a pattern that all dialects share.

use super::Dialect;
use crate::pattern::field::WeekRule;
use crate::pattern::token::Token;
use crate::pattern::{PatternError, Piece};
use crate::time::Locale;

pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub locale: Option<Locale>,
    pub pieces: Vec<Piece>,
    dialect: Dialect,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, dialect: Dialect, locale: Option<Locale>) -> Self {
        Self { text, at: 0, locale, pieces: Vec::new(), dialect }
    }

    pub fn finish(mut self) -> Result<Vec<Piece>, PatternError> {
        while self.at < self.text.len() {
            (self.dialect.syntax().step)(&mut self)?;
        }
        Ok(self.pieces)
    }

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

    pub fn last_token(&self) -> Option<Token> {
        self.pieces.last().map(|piece| piece.token)
    }

    pub fn look_up(&self, spelling: &str) -> Option<Token> {
        self.dialect.syntax().tokens.iter().find(|entry| entry.0 == spelling).map(|entry| entry.1)
    }

    /// The longest entry of the dialect's table that `text` starts with.
    pub fn longest(&self, text: &str) -> Option<(&'static str, Token)> {
        let entries = self.dialect.syntax().tokens.iter().copied();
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
        let pieces = self.dialect.scan(pattern, None)?;
        self.take(length, pieces.into_iter().map(|piece| piece.token))
    }

    /// Passes `length` bytes that are short for some of the locale's own patterns, with spaces between.
    pub fn take_local(&mut self, length: usize, patterns: &[&str]) -> Result<(), PatternError> {
        // Unlike CLDR, these dialects spell out the year, and only .NET keeps the narrow spaces.
        let pattern = patterns.join(" ").replace("yy", "y").replace('y', "yyyy");
        let pattern = if self.dialect == Dialect::Dotnet { pattern } else { pattern.replace('\u{202f}', " ") };
        let pieces = Dialect::Java.scan(&pattern, self.locale)?;
        self.take(length, pieces.into_iter().map(|piece| piece.token))
    }

    pub fn unclosed_quote(&self) -> PatternError {
        self.error(self.rest().len(), "has a quote that is never closed")
    }

    pub fn unknown(&self, length: usize) -> PatternError {
        self.error(length, &format!("has the unknown token '{}'", &self.rest()[..length]))
    }

    pub fn error(&self, length: usize, fault: &str) -> PatternError {
        let message = format!("the {} pattern '{}' {fault}", self.dialect, self.text);
        PatternError { message, span: self.at..self.at + length, hint: None }
    }
}
