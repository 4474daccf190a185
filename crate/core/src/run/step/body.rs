//! A step's code, and what it makes of its settings.

use std::sync::Arc;

use super::args::Args;
use super::batch::Batch;
use super::call::Call;
use crate::run::fault::Result;
use crate::run::node::Node;
use crate::table::value::compare::equal;
use crate::table::{Cell, Value};

#[derive(Clone, Copy)]
pub enum Body {
    /// A pure function of single values, which can run over a column on every core. Given `Null`, it gives `Null`.
    Cell(for<'a> fn(Batch<'_, 'a>) -> Result<Vec<Cell<'a>>>),
    Whole(fn(&mut Call) -> Result<Value>),
    /// Made from the call's settings. The flags say which sorts of body it can be.
    Prepared {
        prepare: fn(&Args) -> Result<Prepared>,
        by_cell: bool,
        whole: bool,
    },
    /// Runs its second argument or its third, as its first says.
    Branch,
}

impl Body {
    /// Whether a call with these arguments is a pure function of single values.
    pub(crate) fn is_by_cell(self, arguments: &[Node]) -> bool {
        match self {
            Self::Prepared { by_cell: true, whole: true, .. } => {
                !arguments.iter().any(|it| matches!(it, Node::Lambda(_)))
            }
            Self::Prepared { by_cell, .. } => by_cell,
            _ => matches!(self, Self::Cell(_)),
        }
    }
}

type CellCode = dyn for<'a> Fn(&Args<'_, 'a>) -> Result<Cell<'a>> + Send + Sync;
type WholeCode = dyn Fn(&mut Call) -> Result<Value> + Send + Sync;

/// A body that holds what its step made of the settings, such as a compiled pattern.
#[derive(Clone)]
pub enum Prepared {
    Cell(Arc<CellCode>),
    Whole(Arc<WholeCode>),
}

impl Prepared {
    pub fn by_cell<T: Send + Sync + 'static>(
        state: T,
        body: impl for<'a> Fn(&T, &Args<'_, 'a>) -> Result<Cell<'a>> + Send + Sync + 'static,
    ) -> Self {
        Self::Cell(Arc::new(move |args| body(&state, args)))
    }

    pub fn whole<T: Send + Sync + 'static>(
        state: T,
        body: impl Fn(&T, &mut Call) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        Self::Whole(Arc::new(move |call| body(&state, call)))
    }
}

/// The code for one call in a script.
pub(crate) struct CallCode {
    pub body: Body,
    /// Made when compiling, if every setting is a constant.
    pub prepared: Option<Prepared>,
}

/// What one call has prepared, for settings that are only known as it runs.
#[derive(Default)]
pub(crate) struct Memo {
    kept: Vec<(Vec<Value>, Prepared)>,
}

impl Memo {
    /// Enough for a column of locales or patterns that take turns.
    const KEPT: usize = 32;

    /// `None` for a step that prepares nothing.
    #[inline(never)]
    pub fn get<'m>(&'m mut self, code: &'m CallCode, args: &Args) -> Result<Option<&'m Prepared>> {
        let (Body::Prepared { prepare, .. }, None) = (code.body, &code.prepared) else {
            return Ok(code.prepared.as_ref());
        };
        let settings = || {
            args.node.step.params.iter().zip(args.cells).filter(|(param, _)| param.is_setting).map(|(_, cell)| *cell)
        };
        let known = self
            .kept
            .iter()
            .position(|(key, _)| key.iter().zip(settings()).all(|(kept, cell)| is_same(kept.cell(), cell)));
        if known.is_none() {
            self.kept.truncate(Self::KEPT - 1);
            self.kept.insert(0, (settings().map(Cell::to_value).collect(), prepare(args)?));
        }
        Ok(Some(&self.kept[known.unwrap_or(0)].1))
    }
}

/// Whether two settings are sure to be prepared alike. Long arrays are not gone through.
fn is_same(kept: Cell, given: Cell) -> bool {
    match (kept, given) {
        (Cell::Array(kept), Cell::Array(given)) => kept.is_same_as(given),
        _ => std::mem::discriminant(&kept) == std::mem::discriminant(&given) && equal(kept, given),
    }
}
