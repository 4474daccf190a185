//! The keys that rows are grouped and joined by: `code` makes two words of a cell, and `dictionary` numbers those.

pub mod code;
pub mod dictionary;
