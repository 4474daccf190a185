//! A value as ISO 8601.

use std::fmt;

use super::datetime::{DateTime, Kind, Slot};
use super::digits;
use super::template::DigitTemplate;
use super::zone::Offset;

const YEAR: DigitTemplate = DigitTemplate::EMPTY.slot(Slot::Hundreds).slot(Slot::YearOfCentury);
const DATE: DigitTemplate = YEAR.text(b"-").slot(Slot::Month).text(b"-").slot(Slot::Day);
const DATE_AND_TIME: DigitTemplate =
    DATE.text(b"T").slot(Slot::Hour).text(b":").slot(Slot::Minute).text(b":").slot(Slot::Second);

impl DigitTemplate {
    /// ISO 8601 for whole seconds of each [`Kind`], where it is fixed.
    pub const ISO: [Option<Self>; 3] = [Some(DATE), Some(DATE_AND_TIME), None];
}

impl DateTime {
    /// Appends the value as ISO 8601.
    pub fn write_iso(self, out: &mut Vec<u8>) {
        if self.kind() == Kind::Date {
            return DATE.write(self, out);
        }
        DATE_AND_TIME.write(self, out);
        if self.nanosecond() != 0 {
            let fraction = digits::fraction(self.nanosecond());
            out.push(b'.');
            out.extend_from_slice(&fraction[..digits::significant(&fraction)]);
        }
        match self.offset() {
            None => {}
            Some(0) => out.push(b'Z'),
            Some(offset) => Offset(offset).write(out),
        }
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::with_capacity(40);
        self.write_iso(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
