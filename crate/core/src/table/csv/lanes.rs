//! Getting a batch of cells into lines quickly: finding what can be copied from the input, and copying it.

use std::ops::Range;
use std::sync::Arc;

use super::{Fields, WriteOptions};
use crate::table::column::{BATCH_ROWS, Store};
use crate::table::{Column, Rows, Table};

/// Short cells are copied as one block of this size, which is much quicker than a call to copy a few bytes.
pub(super) const BLOCK: usize = 32;

/// Columns that are written together: neighbours that are copied straight from the input, or else a single one.
pub(super) struct Run<'a> {
    pub columns: Range<usize>,
    pub input: Option<(&'a Fields, &'a Rows)>,
}

pub(super) fn runs<'a>(table: &'a Table, options: &WriteOptions) -> Vec<Run<'a>> {
    let copyable = |column: &'a Column| {
        let Store::Fields(fields) = &*column.store else { return None };
        let syntax = &fields.grid.syntax;
        let is_alike =
            syntax.delimiter == options.delimiter && syntax.delimiter.len() <= 1 && syntax.quote == options.quote;
        (is_alike && !options.always_quote && fields.is_verbatim() && !column.rows.has_gaps())
            .then_some((fields, &column.rows))
    };
    let mut runs: Vec<Run> = Vec::new();
    for (position, input) in table.columns().iter().map(copyable).enumerate() {
        let continues = |run: &&mut Run| {
            run.input.zip(input).is_some_and(|((first, rows), (next, next_rows))| {
                Arc::ptr_eq(&first.grid, &next.grid)
                    && next.index == first.index + run.columns.len()
                    && rows.is_same_as(next_rows)
            })
        };
        match runs.last_mut().filter(continues) {
            Some(run) => run.columns.end += 1,
            None => runs.push(Run { columns: position..position + 1, input }),
        }
    }
    runs
}

/// Touches scattered cells in a tight loop, so that the waits for memory overlap rather than come one by one.
pub(super) fn prefetch(text: &[u8], ranges: &[Range<usize>]) {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    std::hint::black_box(ranges.iter().fold(0, |seen, range| seen ^ byte(range.start) ^ byte(range.start + BLOCK - 1)));
}

/// One column of a batch, ready to copy.
pub(super) struct Lane<'a> {
    source: &'a [u8],
    ranges: &'a [Range<usize>; BATCH_ROWS],
    separator: &'a [u8],
    /// Cells shorter than this are copied as a block, with the separator's one byte.
    short: usize,
    separator_byte: u8,
}

impl<'a> Lane<'a> {
    pub fn new(source: &'a [u8], ranges: &'a [Range<usize>; BATCH_ROWS], separator: &'a [u8]) -> Self {
        let (short, separator_byte) = if let [byte] = separator { (BLOCK, *byte) } else { (0, 0) };
        Self { source, ranges, separator, short, separator_byte }
    }

    /// Copies a cell and its separator to `at`, and gives their length.
    #[inline(always)]
    fn copy(&self, row: usize, room: &mut [u8], at: usize) -> usize {
        let Range { start, end } = self.ranges[row % BATCH_ROWS];
        let len = end - start;
        match (self.source.get(start..start + BLOCK), room.get_mut(at..at + BLOCK)) {
            (Some(block), Some(target)) if len < self.short => {
                target.copy_from_slice(block);
                target[len % BLOCK] = self.separator_byte;
                len + 1
            }
            _ => copy_long([&self.source[start..end], self.separator], &mut room[at..]),
        }
    }
}

#[inline(never)]
pub(super) fn weave(lanes: &[Lane], rows: usize, out: &mut Vec<u8>) {
    let size = |lane: &Lane| {
        lane.ranges[..rows].iter().map(|range| range.end - range.start).sum::<usize>() + rows * lane.separator.len()
    };
    let (start, size) = (out.len(), lanes.iter().map(size).sum::<usize>());
    out.resize(start + size + BLOCK, 0);
    let (room, mut at) = (&mut out[start..], 0);
    for row in 0..rows {
        for lane in lanes {
            at += lane.copy(row, room, at);
        }
    }
    out.truncate(start + size);
}

/// Kept apart so that the compiler cannot merge the block copy into this general one.
#[inline(never)]
fn copy_long([cell, separator]: [&[u8]; 2], room: &mut [u8]) -> usize {
    room[..cell.len()].copy_from_slice(cell);
    room[cell.len()..].iter_mut().zip(separator).for_each(|(slot, byte)| *slot = *byte);
    cell.len() + separator.len()
}
