//! `parse` and `format` with their options, for every host. The bindings only convert values.

mod formatter;

pub use formatter::Formatter;
