//! Follows a pattern's tokens along a shape.

use std::ops::Range;

use super::builder::Builder;
use super::digit_runs::share_out;
use super::fields::{ByteSpan, Layout, ZoneText};
use super::zone_text::{self, ZoneMatch};
use crate::pattern::token::{Length, NameToken, Named, NumberToken, Token};
use crate::pattern::write::names::Wording;
use crate::pattern::{Dialect, Field};
use crate::read::evidence::gathered::sign;
use crate::read::shape::text::{digit_run, plain_char, run_length, shape_of};
use crate::read::words::lookup::{self, Word};
use crate::read::words::meaning::Meaning;
use crate::time::Locale;
use crate::time::calendar::{MONTHS, WEEKDAYS};

/// Where matching stopped, and the token that did not fit there. No token means that text was left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub at: u8,
    pub expected: Option<Token>,
}

/// The token lists that a pattern stands for, one for each choice of its optional sections, fullest first.
///
/// Each token comes with its place in the pattern.
pub fn variants(tokens: &[Token]) -> Vec<Vec<(usize, Token)>> {
    let sections = tokens.iter().filter(|&&token| token == Token::Open).count();
    let variant = |dropped: usize| {
        let (mut kept, mut open, mut section) = (Vec::new(), Vec::new(), sections);
        for (index, &token) in tokens.iter().enumerate() {
            match token {
                Token::Open => {
                    section -= 1;
                    open.push(dropped >> section & 1 == 0);
                }
                Token::Close => drop(open.pop()),
                _ if open.iter().all(|&is_kept| is_kept) => kept.push((index, token)),
                _ => {}
            }
        }
        kept
    };
    let mut variants: Vec<_> = (0..1 << sections).map(variant).collect();
    variants.dedup();
    variants
}

/// Matches `tokens`, which have no optional sections, with the whole of `shape`.
pub fn lay_out(tokens: &[Token], shape: &str, locale: Option<Locale>) -> Result<Layout, Mismatch> {
    trace(tokens, shape, locale, &mut |_, _| {})
}

/// As [`lay_out`], and tells `matched` the bytes that each token took. It may start over from the first token.
pub fn trace(
    tokens: &[Token],
    shape: &str,
    locale: Option<Locale>,
    matched: &mut dyn FnMut(usize, Range<usize>),
) -> Result<Layout, Mismatch> {
    let mut attempt = |takes_notes| {
        let at = run_length(shape, char::is_whitespace);
        let shape = &shape[..shape.trim_end().len().max(at)];
        let built = Builder::default();
        Matcher { tokens, shape, locale, at, takes_notes, built, weekday: None, languages: 0, widths: Vec::new() }
            .run(matched)
    };
    // A zone takes the notes beside it, as in `+0100 (CET)`, unless the pattern has its own tokens for them.
    attempt(false).or_else(|plain| if tokens.iter().any(|token| token.is_zone()) { attempt(true) } else { Err(plain) })
}

struct Matcher<'a> {
    tokens: &'a [Token],
    shape: &'a str,
    locale: Option<Locale>,
    at: usize,
    takes_notes: bool,
    built: Builder,
    weekday: Option<Word>,
    /// The languages that have the month's name.
    languages: u64,
    /// The digits that each of the next tokens takes from the run that we are in, last first.
    widths: Vec<usize>,
}

impl<'a> Matcher<'a> {
    fn run(mut self, matched: &mut dyn FnMut(usize, Range<usize>)) -> Result<Layout, Mismatch> {
        for (index, &token) in self.tokens.iter().enumerate() {
            let start = self.at;
            self.step(index, token).ok_or(Mismatch { at: start as u8, expected: Some(token) })?;
            matched(index, start..self.at);
        }
        if !self.rest().is_empty() {
            return Err(Mismatch { at: self.at as u8, expected: None });
        }
        if let Some(word) = self.weekday {
            self.built.layout.weekdays = word.weekdays(self.languages, self.locale);
            if self.built.layout.croatian_month.is_some() && !word.is_weekday_in("hr") {
                self.built.layout.signs = self.built.layout.signs & !sign::CROATIAN | sign::NOT_CROATIAN;
            }
        }
        Ok(self.built.finish())
    }

    fn rest(&self) -> &'a str {
        &self.shape[self.at..]
    }

    fn skip_spaces(&mut self) {
        self.at += run_length(self.rest(), char::is_whitespace);
    }

    fn step(&mut self, index: usize, token: Token) -> Option<()> {
        match token {
            Token::Literal(digit @ '0'..='9') => {
                let span = self.digits(index)?;
                self.built.layout.fixed_digits.push((span.start, digit as u8 - b'0'));
            }
            Token::Literal(char) => self.literal(index, char)?,
            Token::Separator { plain, local, is_spaced } => {
                self.literal(index, plain.into()).or_else(|| self.literal(index, local.into()))?;
                if is_spaced {
                    self.skip_spaces();
                }
            }
            Token::Number(number) => self.number(index, number)?,
            Token::Ordinal(_) => self.at += lookup::ordinal_length(self.rest(), self.next_literal(index)),
            Token::Name(name) => self.name(index, name)?,
            Token::Fraction(fraction) => {
                if let Some(mark) = fraction.mark {
                    match self.rest().as_bytes() {
                        [first, b'0', ..] if *first == mark => self.at += 1,
                        _ => return Some(()),
                    }
                }
                if fraction.trim.is_none() || self.rest().starts_with('0') {
                    let digits = self.digits(index)?;
                    self.built.fraction(digits);
                    self.built.layout.is_decimal = fraction.trim == Some(1);
                }
            }
            Token::Offset(_) | Token::Zone(..) => match zone_text::scan(self.shape, self.at) {
                Some(found) => {
                    self.built.zone(&found);
                    self.at = if self.takes_notes { found.end_of_notes } else { found.end };
                }
                None if matches!(token, Token::Offset(style) if style.optional) => {}
                None => return None,
            },
            Token::InUtc => self.built.layout.zone = ZoneText::Offset(1),
            Token::Open | Token::Close => {}
        }
        Some(())
    }

    fn next_literal(&self, index: usize) -> Option<char> {
        self.tokens.get(index + 1)?.literal()
    }

    fn literal(&mut self, index: usize, wanted: char) -> Option<()> {
        let Some(wanted) = plain_char(wanted) else { return Some(()) };
        if wanted.is_whitespace() {
            let (before, rest) = self.shape.split_at(self.at);
            let is_spaced = rest.is_empty()
                || rest.starts_with(char::is_whitespace)
                || before.chars().next_back().is_none_or(char::is_whitespace);
            self.skip_spaces();
            return is_spaced.then_some(());
        }
        let is_wanted = |plain: char| plain.to_lowercase().eq(wanted.to_lowercase());
        let found = self.rest().chars().next().filter(|&found| plain_char(found).is_some_and(is_wanted))?;
        self.note_literal_zone(index);
        self.at += found.len_utf8();
        Some(())
    }

    /// A `Z`, `EST`, `GMT+8` or `+01:00` that a pattern spells out after the time is still the zone.
    fn note_literal_zone(&mut self, index: usize) {
        let is_part = |token: &Token| match token {
            Token::Separator { plain, .. } => *plain == b':',
            _ => token.literal().is_some_and(|char| char.is_ascii_alphanumeric() || "+-:".contains(char)),
        };
        let follows_letter =
            index > 0 && self.tokens[index - 1].literal().is_some_and(|char| char.is_ascii_alphabetic());
        let may_start = self.tokens[index].literal().is_some_and(|char| char.is_uppercase() || "+-".contains(char));
        if follows_letter || !may_start || self.built.hour.is_none() || self.tokens.iter().any(|token| token.is_zone())
        {
            return;
        }
        let length = self.tokens[index..].iter().take_while(|token| is_part(token)).count();
        let found = self.shape.get(..self.at + length).and_then(|shape| zone_text::scan(shape, self.at));
        // `-01` alone may be any number.
        let is_zone =
            |found: &ZoneMatch| found.is_certain && (!self.rest().starts_with('-') || found.offset[1].length > 0);
        if let Some(found) = found.filter(is_zone) {
            self.built.zone(&found);
        }
    }

    /// Of the languages that share a month's name, only Croatian has a dot after both the day and the year.
    fn note_croatian_dots(&mut self, name_start: usize) {
        if self.built.layout.croatian_month.is_some() && self.shape[..name_start].trim_end().ends_with("0.") {
            let after_year = self.rest().trim_start_matches(['.', ' ']).trim_start_matches('0');
            let has_dot = after_year.starts_with('.') && !after_year.starts_with(".0");
            self.built.layout.signs |= if has_dot { sign::CROATIAN } else { sign::MAYBE_CROATIAN };
        }
    }

    fn number(&mut self, index: usize, number: NumberToken) -> Option<()> {
        if self.widths.is_empty() && number.fill == b' ' {
            self.skip_spaces();
        }
        if matches!(number.field, Field::Unix(_) | Field::ModifiedJulianDay) && self.rest().starts_with("-0") {
            self.built.layout.is_negative = true;
            self.at += 1;
        }
        // The first year of an era is written 元年.
        if number.field == Field::Year && self.built.era.is_some() && self.rest().starts_with('元') {
            self.at += '元'.len_utf8();
            self.built.constant(Field::Year, 1);
            return Some(());
        }
        let span = self.digits(index)?;
        self.built.number(number, span);
        Some(())
    }

    /// The digits of the token at `index`, which may share their run with the tokens after it.
    fn digits(&mut self, index: usize) -> Option<ByteSpan> {
        if self.widths.is_empty() {
            self.widths = share_out(&self.tokens[index..], self.rest(), self.built.era.is_some())?;
        }
        let width = self.widths.pop()?;
        self.at += width;
        Some(ByteSpan::new(self.at - width, width))
    }

    fn name(&mut self, index: usize, name: NameToken) -> Option<()> {
        if name.width > 0 {
            self.skip_spaces();
        }
        if name.of == Named::Month && self.locale.is_some_and(|locale| locale.language() == "ca") {
            self.at = self.shape.len() - lookup::without_of(self.rest()).len();
        }
        let (locale, start) = (self.locale, self.at);
        let word = lookup::longest(self.rest(), false, &|word| match name.of {
            Named::Month => name.length != Length::Narrow && word.month(locale).is_some(),
            Named::Weekday => name.length != Length::Narrow && word.weekdays(u64::MAX, locale) != 0,
            Named::Period => word.period().is_some(),
            Named::Era => word.means(Meaning::CommonEra),
            Named::Reign => word.reign().is_some(),
            Named::Quarter | Named::RomanMonth => false,
        });
        match word {
            Some((length, word)) => {
                self.at += length;
                match name.of {
                    Named::Month => {
                        let month = word.month(locale)?;
                        self.languages = month.languages;
                        self.built.month(month);
                        self.note_croatian_dots(start);
                    }
                    Named::Weekday => self.weekday = Some(word),
                    Named::Period => self.built.period = word.period(),
                    Named::Reign => self.built.era = word.reign(),
                    _ => {}
                }
                let is_wanted = self.next_literal(index) == Some('.') && !self.rest().starts_with("..");
                self.at += usize::from(self.rest().starts_with('.') && !is_wanted);
            }
            None => self.listed_name(name)?,
        }
        let text = &self.shape[start..self.at];
        let is_it = |name: &&str| {
            name.eq_ignore_ascii_case(text) || name.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(text))
        };
        let is_usual = MONTHS.iter().chain(&WEEKDAYS).chain(&["AM", "PM"]).any(is_it);
        self.built.layout.signs |= u8::from(!is_usual) * sign::UNUSUAL_NAME;
        if name.width < 0 {
            self.skip_spaces();
        }
        Some(())
    }

    /// A name that is no word of its own, such as `Q2`, `5月`, `XI` or a weekday's initial.
    fn listed_name(&mut self, name: NameToken) -> Option<()> {
        let (field, names) = Wording::new(&[], Dialect::Java, self.locale).list(NameToken { width: 0, ..name });
        let rest = self.rest();
        let fits = |text: &str| {
            let mut shape = String::new();
            shape_of(text, &mut shape);
            rest.get(..shape.len())?.eq_ignore_ascii_case(&shape).then_some(shape.len())
        };
        let length = names.iter().filter_map(|text| fits(text)).max()?;
        let fitting = || (1..).zip(&names).filter(|(_, text)| fits(text) == Some(length)).map(|(number, _)| number);
        match (name.of, rest[..length].find('0')) {
            (Named::Period | Named::Reign, _) => return None,
            (Named::Era, _) => {}
            (Named::Weekday, _) => self.built.layout.weekdays = fitting().fold(0, |days, day| days | 1 << day),
            (_, Some(start)) => {
                let span = ByteSpan::new(self.at + start, digit_run(&rest[start..]));
                self.built.number(NumberToken { field, width: 1, fill: b'0', last: None }, span);
            }
            (_, None) if fitting().count() == 1 => self.built.constant(field, fitting().next()?),
            (_, None) => return None,
        }
        self.at += length;
        Some(())
    }
}
