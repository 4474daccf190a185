//! Runs a compiled script, one node at a time.

pub mod context;
pub mod index;
pub mod machine;
pub mod operators;
