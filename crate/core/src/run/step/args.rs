use std::any::Any;
use std::sync::Arc;

use bumpalo::Bump;

use super::declaration::{Body, Type};
use crate::run::compile::node::CallNode;
use crate::run::eval::context::Context;
use crate::run::fault::{Fault, ParamName, Result};
use crate::run::limits::check_length;
use crate::table::value::compare::equal;
use crate::table::{Array, Cell, Choice, Entity, Number, Value};
use crate::time::{DateTime, Zone};

/// What a step made of its settings.
pub type Prepared = Arc<dyn Any + Send + Sync>;

/// A call's arguments, each already of its parameter's type, or [`Cell::Nothing`] if it was left out.
#[derive(Clone, Copy)]
pub struct Args<'s, 'a> {
    pub(crate) node: &'s CallNode,
    pub(crate) cells: &'s [Cell<'a>],
    /// The arguments as they were given. Empty in a batch of rows.
    pub(crate) values: &'s [Value],
    pub(crate) prepared: Option<&'s Prepared>,
    pub(crate) arena: &'a Bump,
    pub context: &'s Context,
}

impl<'s, 'a> Args<'s, 'a> {
    pub(crate) fn name(&self, position: usize) -> ParamName {
        (&self.node.step.params[position]).into()
    }

    /// Makes a part of the argument at `position` a `kind`.
    pub(crate) fn coerce(&self, part: Cell<'a>, kind: Type, position: usize) -> Result<Cell<'a>> {
        let mut param = self.node.step.params[position];
        param.kind = kind;
        param.coerce(part, self.context, self.arena)
    }

    pub(crate) fn is_by_cell(&self) -> bool {
        matches!(self.node.body(), Body::Cell(_))
    }

    /// The first arguments by position: quick enough for each cell.
    #[inline(always)]
    pub fn first<const N: usize>(&self) -> &'s [Cell<'a>; N] {
        self.cells.first_chunk().expect("the step declares these parameters")
    }

    /// An argument by name, or nothing if the step has no such parameter.
    pub fn get(&self, name: &str) -> Cell<'a> {
        self.node.step.position(name).map_or(Cell::Nothing, |position| self.cells[position])
    }

    /// An argument by name, unless it was left out and has no default.
    pub fn given(&self, name: &str) -> Option<Cell<'a>> {
        self.get(name).given()
    }

    #[inline]
    pub fn prepared<T: Any>(&self) -> &'s T {
        self.prepared.and_then(|prepared| prepared.downcast_ref()).expect("the step prepares this type")
    }

    /// New text, kept until the caller has stored it.
    #[inline]
    pub fn text(&self, text: &str) -> Result<Cell<'a>> {
        check_length(text.len().saturating_add(self.arena.allocated_bytes() / 2))?;
        Ok(Cell::Text(self.arena.alloc_str(text)))
    }

    /// New text from a writer, with no allocation of its own.
    #[inline]
    pub fn write(&self, write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Cell<'a>> {
        self.context.write(self.arena, write)
    }

    /// Whether any argument came from data that was read.
    pub fn is_on_data(&self) -> bool {
        self.node.is_on_data
    }

    pub fn warn(&self, warning: Fault) {
        self.context.warn(self.node.locate(warning));
    }
}

/// What one call has prepared, for settings that are only known as it runs.
#[derive(Default)]
pub(crate) struct Memo {
    kept: Vec<(Vec<Value>, Prepared)>,
}

impl Memo {
    /// Enough for a column of locales or patterns that take turns.
    const KEPT: usize = 32;

    #[inline(never)]
    pub fn get<'m>(&'m mut self, args: Args<'m, '_>) -> Result<Option<&'m Prepared>> {
        let (Some(prepare), None) = (args.node.step.prepare, &args.node.prepared) else {
            return Ok(args.node.prepared.as_ref());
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
            self.kept.insert(0, (settings().map(Cell::to_value).collect(), prepare(&args)?));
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

/// Reading an argument as its declared type. Coercion has already refused anything else.
macro_rules! accessors {
    ($($name:ident -> $type:ty { $pattern:pat => $value:expr })*) => {
        impl<'a> Cell<'a> {
            $(#[inline(always)]
            pub fn $name(self) -> $type {
                let $pattern = self else { wrong_declaration() };
                $value
            })*
        }
    };
}

accessors! {
    as_bool -> bool { Cell::Bool(truth) => truth }
    as_int -> i64 { Cell::Int(whole) => whole }
    as_text -> &'a str { Cell::Text(text) => text }
    as_date -> DateTime { Cell::Date(date) => date }
    as_chosen -> Choice { Cell::Choice(choice) => choice }
    as_zone -> Zone { Cell::Zone(zone) => zone }
    as_array -> &'a Array { Cell::Array(array) => array }
    as_entity -> &'a Entity { Cell::Entity(entity) => entity }
}

impl Cell<'_> {
    pub fn as_number(self) -> Number {
        self.number().unwrap_or_else(|| wrong_declaration())
    }

    /// The entry of `meanings` that stands where this choice does in its enum.
    #[inline]
    pub fn as_choice<T: Copy>(self, meanings: &[T]) -> T {
        let Cell::Choice(choice) = self else { wrong_declaration() };
        meanings[choice.index]
    }

    #[inline]
    pub fn given(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }
}

#[cold]
fn wrong_declaration() -> ! {
    panic!("a step read an argument as a type that it does not declare")
}
