//! Counting and skipping days that are neither weekend nor holiday.

use super::datetime::DateTime;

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
