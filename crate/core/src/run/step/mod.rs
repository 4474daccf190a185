//! A step's code, and how it gets its arguments.

pub mod arg;
pub mod args;
pub mod batch;
pub mod body;
pub mod call;
pub mod kinds;
pub mod library;
pub mod macros;
