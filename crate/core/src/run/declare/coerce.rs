//! Makes an argument its parameter's type, or says why it cannot be.

use bumpalo::Bump;

use super::param::{Param, Type};
use crate::read::is_null_word;
use crate::run::context::Context;
use crate::run::fault::{Fault, Result};
use crate::spelling::nearest;
use crate::table::{Cell, Choices, Value};
use crate::time::Locale;

impl Param {
    /// Whether `cell` is plainly of this parameter's type, as nearly every cell of a column is.
    #[inline]
    pub(crate) fn takes_as_it_is(&self, cell: Cell) -> bool {
        matches!(
            (self.kind, cell),
            (Type::Date, Cell::Date(_)) | (Type::Text, Cell::Text(_)) | (Type::Int, Cell::Int(_)) | (Type::Any, _)
        )
    }

    #[inline]
    pub(crate) fn coerce<'a>(&self, cell: Cell<'a>, context: &Context, arena: &'a Bump) -> Result<Cell<'a>> {
        match (self.kind, cell) {
            (_, Cell::Null | Cell::Nothing) => Ok(cell),
            _ if self.takes_as_it_is(cell) => Ok(cell),
            // This saves 11% of the instructions of making dates from five columns of their parts.
            (Type::Int | Type::Number, Cell::Text(text)) if let Ok(whole) = text.parse() => Ok(Cell::Int(whole)),
            _ => self.convert(self.kind, cell, context, arena).map_err(|fault| fault.about(self)),
        }
    }

    /// Whether `cell` makes the step give `Null` without running.
    #[inline]
    pub(crate) fn is_voided_by(&self, cell: Cell) -> bool {
        matches!(cell, Cell::Null) && !matches!(self.kind, Type::Any)
    }

    #[inline(never)]
    fn convert<'a>(&self, kind: Type, cell: Cell<'a>, context: &Context, arena: &'a Bump) -> Result<Cell<'a>> {
        let wrong = || self.mismatch(&cell.describe(), kind_of(cell));
        let check_all = |items: &mut dyn Iterator<Item = Cell<'a>>, kind: Type| {
            let mut given = items.filter(|item| !item.is_null());
            given.try_for_each(|item| self.convert(kind, item, context, arena).map(drop)).map(|()| cell)
        };
        match (kind, cell) {
            (Type::Bool | Type::BoolOr(_), Cell::Bool(_))
            | (Type::Text | Type::Column | Type::Stream | Type::TextOr(_), Cell::Text(_))
            | (Type::Stream, Cell::Bytes(_))
            | (Type::Date, Cell::Date(_))
            | (Type::Zone, Cell::Zone(_))
            | (Type::Array | Type::Table, Cell::Array(_))
            | (Type::Entity, Cell::Entity(_))
            | (Type::Any, _) => Ok(cell),
            (Type::Text, Cell::Bytes(_)) => Ok(Cell::Text(arena.alloc_str(&Value::decode(&cell.to_value(), None)?))),
            (
                Type::Text | Type::Column,
                Cell::Int(_) | Cell::Float(_) | Cell::Digits(_) | Cell::Date(_) | Cell::Bool(_),
            ) => context.write(arena, |out| {
                cell.print(out);
                Ok(())
            }),
            (Type::Int | Type::Number | Type::Zone, Cell::Text(text)) if is_null_word(text) => Ok(Cell::Null),
            (Type::Int, _) => cell.number().and_then(|number| number.whole()).map(Cell::Int).ok_or_else(wrong),
            (Type::Number, Cell::Text(text) | Cell::Digits(text)) => Cell::exact_number(text).ok_or_else(wrong),
            (Type::Number, _) => cell.number().map(|number| number.cell()).ok_or_else(wrong),
            (Type::Date, Cell::Text(text)) => context.read_date(text),
            (Type::Zone, Cell::Text(text)) => context.zone(text).map(Cell::Zone),
            (Type::Locale, Cell::Text(text)) => {
                Locale::parse(text).map(|_| cell).map_err(|error| Fault::unknown(text, &error))
            }
            (Type::Choice(group) | Type::BoolOr(group), Cell::Choice(choice)) if choice.group == group => Ok(cell),
            (Type::Choice(group) | Type::BoolOr(group), Cell::Text(text)) => {
                group.find(text).map(Cell::Choice).ok_or_else(|| no_such_choice(group, text))
            }
            (Type::TextOr(group), Cell::Choice(choice)) if choice.group == group => Ok(Cell::Text(choice.name())),
            (Type::Several(inner), Cell::Array(crate::table::Array::Items(items))) => {
                check_all(&mut items.cells(), *inner)
            }
            (Type::ByColumn(inner), Cell::Entity(entity)) => {
                check_all(&mut entity.properties().map(|(_, item)| item), *inner)
            }
            (Type::Several(inner) | Type::ByColumn(inner), _) => self.convert(*inner, cell, context, arena),
            _ => Err(wrong()),
        }
    }

    pub(crate) fn mismatch(&self, found: &str, kind: Type) -> Fault {
        let fault = Fault::new(format!("{} must be {}, not {found}", self.name(), self.kind.describe()));
        match (self.kind, kind) {
            (Type::Table | Type::Array, Type::Text | Type::Stream) => {
                fault.hint("read the text first, with FromCSV, FromJsonArray or FromJsonLines")
            }
            (Type::Stream, Type::Table | Type::Array) => fault.hint("write the table first, as with ToCSV"),
            (Type::Date, Type::Int | Type::Number) => {
                fault.hint("use UnixToDate, or put the digits in quotes to read them as a date")
            }
            (Type::Int | Type::Number, Type::Text) => {
                fault.hint("ParseNumbers reads numbers with grouping, a decimal comma or a currency sign")
            }
            (Type::Text, Type::Int | Type::Number | Type::Date) => {
                fault.hint("put it in quotes, or in a $\"{...}\" string")
            }
            _ => fault,
        }
    }
}

pub(crate) fn no_such_choice(group: &'static Choices, typed: &str) -> Fault {
    let fault = Fault::new(format!("{} is no {}", Cell::Text(typed).describe(), group.name));
    match nearest(typed, group.values.iter().copied()) {
        Some(near) => fault.suggest(typed, near),
        None => fault.hint(format!("use {}", Type::Choice(group).describe())),
    }
}

pub(crate) fn kind_of(cell: Cell) -> Type {
    match cell {
        Cell::Nothing => Type::Nothing,
        Cell::Null => Type::Any,
        Cell::Bool(_) => Type::Bool,
        Cell::Int(_) => Type::Int,
        Cell::Float(_) | Cell::Digits(_) => Type::Number,
        Cell::Text(_) => Type::Text,
        Cell::Date(_) => Type::Date,
        Cell::Choice(choice) => Type::Choice(choice.group),
        Cell::Zone(_) => Type::Zone,
        Cell::Array(_) => Type::Array,
        Cell::Entity(_) => Type::Entity,
        Cell::Bytes(_) => Type::Stream,
    }
}

impl Type {
    /// Whether a value that is known to be a `found` could serve.
    pub(crate) fn admits(self, found: Type) -> bool {
        use Type::*;
        match (self, found) {
            (_, Any) => true,
            (_, Nothing) => self == Nothing,
            (Any, _)
            | (Int | Number, Int | Number)
            | (Array | Table, Array | Table)
            | (Several(_), Array)
            | (ByColumn(_), Entity) => true,
            (Text | Stream | Column | Int | Number | Date | Zone | Locale | Choice(_) | BoolOr(_), Text | Stream) => {
                true
            }
            (TextOr(group), _) => [Text, Stream, Choice(group)].contains(&found),
            (BoolOr(group), _) => found == Bool || found == Choice(group),
            (Several(inner) | ByColumn(inner), _) => inner.admits(found),
            _ => self == found,
        }
    }
}

/// A condition's truth. `Null` counts as false, as a comparison with `Null` does.
#[inline]
pub(crate) fn truth(cell: Cell) -> Result<bool> {
    match cell {
        Cell::Bool(truth) => Ok(truth),
        Cell::Null => Ok(false),
        _ => Err(Fault::new(format!("expected true or false, found {}", cell.describe()))),
    }
}
