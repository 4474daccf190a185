//! The pattern lab: the patterns that read a sample, how one of them does it, and what other tools need for the same.

mod explain;
mod find;
pub(crate) mod matching;
#[cfg(test)]
mod tests;
mod tools;

pub use explain::{PatternExplanation, explain_pattern};
pub use find::{Patterns, patterns_for};
