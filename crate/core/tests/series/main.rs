//! Joins, windows and summaries against plain references, on unsorted rows with nulls, ties and clock changes.

#[path = "../common/mod.rs"]
mod common;
mod joins;
mod rows;
mod windows;
mod working_time;
