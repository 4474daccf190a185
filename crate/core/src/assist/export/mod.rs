//! A run as code for other places.

pub(crate) mod invocation;
mod snippet;
pub(crate) mod snippets;

pub use invocation::Invocation;
pub use snippets::snippets;
