//! The pattern lab.

pub(crate) mod explain;

pub use explain::{Explanation, Patterns, explain_pattern, patterns_for};
