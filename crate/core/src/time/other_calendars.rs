//! The calendars that dates may be written in. Every value is Gregorian once it is read.

use icu_calendar::Date;
use icu_calendar::cal::{Hijri, Persian};

use super::datetime::DateTime;
use super::unknown_name::{UnknownName, choose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calendar {
    Gregorian,
    Buddhist,
    Minguo,
    Persian,
    /// Saudi Arabia's Umm al-Qura tables.
    Hijri,
}

impl Calendar {
    pub const ALL: [Self; 5] = [Self::Gregorian, Self::Buddhist, Self::Minguo, Self::Persian, Self::Hijri];
    pub const NAMES: [&str; 5] = ["Gregorian", "Buddhist", "Minguo", "Persian", "Hijri"];

    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        choose("calendar", text, &Self::ALL, Self::name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether `year` is one of this calendar's. Their columns often hold Gregorian years too, which are far off.
    pub fn has_year(self, year: i32) -> bool {
        match self {
            Self::Gregorian => false,
            Self::Buddhist => (2200..3000).contains(&year),
            Self::Minguo => year < 1000,
            Self::Persian | Self::Hijri => (1000..1700).contains(&year),
        }
    }

    /// What to add to a Gregorian year of our time, give or take one.
    pub fn years_ahead(self) -> i32 {
        [0, 543, -1911, -621, -578][self as usize]
    }

    /// The day that has these numbers in this calendar, if there is one.
    pub fn date(self, year: i32, month: u32, day: u32) -> Option<DateTime> {
        match self {
            Self::Persian | Self::Hijri => self.by_tables(year, month.try_into().ok()?, day.try_into().ok()?),
            _ => DateTime::from_ymd(year - self.years_ahead(), month, day).filter(|_| year > 0),
        }
    }

    fn by_tables(self, year: i32, month: u8, day: u8) -> Option<DateTime> {
        crate::compact::require_full_build();
        let day = if self == Self::Persian {
            Date::<Persian>::try_new_persian(year, month, day).ok()?.to_rata_die()
        } else {
            Date::try_new_hijri_with_calendar(year, month, day, Hijri::new_umm_al_qura()).ok()?.to_rata_die()
        };
        // Day 1 of that count is 0001-01-01.
        DateTime::from_unix_days(DateTime::from_ymd(1, 1, 1)?.unix_days() + day.to_i64_date() - 1)
    }
}
