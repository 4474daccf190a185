//! The pattern lab.

pub(crate) mod explain;

pub use explain::{PatternExplanation, Patterns, explain_pattern, patterns_for};
