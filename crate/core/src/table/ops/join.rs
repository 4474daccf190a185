//! Finds, for each row of one table, the rows of another that have its key.

use bumpalo::Bump;

use super::group::{Groups, refine};
use super::keys::code::{Coder, Sameness};
use super::keys::dictionary::Dictionary;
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
            let (arena, mut dictionary) = (Bump::new(), Dictionary::new());
            let coder = &mut Coder::new(sameness, &arena);
            theirs.first_rows = refine(&key.theirs, &their_rows, &mut theirs.of_row, &[], coder, &mut dictionary);
            chunks::map(chunks::ranges(our_len).zip(ours.chunks_mut(chunks::ROWS)), |(rows, groups)| {
                let arena = Bump::new();
                let mut coder = Coder::new(sameness, &arena);
                for (batch, groups) in batches(rows).zip(groups.chunks_mut(BATCH_ROWS)) {
                    let codes = coder.codes(&key.ours, &batch);
                    let found = dictionary.find(groups, &codes, &coder);
                    for ((group, code), found) in groups.iter_mut().zip(&codes).zip(&found) {
                        *group = if code.is_blank() { Rows::GAP } else { *found };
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
    // In order of time, each search goes much the way that the last did, and finds that in the cache.
    // Our rows that match nothing are one group more.
    let count = matches.theirs.count();
    let of_row = matches.ours.iter().map(|group| (*group).min(count as u32)).collect();
    let our_groups = Groups { of_row, first_rows: vec![0; count + 1] };
    let sides = [(&our_groups, ours), (&matches.theirs, theirs)];
    let series = if matches.ours.len() <= chunks::ROWS {
        sides.map(|(groups, timeline)| Series::new(groups, Some(timeline))).into()
    } else {
        chunks::map(sides, |(groups, timeline)| Series::new(groups, Some(timeline)))
    };
    let (our_points, their_points) = (&series[0].points, &series[1].points);
    let nearest = |own: Point, candidates: &[Point]| {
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
    let matched = &our_points.items[..our_points.range(count).start];
    let in_order = chunks::map(chunks::ranges(matched.len()), |places| {
        let mut group = our_points.ends.partition_point(|end| *end as usize <= places.start);
        let find = |place: usize| {
            while our_points.ends[group] as usize <= place {
                group += 1;
            }
            nearest(matched[place], their_points.group(group)).map_or(Rows::GAP, Point::row)
        };
        places.map(find).collect::<Vec<_>>()
    });
    let mut found = vec![Rows::GAP; matches.ours.len()];
    matched.iter().zip(in_order.iter().flatten()).for_each(|(own, row)| found[own.row() as usize] = *row);
    found
}
