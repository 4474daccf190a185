//! JSON and JSON Lines.

mod read;
mod write;

pub use read::{read, read_array, read_lines};
pub use write::{write, write_lines};
