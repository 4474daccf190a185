//! Putting a wall clock in a zone, and moving an instant to another.

use std::fmt;

use super::datetime::DateTime;
use super::zone::{Disambiguation, WallOffset, Zone};

/// Why a wall-clock time is no single instant in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceError {
    Skipped,
    Repeated,
    OutOfRange,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Skipped => "a clock change skipped this time",
            Self::Repeated => "a clock change repeated this time",
            Self::OutOfRange => "the date is outside the years 1 to 9999",
        })
    }
}

impl DateTime {
    /// The instant at which clocks in `zone` show this value's wall clock (a date's midnight).
    #[inline]
    pub fn place(self, zone: Zone, choice: Option<Disambiguation>) -> Result<Self, PlaceError> {
        match zone.fixed_offset() {
            Some(offset) => Ok(self.shown_in(zone, offset)),
            None => self.place_by_rules(zone, choice),
        }
    }

    fn place_by_rules(self, zone: Zone, choice: Option<Disambiguation>) -> Result<Self, PlaceError> {
        let wall = self.wall_seconds();
        let (before, after, problem) = match zone.offset_at_wall(wall) {
            WallOffset::One(offset) => return Ok(self.shown_in(zone, offset)),
            WallOffset::Skipped(before, after) => (before, after, PlaceError::Skipped),
            WallOffset::Repeated(before, after) => (before, after, PlaceError::Repeated),
        };
        let offset = match choice.ok_or(problem)? {
            Disambiguation::Earlier => before.max(after),
            Disambiguation::Later => before.min(after),
        };
        Self::from_unix(wall - i64::from(offset), self.nanosecond(), zone).ok_or(PlaceError::OutOfRange)
    }

    /// The same instant, shown in `zone`. `None` for the other kinds, or if its day there is out of range.
    #[inline(always)]
    pub fn in_zone(self, zone: Zone) -> Option<Self> {
        let old = self.offset()?;
        let new = zone.fixed_offset().unwrap_or_else(|| zone.offset_at(self.unix_seconds()));
        let moved = self.later_in_month(new - old).or_else(|| self.local_at_offset(new))?;
        Some(moved.shown_in(zone, new))
    }

    #[inline(never)]
    fn local_at_offset(self, offset: i32) -> Option<Self> {
        Self::from_wall_seconds(self.unix_seconds() + i64::from(offset), self.nanosecond())
    }

    /// An instant moved to `zone`, if there is one. Dates and local date-times stay as they are.
    #[inline(always)]
    pub fn moved_to(self, zone: Option<Zone>) -> Result<Self, PlaceError> {
        match zone {
            Some(zone) if self.offset().is_some() => self.in_zone(zone).ok_or(PlaceError::OutOfRange),
            _ => Ok(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(wall: (i32, u32, u32, u32, u32), zone: &str, choice: Option<Disambiguation>) -> String {
        let local = DateTime::from_ymd(wall.0, wall.1, wall.2).unwrap().at(wall.3, wall.4, 0, 0).unwrap();
        local.place(Zone::parse(zone).unwrap(), choice).map_or_else(|error| format!("{error:?}"), |it| it.to_string())
    }

    #[test]
    fn clock_changes_are_settled_as_in_temporal() {
        let (earlier, later) = (Some(Disambiguation::Earlier), Some(Disambiguation::Later));
        let (skipped, repeated, zone) = ((2022, 3, 13, 2, 30), (2022, 11, 6, 1, 15), "America/Chicago");
        assert_eq!(placed(skipped, zone, None), "Skipped");
        assert_eq!(placed(skipped, zone, earlier), "2022-03-13T01:30:00-06:00");
        assert_eq!(placed(skipped, zone, later), "2022-03-13T03:30:00-05:00");
        assert_eq!(placed(repeated, zone, None), "Repeated");
        assert_eq!(placed(repeated, zone, earlier), "2022-11-06T01:15:00-05:00");
        assert_eq!(placed(repeated, zone, later), "2022-11-06T01:15:00-06:00");
    }

    #[test]
    fn the_first_and_last_days_work_in_zones() {
        assert_eq!(placed((9999, 12, 31, 23, 59), "america/new_york", None), "9999-12-31T23:59:00-05:00");
        assert_eq!(placed((9999, 12, 31, 23, 59), "Australia/Sydney", None), "9999-12-31T23:59:00+11:00");
        assert_eq!(placed((1, 1, 1, 0, 0), "Europe/Paris", None), "0001-01-01T00:00:00+00:09:21");
    }

    #[test]
    fn an_instant_keeps_its_moment_and_remembers_its_zone() {
        let zone = Zone::parse("Pacific/Honolulu").unwrap();
        let moved = DateTime::from_unix(86_400, 5_000, Zone::UTC).unwrap().in_zone(zone).unwrap();
        assert_eq!(moved.to_string(), "1970-01-01T14:00:00.000005-10:00");
        assert_eq!((moved.zone(), moved.unix_seconds()), (Some(zone), 86_400));
    }
}
