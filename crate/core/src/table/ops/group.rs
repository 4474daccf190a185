//! Rows with equal keys, numbered in the order first seen.

use std::sync::Arc;

use bumpalo::Bump;

use super::keys::code::Coder;
pub use super::keys::code::Sameness;
use super::keys::dictionary::Dictionary;
use crate::chunks;
use crate::table::columns::column::{BATCH_ROWS, Column};
use crate::table::columns::rows::Rows;

pub struct Groups {
    /// Each row's group.
    pub of_row: Vec<u32>,
    /// Each group's first row.
    pub first_rows: Vec<u32>,
}

/// How many rows each worker takes, for work in which every share has a large cost of its own. It is whole chunks.
pub(super) fn share_of(len: usize) -> usize {
    if len <= chunks::ROWS { chunks::ROWS } else { len.div_ceil(chunks::workers()).next_multiple_of(chunks::ROWS) }
}

/// Splits `groups`, one for each of `rows`, by the cells of one more column. Gives each new group's first row.
///
/// `sizes` are those of the groups so far, or empty.
pub(super) fn refine<'a>(
    column: &'a Column,
    rows: &[u32],
    groups: &mut [u32],
    sizes: &[u32],
    coder: &mut Coder<'a>,
    dictionary: &mut Dictionary<'a>,
) -> Vec<u32> {
    let mut first_rows = Vec::new();
    for (rows, groups) in rows.chunks(BATCH_ROWS).zip(groups.chunks_mut(BATCH_ROWS)) {
        let codes = coder.codes(column, rows);
        let found = dictionary.find(groups, &codes, coder);
        for (place, (group, found)) in groups.iter_mut().zip(&found).enumerate() {
            if *found != Rows::GAP {
                *group = *found;
                continue;
            }
            // A row that is alone in its group stays alone, whatever its cell.
            let is_alone = sizes.get(*group as usize) == Some(&1);
            *group = if is_alone { dictionary.skip() } else { dictionary.insert(*group, codes[place], coder) };
            first_rows.extend((*group as usize == first_rows.len()).then_some(rows[place]));
        }
    }
    first_rows
}

/// How many rows each of `count` groups has. A row that is in none of them is passed over.
pub fn sizes(of_row: &[u32], count: usize) -> Vec<u32> {
    let mut sizes = vec![0; count];
    for group in of_row {
        if let Some(size) = sizes.get_mut(*group as usize) {
            *size += 1;
        }
    }
    sizes
}

impl Groups {
    /// Groups `len` rows by their cells in `columns`. With no columns, all are one group.
    pub fn by(columns: &[Column], len: usize, sameness: Sameness) -> Self {
        let mut of_row = vec![0; len];
        if columns.is_empty() {
            return Self { of_row, first_rows: vec![0; len.min(1)] };
        }
        let number = |rows: &[u32], groups: &mut [u32]| {
            let mut first_rows = Vec::new();
            for column in columns {
                // Counting pays only where many rows may be alone.
                let counted = if first_rows.len() > rows.len() / 8 { &*groups } else { &[] };
                let (sizes, arena) = (sizes(counted, first_rows.len()), Bump::new());
                let (coder, dictionary) = (&mut Coder::new(sameness, &arena), &mut Dictionary::new());
                first_rows = refine(column, rows, groups, &sizes, coder, dictionary);
                if first_rows.len() == rows.len() {
                    break;
                }
            }
            first_rows
        };
        // Each share numbers its own groups. Numbering their first rows then gives the groups of the whole.
        let share = share_of(len);
        let mut firsts_by_share = chunks::map((0..).step_by(share).zip(of_row.chunks_mut(share)), |(start, groups)| {
            number(&(start..start + groups.len() as u32).collect::<Vec<_>>(), groups)
        });
        if firsts_by_share.len() <= 1 {
            return Self { of_row, first_rows: firsts_by_share.pop().unwrap_or_default() };
        }
        let firsts = firsts_by_share.concat();
        let mut renumbered = vec![0; firsts.len()];
        let first_rows = number(&firsts, &mut renumbered);
        let mut rest = renumbered.as_slice();
        let numbers = firsts_by_share.iter().filter_map(|firsts| rest.split_off(..firsts.len()));
        // The first share's numbers are those of the whole.
        chunks::map(of_row.chunks_mut(share).zip(numbers).skip(1), |(groups, numbers)| {
            groups.iter_mut().for_each(|group| *group = numbers[*group as usize])
        });
        Self { of_row, first_rows }
    }

    pub fn count(&self) -> usize {
        self.first_rows.len()
    }

    /// Each group's rows.
    pub fn members(&self) -> Vec<Vec<u32>> {
        let mut members = vec![Vec::new(); self.count()];
        for (row, group) in self.of_row.iter().enumerate() {
            members[*group as usize].push(row as u32);
        }
        members
    }

    /// The rows that are kept, group by group.
    pub fn rows_where(&self, is_kept: impl Fn(usize) -> bool) -> Partition<u32> {
        self.partition(&is_kept, (0..self.of_row.len()).map(|row| is_kept(row).then_some(row as u32)))
    }

    /// Lays out items group by group, keeping the rows' order within each. `of_rows` has one for each row that is kept.
    pub fn partition<T: Copy + Default>(
        &self,
        is_kept: impl Fn(usize) -> bool,
        of_rows: impl Iterator<Item = Option<T>>,
    ) -> Partition<T> {
        let mut ends = vec![0; self.count()];
        self.of_row.iter().enumerate().for_each(|(row, group)| ends[*group as usize] += u32::from(is_kept(row)));
        // Each group's end starts out at its start, and moves on as its items are placed.
        let total = ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut items = vec![T::default(); total as usize];
        of_rows.enumerate().for_each(|(row, item)| {
            if let Some(item) = item {
                let end = &mut ends[self.of_row[row] as usize];
                (items[*end as usize], *end) = (item, *end + 1);
            }
        });
        Partition { items, ends }
    }
}

/// A column as its few distinct cells, so that work which hangs on the cell alone is done once for each.
///
/// That saves 51% of the time of a Transform with a boolean, an enum and a small integer.
pub struct FewValues {
    pub values: Column,
    /// Each row's place in `values`.
    pub of_row: Arc<Vec<u32>>,
}

impl FewValues {
    /// `None` unless the column is long and a sample of it repeats itself.
    pub fn of(column: &Column) -> Option<Self> {
        const SAMPLE: usize = 2048;
        let len = Some(column.len()).filter(|len| *len >= 4 * SAMPLE)?;
        if let Some((values, of_row)) = column.stored_and_picked().filter(|(values, _)| values.len() <= SAMPLE) {
            return Some(Self { values, of_row });
        }
        let by_text = |column: &Column| Groups::by(std::slice::from_ref(column), column.len(), Sameness::Text);
        let sample = column.pick((0..len as u32).step_by(len / SAMPLE).collect());
        (column.is_input_text() && by_text(&sample).count() < SAMPLE / 4).then(|| {
            let Groups { of_row, first_rows } = by_text(column);
            Self { values: column.pick(first_rows), of_row: Arc::new(of_row) }
        })
    }
}

/// The items of every group, one group after another.
pub struct Partition<T> {
    pub items: Vec<T>,
    /// Where each group's items end.
    pub ends: Vec<u32>,
}

impl<T> Partition<T> {
    /// Where a group's items are.
    #[inline]
    pub fn range(&self, group: usize) -> std::ops::Range<usize> {
        group.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[group] as usize
    }

    #[inline]
    pub fn group(&self, group: usize) -> &[T] {
        &self.items[self.range(group)]
    }

    pub fn groups(&self) -> impl Iterator<Item = &[T]> {
        (0..self.ends.len()).map(|group| self.group(group))
    }

    pub fn groups_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let (mut rest, mut start) = (self.items.as_mut_slice(), 0);
        self.ends
            .iter()
            .filter_map(move |end| rest.split_off_mut(..(end - std::mem::replace(&mut start, *end)) as usize))
    }
}
