//! Rows with equal keys, numbered in the order first seen.

use foldhash::HashMap;

use super::{Cell, Column};
use crate::chunks;
use crate::time::Kind;

pub struct Groups {
    /// Each row's group.
    pub of_row: Vec<u32>,
    /// Each group's first row.
    pub first_rows: Vec<u32>,
}

/// When two cells are the same key.
#[derive(Clone, Copy)]
pub enum Sameness {
    /// They are of one type and equal.
    Value,
    /// They print the same.
    Text,
    TextIgnoringCase,
}

impl Sameness {
    #[inline]
    fn write(self, cell: Cell, key: &mut Vec<u8>) {
        let start = key.len();
        let tag = match (self, cell) {
            (Self::Value, Cell::Date(date)) => {
                key.extend_from_slice(&date.unix_seconds().to_le_bytes());
                key.extend_from_slice(&date.nanosecond().to_le_bytes());
                1 + u8::from(date.kind() == Kind::Instant)
            }
            (Self::TextIgnoringCase, _) => {
                key.extend_from_slice(cell.to_string().to_lowercase().as_bytes());
                0
            }
            _ => {
                cell.or_null().print(key);
                if matches!((self, cell), (Self::Text, _) | (_, Cell::Text(_))) { 0 } else { 3 }
            }
        };
        // The length keeps ('ab', 'c') apart from ('a', 'bc').
        key.extend_from_slice(&((key.len() - start) as u32 * 4 + u32::from(tag)).to_le_bytes());
    }
}

impl Groups {
    /// Groups `len` rows by their cells in `columns`. With no columns, all are one group.
    pub fn by(columns: &[Column], len: usize, sameness: Sameness) -> Self {
        let number = |rows: &mut dyn Iterator<Item = u32>, groups: &mut [u32]| {
            let (mut known, mut first_rows, mut key) = (HashMap::<Box<[u8]>, u32>::default(), Vec::new(), Vec::new());
            for (group, row) in groups.iter_mut().zip(rows) {
                key.clear();
                columns.iter().for_each(|column| sameness.write(column.get(row as usize), &mut key));
                *group = known.get(key.as_slice()).copied().unwrap_or_else(|| {
                    known.insert(key.as_slice().into(), first_rows.len() as u32);
                    first_rows.push(row);
                    first_rows.len() as u32 - 1
                });
            }
            first_rows
        };
        // Each chunk numbers its own groups. Numbering their first rows then gives the groups of the whole.
        let mut of_row = vec![0; len];
        let jobs = chunks::ranges(len).zip(of_row.chunks_mut(chunks::ROWS));
        let local_firsts = chunks::map(jobs, |(rows, groups)| number(&mut rows.map(|row| row as u32), groups));
        let mut renumbered = vec![0; local_firsts.iter().map(Vec::len).sum()];
        let first_rows = number(&mut local_firsts.iter().flatten().copied(), &mut renumbered);
        let mut base = 0;
        for (groups, firsts) in of_row.chunks_mut(chunks::ROWS).zip(&local_firsts) {
            groups.iter_mut().for_each(|group| *group = renumbered[base + *group as usize]);
            base += firsts.len();
        }
        Self { of_row, first_rows }
    }

    /// Each group's rows.
    pub fn members(&self) -> Vec<Vec<u32>> {
        let mut members = vec![Vec::new(); self.first_rows.len()];
        for (row, group) in self.of_row.iter().enumerate() {
            members[*group as usize].push(row as u32);
        }
        members
    }
}
