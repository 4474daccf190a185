//! A place in a shape, and the tokens for what lies before it.

use std::cell::Cell;

use crate::pattern::Field;
use crate::pattern::token::{Token, number};
use crate::read::shape::text::{digit_run, run_length};
use crate::read::words::lookup::{self, Word, is_letter};

#[derive(Default)]
pub struct Cursor<'a> {
    pub shape: &'a str,
    pub at: usize,
    pub tokens: Vec<Token>,
    /// The last place that had no word, since several rules ask for one there in turn. It saves 25% where each cell has
    /// another unknown zone.
    no_word_at: Cell<Option<usize>>,
}

/// A place to come back to.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize, usize);

impl<'a> Cursor<'a> {
    pub fn new(shape: &'a str) -> Self {
        let shape = shape.trim_end();
        Self { shape, at: run_length(shape, char::is_whitespace), ..Self::default() }
    }

    pub fn rest(&self) -> &'a str {
        &self.shape[self.at..]
    }

    pub fn before(&self) -> &'a str {
        &self.shape[..self.at]
    }

    pub fn digits(&self) -> usize {
        digit_run(self.rest())
    }

    /// Whether all that is left is one capital letter, after a space.
    pub fn is_lone_capital(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'A'..=b'Z']) && self.before().ends_with(' ')
    }

    pub fn mark(&self) -> Checkpoint {
        Checkpoint(self.at, self.tokens.len())
    }

    pub fn since(&self, Checkpoint(at, _): Checkpoint) -> &'a str {
        &self.shape[at..self.at]
    }

    pub fn reset(&mut self, Checkpoint(at, tokens): Checkpoint) {
        self.at = at;
        self.tokens.truncate(tokens);
    }

    pub fn word(&self) -> Option<(usize, Word)> {
        self.word_where(&|_| true)
    }

    /// The longest word here that passes `test`.
    pub fn word_where(&self, test: &dyn Fn(Word) -> bool) -> Option<(usize, Word)> {
        // The lone letters of ISO 8601 are no reason to load the words of every language.
        let rest = self.rest();
        let is_iso_letter = matches!(rest.as_bytes(), [b'T', b'0', ..] | [b'Z']) && self.before().ends_with('0');
        if is_iso_letter || !rest.starts_with(is_letter) || self.no_word_at.get() == Some(self.at) {
            return None;
        }
        let is_word = Cell::new(false);
        let found = lookup::longest(rest, true, &|word| {
            is_word.set(is_word.get() || word.is_known());
            word.is_known() && test(word)
        });
        if !is_word.get() {
            self.no_word_at.set(Some(self.at));
        }
        found
    }

    /// Gives the token's place.
    pub fn push(&mut self, token: Token, length: usize) -> usize {
        self.at += length;
        self.tokens.push(token);
        self.tokens.len() - 1
    }

    pub fn number(&mut self, field: Field, digits: usize) -> usize {
        self.push(number(field, digits as u8), digits)
    }

    /// A field of one or two digits.
    pub fn short_number(&mut self, field: Field) -> Option<usize> {
        let digits = self.digits();
        (1..=2).contains(&digits).then(|| self.number(field, digits))
    }

    /// A name, with its dot unless that is all that parts it from the next field.
    pub fn name(&mut self, token: Token, length: usize) {
        let after = &self.rest()[length..];
        let has_dot = after.starts_with('.') && !after[1..].starts_with(char::is_alphanumeric);
        self.push(token, length + usize::from(has_dot));
    }

    pub fn literal(&mut self, length: usize) {
        let end = self.at + length;
        while self.at < end {
            if !self.spaces() {
                let char = self.rest().chars().next().unwrap_or_default();
                self.push(Token::Literal(char), char.len_utf8());
            }
        }
    }

    pub fn spaces(&mut self) -> bool {
        let length = run_length(self.rest(), char::is_whitespace);
        if length > 0 {
            self.push(Token::Literal(' '), length);
        }
        length > 0
    }

    /// Passes one of `chars`.
    pub fn eat(&mut self, chars: &str) -> Option<char> {
        let char = self.rest().chars().next().filter(|&char| chars.chars().any(|wanted| wanted == char))?;
        self.literal(char.len_utf8());
        Some(char)
    }

    /// Passes spaces and a word that passes `test`, or nothing.
    pub fn eat_word(&mut self, test: &dyn Fn(Word) -> bool) -> Option<()> {
        self.attempt(|cursor| {
            cursor.spaces();
            let (length, _) = cursor.word_where(test)?;
            cursor.literal(length);
            Some(())
        })
    }

    /// Runs `parse`, and comes back here if it fails.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let parsed = parse(self);
        if parsed.is_none() {
            self.reset(mark);
        }
        parsed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_place_has_the_words_that_a_new_cursor_finds(
            shape in "((may|mar|pm|de|xq|Mon|0)[ .]?){1,5}", asked in prop::collection::vec((0..6usize, any::<bool>()), 1..12),
        ) {
            let mut cursor = Cursor::new(&shape);
            for (at, passes) in asked {
                cursor.at = at.min(cursor.shape.len());
                let new = Cursor { at: cursor.at, ..Cursor::new(&shape) };
                let [kept, new] = [&cursor, &new].map(|it| it.word_where(&|_| passes).map(|(length, _)| length));
                prop_assert_eq!(kept, new);
            }
        }
    }
}
