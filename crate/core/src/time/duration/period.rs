use crate::time::arithmetic::Unit;
use crate::time::datetime::DateTime;

pub const SECOND: i128 = 1_000_000_000;
pub(super) const MINUTE: i128 = 60 * SECOND;
pub(super) const HOUR: i128 = 60 * MINUTE;
pub const DAY: i128 = 24 * HOUR;

/// A length of time. Months and days are kept apart from the rest, as their length depends on the date.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    pub months: i64,
    pub days: i64,
    pub nanos: i128,
}

impl Period {
    /// The whole length, with a day as 24 hours, unless it has months.
    #[inline]
    pub fn fixed_nanos(self) -> Option<i128> {
        (self.months == 0).then(|| i128::from(self.days) * DAY + self.nanos)
    }

    pub fn has_negative_part(self) -> bool {
        self.months < 0 || self.days < 0 || self.nanos < 0
    }

    /// `date` moved by `sign` times the months and days. `None` outside the years 1 to 9999.
    pub fn add_days_to(self, date: DateTime, sign: i64) -> Option<DateTime> {
        let in_month = if self.months == 0 { date } else { date.plus(self.months * sign, Unit::Month)? };
        in_month.plus(self.days * sign, Unit::Day)
    }

    pub(super) fn plus(self, other: Self, sign: i64) -> Self {
        Self {
            months: self.months + other.months * sign,
            days: self.days + other.days * sign,
            nanos: self.nanos + other.nanos * i128::from(sign),
        }
    }
}
