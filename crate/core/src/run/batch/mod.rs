//! Runs a lambda on many rows at once.

pub mod plan;
pub mod rowwise;
