//! The column menu's edits, its search for zones, and formats by example.

mod edits;
mod examples;
mod sequences;
mod work;
