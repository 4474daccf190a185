//! `parse` and `format` with their options, for every host. The bindings only convert values.

mod cells;
mod flagged;
mod formatter;
mod options;
mod times;
mod typed;
mod untouched;

pub use cells::{CellKind, CellKinds};
pub use flagged::FlaggedCells;
pub use formatter::Formatter;
pub use options::{Options, Plain, SETTINGS, read_options};
pub use times::{fullest_kind, milliseconds};
pub use typed::{DateType, TypeConflict, TypeLimits, TypeNeeds};
pub use untouched::untouched_source;
