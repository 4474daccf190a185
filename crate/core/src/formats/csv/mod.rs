//! CSV as people save it.
//!
//! `read` has `layout` find the table and `body` scan it: by `regular` and its `masks` where it can, or else by
//! `scanner`. `write` copies the `runs` of fields that a script left alone.

mod body;
pub(crate) mod formula;
pub(crate) mod layout;
mod masks;
mod quotes;
mod read;
mod regular;
mod runs;
mod scanner;
mod write;

pub use layout::{CsvLayout, CsvOptions};
pub use read::{CsvSource, read, source_of};
pub use write::{WriteOptions, WrittenCsv, write};

#[cfg(test)]
mod tests;
