//! Finds the pattern and the language that write a known date as someone typed it.

mod cover;
mod doubts;
pub mod find;
