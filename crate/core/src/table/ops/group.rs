//! Rows with equal keys, numbered in the order first seen.

use bumpalo::Bump;
use foldhash::HashMap;

use crate::chunks;
use crate::table::columns::column::{Column, batches};
use crate::table::value::cell::Cell;
use crate::table::value::number::Number;
use crate::time::Kind;

pub struct Groups {
    /// Each row's group.
    pub of_row: Vec<u32>,
    /// Each group's first row.
    pub first_rows: Vec<u32>,
}

/// When two cells are the same key.
#[derive(Clone, Copy, PartialEq)]
pub enum Sameness {
    /// They are of one type and equal.
    Value,
    /// They print the same.
    Text,
    TextIgnoringCase,
}

/// Numbers the distinct pairs of a row's group so far and its cell in one more column.
struct Numbering<'a> {
    sameness: Sameness,
    arena: &'a Bump,
    /// Dates and integers are looked up by their bits, which is several times quicker than by their text.
    by_bits: HashMap<u128, u32>,
    by_text: HashMap<(u32, bool, &'a [u8]), u32>,
    first_rows: Vec<u32>,
    printed: Vec<u8>,
}

impl<'a> Numbering<'a> {
    fn new(sameness: Sameness, arena: &'a Bump) -> Self {
        Self {
            sameness,
            arena,
            by_bits: HashMap::default(),
            by_text: HashMap::default(),
            first_rows: Vec::new(),
            printed: Vec::new(),
        }
    }

    #[inline(always)]
    fn bits(&self, cell: Cell) -> Option<(i64, u32)> {
        const INSTANT: u32 = 1 << 30;
        const INTEGER: u32 = 1 << 31;
        match cell {
            _ if self.sameness != Sameness::Value => None,
            Cell::Date(date) if date.kind() == Kind::Instant => {
                Some((date.unix_seconds(), date.nanosecond() | INSTANT))
            }
            Cell::Date(date) => Some((date.wall_bytes() as i64, date.nanosecond())),
            Cell::Int(whole) => Some((whole, INTEGER)),
            Cell::Float(number) => Some((Number::Float(number).whole()?, INTEGER)),
            _ => None,
        }
    }

    fn text(&mut self, cell: Cell<'a>) -> &'a [u8] {
        match cell {
            _ if self.sameness == Sameness::TextIgnoringCase => {
                self.arena.alloc_slice_copy(cell.or_null().to_string().to_lowercase().as_bytes())
            }
            Cell::Text(text) => text.as_bytes(),
            _ => {
                self.printed.clear();
                cell.or_null().print(&mut self.printed);
                self.arena.alloc_slice_copy(&self.printed)
            }
        }
    }

    /// Replaces each of `groups` with the number of its pair. `sizes` are theirs so far, if known.
    fn refine(&mut self, column: &'a Column, rows: &[u32], groups: &mut [u32], sizes: &[u32]) {
        for ((cell, row), group) in column.gather(rows).iter().zip(rows).zip(groups) {
            // A row that is alone in its group stays alone, whatever its cell.
            if sizes.get(*group as usize) == Some(&1) {
                *group = self.first_rows.len() as u32;
                self.first_rows.push(*row);
                continue;
            }
            let key =
                |(high, low): (i64, u32)| u128::from(high as u64) << 64 | u128::from(low) << 32 | u128::from(*group);
            let bits = self.bits(*cell).map(key);
            *group = match bits.and_then(|bits| self.by_bits.get(&bits)) {
                Some(known) => *known,
                None => self.number(bits, cell, *group, *row),
            };
        }
    }

    #[inline(never)]
    fn number(&mut self, bits: Option<u128>, cell: &Cell<'a>, group: u32, row: u32) -> u32 {
        let next = self.first_rows.len() as u32;
        let number = *match bits {
            Some(bits) => self.by_bits.entry(bits).or_insert(next),
            None => {
                let is_other_type = self.sameness == Sameness::Value && !matches!(cell, Cell::Text(_));
                let text = self.text(*cell);
                self.by_text.entry((group, is_other_type, text)).or_insert(next)
            }
        };
        if number == next {
            self.first_rows.push(row);
        }
        number
    }
}

/// How many rows each of `count` groups has.
pub fn sizes(of_row: &[u32], count: usize) -> Vec<u32> {
    let mut sizes = vec![0; count];
    of_row.iter().for_each(|group| sizes[*group as usize] += 1);
    sizes
}

impl Groups {
    /// Groups `len` rows by their cells in `columns`. With no columns, all are one group.
    pub fn by(columns: &[Column], len: usize, sameness: Sameness) -> Self {
        let number = |rows: &[Vec<u32>], groups: &mut [u32]| {
            let mut first_rows = rows.first().map_or(Vec::new(), |batch| vec![batch[0]]);
            for (index, column) in columns.iter().enumerate() {
                let sizes = if index > 0 { sizes(groups, first_rows.len()) } else { Vec::new() };
                let (arena, mut rest) = (Bump::new(), &mut *groups);
                let mut numbering = Numbering::new(sameness, &arena);
                rows.iter().for_each(|batch| {
                    numbering.refine(column, batch, rest.split_off_mut(..batch.len()).unwrap_or_default(), &sizes)
                });
                first_rows = numbering.first_rows;
            }
            first_rows
        };
        // Each chunk numbers its own groups. Numbering their first rows then gives the groups of the whole.
        let mut of_row = vec![0; len];
        let jobs = chunks::ranges(len).zip(of_row.chunks_mut(chunks::ROWS));
        let local_firsts = chunks::map(jobs, |(rows, groups)| number(&batches(rows).collect::<Vec<_>>(), groups));
        let mut renumbered = vec![0; local_firsts.iter().map(Vec::len).sum()];
        let first_rows = number(&local_firsts, &mut renumbered);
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
