//! Finds the columns that a script left as they were, so that a host can give back its own, of their own types.

use std::sync::Arc;

use crate::table::{Column, Table};

/// The place in `data` of the column whose cells `column` shows, and the row there for each of its own.
pub fn untouched_source(column: &Column, data: &Table) -> Option<(usize, Vec<Option<usize>>)> {
    let place = data.columns().iter().position(|given| Arc::ptr_eq(&given.store, &column.store))?;
    Some((place, (0..column.len()).map(|row| column.rows.stored(row)).collect()))
}
