//! Finds zones by what people call them.

pub mod search;
