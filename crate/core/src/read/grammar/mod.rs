//! The grammar of a date that comes with no pattern. It turns a shape into the tokens of a pattern that reads it.
//!
//! A cell is a date, a time, a zone and a weekday in any order, with punctuation and joining words between.

pub mod cell;
mod cursor;
mod date;
mod named;
mod numbers;
pub mod parser;
mod time;
