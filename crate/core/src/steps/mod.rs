//! Every step, each declared once beside its code.

mod bad_cells;
mod data;
mod dates;
mod numbers;
mod schema;
mod tables;
mod values;

use crate::run::Library;

pub static LIBRARY: Library =
    Library(&[dates::TOPICS, data::TOPICS, tables::TOPICS, schema::TOPICS, values::TOPICS, numbers::TOPICS]);

/// What every file of steps needs.
mod prelude {
    pub use crate::run::{Args, Body, Call, Fault, Mode, Param, Prepared, Result, Step, Topic, Type, param, step};
    pub use crate::table::{Array, Cell, Choices, Column, Entity, Name, Table, Value};

    pub const ENTITIES: Param = param("Entities/EntityStream", Type::Table, "The table.");
    pub const NAMES: Type = Type::Several(&Type::Column);
}
