//! Reading and writing dates, through the core's public functions.

mod accidents;
mod patterns;
mod properties;
mod reading;

use datewright_core::read::{ReadOptions, parse_iso};
use datewright_core::time::DateTime;

fn stamp(iso: &str) -> DateTime {
    parse_iso(iso).unwrap_or_else(|| panic!("{iso} is not ISO 8601"))
}

fn options() -> ReadOptions {
    ReadOptions::new(stamp("2027-01-01T00:00:00Z"))
}
