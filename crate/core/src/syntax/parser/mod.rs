//! Recursive descent over the tokens.

pub mod cursor;
mod step;
mod value;
