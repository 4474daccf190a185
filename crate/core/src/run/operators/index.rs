//! `target[key]`.

use crate::run::fault::{Fault, Result};
use crate::table::{Array, Cell, Entity};

/// A property by its whole name, by `$name`, or along a dotted path.
pub(crate) fn property<'a>(entity: &'a Entity, key: &str) -> Result<Cell<'a>> {
    if let Some(cell) = entity.get(key).or_else(|| entity.get(key.strip_prefix('$')?)) {
        return Ok(cell.or_null());
    }
    match key.split_once('.').and_then(|(head, rest)| Some((entity.get(head)?, rest))) {
        Some((Cell::Entity(inner), rest)) => property(inner, rest),
        Some((Cell::Null | Cell::Nothing, _)) => Ok(Cell::Null),
        _ => Err(Fault::no_property(key, entity)),
    }
}

pub(crate) fn position(key: Cell, len: usize) -> Result<usize> {
    let Some(index) = key.number().and_then(|number| number.whole()) else {
        let fault = Fault::new(format!("an index must be a whole number, not {}", key.describe()));
        return Err(fault.hint(
            "for a column of a table, use ArrayMap (<>['name']); to pass an array to a step, name the argument",
        ));
    };
    usize::try_from(index).ok().filter(|index| *index < len).ok_or_else(|| no_index(index, len))
}

pub(crate) fn no_index(index: i64, len: usize) -> Fault {
    Fault::new(format!("there is no index {index} in a length of {len}")).hint("indexes count from 0")
}

/// The part of `target` at `key`. A table's row is no cell, so the machine gets that itself.
pub(crate) fn index<'a>(target: Cell<'a>, key: Cell) -> Result<Cell<'a>> {
    match (target, key) {
        (Cell::Null, _) | (_, Cell::Null) => Ok(Cell::Null),
        (Cell::Entity(entity), Cell::Text(key)) => property(entity, key),
        (Cell::Entity(entity), Cell::Int(_)) => property(entity, &key.to_string()),
        (Cell::Array(Array::Items(items)), _) => Ok(items.cell(position(key, items.len())?).or_null()),
        (Cell::Text(text), Cell::Int(_)) => {
            Ok(Cell::Text(text.split_inclusive(|_| true).nth(position(key, text.chars().count())?).unwrap_or_default()))
        }
        _ => Err(Fault::new(format!("cannot look up {} in {}", key.describe(), target.describe()))
            .hint("a [ after a value indexes it; to pass an array to a step, name the argument")),
    }
}
