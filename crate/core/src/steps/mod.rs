//! Every step, each declared once beside its code.

mod bad_cells;
mod data;
mod dates;
mod numbers;
mod prelude;
mod schema;
mod tables;
mod values;

use crate::run::Library;

pub use data::names_file;

pub static LIBRARY: Library =
    Library(&[dates::TOPICS, data::TOPICS, tables::TOPICS, schema::TOPICS, values::TOPICS, numbers::TOPICS]);
