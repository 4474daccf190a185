//! Why a date cannot be written.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    NoOffset,
    OutOfRange,
    NotInFormat,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoOffset => "the pattern needs an offset or zone, and the value has none",
            Self::OutOfRange => "in UTC the value is outside the years 1 to 9999",
            Self::NotInFormat => "the format has no way to write a date of that year",
        })
    }
}

impl std::error::Error for WriteError {}
