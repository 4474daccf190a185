//! `parse` and `format` with their options, for every host. The bindings only convert values.

mod formatter;

pub use formatter::Formatter;
mod cells;
mod options;
pub use cells::{CellKind, CellKinds};
pub use options::{Options, Plain, SETTINGS, read_options};
