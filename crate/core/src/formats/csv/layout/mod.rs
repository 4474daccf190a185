//! Finds the table in a text: its delimiter, its header, and what stands around it.
//!
//! `line` samples the text and `content` tells what each cell is. `delimiter`, `start` and `header` each answer one
//! question from that sample, and `detect` asks them in turn. `margins` looks under the header and at the end.

mod content;
mod delimiter;
mod detect;
mod header;
mod line;
mod margins;
mod start;

pub(crate) use content::outline;
pub use detect::{CsvLayout, CsvOptions};
