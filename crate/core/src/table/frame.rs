use std::sync::Arc;

use foldhash::HashMap;

use super::columns::rows::Picker;
use super::origin::DataError;
use super::origin::check_density;
use super::value::names::Name;
use crate::chunks::ROWS;
pub use crate::table::model::Table;
use crate::table::model::{Chunk, Column, Entity, Origin, Parts};

impl Table {
    pub fn new(len: usize, columns: impl IntoIterator<Item = (Name, Column)>) -> Self {
        let (names, columns): (Vec<_>, _) = columns.into_iter().unzip();
        Self(Arc::new(Parts { names: names.into(), columns, len, origin: None }))
    }

    /// The same rows, still tied to their lines in the data, with other columns.
    pub fn with_columns(&self, columns: impl IntoIterator<Item = (Name, Column)>) -> Self {
        Self::new(self.len(), columns).with_origin(self.0.origin.clone())
    }

    pub(crate) fn with_origin(mut self, origin: Option<Origin>) -> Self {
        Arc::make_mut(&mut self.0).origin = origin;
        self
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }

    pub fn len(&self) -> usize {
        self.0.len
    }

    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    /// Whether it has neither rows nor a header, as when the data is empty. No column name can be wrong for it.
    pub fn is_void(&self) -> bool {
        self.is_empty() && self.names().is_empty()
    }

    pub fn names(&self) -> &[Name] {
        &self.0.names
    }

    pub fn columns(&self) -> &[Column] {
        &self.0.columns
    }

    pub fn named_columns(&self) -> impl Iterator<Item = (Name, Column)> {
        self.names().iter().cloned().zip(self.columns().iter().cloned())
    }

    pub fn columns_at(&self, positions: &[usize]) -> impl Iterator<Item = (Name, Column)> {
        positions.iter().map(|position| (self.names()[*position].clone(), self.columns()[*position].clone()))
    }

    pub fn without(&self, positions: &[usize]) -> Self {
        let mut is_kept = vec![true; self.names().len()];
        positions.iter().for_each(|position| is_kept[*position] = false);
        self.with_columns(self.named_columns().zip(is_kept).filter_map(|(column, is_kept)| is_kept.then_some(column)))
    }

    /// True only if both are clones of one table.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.names.find(name)
    }

    pub fn row(&self, row: usize) -> Entity {
        Entity::row_of(self.clone(), row)
    }

    pub fn replace(&mut self, position: usize, column: Column) {
        Arc::make_mut(&mut self.0).columns[position] = column;
    }

    /// Replaces the column of that name where it stands, or adds it at the end.
    pub fn set(&mut self, name: &str, column: Column) {
        if let Some(position) = self.find(name) {
            return self.replace(position, column);
        }
        let parts = Arc::make_mut(&mut self.0);
        parts.names.push(name.into());
        parts.columns.push(column);
    }

    /// The given rows, in the given order. No cell is copied.
    pub fn pick(&self, rows: Vec<u32>) -> Self {
        let len = rows.len();
        let mut picker = Picker::new(rows);
        let columns = self.columns().iter().map(|column| column.picked(&mut picker)).collect();
        let origin = self.origin().map(|origin| origin.picked(&mut picker));
        Self(Arc::new(Parts { names: self.0.names.clone(), columns, len, origin }))
    }

    pub(crate) fn row_depth(&self) -> usize {
        1 + self.columns().iter().map(Column::depth).max().unwrap_or(0)
    }

    /// Joins pieces, of which all but the last are full. Columns come in the order first seen.
    pub fn from_pieces(pieces: Vec<TablePiece>) -> Result<Self, DataError> {
        let (len, count) = (pieces.iter().map(|piece| piece.rows).sum(), pieces.len());
        let filled = pieces.iter().map(|piece| piece.cells).sum();
        let mut positions = HashMap::<Name, usize>::default();
        let mut columns: Vec<(Name, Vec<Chunk>)> = Vec::new();
        for (index, piece) in pieces.into_iter().enumerate() {
            for (name, mut chunk) in piece.columns {
                let position = *positions.entry(name.clone()).or_insert(columns.len());
                if position == columns.len() {
                    check_density(len, position + 1, filled)?;
                    columns.push((name, (0..count).map(|_| Chunk::default()).collect()));
                }
                chunk.shrink();
                columns[position].1[index] = chunk;
            }
        }
        Ok(Self::new(len, columns.into_iter().map(|(name, chunks)| (name, Column::from_chunks(chunks, len)))))
    }
}

/// Up to [`ROWS`] rows of a table that arrives row by row, with properties that may differ.
#[derive(Default)]
pub struct TablePiece {
    columns: Vec<(Name, Chunk)>,
    positions: HashMap<Name, usize>,
    /// Rows mostly repeat one order of properties, so this column is tried before the map.
    likely: usize,
    rows: usize,
    cells: usize,
}

impl TablePiece {
    /// The chunk that the open row's property is to be pushed to, unless that row already has it.
    #[inline(always)]
    pub(crate) fn slot(&mut self, name: &str) -> Option<&mut Chunk> {
        let is_likely = self.columns.get(self.likely).is_some_and(|(likely, _)| **likely == *name);
        let position = if is_likely { self.likely } else { self.position(name) };
        let chunk = &mut self.columns[position].1;
        if chunk.filled() > self.rows {
            return None;
        }
        chunk.pad_to(self.rows);
        self.likely = position + 1;
        self.cells += 1;
        Some(chunk)
    }

    fn position(&mut self, name: &str) -> usize {
        self.positions.get(name).copied().unwrap_or_else(|| {
            let name = Name::from(name);
            self.positions.insert(name.clone(), self.columns.len());
            self.columns.push((name, Chunk::default()));
            self.columns.len() - 1
        })
    }

    pub fn end_row(&mut self) -> Result<(), DataError> {
        self.rows += 1;
        self.likely = 0;
        check_density(self.rows, self.columns.len(), self.cells)
    }

    /// Adds `entity` as the next row of `pieces`.
    pub fn append(pieces: &mut Vec<TablePiece>, entity: &Entity) -> Result<(), DataError> {
        if pieces.last().is_none_or(|piece| piece.rows == ROWS) {
            pieces.push(TablePiece::default());
        }
        let last = pieces.len() - 1;
        for (name, cell) in entity.properties() {
            pieces[last].slot(name).into_iter().for_each(|chunk| chunk.push(cell));
        }
        pieces[last].end_row()
    }
}
