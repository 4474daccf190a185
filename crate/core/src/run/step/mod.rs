//! How a step is declared, and how it gets its arguments.

pub mod arg;
pub mod args;
pub mod batch;
pub mod call;
pub mod coerce;
pub mod declaration;
pub mod kinds;
pub mod literals;
pub mod macros;
pub mod prepared;
