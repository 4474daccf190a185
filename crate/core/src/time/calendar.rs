//! Facts of the proleptic Gregorian calendar.

pub const SECONDS_PER_DAY: i64 = 86_400;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Monday first, so that ISO weekday `n` is at `n - 1`.
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub const fn is_leap_year(year: i32) -> bool {
    // Without a branch, as years in a column are as good as random.
    (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
}

pub const fn days_in_month(year: i32, month: u32) -> u32 {
    match month {
        2 => 28 + is_leap_year(year) as u32,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Whether the month has that day. The only branch is for 29 February, so random dates cost no mispredictions.
#[inline(always)]
pub fn is_date(year: i32, month: u32, day: u32) -> bool {
    const MOST_DAYS: [u8; 16] = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0];
    let fits = day.wrapping_sub(1) < u32::from(MOST_DAYS[month.min(15) as usize]);
    if (month ^ 2) | (day ^ 29) == 0 { is_leap_year(year) } else { fits }
}
