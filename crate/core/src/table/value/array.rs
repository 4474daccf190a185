use crate::table::frame::TablePiece;
pub use crate::table::model::Array;
use crate::table::model::{Cell, Column, Table, Value};
use crate::table::origin::DataError;

impl Array {
    pub fn len(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Table(table) => table.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Value {
        match self {
            Self::Items(items) => items.value(index),
            Self::Table(table) => Value::Entity(table.row(index)),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The given items, in the given order.
    pub fn pick(&self, indices: Vec<u32>) -> Self {
        match self {
            Self::Items(items) => Self::Items(items.pick(indices)),
            Self::Table(table) => Self::Table(table.pick(indices)),
        }
    }

    pub fn to_column(&self) -> Column {
        match self {
            Self::Items(items) => items.clone(),
            Self::Table(_) => self.values().collect::<Vec<_>>().into(),
        }
    }

    /// These items as a table, which needs each to be an entity.
    pub fn to_table(&self) -> Result<Table, DataError> {
        let items = match self {
            Self::Items(items) => items,
            Self::Table(table) => return Ok(table.clone()),
        };
        let mut pieces = Vec::new();
        for (index, item) in items.cells().enumerate() {
            let Cell::Entity(entity) = item else {
                let error =
                    DataError::new(format!("expected an array of entities, but item {index} is {}", item.describe()));
                return Err(error.hint("ArrayMap (value: <>) makes a column of plain items"));
            };
            TablePiece::append(&mut pieces, entity)?;
        }
        Table::from_pieces(pieces)
    }

    /// The items of `arrays`, one after another.
    pub fn concat(arrays: &[&Array]) -> Self {
        arrays.iter().flat_map(|array| array.values()).collect::<Vec<_>>().into()
    }

    /// True only if both have the same items. It does not look at them.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Items(left), Self::Items(right)) => left.is_same_as(right),
            (Self::Table(left), Self::Table(right)) => left.is_same_as(right),
            _ => false,
        }
    }

    /// How a message names the item at `index`.
    pub fn place(&self, index: usize) -> String {
        match self {
            Self::Items(_) => format!("item {index}"),
            Self::Table(table) => table.place(index),
        }
    }

    pub(crate) fn depth(&self) -> usize {
        1 + match self {
            Self::Items(items) => items.depth(),
            Self::Table(table) => table.row_depth(),
        }
    }
}

impl From<Vec<Value>> for Array {
    fn from(values: Vec<Value>) -> Self {
        Self::Items(values.into())
    }
}
