//! What a cell holds, as far as that tells a header from a row.

use std::sync::LazyLock;

use crate::read::{DateReader, State, is_null_word};
use crate::table::Number;

/// Any clock serves, as a date that is ambiguous is still a date.
static READER: LazyLock<DateReader> = LazyLock::new(|| DateReader::without_clock("auto"));

/// What people type where a value is not known yet. No column is named so.
const PLACEHOLDERS: &str = "tbd tbc tba todo unknown pending missing never asap soon later cancelled canceled ongoing n.a. n.d. n/d nan nil k.a.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    /// Empty, or a word that stands for a missing value.
    Blank,
    /// A date, or a part of one such as `17-May`.
    Date,
    /// A number, amount, time, or anything else that is mostly digits.
    Figure,
    Text,
}

impl Content {
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        if is_null_word(text) || is_placeholder(text) {
            Self::Blank
        } else if !text.contains(char::is_numeric) {
            Self::Text
        } else if Number::parse(text).is_some() || is_grouped_number(text) {
            Self::Figure
        } else if is_date(text) || READER.read_one(text).is_err_and(|flag| !flag.remedies.is_empty()) {
            Self::Date
        } else if is_figure(text) {
            Self::Figure
        } else {
            Self::Text
        }
    }

    pub fn is_typed(self) -> bool {
        matches!(self, Self::Date | Self::Figure)
    }
}

/// Whether `text` is a whole date, and no bare number.
pub(super) fn is_date(text: &str) -> bool {
    READER.cells().is_date_like(text)
}

/// Whether a bare number could be a date: `20240131`, a Unix time or a spreadsheet's serial.
pub(super) fn is_numeric_date(text: &str) -> bool {
    READER.read_one(text).map_or_else(|flag| flag.state == State::Ambiguous, |date| date.is_some())
}

/// `TBD`, `??`, or a spreadsheet's error such as `#N/A` or `#VALUE!`.
fn is_placeholder(text: &str) -> bool {
    (text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A"))
        || text.chars().all(|character| "?-–—.…".contains(character))
        || (text.len() < 10 && PLACEHOLDERS.split(' ').any(|word| word.eq_ignore_ascii_case(text)))
}

/// `1,5` or `1.234,50`.
fn is_grouped_number(text: &str) -> bool {
    let mut groups = text.trim_start_matches('-').split([',', '.']);
    text.contains(',') && groups.all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `-$5.00`, `12 %`, `10:15`, `31/02/2021` or `4,50 EUR`, but not `PM10` or `2nd dose`.
fn is_figure(text: &str) -> bool {
    let count = |is_it: fn(char) -> bool| text.chars().filter(|character| is_it(*character)).count();
    let first = text.chars().find(|character| character.is_alphanumeric());
    first.is_some_and(char::is_numeric) && count(char::is_numeric) >= count(char::is_alphabetic)
}

/// `text` with each run of digits as `0` and of letters as `a`.
pub(crate) fn outline(text: &str) -> Vec<char> {
    let class = |character: char| match character {
        _ if character.is_numeric() => '0',
        _ if character.is_alphabetic() => 'a',
        _ => character,
    };
    let mut classes: Vec<char> = text.chars().map(class).collect();
    classes.dedup();
    classes
}
