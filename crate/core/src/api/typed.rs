//! The one type that a column of dates takes in a data frame, where cells cannot each have their own.

use serde::{Deserialize, Serialize};

use crate::time::{DateTime, Disambiguation, Kind, Zone};

/// The whole years that 64 bits of nanoseconds reach.
const NANOSECOND_YEARS: std::ops::RangeInclusive<i32> = 1678..=2261;

/// What a column's values need of their type. It adds up over any split of the rows.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TypeNeeds {
    /// By [`Kind`].
    counts: [usize; 3],
    has_nanoseconds: bool,
    has_far_years: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateType {
    Days,
    /// Microseconds since 1970, or nanoseconds: on the wall clock, or for instants in UTC.
    Timestamp {
        is_instant: bool,
        in_nanoseconds: bool,
    },
}

/// Why no type holds a column.
#[derive(Debug, PartialEq, Eq)]
pub enum TypeConflict {
    /// So many values have an offset, and so many have none.
    MixedOffsets(usize, usize),
    TooFine,
}

/// What the caller's frame can hold, and what the caller allows.
#[derive(Clone, Copy, Default)]
pub struct TypeLimits {
    pub holds_nanoseconds: bool,
    pub may_truncate: bool,
    /// Where a date's midnight is, in a column of instants.
    pub source_zone: Option<Zone>,
}

impl TypeNeeds {
    pub fn of(values: impl Iterator<Item = DateTime>) -> Self {
        let mut needs = Self::default();
        for value in values {
            needs.counts[value.kind() as usize] += 1;
            needs.has_nanoseconds |= !value.nanosecond().is_multiple_of(1000);
            needs.has_far_years |= !NANOSECOND_YEARS.contains(&value.year());
        }
        needs
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            counts: std::array::from_fn(|kind| self.counts[kind] + other.counts[kind]),
            has_nanoseconds: self.has_nanoseconds || other.has_nanoseconds,
            has_far_years: self.has_far_years || other.has_far_years,
        }
    }

    /// A date among times is its midnight. No offset is made up, and no digit is dropped unasked.
    pub fn date_type(self, limits: TypeLimits) -> Result<DateType, TypeConflict> {
        let [dates, locals, instants] = self.counts;
        let unplaced = locals + if limits.source_zone.is_some() { 0 } else { dates };
        let in_nanoseconds = self.has_nanoseconds && !limits.may_truncate;
        if instants > 0 && unplaced > 0 {
            Err(TypeConflict::MixedOffsets(instants, unplaced))
        } else if in_nanoseconds && (self.has_far_years || !limits.holds_nanoseconds) {
            Err(TypeConflict::TooFine)
        } else if locals + instants == 0 {
            Ok(DateType::Days)
        } else {
            Ok(DateType::Timestamp { is_instant: instants > 0, in_nanoseconds })
        }
    }
}

impl DateType {
    /// The number that stands for `value` in a column of this type.
    #[inline]
    pub fn count(self, value: DateTime, source_zone: Option<Zone>) -> i64 {
        let Self::Timestamp { is_instant, in_nanoseconds } = self else { return value.unix_days() };
        let seconds = Self::seconds(value, source_zone.filter(|_| is_instant));
        let nanos = i64::from(value.nanosecond());
        if in_nanoseconds { seconds * 1_000_000_000 + nanos } else { seconds * 1_000_000 + nanos / 1000 }
    }

    /// Seconds since 1970. Given a zone, a date starts at its midnight there.
    #[inline]
    pub(super) fn seconds(value: DateTime, zone: Option<Zone>) -> i64 {
        match zone {
            Some(zone) if value.kind() != Kind::Instant => start_of_day(value, zone),
            _ => value.unix_seconds(),
        }
    }
}

/// Where a clock change skipped or repeated midnight, the first instant that is on that day.
fn start_of_day(date: DateTime, zone: Zone) -> i64 {
    let placed = Disambiguation::ALL.into_iter().filter_map(|choice| date.place(zone, Some(choice)).ok());
    let on_that_day = placed.filter(|instant| instant.day() == date.day()).map(DateTime::unix_seconds).min();
    on_that_day.unwrap_or_else(|| date.wall_seconds() - i64::from(zone.offset_at(date.wall_seconds())))
}
