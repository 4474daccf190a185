//! A date's text, cut into the tokens that write exactly that text.

use crate::pattern::dialect::Dialect;
use crate::pattern::field::Field;
use crate::pattern::token::{
    Case, Length, NameToken, Named, NumberToken, Token, ZoneName, fraction, name, offset, zone,
};
use crate::pattern::write::writer::Writer;
use crate::time::{DateTime, Locale, Zone};

const UTC_WORDS: [&str; 3] = ["Z", "UTC", "GMT"];

pub struct Sample<'a> {
    pub(super) parts: Vec<Part<'a>>,
    pub(super) value: DateTime,
}

#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub token: Token,
    pub text: &'a str,
    /// False if no token writes the text, as with `Sept` or `März`.
    pub is_exact: bool,
}

impl Part<'_> {
    /// Whether it is a word that says UTC. A tool with no token for it can take it as plain text.
    pub fn is_utc_word(&self) -> bool {
        self.token.is_zone() && UTC_WORDS.contains(&self.text)
    }

    pub fn as_literals(&self) -> Vec<Token> {
        self.text.chars().map(Token::Literal).collect()
    }
}

/// What `tokens` write for `value`. Without a locale, names are English.
pub fn written(tokens: &[Token], value: DateTime, locale: Option<Locale>) -> Option<String> {
    let mut text = Vec::new();
    Writer::new(tokens, Dialect::Java, locale).write(value, &mut text).ok()?;
    String::from_utf8(text).ok()
}

impl<'a> Sample<'a> {
    /// `matched` has each token of a pattern with the text that it took when `value` was read.
    pub fn new(matched: &[(Token, &'a str)], value: DateTime) -> Self {
        let has_period = matched.iter().any(|(token, _)| token.named() == Some(Named::Period));
        let mut sample = Self { parts: Vec::new(), value };
        for &(token, text) in matched.iter().filter(|(_, text)| !text.is_empty()) {
            match token {
                Token::Number(number) => sample.add_number(number, text, has_period),
                Token::Name(name) => sample.add_name(name, text),
                Token::Fraction(_) => {
                    let digits = text.trim_start_matches(['.', ',']);
                    sample.add_literals(&text[..text.len() - digits.len()]);
                    sample.add_first_that_writes(digits, [fraction(digits.len().min(9) as u8)]);
                }
                Token::Ordinal(_) => {
                    let is_exact = ["st", "nd", "rd", "th"].contains(&text);
                    sample.parts.push(Part { token: Token::Ordinal(Case::Lower), text, is_exact });
                }
                Token::Offset(_) | Token::Zone(..) => sample.add_zone(text),
                _ => sample.add_literals(text),
            }
        }
        sample.pad_day_and_month_alike();
        sample.find_utc_word();
        sample
    }

    /// Writes other values as this one is written.
    pub fn writer(&self) -> Writer {
        let tokens = |part: &Part| if part.is_utc_word() { part.as_literals() } else { vec![part.token] };
        Writer::new(&self.parts.iter().flat_map(tokens).collect::<Vec<_>>(), Dialect::Java, None)
    }

    /// `May` is both a short name and a full one. This is the sample with its month taken for the one of `length`.
    pub fn with_may_as(&self, length: Length) -> Option<Self> {
        let place =
            self.parts.iter().position(|part| part.token.is_month() && part.text.eq_ignore_ascii_case("may"))?;
        let Token::Name(name) = self.parts[place].token else { return None };
        let mut parts = self.parts.clone();
        parts[place].token = Token::Name(NameToken { length, ..name });
        Some(Self { parts, value: self.value })
    }

    pub fn has_two_digit_year(&self) -> bool {
        let is_short = |number: NumberToken| number.field.is_year() && number.last.is_some();
        self.parts.iter().any(|part| matches!(part.token, Token::Number(number) if is_short(number)))
    }

    pub(super) fn has(&self, test: impl Fn(Field) -> bool) -> bool {
        self.parts.iter().any(|part| part.token.field().is_some_and(&test))
    }

    fn add_literals(&mut self, text: &'a str) {
        let literal = |(at, char): (usize, char)| Part {
            token: Token::Literal(char),
            text: &text[at..at + char.len_utf8()],
            is_exact: true,
        };
        self.parts.extend(text.char_indices().map(literal));
    }

    fn add_first_that_writes(&mut self, text: &'a str, tokens: impl IntoIterator<Item = Token>) {
        let tokens: Vec<Token> = tokens.into_iter().collect();
        let exact =
            tokens.iter().copied().find(|&token| written(&[token], self.value, None).is_some_and(|it| it == text));
        self.parts.push(Part { token: exact.unwrap_or(tokens[0]), text, is_exact: exact.is_some() });
    }

    fn add_number(&mut self, mut number: NumberToken, text: &'a str, has_period: bool) {
        let digits = text.trim_start();
        self.add_literals(&text[..text.len() - digits.len()]);
        // Other tools refuse a clock that does not go with the presence of AM or PM.
        if matches!(number.field, Field::Hour | Field::Hour12) {
            number.field = if has_period { Field::Hour12 } else { Field::Hour };
        }
        let token = Token::Number(NumberToken { fill: b'0', ..number });
        // In `Mar  9` the second space is the day's padding.
        if digits.len() == 1 && matches!(self.parts[..], [.., Part { text: " ", .. }, Part { text: " ", .. }]) {
            self.parts.pop();
            return self.parts.push(Part { token: token.filled(2, b' '), text: digits, is_exact: true });
        }
        self.add_first_that_writes(digits, [token, token.unpadded(), token.filled(digits.len() as u8, b'0')]);
    }

    fn add_name(&mut self, given: NameToken, text: &'a str) {
        let trimmed = text.trim_start();
        self.add_literals(&text[..text.len() - trimmed.len()]);
        let word = trimmed.trim_end();
        // The dot of `Mar.` is plain text, but not the last of `A.M.`
        let word = word.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(word);
        let lengths = [given.length, Length::Short, Length::Full, Length::Dotted];
        let cased = |length| [Case::Usual, Case::Upper, Case::Lower].map(|case| name(given.of, length).cased(case));
        self.add_first_that_writes(word, lengths.into_iter().flat_map(cased));
        self.add_literals(&trimmed[word.len()..]);
    }

    fn add_zone(&mut self, text: &'a str) {
        // Java's `+01:00[Europe/Paris]`.
        if let Some(open) = text.find('[').filter(|&open| open > 0 && text.ends_with(']')) {
            self.add_zone(&text[..open]);
            self.add_literals("[");
            self.add_zone(&text[open + 1..text.len() - 1]);
            return self.add_literals("]");
        }
        if text.len() > 3 && ["GMT", "UTC"].iter().any(|word| text.starts_with(word)) {
            self.add_literals(&text[..3]);
            return self.add_offset(&text[3..]);
        }
        let named = |kind| Part { token: zone(kind), text, is_exact: true };
        if text.contains('/') && Zone::named(text).is_some() {
            self.parts.push(named(ZoneName::Id));
        } else if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_uppercase()) {
            self.parts.push(named(ZoneName::Abbreviation));
        } else {
            self.add_offset(text);
        }
    }

    fn add_offset(&mut self, text: &'a str) {
        self.add_first_that_writes(text, ["+HH:MM", "+HHMM", "+HH", "ZHH:MM"].map(offset));
    }

    /// A pattern may spell out the `Z` or `GMT` that ends the text, where another tool has a token for it.
    fn find_utc_word(&mut self) {
        let letters = self.parts.iter().rev().map_while(|part| part.token.literal().filter(char::is_ascii_uppercase));
        let word = UTC_WORDS.into_iter().find(|word| word.chars().rev().eq(letters.clone()));
        if let Some(word) = word.filter(|_| self.value.offset() == Some(0)) {
            self.parts.truncate(self.parts.len() - word.len());
            self.add_zone(word);
        }
    }

    /// In `25/3/2021` only the month shows that zeros are left out, and in `25/03/2021` that they are kept.
    fn pad_day_and_month_alike(&mut self) {
        let is_day_or_month = |part: &Part| matches!(part.token.field(), Some(Field::Day | Field::Month));
        let shows_padding = |part: &Part| part.text.len() == 1 || part.text.starts_with('0');
        let Some(telling) = self.parts.iter().copied().find(|part| is_day_or_month(part) && shows_padding(part)) else {
            return;
        };
        for part in self.parts.iter_mut().filter(|part| is_day_or_month(part) && !shows_padding(part)) {
            part.token = part.token.filled(telling.text.len() as u8, b'0');
        }
    }
}
