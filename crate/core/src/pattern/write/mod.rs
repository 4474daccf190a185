//! Writes dates by a pattern's tokens.

pub mod error;
mod lookups;
mod named;
pub mod names;
mod op;
mod tabulate;
pub mod writer;
