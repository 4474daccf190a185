//! Finds the records in a JSON document, at any depth.

use crate::table::{Array, Cell, Name, Value};

/// One level on the way into a value.
#[derive(Clone, Debug)]
pub enum PathKey {
    Property(Name),
    /// An array of one object only wraps that.
    OnlyItem,
}

/// The longest array of objects in `value`, and the way to it. Of equal ones, the first.
pub fn records(value: &Value) -> Option<(Vec<PathKey>, Array)> {
    let inside = |key: PathKey, value: &Value| records(value).map(|(path, array)| ([vec![key], path].concat(), array));
    match value {
        Value::Array(array) if !array.is_empty() && array.values().all(|item| matches!(item, Value::Entity(_))) => {
            let wrapped = (array.len() == 1).then(|| inside(PathKey::OnlyItem, &array.get(0))).flatten();
            wrapped.filter(|(_, records)| records.len() > 1).or_else(|| Some((Vec::new(), array.clone())))
        }
        Value::Entity(entity) => {
            let nested = entity.properties().filter(|(_, cell)| matches!(cell, Cell::Array(_) | Cell::Entity(_)));
            let found = nested.filter_map(|(name, cell)| inside(PathKey::Property(name.clone()), &cell.to_value()));
            found.min_by_key(|(_, records)| std::cmp::Reverse(records.len()))
        }
        _ => None,
    }
}
