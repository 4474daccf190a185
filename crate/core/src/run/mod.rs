//! Checks, compiles and runs a script, with the steps that it is handed.

mod batch;
mod compile;
pub mod eval;
mod fault;
mod host;
mod limits;
pub mod operators;
mod outcome;
mod rejects;
pub(crate) mod step;

pub use compile::node::{CallNode, Lambda, Node};
pub use eval::context::{Context, reason};
pub use fault::{Fault, Offer, ParamName, Result};
pub use host::{Host, Settings};
pub use limits::{check_items, check_length};
pub use operators::operation::Operation;
pub use operators::unread::check_order;
pub use outcome::{Outcome, StepRun};
pub use rejects::{BadCells, BadColumn, Explanation, Reject, Rejects, row_by_row};
pub use step::arg::{Arg, ArgGroup, arg};
pub use step::args::{Args, Prepared};
pub use step::batch::Batch;
pub use step::call::Call;
pub use step::declaration::{Body, Library, Mode, Need, Param, Role, Step, Topic, Type, param};
pub use step::kinds::{ByColumn, ColumnName, Deferred, FromArgument, Function, Located, Variable, positions};
pub(crate) use step::macros::choices;

use crate::syntax::{Diagnostic, Parsed};
use crate::table::Value;

/// A script, and what it is run on.
pub struct Job<'a> {
    pub script: &'a str,
    /// The script's `<data>`: text, or [`Value::from_bytes`].
    pub data: Option<Value>,
    pub settings: Settings,
    /// Keeps each step's table in [`Outcome::steps`]. Otherwise a table is freed as soon as the script is done with it.
    pub keep_tables: bool,
}

impl Library {
    pub fn parse(self, script: &str) -> Parsed {
        crate::syntax::parse(script, &|step, name| self.find(step).is_none_or(|step| step.position(name).is_some()))
    }

    /// Everything that can be found wrong without running `script`.
    pub fn check(self, script: &str) -> Vec<Diagnostic> {
        compile::compile(script, self, &Context::new(Settings::without_clock())).1
    }

    pub fn run(self, job: Job, host: &dyn Host) -> Outcome {
        let context = Context::new(job.settings);
        match compile::compile(job.script, self, &context) {
            (Some(program), diagnostics) => eval::machine::run(&program, job, &context, host, diagnostics),
            (None, diagnostics) => Outcome { diagnostics, ..Outcome::default() },
        }
    }
}
