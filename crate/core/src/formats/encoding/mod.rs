//! Bytes to text and back. An encoding is named or marked, and never guessed.

mod decode;
mod encode;
mod names;
mod previews;

pub use encode::{encode, stored};
pub use names::Encoding;
