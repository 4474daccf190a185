//! Writes dates by a pattern's tokens.

pub mod lookups;
pub mod names;
pub mod writer;
