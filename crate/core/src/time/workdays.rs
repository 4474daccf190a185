//! Counting and skipping days that are neither weekend nor holiday, and counting the hours that are worked on them.

use std::ops::Range;

use super::datetime::DateTime;
use super::duration::period::{DAY, SECOND};

pub struct Workweek {
    /// How many working days there are before each weekday, Monday first, and then in the whole week.
    before: [i64; 8],
    /// Rising, and only those on working weekdays.
    holidays: Vec<i64>,
}

/// Days from the Monday before 1970-01-01 to that Thursday.
const MONDAY: i64 = 3;
/// No two dates are further apart.
const ALL_DAYS: i64 = 3_652_059;

impl Workweek {
    /// `weekend` counts Monday as 1. `None` if that leaves no working day.
    pub fn new(weekend: &[u32], holidays: &[DateTime]) -> Option<Self> {
        let mut before = [0; 8];
        for weekday in 1..=7 {
            before[weekday] = before[weekday - 1] + i64::from(!weekend.contains(&(weekday as u32)));
        }
        let mut holidays: Vec<i64> =
            holidays.iter().filter(|day| !weekend.contains(&day.weekday())).map(|day| day.unix_days()).collect();
        holidays.sort_unstable();
        holidays.dedup();
        (before[7] > 0).then_some(Self { before, holidays })
    }

    /// Working days before `day`, counted from a fixed Monday.
    fn rank(&self, day: i64) -> i64 {
        let (weeks, weekday) = ((day + MONDAY).div_euclid(7), (day + MONDAY).rem_euclid(7));
        weeks * self.before[7] + self.before[weekday as usize]
            - self.holidays.partition_point(|holiday| *holiday < day) as i64
    }

    pub fn is_workday(&self, date: DateTime) -> bool {
        self.count(date, date) == 1
    }

    /// Working days from `start` to `end`, both included. Negative if `end` is the earlier.
    pub fn count(&self, start: DateTime, end: DateTime) -> i64 {
        let (start, end) = (start.unix_days(), end.unix_days());
        if start <= end { self.rank(end + 1) - self.rank(start) } else { self.rank(end) - self.rank(start + 1) }
    }

    /// The working day that is `days` after `start`, at the same time. `None` outside the years 1 to 9999.
    pub fn add(&self, start: DateTime, days: i64) -> Option<DateTime> {
        let (day, days) = (start.unix_days(), Some(days).filter(|days| days.unsigned_abs() <= ALL_DAYS as u64)?);
        let wanted = match days {
            0 => return Some(start),
            1.. => self.rank(day + 1) + days,
            _ => self.rank(day) + days + 1,
        };
        // The first day by whose end that many working days have passed.
        let reach = (days.abs() + self.holidays.len() as i64 + 1) * 7;
        let (mut low, mut high) = (day - reach, day + reach);
        while low < high {
            let middle = (low + high).div_euclid(2);
            if self.rank(middle + 1) < wanted { low = middle + 1 } else { high = middle }
        }
        start.on_day(DateTime::from_unix_days(low)?)
    }
}

/// The same shifts on every working day. A shift that passes midnight belongs to the day on which it starts.
pub struct WorkingHours {
    week: Workweek,
    /// In nanoseconds from the working day's midnight.
    shifts: Vec<Range<i128>>,
}

impl WorkingHours {
    /// Each shift is its start and end, in nanoseconds from midnight. `None` if there is none, or two overlap.
    pub fn new(week: Workweek, shifts: &[(i128, i128)]) -> Option<Self> {
        let mut shifts: Vec<_> =
            shifts.iter().map(|&(start, end)| start..if end > start { end } else { end + DAY }).collect();
        shifts.sort_by_key(|shift| shift.start);
        let are_apart = shifts.windows(2).all(|pair| pair[0].end <= pair[1].start);
        (are_apart && shifts.last()?.end <= shifts[0].start + DAY).then_some(Self { week, shifts })
    }

    /// The nanoseconds in one working day.
    pub fn day_length(&self) -> i128 {
        self.shifts.iter().map(|shift| shift.end - shift.start).sum()
    }

    /// The nanoseconds worked before a wall-clock time, counted from a fixed Monday.
    fn worked_before(&self, wall_nanos: i128) -> i128 {
        let today = wall_nanos.div_euclid(DAY) as i64;
        let worked_on = |day: i64| {
            let (time, is_worked) = (wall_nanos - i128::from(day) * DAY, self.week.rank(day + 1) > self.week.rank(day));
            let passed = |shift: &Range<i128>| time.clamp(shift.start, shift.end) - shift.start;
            if is_worked { self.shifts.iter().map(passed).sum() } else { 0 }
        };
        i128::from(self.week.rank(today - 1)) * self.day_length() + worked_on(today - 1) + worked_on(today)
    }

    /// The nanoseconds worked from `start` to `end`, by the clocks of the zone that `start` is shown in.
    /// Both are instants, or neither is. The time is negative if `end` is the earlier.
    pub fn between(&self, start: DateTime, end: DateTime) -> i128 {
        let (first, last) = (start.unix_nanos(), end.unix_nanos());
        let (mut from, until, mut worked) = (first.min(last), first.max(last), 0);
        // The wall clock runs evenly between clock changes, so an hour that is repeated counts twice.
        while from < until {
            let seconds = from.div_euclid(SECOND) as i64;
            let offset = start.zone().map_or(0, |zone| i128::from(zone.offset_at(seconds)) * SECOND);
            let change = start.zone().and_then(|zone| zone.next_change(seconds));
            let to = change.map_or(until, |change| until.min(i128::from(change) * SECOND));
            worked += self.worked_before(to + offset) - self.worked_before(from + offset);
            from = to;
        }
        worked * (last - first).signum()
    }
}
