//! Datewright's logic, with no I/O, clock or browser in it.

pub mod chunks;
pub mod detect;
pub mod pattern;
pub mod spelling;
pub mod syntax;
pub mod time;
