//! Finds a value among an array's items without going through them all.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use crate::table::columns::column::Column;
use crate::table::value::cell::Cell;
use crate::time::Kind;

pub struct Lookup {
    items: Column,
    hasher: RandomState,
    /// Each hash of each item, with its position, in order.
    hashes: Vec<(u64, u32)>,
    /// For each of as many equal parts of all hashes as there are items, where its own start.
    starts: Vec<u32>,
}

/// Which of so many equal `parts` of all hashes one is in.
fn part_of(hash: u64, parts: usize) -> usize {
    (((hash >> 32) * parts as u64) >> 32) as usize
}

impl Lookup {
    pub fn new(items: Column) -> Self {
        let (hasher, mut hashes) = (RandomState::default(), Vec::with_capacity(items.len()));
        for (position, item) in items.scan(0..items.len()) {
            hashes.extend(hashes_of(item, &hasher).into_iter().flatten().map(|hash| (hash, position as u32)));
        }
        hashes.sort_unstable();
        let (parts, mut starts) = (items.len().max(1), Vec::new());
        for (place, (hash, _)) in (0..).zip(&hashes) {
            starts.resize(part_of(*hash, parts) + 1, place);
        }
        starts.resize(parts + 1, hashes.len() as u32);
        Self { items, hasher, hashes, starts }
    }

    pub fn items(&self) -> &Column {
        &self.items
    }

    /// The first item that `matches`, which must hold only of items that are `equal` to `wanted`.
    pub fn find(&self, wanted: Cell, matches: impl Fn(Cell) -> bool) -> Option<usize> {
        let first_with = |hash: u64| {
            let part = part_of(hash, self.starts.len() - 1);
            let near = &self.hashes[self.starts[part] as usize..self.starts[part + 1] as usize];
            let from = near[near.partition_point(|(other, _)| *other < hash)..].iter();
            let mut positions = from.take_while(|(other, _)| *other == hash).map(|(_, position)| *position as usize);
            positions.find(|position| matches(self.items.cell(*position)))
        };
        hashes_of(wanted, &self.hasher).into_iter().flatten().filter_map(first_with).min()
    }
}

/// Two cells that are equal share a hash. An instant has two: it equals other instants, and its own wall clock.
fn hashes_of(cell: Cell, hasher: &RandomState) -> [Option<u64>; 2] {
    let first = match (cell, cell.number()) {
        (_, Some(number)) => hasher.hash_one((number.float() + 0.0).to_bits()),
        (Cell::Text(text), _) => hasher.hash_one(text),
        (Cell::Choice(choice), _) => hasher.hash_one(choice.name()),
        (Cell::Date(date), _) => {
            let instant = (date.kind() == Kind::Instant).then(|| hasher.hash_one(date.unix_nanos()));
            return [Some(hasher.hash_one((date.wall_seconds(), date.nanosecond()))), instant];
        }
        _ => 0,
    };
    [Some(first), None]
}
