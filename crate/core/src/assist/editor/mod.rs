//! What the script editor shows: highlighting, completion, help and problems.

pub(crate) mod arguments;
pub(crate) mod complete;
pub(crate) mod highlight;
pub(crate) mod problem;
pub(crate) mod reference;
pub(crate) mod script;

pub use complete::{Completion, Completions, complete};
pub use highlight::{Highlight, highlight};
pub use problem::{Edit, Fix, ScriptProblem, check};
pub use reference::{Hover, StepDoc, hover, reference};
pub use script::Utf16Span;
