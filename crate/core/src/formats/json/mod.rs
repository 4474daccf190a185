//! JSON and JSON Lines.

pub(crate) mod nested;
pub(crate) mod read;
mod records;
mod strings;
pub(crate) mod template;
pub(crate) mod write;

pub use read::{read, read_array, read_lines};
pub use records::{PathKey, records};
pub use write::{write, write_lines};

#[cfg(test)]
mod tests;
