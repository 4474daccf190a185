//! The column menu: what it offers for a column, and the change to the script that each choice makes.
//!
//! A choice adds one step to the pipeline that made the table, or rewrites the step that the same choice added before.

mod action;
mod apply;
mod columns;
mod derived;
mod example;
mod lines;
mod lookup;
mod menu;
mod pipeline;
mod reading;
mod rows;
mod writing;
mod zones;

pub use action::{Action, Addition, ScriptChange};
pub use apply::remove_step;
pub use example::find::{DateFormat, FormatsByExample, formats_by_example};
pub use lookup::{OtherFile, other_file};
pub use menu::{ActionKind, ColumnMenu, MenuEntry};
pub use zones::search::{FoundZone, find_zones};
