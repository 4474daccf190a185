//! What every file of steps needs.

pub(crate) use crate::run::choices;
pub(crate) use crate::run::step::macros::step_macro as step;
pub use crate::run::{Arg, Args, Call, Fault, Function, Param, Result, Step, Type, arg, param};
#[allow(unused_imports)]
pub use crate::run::{
    ArgGroup, ByColumn, ColumnName, Deferred, FromArgument, Located, Need, Offer, ParamName, Variable, positions,
};
pub use crate::table::{Array, Cell, Choices, Column, Entity, Name, Table, Value};

pub const TABLE: Arg<Table> = arg("Entities/EntityStream", "The table.");
pub const ENTITIES: Param = param("Entities/EntityStream", Type::Table, "The table.");
