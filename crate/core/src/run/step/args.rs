use bumpalo::Bump;

use crate::run::context::Context;
use crate::run::declare::param::Type;
use crate::run::fault::{Fault, ParamName, Result};
use crate::run::limits::check_length;
use crate::run::node::CallNode;
use crate::table::{Array, Cell, Choice, Entity, Number, Value};
use crate::time::{DateTime, Zone};

/// A call's arguments, each already of its parameter's type, or [`Cell::Nothing`] if it was left out.
#[derive(Clone, Copy)]
pub struct Args<'s, 'a> {
    pub(crate) node: &'s CallNode,
    pub(crate) cells: &'s [Cell<'a>],
    /// The arguments as they were given. Empty in a batch of rows.
    pub(crate) values: &'s [Value],
    pub(crate) arena: &'a Bump,
    pub context: &'s Context,
}

impl<'a> Args<'_, 'a> {
    pub(crate) fn name(&self, position: usize) -> ParamName {
        (&self.node.step.params[position]).into()
    }

    /// Makes a part of the argument at `position` a `kind`.
    pub(crate) fn coerce(&self, part: Cell<'a>, kind: Type, position: usize) -> Result<Cell<'a>> {
        let mut param = self.node.step.params[position];
        param.kind = kind;
        param.coerce(part, self.context, self.arena)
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

/// Reading an argument as its declared type. Coercion has already refused anything else.
macro_rules! accessors {
    ($($name:ident -> $type:ty { $pattern:pat => $value:expr })*) => {
        impl<'a> Cell<'a> {
            $(#[inline]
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

    #[inline]
    pub fn given(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }
}

#[cold]
fn wrong_declaration() -> ! {
    panic!("a step read an argument as a type that it does not declare")
}
