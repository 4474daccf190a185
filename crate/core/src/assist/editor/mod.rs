//! What the script editor shows: highlighting, completion, help and problems.

mod arguments;
mod complete;
mod highlight;
mod problem;
mod reference;
mod script;

pub(crate) use arguments::for_column;
pub use complete::{Completion, Completions, complete};
pub use highlight::{Highlight, highlight};
pub use problem::{Edit, Fix, ScriptProblem, check};
pub use reference::{Hover, StepDoc, hover, reference};
pub use script::Utf16Span;
pub(crate) use script::{Script, Site, cell, is_word, one_or_array, quote_names};
