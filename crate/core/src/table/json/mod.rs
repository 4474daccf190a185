//! JSON and JSON Lines.

mod nested;
mod read;
mod template;
mod write;

pub(super) use nested::Nested;
pub use read::{read, read_array, read_lines};
pub use write::{write, write_lines};

#[cfg(test)]
mod tests;
