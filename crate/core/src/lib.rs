//! Datewright's logic, with no I/O, clock or browser in it.

pub mod assist;
pub mod chunks;
pub mod detect;
pub mod pattern;
pub mod run;
pub mod spelling;
pub mod steps;
pub mod syntax;
pub mod table;
pub mod time;
