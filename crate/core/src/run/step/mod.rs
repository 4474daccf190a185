//! How a step is declared, and how it gets its arguments.

pub mod args;
pub mod batch;
pub mod call;
pub mod coerce;
pub mod declaration;
