//! A file for each command, and what they share.

pub mod clean;
pub mod detect;
mod execute;
pub mod run;
