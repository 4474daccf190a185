use std::sync::Arc;

use super::cell::{Cell, Value};
use super::names::{Name, find_name, same_name};
use crate::table::frame::Table;

/// Ordered, named values.
#[derive(Clone, Debug)]
pub struct Entity(Repr);

#[derive(Clone, Debug)]
enum Repr {
    Own(Arc<Own>),
    /// A view, so that handing a row to a lambda copies nothing.
    Row(Table, usize),
}

#[derive(Debug)]
struct Own {
    names: Vec<Name>,
    values: Vec<Value>,
    depth: usize,
}

impl Entity {
    pub(crate) fn row_of(table: Table, row: usize) -> Self {
        Self(Repr::Row(table, row))
    }

    /// The names that [`Self::get`] knows. For a row, those of its whole table.
    pub fn names(&self) -> &[Name] {
        match &self.0 {
            Repr::Own(own) => &own.names,
            Repr::Row(table, _) => table.names(),
        }
    }

    pub fn at(&self, position: usize) -> Cell<'_> {
        match &self.0 {
            Repr::Own(own) => own.values[position].cell(),
            Repr::Row(table, row) => table.columns()[position].cell(*row),
        }
    }

    /// The property of that name, or [`Cell::Nothing`] if only other rows of its table have it.
    pub fn get(&self, name: &str) -> Option<Cell<'_>> {
        let found = self.at(find_name(self.names(), name)?);
        // Rows from JSON may spell one name in several letter cases, each with its own column.
        let respelled = || self.properties().find(|(other, _)| same_name(other, name)).map_or(found, |(_, cell)| cell);
        Some(if matches!(found, Cell::Nothing) { respelled() } else { found })
    }

    pub fn has(&self, name: &str) -> bool {
        !matches!(self.get(name), None | Some(Cell::Nothing))
    }

    pub fn properties(&self) -> impl Iterator<Item = (&Name, Cell<'_>)> {
        let all = self.names().iter().enumerate().map(|(position, name)| (name, self.at(position)));
        all.filter(|(_, cell)| !matches!(cell, Cell::Nothing))
    }

    pub fn to_pairs(&self) -> Vec<(Name, Value)> {
        match &self.0 {
            Repr::Own(own) => own.names.iter().cloned().zip(own.values.iter().cloned()).collect(),
            Repr::Row(..) => self.properties().map(|(name, cell)| (name.clone(), cell.to_value())).collect(),
        }
    }

    /// A copy in which each of `changes` replaces its namesake where that stands, or is added at the end.
    pub fn with(&self, changes: impl IntoIterator<Item = (Name, Value)>) -> Self {
        let (mut names, mut values): (Vec<_>, Vec<_>) = self.to_pairs().into_iter().unzip();
        for (name, value) in changes {
            match find_name(&names, &name) {
                Some(position) => values[position] = value,
                None => {
                    names.push(name);
                    values.push(value);
                }
            }
        }
        Self::new(names, values)
    }

    pub fn new(names: Vec<Name>, values: Vec<Value>) -> Self {
        let depth = 1 + values.iter().map(|value| value.cell().depth()).max().unwrap_or(0);
        Self(Repr::Own(Arc::new(Own { names, values, depth })))
    }

    pub(crate) fn depth(&self) -> usize {
        match &self.0 {
            Repr::Own(own) => own.depth,
            Repr::Row(table, _) => table.row_depth(),
        }
    }
}

impl FromIterator<(Name, Value)> for Entity {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(pairs: I) -> Self {
        let (names, values) = pairs.into_iter().unzip();
        Self::new(names, values)
    }
}
