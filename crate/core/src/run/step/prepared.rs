//! A step's body, joined with what the step made of its settings.

use std::sync::Arc;

use super::args::{Args, Prepared};
use super::batch::Batch;
use super::call::Call;
use crate::run::fault::Result;
use crate::table::{Cell, Value};

type ByCell = Box<dyn for<'a> Fn(&Args<'_, 'a>) -> Result<Cell<'a>> + Send + Sync>;
type Whole = Box<dyn Fn(&mut Call) -> Result<Value> + Send + Sync>;

pub fn by_cell<T: Send + Sync + 'static>(
    state: T,
    body: impl for<'a> Fn(&T, &Args<'_, 'a>) -> Result<Cell<'a>> + Send + Sync + 'static,
) -> Prepared {
    Arc::<ByCell>::new(Box::new(move |args| body(&state, args)))
}

pub fn whole<T: Send + Sync + 'static>(
    state: T,
    body: impl Fn(&T, &mut Call) -> Result<Value> + Send + Sync + 'static,
) -> Prepared {
    Arc::<Whole>::new(Box::new(move |call| body(&state, call)))
}

pub fn run_by_cell<'a>(rows: Batch<'_, 'a>) -> Result<Vec<Cell<'a>>> {
    rows.each(|args| args.prepared::<ByCell>()(args))
}

pub fn run_whole(call: &mut Call) -> Result<Value> {
    call.prepared::<Whole>()(call)
}
