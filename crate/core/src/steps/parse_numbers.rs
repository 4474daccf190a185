//! Numbers as people write them. As with dates, the whole column is evidence, and a doubt is flagged.

use std::sync::Arc;

use super::bad_cells::{Keep, settle};
use super::dates::options::locale;
use super::prelude::*;
use crate::detect::is_null_word;
use crate::run::{BadColumn, Explanation};
use crate::table::Number;

pub(super) fn parse_numbers(call: &mut Call) -> Result<Value> {
    let (table, stated) = (call.table()?, call.given("Locale").is_some());
    let local_mark = locale(call, call.get("Locale")).map(|locale| locale.decimal_mark());
    let (mut converted, mut bad) = (table.clone(), Vec::new());
    for position in call.columns(&table, "Columns")? {
        let (name, column) = (table.names()[position].clone(), table.columns()[position].clone());
        let evidence = Evidence::of(&column);
        let [first, second] = evidence.currencies;
        if !second.is_empty() {
            call.warn(
                Fault::new(format!("column '{name}' mixes {first} and {second}, which its numbers do not keep"))
                    .hint("copy the column first, with AddColumn"),
            );
        }
        let mark = if stated { local_mark } else { evidence.decimal_mark(local_mark) };
        let numbers = Column::try_build::<Fault>(column.len(), &|rows, chunk| {
            let mut plain = String::new();
            rows.for_each(|row| chunk.push(read(column.cell(row), mark, &mut plain).unwrap_or(Cell::Null)));
            Ok(())
        })?;
        let mut plain = String::new();
        let is_bad = |row: &u32| {
            numbers.cell(*row as usize).is_null() && read(column.cell(*row as usize), mark, &mut plain).is_err()
        };
        let rows = (0..column.len() as u32).filter(is_bad).collect();
        converted.replace(position, numbers);
        let explain =
            move |row| read(column.cell(row), mark, &mut String::new()).err().unwrap_or(Flaw::NoNumber).explain();
        bad.push(BadColumn { name, rows: Arc::new(rows), explain: Arc::new(explain) });
    }
    settle(call, &table, converted, bad, Keep::Cell)
}

enum Flaw {
    NoNumber,
    OtherMark,
    Ambiguous,
}

impl Flaw {
    fn explain(self) -> Explanation {
        let (reason, hint) = match self {
            Self::NoNumber => ("not a number", None),
            Self::OtherMark => ("its decimal mark is not the column's", Some("check Locale")),
            Self::Ambiguous => (
                "its mark could be for decimals or for thousands",
                Some("set Locale, as in Locale: 'en' or Locale: 'de'"),
            ),
        };
        Explanation { reason: reason.into(), hint: hint.map(Into::into) }
    }
}

/// A number's text, taken apart.
struct Figure<'a> {
    digits: &'a str,
    currency: &'a str,
    is_negative: bool,
    is_percentage: bool,
}

impl<'a> Figure<'a> {
    fn new(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let text = bracketed.unwrap_or(text);
        let (first, last) = (
            text.find(|character: char| character.is_ascii_digit())?,
            text.rfind(|character: char| character.is_ascii_digit())?,
        );
        let starts_with_mark =
            text[..first].strip_suffix(['.', ',']).is_some_and(|before| !before.ends_with(char::is_alphabetic));
        let (before, after) = (&text[..first - usize::from(starts_with_mark)], &text[last + 1..]);
        let is_minus = |character| matches!(character, '-' | '−');
        let is_sign =
            |character: char| is_minus(character) || character == '+' || character == '%' || character.is_whitespace();
        let currency = match (before.trim_matches(is_sign), after.trim_matches(is_sign)) {
            (currency, "" | ".") | ("", currency) if currency.is_empty() || is_currency(currency) => currency,
            _ => return None,
        };
        let count = |wanted: &dyn Fn(char) -> bool| {
            before.chars().chain(after.chars()).filter(|character| wanted(*character)).count()
        };
        let (minuses, percents) =
            (count(&is_minus) + usize::from(bracketed.is_some()), count(&|character| character == '%'));
        let is_sound = minuses + count(&|character| character == '+') <= 1 && percents <= 1 && !after.contains('+');
        is_sound.then_some(Self {
            digits: &text[before.len()..=last],
            currency,
            is_negative: minuses == 1,
            is_percentage: percents == 1,
        })
    }

    /// Spells the number plainly in `plain`, if it is well formed with that decimal mark.
    fn spell(&self, mark: char, plain: &mut String) -> bool {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let (mantissa, exponent) = self.digits.split_once(['e', 'E']).unwrap_or((self.digits, "0"));
        let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
        let groups = || whole.split(['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}', '\u{2009}']);
        // Groups are of three digits, or as in India of two before the last three.
        let is_grouped = || {
            let sized = |size: usize| {
                groups().rev().skip(1).take(groups().count() - 2).all(|group| group.len() == size)
                    && groups().next().is_some_and(|first| (1..=size).contains(&first.len()))
            };
            !whole.starts_with('0')
                && groups().next_back().is_some_and(|last| last.len() == 3)
                && (sized(3) || sized(2))
        };
        let Ok(exponent) = exponent.parse::<i16>() else { return false };
        plain.clear();
        plain.extend(self.is_negative.then_some('-'));
        plain.extend(groups());
        if !fraction.is_empty() {
            plain.extend([".", fraction]);
        }
        if exponent != 0 || self.is_percentage {
            plain.extend(["e", itoa::Buffer::new().format(i32::from(exponent) - 2 * i32::from(self.is_percentage))]);
        }
        is_digits(fraction) && groups().all(is_digits) && (is_digits(whole) || is_grouped())
    }

    /// Whether it is well formed with a decimal point, and with a decimal comma.
    fn fits(&self, scratch: &mut String) -> (bool, bool) {
        (self.spell('.', scratch), self.spell(',', scratch))
    }

    fn has_marks(&self) -> bool {
        self.digits.contains(['.', ','])
    }
}

fn is_currency(text: &str) -> bool {
    const WORDS: [&str; 8] = ["kr", "kr.", "zł", "Kč", "Ft", "lei", "Fr.", "Rs."];
    const CODES: &str = "AED AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR JPY KRW MXN NOK NZD PLN RON RUB \
                         SEK SGD THB TRY UAH USD ZAR";
    let symbol = text.trim_start_matches(|character: char| character.is_ascii_uppercase());
    let is_symbol = |character| matches!(character, '$' | '£'..='¥' | '₠'..='⃀' | '円' | '元' | '￥');
    (symbol.chars().count() == 1 && symbol.starts_with(is_symbol))
        || WORDS.contains(&text)
        || CODES.split(' ').any(|code| code == text)
}

#[derive(Default)]
struct Evidence<'a> {
    proves_point: bool,
    proves_comma: bool,
    has_commas: bool,
    /// The first two that differ.
    currencies: [&'a str; 2],
}

impl<'a> Evidence<'a> {
    fn of(column: &'a Column) -> Self {
        let (mut evidence, mut scratch) = (Self::default(), String::new());
        for figure in
            column.cells().filter_map(|cell| if let Cell::Text(text) = cell { Figure::new(text) } else { None })
        {
            if figure.has_marks() {
                let (point, comma) = figure.fits(&mut scratch);
                evidence.proves_point |= point && !comma;
                evidence.proves_comma |= comma && !point;
                evidence.has_commas |= figure.digits.contains(',');
            }
            if !evidence.currencies.contains(&figure.currency) {
                evidence
                    .currencies
                    .iter_mut()
                    .filter(|seen| seen.is_empty())
                    .take(1)
                    .for_each(|seen| *seen = figure.currency);
            }
        }
        evidence
    }

    /// With no proof, the run's locale decides. Failing that, `1.234` is plain, as it is in every other step.
    fn decimal_mark(&self, of_locale: Option<char>) -> Option<char> {
        match (self.proves_point, self.proves_comma) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            (true, true) => None,
            (false, false) => of_locale.or((!self.has_commas).then_some('.')),
        }
    }
}

fn read<'a>(cell: Cell<'a>, mark: Option<char>, plain: &'a mut String) -> std::result::Result<Cell<'a>, Flaw> {
    let text = match cell {
        Cell::Text(text) if is_null_word(text) => return Ok(Cell::Null),
        Cell::Text(text) => text,
        _ if cell.is_number() || cell.is_null() => return Ok(cell),
        _ => return Err(Flaw::NoNumber),
    };
    let figure = Figure::new(text).ok_or(Flaw::NoNumber)?;
    let mark = match mark {
        Some(mark) => mark,
        None => match figure.fits(plain) {
            (true, true) if figure.has_marks() => return Err(Flaw::Ambiguous),
            (false, true) => ',',
            _ => '.',
        },
    };
    if !figure.spell(mark, plain) {
        return Err(if figure.fits(plain) == (false, false) { Flaw::NoNumber } else { Flaw::OtherMark });
    }
    let is_too_long = plain.trim_start_matches(['-', '0']).len() > 17
        && !plain.starts_with(['0', '.'])
        && !plain.starts_with("-0")
        && !plain.starts_with("-.");
    match Number::parse(plain).ok_or(Flaw::NoNumber)? {
        Number::Float(_) if is_too_long => Ok(Cell::Digits(plain)),
        number => Ok(number.cell()),
    }
}
