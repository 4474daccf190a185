//! Why a cell has no value. A problem is a few bytes, and is worded only when someone looks.

use crate::pattern::Field;
use crate::read::layout::fields::{ByteSpan, Clock};
use crate::read::layout::matcher::Mismatch;
use crate::time::{Calendar, Order, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Ok,
    Empty,
    Ambiguous,
    Invalid,
}

impl State {
    pub fn name(self) -> &'static str {
        ["ok", "empty", "ambiguous", "invalid"][self as usize]
    }
}

/// A lone `u16` is a year if the name says so, and otherwise the id of a format that would read the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Empty,

    // The text has several readings.
    /// A bit for each order that gives one.
    Order(u8),
    ThinProof {
        orders: u8,
        group: u8,
    },
    SixDigits,
    Century,
    Serial,
    GroupedSerial,
    HourOrUnix(u16),
    Language,
    Abbreviation(ByteSpan),
    /// The zone, and its standard offset.
    StandardInSummer(Zone, i32),
    Repeated(Zone),
    TwoDates,

    // It has a reading that its column does not support.
    OffsetOrRange(u16),
    OffsetOrDays(u16),
    BuddhistYear(u16),
    PersianOrHijriYear(u16),
    Swapped,
    RareSpelling {
        year: u16,
        is_number: bool,
    },
    FarYear(u16),
    CutShort(u16),
    UnsupportedNumber(u16),
    Contradicts(Order, u16),
    /// The year, and the first and last that were asked for.
    OutsideYears(u16, u16, u16),

    // It has none.
    NotADate,
    TooLong,
    Unexpected(u8),
    /// The entry of `formats` that matched furthest, and where it stopped.
    NoFit(u16, Mismatch),
    /// The entry of `formats`.
    NotInFormat(u16),
    FixedDigit(u8),
    BareNumber,
    YearDigits,
    NoDate,
    NoYear,
    NoMonth,
    NoDay(u16),
    OffsetWithoutTime,
    OutOfRange,
    NoSuchMonth(u8),
    NoSuchDay {
        year: u16,
        month: u8,
        day: u8,
    },
    NotInCalendar(Calendar),
    NotInEra,
    /// A value that this field cannot have, or not in this date.
    Impossible(Field, u16),
    Disagrees(Field),
    WrongWeekday {
        year: u16,
        month: u8,
        day: u8,
        weekday: u8,
    },
    NoSuchHour(u8, Clock),
    PastMidnight,
    NoLeapSecond,
    NoSuchOffset,
    UnusedOffset(i32),
    OffsetNotOf(Zone),
    PosixSign,
    UnknownZone(ByteSpan),
    Skipped(Zone),
    NoZoneForRow,
    NoOffsetAmongInstants,
    OutOfRangeInZone,
}

impl Problem {
    pub fn state(self) -> State {
        use Problem::*;
        match self {
            Empty => State::Empty,
            Order(_)
            | ThinProof { .. }
            | SixDigits
            | Century
            | Serial
            | GroupedSerial
            | HourOrUnix(_)
            | Language
            | Abbreviation(_)
            | StandardInSummer(..)
            | Repeated(_)
            | TwoDates
            | OffsetOrRange(_)
            | OffsetOrDays(_)
            | BuddhistYear(_)
            | PersianOrHijriYear(_)
            | Swapped => State::Ambiguous,
            _ => State::Invalid,
        }
    }

    /// Whether the text is surely a date, though not one value.
    pub fn is_unsettled(self) -> bool {
        use Problem::*;
        self.state() == State::Ambiguous
            || matches!(self, Skipped(_) | RareSpelling { .. } | FarYear(_) | OutsideYears(..))
    }

    /// Whether later formats get no turn. They do where `auto` could not tell which format it is.
    pub fn ends_the_search(self) -> bool {
        use Problem::*;
        let is_about_format = matches!(
            self,
            Order(_) | ThinProof { .. } | SixDigits | Serial | HourOrUnix(_) | OffsetOrRange(_) | OffsetOrDays(_)
        );
        self == Empty || self.is_unsettled() && !is_about_format
    }
}
