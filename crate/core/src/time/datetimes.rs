//! A list of dates in half the room that they take one by one.

use std::num::NonZeroU64;
use std::ops::Range;

use super::datetime::DateTime;

/// Dates, any of which may be missing. Most lists have one kind, one offset and whole seconds, which are kept once.
#[derive(Clone, Debug, Default)]
pub struct DateTimes {
    /// Zero for a missing date.
    walls: Vec<u64>,
    /// The other word of the first date, and of every date that `rests` does not reach.
    usual_rest: Option<i64>,
    rests: Vec<i64>,
}

#[inline(always)]
fn joined(wall: u64, rest: i64) -> Option<DateTime> {
    Some(DateTime { wall: NonZeroU64::new(wall)?, rest })
}

impl DateTimes {
    pub fn len(&self) -> usize {
        self.walls.len()
    }

    pub fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    pub fn reserve(&mut self, more: usize) {
        self.walls.reserve_exact(more);
    }

    pub fn shrink(&mut self) {
        self.walls.shrink_to_fit();
        self.rests.shrink_to_fit();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<DateTime> {
        joined(self.walls[index], self.rests.get(index).copied().unwrap_or(self.usual_rest.unwrap_or(0)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<DateTime>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Appends what `make` makes of each date in `range`.
    #[inline(always)]
    pub fn map_into<T>(&self, range: Range<usize>, out: &mut Vec<T>, make: impl Fn(Option<DateTime>) -> T) {
        match self.usual_rest.filter(|_| self.rests.len() <= range.start) {
            Some(rest) => out.extend(self.walls[range].iter().map(|wall| make(joined(*wall, rest)))),
            None => out.extend(range.map(|index| make(self.get(index)))),
        }
    }

    /// Appends dates that differ from `like` only in their wall clock.
    pub(crate) fn extend_like(&mut self, like: DateTime, walls: &[u64]) {
        if !self.rests.is_empty() || *self.usual_rest.get_or_insert(like.rest) != like.rest {
            self.rests.resize(self.len(), self.usual_rest.unwrap_or(0));
            self.rests.resize(self.len() + walls.len(), like.rest);
        }
        self.walls.extend_from_slice(walls);
    }

    #[inline(always)]
    pub fn push(&mut self, date: Option<DateTime>) {
        if let Some(DateTime { rest, .. }) = date
            && (!self.rests.is_empty() || self.usual_rest != Some(rest))
        {
            if self.rests.len() != self.len() || self.rests.is_empty() {
                self.push_first_or_late_rest(rest);
            } else {
                self.rests.push(rest);
            }
        }
        self.walls.push(date.map_or(0, DateTime::wall_bytes));
    }

    #[inline(never)]
    fn push_first_or_late_rest(&mut self, rest: i64) {
        let Some(usual) = self.usual_rest else { return self.usual_rest = Some(rest) };
        self.rests.reserve(self.walls.capacity() - self.rests.len());
        self.rests.resize(self.len(), usual);
        self.rests.push(rest);
    }

    /// How many there are of each [`Kind`](super::Kind).
    pub fn kinds(&self) -> [usize; 3] {
        let (own, usual) = self.walls.split_at(self.rests.len());
        let kind = |rest| DateTime { wall: NonZeroU64::MIN, rest }.kind() as usize;
        let mut counts = [0; 3];
        own.iter().zip(&self.rests).for_each(|(wall, rest)| counts[kind(*rest)] += usize::from(*wall != 0));
        counts[kind(self.usual_rest.unwrap_or(0))] += usual.iter().filter(|wall| **wall != 0).count();
        counts
    }
}

impl FromIterator<Option<DateTime>> for DateTimes {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Option<DateTime>>>(dates: I) -> Self {
        let (dates, mut list) = (dates.into_iter(), Self::default());
        list.reserve(dates.size_hint().0);
        dates.for_each(|date| list.push(date));
        list
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::time::Zone;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn every_date_comes_back(picks in prop::collection::vec(0..9usize, 0..12)) {
            let instant = |nanos, offset| DateTime::from_unix(1 << 30, nanos, Zone::fixed(offset)?);
            let day = DateTime::from_ymd(2024, 2, 29);
            let choices = [None, day, day.map(DateTime::local), instant(0, 0), instant(5, 0), instant(0, -3600)];
            let dates: Vec<_> = picks.iter().map(|pick| *choices.get(*pick).unwrap_or(&day)).collect();
            let list: DateTimes = dates.iter().copied().collect();
            prop_assert_eq!(&list.iter().collect::<Vec<_>>(), &dates);
            let count = |kind| dates.iter().flatten().filter(|date| date.kind() as usize == kind).count();
            prop_assert_eq!(list.kinds(), [0, 1, 2].map(count));
        }
    }
}
