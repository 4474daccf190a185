//! What a word in a date can mean.

use crate::pattern::Reign;
use crate::read::layout::fields::Clock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Month(u8),
    Weekday(u8),
    Period(Clock),
    /// Stands before a field, like "at".
    Joiner,
    /// Stands after a year, like "г.".
    Suffix,
    Ordinal,
    /// Stands after a time, like "Uhr".
    OClock,
    /// The same, but after an hour alone it would be a length of time.
    Hours,
    Unit(UnitWord),
    /// Stands before its number, as in Vietnamese.
    LeadingUnit(UnitWord),
    CommonEra,
    Reign(Reign),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitWord {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
}
