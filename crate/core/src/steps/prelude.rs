//! What every file of steps needs.

pub(crate) use crate::run::step::macros::{choices, step_macro as step};
pub use crate::run::{
    Arg, ArgGroup, Args, ByColumn, Call, ColumnName, Deferred, Fault, FromArgument, Function, Located, Need, Offer,
    Param, ParamName, Result, Step, Type, Variable, arg, positions,
};
pub use crate::table::{Array, Cell, Choices, Column, Entity, Name, Table, Value};

pub const TABLE: Arg<Table> = arg("Entities/EntityStream", "The table.");
