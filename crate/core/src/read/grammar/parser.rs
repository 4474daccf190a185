//! What the grammar has found so far, and what it gives.

use super::cursor::Cursor;
use crate::pattern::Form;
use crate::pattern::token::Token;
use crate::time::Locale;

#[derive(Default)]
pub struct ParsedShape {
    pub tokens: Vec<Token>,
    pub date: DateForm,
    pub lacks_year: bool,
    pub month_is_either: bool,
    pub is_iso: bool,
    /// The named format that it is, for dialects that cannot spell it.
    pub form: Option<Form>,
}

/// What is still open about the date. A place is a token's.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DateForm {
    #[default]
    Fixed,
    MonthOnly,
    Unordered {
        group: usize,
        places: [usize; 3],
        lengths: [u8; 3],
    },
    /// Digits with no separators, parsed year-first.
    Compact {
        place: usize,
        digits: u8,
    },
    Ordinal,
    /// As in `21-APR-16`.
    YearAtEitherEnd {
        group: usize,
        first: usize,
        last: usize,
    },
    Serial,
    Unix {
        digits: u8,
    },
}

/// What to take the start of a cell for, where it could be two things.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Date,
    /// `mar` is March, and Tuesday in four languages.
    Weekday,
    /// `14.40.05` is a date too.
    Time,
}

#[derive(Default)]
pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub locale: Option<Locale>,
    /// Years may have three digits.
    pub is_minguo: bool,
    pub start: Start,
    pub parsed: ParsedShape,
    pub has_date: bool,
    /// The date is all digits, so digits after it can only be a time.
    pub is_numeric: bool,
    pub has_time: bool,
    pub has_zone: bool,
    pub has_weekday: bool,
}
