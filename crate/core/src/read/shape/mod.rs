//! A cell's shape: its text with all digits alike. Cells of one shape are read in one way.

pub mod cache;
pub mod text;
pub mod window;
