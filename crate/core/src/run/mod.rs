//! Checks, compiles and runs a script, with the steps that it is handed.
//!
//! In order: `declare` says what steps take, `compile` makes `node`s of a script, and `eval` runs those, with the
//! `operators`, each `step`'s code and, for lambdas, a `batch` of rows at a time.

mod batch;
mod compile;
mod context;
mod declare;
mod eval;
mod fault;
mod host;
mod limits;
mod node;
mod operators;
mod outcome;
mod rejects;
pub(crate) mod step;

pub use context::{Context, reason};
pub use declare::declaration::{Declaration, Role};
pub use declare::param::{Mode, Need, Param, Type};
pub use eval::literals::names_in;
pub use eval::machine::Job;
pub use fault::{Fault, Offer, ParamName, Result};
pub use host::{Host, Settings};
pub use limits::{check_items, check_length};
pub use node::{CallNode, Lambda, Node};
pub use operators::arithmetic::Amount;
pub use operators::comparison::are_equal;
pub use operators::joining::join_item;
pub use operators::operation::{Operation, concat};
pub use operators::unread::{check_order, written_number};
pub use outcome::{Outcome, StepRun};
pub use rejects::{BadCells, BadColumn, Explanation, Reject, Rejects, row_by_row};
pub use step::arg::{Arg, ArgGroup, arg};
pub use step::args::Args;
pub use step::body::{Body, Prepared};
pub use step::call::Call;
pub use step::kinds::{ByColumn, ColumnName, Deferred, FromArgument, Function, Located, Variable, positions};
pub use step::library::{Library, Step, Topic};
