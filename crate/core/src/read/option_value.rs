//! The kinds of value that options take, and how each is read from text.

use std::convert::identity;
use std::fmt;

use crate::pattern::Dialect;
use crate::time::{Calendar, DateTime, Disambiguation, Locale, Order, UnknownName, Zone, choose};

/// What a host must ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Bool,
    Int,
    Ints,
    Texts,
    Date,
    Dates,
    Zone,
    Locale,
    Choice(&'static [&'static str]),
}

#[derive(Debug)]
pub enum OptionError {
    /// What the value must be.
    Expected(&'static str),
    Unknown(UnknownName),
}

impl From<UnknownName> for OptionError {
    fn from(error: UnknownName) -> Self {
        Self::Unknown(error)
    }
}

impl OptionError {
    /// For the option that is called `name`.
    pub fn message(&self, name: &str) -> String {
        match self {
            Self::Expected(what) => format!("{name} must be {what}"),
            Self::Unknown(error) => {
                let suggestion = error.suggestion().map(|near| format!("; did you mean {near}?"));
                format!("{name}: {error}{}", suggestion.unwrap_or_default())
            }
        }
    }
}

pub trait OptionValue: Sized {
    const KIND: OptionKind;

    fn parse(items: &[String]) -> Result<Self, OptionError>;

    fn items(&self) -> Vec<String>;
}

/// The last year that two digits can mean.
pub type YearMax = i32;
/// The first year and the last.
pub type YearRange = [i32; 2];

/// One of the two dates in a cell such as `2021-03-17 to 2021-03-19`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangePart {
    First,
    Second,
}

impl RangePart {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    fn parse(text: &str) -> Result<Self, UnknownName> {
        choose("part of a range", text, &Self::ALL, Self::name)
    }

    pub fn name(self) -> &'static str {
        ["first", "second"][self as usize]
    }
}

fn only(items: &[String]) -> Result<&str, OptionError> {
    if let [item] = items { Ok(item) } else { Err(OptionError::Expected("one value")) }
}

/// Each row is a type whose value is one item: its kind, what reads the item, and what shows it.
macro_rules! single_values {
    ($($type:ty: $kind:expr, $parse:path, $show:path;)+) => {
        $(impl OptionValue for $type {
            const KIND: OptionKind = $kind;

            fn parse(items: &[String]) -> Result<Self, OptionError> {
                $parse(only(items)?).map_err(OptionError::from)
            }

            fn items(&self) -> Vec<String> {
                vec![$show(*self).to_string()]
            }
        })+
    };
}

single_values! {
    Dialect: OptionKind::Choice(&Dialect::NAMES), Dialect::parse, Dialect::name;
    Order: OptionKind::Choice(&["DMY", "MDY", "YMD"]), Order::parse, Order::name;
    Disambiguation: OptionKind::Choice(&["earlier", "later"]), Disambiguation::parse, Disambiguation::name;
    Calendar: OptionKind::Choice(&Calendar::NAMES), Calendar::parse, Calendar::name;
    RangePart: OptionKind::Choice(&["first", "second"]), RangePart::parse, RangePart::name;
    Locale: OptionKind::Locale, Locale::parse, Locale::tag;
    Zone: OptionKind::Zone, Zone::parse, identity;
    bool: OptionKind::Bool, truth, identity;
    YearMax: OptionKind::Int, year_max, identity;
    DateTime: OptionKind::Date, day, identity;
}

fn texts<T: fmt::Display>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

fn truth(text: &str) -> Result<bool, OptionError> {
    text.to_ascii_lowercase().parse().map_err(|_| OptionError::Expected("true or false"))
}

fn year_max(text: &str) -> Result<YearMax, OptionError> {
    let year = text.parse().ok().filter(|year| (100..=9999).contains(year));
    year.ok_or(OptionError::Expected("a year from 100 to 9999"))
}

impl OptionValue for YearRange {
    const KIND: OptionKind = OptionKind::Ints;

    fn parse(items: &[String]) -> Result<Self, OptionError> {
        match items.iter().map(|item| item.parse().unwrap_or(0)).collect::<Vec<_>>()[..] {
            [first @ 1..=9999, last @ 1..=9999] if first <= last => Ok([first, last]),
            _ => Err(OptionError::Expected("a first and a last year from 1 to 9999, as in [1900, 2099]")),
        }
    }

    fn items(&self) -> Vec<String> {
        texts(self)
    }
}

/// The day that an ISO 8601 date or date-time starts with.
fn day(text: &str) -> Result<DateTime, OptionError> {
    let day = || {
        let (date, time) = text.trim().split_at_checked(10)?;
        let numbers: Vec<u32> = date.split('-').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let (&[year, month, day], None | Some('T' | ' ')) = (&numbers[..], time.chars().next()) else { return None };
        DateTime::from_ymd(year as i32, month, day).filter(|it| it.to_string() == date)
    };
    day().ok_or(OptionError::Expected("an ISO 8601 date, such as 2024-01-31"))
}

impl OptionValue for Vec<DateTime> {
    const KIND: OptionKind = OptionKind::Dates;

    fn parse(items: &[String]) -> Result<Self, OptionError> {
        items.iter().map(|item| day(item)).collect()
    }

    fn items(&self) -> Vec<String> {
        texts(self)
    }
}
