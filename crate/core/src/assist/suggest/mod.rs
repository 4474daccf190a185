//! Looks at data, and suggests a script for it.

pub(crate) mod candidates;
pub(crate) mod names;
pub(crate) mod sniff;
pub(crate) mod split_dates;
pub(crate) mod suggestion;

pub use sniff::{Sniff, set_delimiter, set_header, sniff};
pub use suggestion::{Suggestion, suggest};
