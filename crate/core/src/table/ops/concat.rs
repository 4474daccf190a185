//! Joins fields of the input into one text, as for a date, a time and an offset that were saved apart.

use super::interleave::{Lane, interleave};
use crate::table::columns::chunk::Chunk;
use crate::table::columns::column::{BATCH_ROWS, Column};
use crate::table::value::cell::MAX_TEXT_BYTES;
use crate::table::writing::into_string;

/// Adds a text for each of a batch of `rows`: its cell in each column, with the text that follows that column.
///
/// It adds nothing, and gives `None`, unless every cell is text that can be copied from where it stands.
pub fn join_fields(parts: &[(&Column, &str)], rows: &[u32], chunk: &mut Chunk) -> Option<()> {
    let (mut ranges, mut sources) = (Vec::with_capacity(parts.len() * BATCH_ROWS), Vec::new());
    for (column, _) in parts {
        sources.push(column.text_ranges_into(rows, &mut ranges)?);
        ranges.resize(sources.len() * BATCH_ROWS, 0..0);
    }
    let lanes = sources.iter().zip(ranges.as_chunks().0).zip(parts);
    let lanes: Vec<Lane> =
        lanes.map(|((source, ranges), (_, after))| Lane::new(source, ranges, after.as_bytes())).collect();
    let mut lengths = vec![0usize; rows.len()];
    for lane in &lanes {
        lengths.iter_mut().enumerate().for_each(|(row, length)| *length = length.saturating_add(lane.len_at(row)));
    }
    if lengths.iter().any(|length| *length > MAX_TEXT_BYTES / BATCH_ROWS) {
        return None;
    }
    let mut joined = Vec::new();
    interleave(&lanes, rows.len(), &mut joined);
    chunk.push_texts(&into_string(joined), &lengths);
    Some(())
}
