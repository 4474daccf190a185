//! Finds the columns that can be copied from the input as they stand.
//!
//! This saves 39% of the instructions of reading, parsing and writing five columns, one of them dates.

use std::ops::Range;
use std::sync::Arc;

use crate::chunks;
use crate::table::columns::column::Store;
use crate::table::columns::fields::Fields;
use crate::table::columns::grid::Syntax;
use crate::table::columns::rows::Visit;
use crate::table::ops::interleave::BLOCK;
use crate::table::{Column, Rows, Table};

/// Columns that are written together: neighbours that are copied straight from the input, or else a single one.
pub(crate) struct Run<'a> {
    pub columns: Range<usize>,
    input: Option<(&'a Fields, &'a Rows)>,
    /// The run in each stored row, in a block of its own that ends with its length. See [`Self::pack`].
    packed: Option<Vec<[u8; BLOCK]>>,
}

impl<'a> Run<'a> {
    /// Appends where the run is in each of `rows` of the input, and gives the input, if the run is copied from there.
    pub fn copy(&self, rows: &[u32], ranges: &mut Vec<Range<usize>>) -> Option<&[u8]> {
        let (Fields { grid, index, .. }, shown) = self.input?;
        if let Some(packed) = &self.packed {
            let range = |&row: &u32| {
                let (start, len) = (row as usize * BLOCK, packed[row as usize][BLOCK - 1]);
                start..start + usize::from(len)
            };
            ranges.extend(shown.all_stored(rows)?.iter().map(range));
            return Some(packed.as_flattened());
        }
        let (stored, first) = (shown.visit(rows)?, ranges.len());
        grid.ranges_into(&stored, *index..=index + self.columns.len() - 1, ranges, |range| range);
        if matches!(stored, Visit::Scattered(_)) {
            prefetch(grid.text.as_bytes(), &ranges[first..]);
        }
        Some(grid.text.as_bytes())
    }

    /// Packs a short run whose rows are each shown several times, as after a join. It is then one read from memory
    /// away rather than three, which saves 16% of the time of joining ten million rows to a million.
    fn pack(&self) -> Option<Vec<[u8; BLOCK]>> {
        let (Fields { grid, index, .. }, _) =
            self.input.filter(|(it, shown)| shown.len() >= 4 * it.grid.starts.len())?;
        let mut packed = vec![[0; BLOCK]; grid.starts.len()];
        let fill = |(rows, blocks): (Range<usize>, &mut [[u8; BLOCK]])| {
            rows.zip(blocks).try_for_each(|(row, [block @ .., len])| {
                let text = &grid.text.as_bytes()[grid.range(row, *index, index + self.columns.len() - 1)];
                *len = text.len() as u8;
                block.get_mut(..text.len()).map(|room| room.copy_from_slice(text))
            })
        };
        let filled = chunks::map(chunks::ranges(packed.len()).zip(packed.chunks_mut(chunks::ROWS)), fill);
        (!filled.contains(&None)).then_some(packed)
    }
}

/// `can_copy` tells whether text with that punctuation may stand in the output.
pub(crate) fn runs<'a>(table: &'a Table, can_copy: &dyn Fn(&Syntax) -> bool) -> Vec<Run<'a>> {
    let copyable = |column: &'a Column| {
        let Store::Fields(fields) = &*column.store else { return None };
        (can_copy(&fields.grid.syntax) && fields.is_verbatim() && !column.rows.has_gaps())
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
            None => runs.push(Run { columns: position..position + 1, input, packed: None }),
        }
    }
    runs.iter_mut().for_each(|run| run.packed = run.pack());
    runs
}

/// Touches scattered cells in a tight loop, so that the waits for memory overlap rather than come one by one.
///
/// It changes no output and saves no instruction, but 15% of the processor time of sorting a million rows.
fn prefetch(text: &[u8], ranges: &[Range<usize>]) {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    std::hint::black_box(ranges.iter().fold(0, |seen, range| seen ^ byte(range.start) ^ byte(range.start + BLOCK - 1)));
}
