//! Runs a compiled script.

mod calls;
mod growth;
pub mod literals;
pub mod machine;
mod runner;
