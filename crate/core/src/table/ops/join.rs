//! Finds, for each row of one table, the rows of another that have its key.

use bumpalo::Bump;

use super::group::{Groups, refine};
use super::key::{Coder, Dictionary, Sameness};
use super::series::{Point, Series, Timeline};
use crate::chunks;
use crate::table::columns::column::{BATCH_ROWS, Column, batches};
use crate::table::columns::rows::Rows;
use crate::time::Period;

/// One column of a key, in both tables.
pub struct KeyPair {
    pub ours: Column,
    pub theirs: Column,
}

pub struct Matches {
    /// Their rows, grouped by key.
    pub theirs: Groups,
    /// For each of our rows, the group of theirs that has its key, or a gap. A blank matches nothing.
    pub ours: Vec<u32>,
}

impl Matches {
    /// With no keys, every row matches every other.
    pub fn find(keys: &[KeyPair], our_len: usize, their_len: usize) -> Self {
        let mut theirs = Groups::by(&[], their_len, Sameness::Value);
        let mut ours = vec![if their_len == 0 { Rows::GAP } else { 0 }; our_len];
        let their_rows: Vec<u32> = (0..their_len as u32).collect();
        for key in keys {
            // Between two columns of text, 007 is not 7.
            let is_text = |column: &Column| {
                column.is_all_text()
                    && (column.is_input_text() || !column.scan(0..column.len()).any(|(_, cell)| cell.is_number()))
            };
            let sameness =
                if is_text(&key.ours) && is_text(&key.theirs) { Sameness::Value } else { Sameness::ValueOrNumber };
            let (arena, mut dictionary) = (Bump::new(), Dictionary::default());
            let coder = &mut Coder::new(sameness, &arena);
            theirs.first_rows = refine(&key.theirs, &their_rows, &mut theirs.of_row, &[], coder, &mut dictionary);
            chunks::map(chunks::ranges(our_len).zip(ours.chunks_mut(chunks::ROWS)), |(rows, groups)| {
                let arena = Bump::new();
                let mut coder = Coder::new(sameness, &arena);
                for (batch, groups) in batches(rows).zip(groups.chunks_mut(BATCH_ROWS)) {
                    for (cell, group) in key.ours.gather(&batch).into_iter().zip(groups) {
                        let found = if cell.is_blank() { None } else { dictionary.find(*group, coder.code(cell)) };
                        *group = found.unwrap_or(Rows::GAP);
                    }
                }
            });
        }
        Self { theirs, ours }
    }
}

/// Where an as-of join looks from a row's own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Backward,
    Forward,
    Nearest,
}

/// For each of our rows, their nearest row in time among those with its key, or a gap.
///
/// Their rows at one time count as being in order, so looking back finds the last and looking forward the first.
/// Of two rows that are equally near, the earlier wins.
pub fn as_of(
    matches: &Matches,
    ours: &Timeline,
    theirs: &Timeline,
    direction: Direction,
    within: Option<Period>,
) -> Vec<u32> {
    let series = Series::new(&matches.theirs, Some(theirs));
    let nearest = |own: Option<Point>, group: u32| {
        let (own, candidates) = (own?, series.points.group((group != Rows::GAP).then_some(group as usize)?));
        let time = own.time();
        let backward = || {
            let found = candidates[..candidates.partition_point(|point| point.time() <= time)].last()?;
            within.is_none_or(|period| ours.before(own, period) <= found.time()).then_some(*found)
        };
        let forward = || {
            let found = candidates.get(candidates.partition_point(|point| point.time() < time))?;
            within.is_none_or(|period| found.time() <= ours.after(own, period)).then_some(*found)
        };
        match direction {
            Direction::Backward => backward(),
            Direction::Forward => forward(),
            Direction::Nearest => {
                backward().into_iter().chain(forward()).min_by_key(|found| (found.time() - time).abs())
            }
        }
    };
    let mut found = matches.ours.clone();
    chunks::map(chunks::ranges(found.len()).zip(found.chunks_mut(chunks::ROWS)), |(rows, slots)| {
        ours.points(rows).enumerate().for_each(|(place, own)| {
            slots[place] = nearest(own, slots[place]).map_or(Rows::GAP, |point| point.row());
        });
    });
    found
}
