//! A problem in words.

use std::fmt;

use super::problem::Problem;
use crate::pattern::Field;
use crate::read::layout::fields::{Clock, MAX_TEXT};
use crate::read::layout::matcher::Mismatch;
use crate::time::Offset;
use crate::time::calendar::{MONTHS, WEEKDAYS, days_in_month};

/// A problem, with the words that its message quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    problem: Problem,
    excerpt: String,
    format: String,
}

impl Reason {
    pub(crate) fn new(problem: Problem, text: &str, formats: &[String]) -> Self {
        let excerpt = match problem {
            Problem::Unexpected(at) | Problem::FixedDigit(at) | Problem::NoFit(_, Mismatch { at, .. }) => {
                text.get(at.into()..)
            }
            Problem::Abbreviation(span) | Problem::UnknownZone(span) => text.get(span.range()),
            _ => None,
        };
        let format = match problem {
            Problem::NoFit(entry, _) | Problem::NotInFormat(entry) => formats.get(usize::from(entry)).cloned(),
            _ => None,
        };
        let excerpt = excerpt.unwrap_or_default().trim_end();
        let cut = excerpt.floor_char_boundary(40);
        let excerpt = if cut < excerpt.len() { format!("{}…", &excerpt[..cut]) } else { excerpt.to_owned() };
        Self { problem, excerpt, format: format.unwrap_or_default() }
    }

    /// For a problem whose message quotes other cells of the column.
    pub(crate) fn quoting(problem: Problem, excerpt: String) -> Self {
        Self { problem, excerpt, format: String::new() }
    }

    /// A stable name for the kind of cause, to group cells by.
    pub fn code(&self) -> &'static str {
        use Problem::*;
        match self.problem {
            Empty => "empty",
            Order(_) | ThinProof { .. } | SixDigits => "order",
            Century => "century",
            Serial | GroupedSerial | HourOrUnix(_) | BareNumber | UnsupportedNumber(_) => "number",
            TwoDates | OffsetOrRange(_) | OffsetOrDays(_) => "range",
            BuddhistYear(_) | PersianOrHijriYear(_) => "calendar",
            Swapped => "swapped",
            RareSpelling { .. } | FarYear(_) | CutShort(_) | OutsideYears(..) => "outlier",
            Language => "language",
            Abbreviation(_)
            | UnknownZone(_)
            | NoSuchOffset
            | OffsetWithoutTime
            | StandardInSummer(..)
            | UnusedOffset(_)
            | OffsetNotOf(_)
            | PosixSign
            | NoZoneForRow
            | NoOffsetAmongInstants
            | OutOfRangeInZone => "zone",
            Repeated(_) | Skipped(_) => "clock-change",
            NotADate | TooLong | Unexpected(_) | YearDigits => "not-a-date",
            NoFit(..) | NotInFormat(_) | FixedDigit(_) => "format",
            NoDate | NoYear | NoMonth | NoDay(_) => "incomplete",
            Contradicts(..) => "other-order",
            WrongWeekday { .. } | Disagrees(_) => "contradiction",
            OutOfRange
            | NoSuchMonth(_)
            | NoSuchDay { .. }
            | Impossible(..)
            | NoSuchHour(..)
            | PastMidnight
            | NotInCalendar(_)
            | NotInEra
            | NoLeapSecond => "impossible",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Problem::*;
        let Self { excerpt, format, .. } = self;
        let month_name = |month: u8| MONTHS[usize::from(month) - 1];
        match self.problem {
            Empty => f.write_str("the cell is empty"),
            Order(..=3) => f.write_str("either the day or the month could come first"),
            Order(_) => f.write_str("the year could come first or last"),
            ThinProof { orders: ..=3, .. } => {
                write!(f, "either the day or the month could come first, as {excerpt} is too little proof")
            }
            ThinProof { .. } => write!(f, "the year could come first or last, as {excerpt} is too little proof"),
            GroupedSerial => {
                f.write_str("the mark in the serial could be for decimals or for thousands; a locale would tell")
            }
            StandardInSummer(zone, _) => {
                write!(f, "{zone} is on summer time then, but Windows calls it standard time all year")
            }
            TwoDates => f.write_str("the cell has two dates or times"),
            OffsetOrRange(_) => f.write_str("what follows the dash could be an offset, or the end of a range"),
            OffsetOrDays(_) => {
                f.write_str("the signed digit could be an offset, or the days by which a journey arrives later")
            }
            BuddhistYear(year) => write!(f, "the year {year} could be of the Buddhist calendar"),
            PersianOrHijriYear(year) => write!(f, "the year {year} could be of the Persian or the Hijri calendar"),
            Swapped => f.write_str(
                "a spreadsheet may have swapped the day and the month, as it left only the days after the 12th as text",
            ),
            RareSpelling { year, is_number } => {
                let what = if is_number { "number" } else { "year" };
                write!(
                    f,
                    "the {what} has more or fewer digits than is usual in its column, and {year} is far from the other years"
                )
            }
            FarYear(year) => write!(f, "the year {year} is far from the column's others"),
            CutShort(_) => f.write_str("the text seems cut short: it ends in one digit where its column has two"),
            UnsupportedNumber(_) => f.write_str("the number could be a date, but its column does not bear that out"),
            OutsideYears(year, first, last) => write!(f, "the year {year} is not from {first} to {last}"),
            NotInCalendar(calendar) => write!(f, "the {} calendar has no such day", calendar.name()),
            NotInEra => f.write_str("the era has no such year on the Gregorian calendar"),
            UnusedOffset(offset) => write!(f, "no time zone had the offset {} on that date", Offset(offset)),
            OffsetNotOf(zone) => write!(f, "the offset is not that of {zone} on that date"),
            PosixSign => {
                f.write_str("the offset is not that of the zone's name before it, so its sign could mean east or west")
            }
            OutOfRangeInZone => f.write_str("in the zone that it is shown in, the date is outside the years 1 to 9999"),
            NoZoneForRow => f.write_str("the row has no time zone that is known"),
            NoOffsetAmongInstants => {
                f.write_str("it has no offset, but others in its column do; say where it is with sourceZone")
            }
            SixDigits => f.write_str("six digits do not say which are the day, the month and the year"),
            Century => f.write_str("the two-digit year could be in either century"),
            Serial => {
                f.write_str("five digits could be a spreadsheet serial, from 1900 or 1904, or a year and its day")
            }
            HourOrUnix(_) => f.write_str("ten digits could be Unix seconds, or a date and an hour"),
            Language => f.write_str("the month's name means another month in Croatian"),
            Abbreviation(_) => write!(f, "'{excerpt}' stands for more than one time zone"),
            Repeated(zone) => write!(f, "a clock change repeated this time in {zone}"),
            NotADate => f.write_str("the text is not a date"),
            TooLong => write!(f, "the text is longer than any date ({MAX_TEXT} bytes)"),
            Unexpected(_) => write!(f, "'{excerpt}' is left over"),
            NoFit(_, Mismatch { expected: None, .. }) => {
                write!(f, "'{excerpt}' is left over after the pattern '{format}'")
            }
            NoFit(_, Mismatch { expected: Some(token), .. }) => {
                write!(f, "the pattern '{format}' expects {}", token.meaning())?;
                if excerpt.is_empty() { f.write_str(" where the text ends") } else { write!(f, " at '{excerpt}'") }
            }
            NotInFormat(_) => write!(f, "the text is not in the format '{format}'"),
            FixedDigit(_) => write!(f, "the pattern expects another digit at '{excerpt}'"),
            BareNumber => f.write_str("the number is neither a date from 1900 to 2099 nor a Unix time of our years"),
            YearDigits => f.write_str("a year has two or four digits"),
            NoDate => f.write_str("the time has no date"),
            NoYear => f.write_str("the date has no year"),
            NoMonth => f.write_str("the date has no month"),
            NoDay(_) => f.write_str("the date has no day"),
            OffsetWithoutTime => f.write_str("the date has an offset or zone, but no time"),
            Contradicts(order, _) => write!(f, "the date cannot be read {} ({})", order.label(), order.name()),
            OutOfRange => f.write_str("the date is outside the years 1 to 9999"),
            NoSuchMonth(month) => write!(f, "there is no month {month}"),
            NoSuchDay { day: 0, .. } => f.write_str("there is no day 0"),
            NoSuchDay { year, month, .. } => {
                write!(f, "{} {year} has {} days", month_name(month), days_in_month(year.into(), month.into()))
            }
            Impossible(field @ (Field::Minute | Field::Second | Field::Quarter), value) => {
                write!(f, "there is no {} {value}", field.meaning())
            }
            Impossible(Field::Serial1900, _) => {
                f.write_str("serial 60 is 29 February 1900, a day that only spreadsheets have")
            }
            Impossible(field, value) => write!(f, "the {} cannot be {value} in that year", field.meaning()),
            Disagrees(field) => write!(f, "the {} does not agree with the rest of the date", field.meaning()),
            WrongWeekday { year, month, day, weekday } => {
                let (month, weekday) = (month_name(month), WEEKDAYS[usize::from(weekday) - 1]);
                write!(f, "the weekday is wrong: {day} {month} {year} is a {weekday}")
            }
            NoSuchHour(hour @ ..=24, Clock::Hours12) => write!(f, "the pattern's 12-hour clock has no hour {hour}"),
            NoSuchHour(hour @ ..=24, Clock::Am) => write!(f, "hour {hour} is not AM"),

            NoSuchHour(hour @ 1..=23, _) => write!(f, "hour {hour} is not in that part of the day"),
            NoSuchHour(hour, _) => write!(f, "there is no hour {hour}"),
            PastMidnight => f.write_str("hour 24 has no time after 24:00:00"),
            NoLeapSecond => f.write_str("second 60 comes only at 23:59 UTC on 30 June or 31 December"),
            NoSuchOffset => f.write_str("the offset is not one from -18:00 to +18:00"),
            UnknownZone(_) => write!(f, "'{excerpt}' is not a known time zone"),
            Skipped(zone) => write!(f, "a clock change skipped this time in {zone}"),
        }
    }
}
