//! Columns, and the ways in which their cells are stored.

pub mod chunk;
pub mod column;
pub mod ends;
pub mod fields;
pub mod formatted;
pub mod grid;
pub mod nested;
pub mod offsets;
pub mod parsed;
pub mod rows;
