//! Puts the cells of several columns side by side, row after row, by copying blocks of a fixed size.

use std::ops::Range;

use crate::table::columns::column::BATCH_ROWS;

/// A short cell is copied with what follows it, which is much quicker than a call to copy a few bytes.
pub(crate) const BLOCK: usize = 32;
const WORD: usize = 8;

/// One column of a batch, and what comes after each of its cells.
pub(crate) struct Lane<'a> {
    source: &'a [u8],
    ranges: &'a [Range<usize>; BATCH_ROWS],
    separator: &'a [u8],
    word: [u8; WORD],
}

impl<'a> Lane<'a> {
    pub fn new(source: &'a [u8], ranges: &'a [Range<usize>; BATCH_ROWS], separator: &'a [u8]) -> Self {
        let word = std::array::from_fn(|at| separator.get(at).copied().unwrap_or(0));
        Self { source, ranges, separator, word }
    }

    /// The length of a cell with its separator.
    #[inline(always)]
    pub fn len_at(&self, row: usize) -> usize {
        let Range { start, end } = self.ranges[row % BATCH_ROWS];
        end - start + self.separator.len()
    }

    #[inline(always)]
    fn copy(&self, row: usize, room: &mut [u8]) {
        let Range { start, end } = self.ranges[row % BATCH_ROWS];
        match (self.source[start..].first_chunk::<BLOCK>(), room.first_chunk_mut::<{ BLOCK + WORD }>()) {
            (Some(block), Some(target)) if end - start <= BLOCK && self.separator.len() <= WORD => {
                target[..BLOCK].copy_from_slice(block);
                target[end - start..][..WORD].copy_from_slice(&self.word);
            }
            _ => self.copy_long(start..end, room),
        }
    }

    /// Kept apart so that the compiler cannot merge the block copy into this general one.
    #[inline(never)]
    fn copy_long(&self, range: Range<usize>, room: &mut [u8]) {
        let (cell, rest) = room.split_at_mut(range.len());
        cell.copy_from_slice(&self.source[range]);
        rest.iter_mut().zip(self.separator).for_each(|(slot, byte)| *slot = *byte);
    }
}

#[inline(never)]
pub(crate) fn interleave(lanes: &[Lane], rows: usize, out: &mut Vec<u8>) {
    let size = |lane: &Lane| {
        lane.ranges[..rows].iter().map(|range| range.end - range.start).sum::<usize>() + rows * lane.separator.len()
    };
    let (start, size) = (out.len(), lanes.iter().map(size).sum::<usize>());
    out.resize(start + size + BLOCK + WORD, 0);
    let mut room = &mut out[start..];
    for row in 0..rows {
        for lane in lanes {
            let len = lane.len_at(row);
            lane.copy(row, room);
            room = &mut room[len..];
        }
    }
    out.truncate(start + size);
}
