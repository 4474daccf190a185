use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// Which stored rows a column shows, and in what order. Filtering and sorting only make one of these.
#[derive(Clone, Debug)]
pub enum Rows {
    All(usize),
    Picked(Arc<Vec<u32>>),
}

/// Stored rows. Neighbours are much quicker to go through.
pub(crate) enum Visit<'a> {
    Run(Range<usize>),
    Scattered(Cow<'a, [u32]>),
}

impl Rows {
    /// In a pick, a new row with no stored cells.
    pub const GAP: u32 = u32::MAX;

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::All(len) => *len,
            Self::Picked(picked) => picked.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn has_gaps(&self) -> bool {
        matches!(self, Self::Picked(picked) if picked.contains(&Self::GAP))
    }

    /// True only if both show the same rows.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picked(left), Self::Picked(right)) => Arc::ptr_eq(left, right),
            _ => matches!((self, other), (Self::All(_), Self::All(_))),
        }
    }

    /// The stored rows that are shown at `rows`, unless one is a gap.
    pub(crate) fn all_stored<'a>(&self, rows: &'a [u32]) -> Option<Cow<'a, [u32]>> {
        let Self::Picked(picked) = self else { return Some(rows.into()) };
        let stored: Vec<u32> = rows.iter().map(|row| picked[*row as usize]).collect();
        (!stored.contains(&Self::GAP)).then(|| stored.into())
    }

    /// As [`Self::all_stored`], saying whether they are neighbours.
    pub(crate) fn visit<'a>(&self, rows: &'a [u32]) -> Option<Visit<'a>> {
        let stored = self.all_stored(rows)?;
        let first = stored.first().copied().unwrap_or(0);
        let strays = stored
            .iter()
            .zip(stored.iter().skip(1))
            .fold(0, |strays, (row, next)| strays | (next.wrapping_sub(*row) ^ 1));
        Some(if strays == 0 {
            Visit::Run(first as usize..first as usize + rows.len())
        } else {
            Visit::Scattered(stored)
        })
    }

    /// The stored row that is shown at `row`, or `None` at a gap.
    #[inline]
    pub fn stored(&self, row: usize) -> Option<usize> {
        match self {
            Self::All(_) => Some(row),
            Self::Picked(picked) => {
                Some(picked[row]).filter(|stored| *stored != Self::GAP).map(|stored| stored as usize)
            }
        }
    }
}

/// Applies one pick to many columns, working out each distinct result once so that they go on sharing it.
pub(crate) struct Picker {
    pick: Arc<Vec<u32>>,
    composed: Vec<(Arc<Vec<u32>>, Rows)>,
}

impl Picker {
    pub fn new(pick: Vec<u32>) -> Self {
        Self { pick: Arc::new(pick), composed: Vec::new() }
    }

    pub fn apply(&mut self, rows: &Rows) -> Rows {
        let Rows::Picked(earlier) = rows else { return Rows::Picked(self.pick.clone()) };
        if let Some((_, composed)) = self.composed.iter().find(|(seen, _)| Arc::ptr_eq(seen, earlier)) {
            return composed.clone();
        }
        let through = |row: &u32| earlier.get(*row as usize).copied().unwrap_or(Rows::GAP);
        let composed = Rows::Picked(Arc::new(self.pick.iter().map(through).collect()));
        self.composed.push((earlier.clone(), composed.clone()));
        composed
    }
}
