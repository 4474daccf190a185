//! Runs a lambda on many rows at once.

mod plan;
pub mod planner;
pub mod rowwise;
mod worker;
