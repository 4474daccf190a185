use std::sync::Arc;

use super::names::{Name, same_name};
pub use crate::table::model::Entity;
use crate::table::model::{Cell, Own, Repr, Table, Value};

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
        let found = self.at(match &self.0 {
            Repr::Own(own) => own.names.find(name)?,
            Repr::Row(table, _) => table.find(name)?,
        });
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
        let mut copy: Self = self.to_pairs().into_iter().collect();
        copy.set_in_place(changes).expect("nothing shares a new entity");
        copy
    }

    /// As [`Self::with`], if nothing else shares this entity.
    pub(crate) fn set_in_place(&mut self, changes: impl IntoIterator<Item = (Name, Value)>) -> Option<()> {
        let Repr::Own(own) = &mut self.0 else { return None };
        let (own, mut may_be_shallower) = (Arc::get_mut(own)?, false);
        for (name, value) in changes {
            let depth = value.cell().depth();
            own.depth = own.depth.max(1 + depth);
            match own.names.find(&name) {
                Some(position) => {
                    may_be_shallower |= std::mem::replace(&mut own.values[position], value).cell().depth() > depth
                }
                None => {
                    own.names.push(name);
                    own.values.push(value);
                }
            }
        }
        if may_be_shallower {
            own.depth = depth_of(&own.values);
        }
        Some(())
    }

    pub fn new(names: Vec<Name>, values: Vec<Value>) -> Self {
        let depth = depth_of(&values);
        Self(Repr::Own(Arc::new(Own { names: names.into(), values, depth })))
    }

    pub(crate) fn depth(&self) -> usize {
        match &self.0 {
            Repr::Own(own) => own.depth,
            Repr::Row(table, _) => table.row_depth(),
        }
    }
}

fn depth_of(values: &[Value]) -> usize {
    1 + values.iter().map(|value| value.cell().depth()).max().unwrap_or(0)
}

impl FromIterator<(Name, Value)> for Entity {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(pairs: I) -> Self {
        let (names, values) = pairs.into_iter().unzip();
        Self::new(names, values)
    }
}
