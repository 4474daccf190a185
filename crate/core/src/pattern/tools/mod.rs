//! Patterns for other tools. Datewright's reader forgives much that they do not, and tools that share a dialect differ,
//! so these are worked out from a sample's own text and not translated.

mod percent;
mod reading;
mod sample;
mod tool;
mod writing;

pub(crate) use sample::{Sample, written};
pub(crate) use tool::Tool;
pub use tool::ToolPattern;
