//! Formats that have a name and no pattern, such as `iso`, `unix` and `month`.

use crate::time::Kind;

pub struct NamedFormat {
    pub name: &'static str,
    /// A few words for a button.
    pub label: &'static str,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Whatever the grammar finds.
    Auto,
    Iso,
    IsoWeek,
    IsoOrdinal,
    /// Two digits of the year, and its day.
    ShortOrdinal,
    /// JD Edwards': centuries since 1900, two digits of the year, and its day.
    Jde,
    /// A Japanese era and its year.
    Era,
    MsJson,
    Serial1900,
    Serial1904,
    Count(Epoch),
    Month,
    Quarter,
    Week,
}

impl Form {
    /// The most that its text can tell of a value.
    pub fn kind(self) -> Kind {
        match self {
            Self::Count(epoch) => epoch.kind,
            Self::Serial1900 | Self::Serial1904 => Kind::Local,
            Self::ShortOrdinal | Self::Jde | Self::Month | Self::Quarter | Self::Week => Kind::Date,
            _ => Kind::Instant,
        }
    }
}

/// A count of units since some midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epoch {
    /// That midnight's day, from 1970-01-01.
    pub start_day: i32,
    pub unit_nanos: i64,
    /// What the count names: a day, a wall clock or an instant.
    pub kind: Kind,
}

const SECOND: i64 = 1_000_000_000;

const fn named(name: &'static str, label: &'static str, form: Form) -> NamedFormat {
    NamedFormat { name, label, form }
}

const fn count(start_day: i32, unit_nanos: i64, kind: Kind) -> Form {
    Form::Count(Epoch { start_day, unit_nanos, kind })
}

const YEAR_1: i32 = -719_162;
const OCTOBER_14_1582: i32 = -141_428;
const YEAR_1601: i32 = -134_774;
const YEAR_1960: i32 = -3653;
const YEAR_2001: i32 = 11_323;

static NAMED_FORMATS: &[NamedFormat] = &[
    named("auto", "detect other formats", Form::Auto),
    named("iso", "ISO 8601", Form::Iso),
    named("excel", "Excel 1900", Form::Serial1900),
    named("excel1904", "Excel 1904", Form::Serial1904),
    named("unix", "Unix seconds", count(0, SECOND, Kind::Instant)),
    named("unixms", "Unix milliseconds", count(0, 1_000_000, Kind::Instant)),
    named("unixus", "Unix microseconds", count(0, 1000, Kind::Instant)),
    named("unixns", "Unix nanoseconds", count(0, 1, Kind::Instant)),
    named("month", "month and year", Form::Month),
    named("quarter", "quarter and year", Form::Quarter),
    named("week", "ISO week and year", Form::Week),
    named("isoweek", "ISO week date", Form::IsoWeek),
    named("isoordinal", "year and day of the year", Form::IsoOrdinal),
    named("shortordinal", "year and day of the year", Form::ShortOrdinal),
    named("era", "Japanese era", Form::Era),
    named("msjson", "Microsoft's JSON date", Form::MsJson),
    named("filetime", "Windows file time", count(YEAR_1601, 100, Kind::Instant)),
    named("webkit", "Chrome's time", count(YEAR_1601, 1000, Kind::Instant)),
    named("cocoa", "Apple's time", count(YEAR_2001, SECOND, Kind::Instant)),
    named("ticks", ".NET ticks", count(YEAR_1, 100, Kind::Local)),
    named("sas", "SAS date and time", count(YEAR_1960, SECOND, Kind::Local)),
    named("sasdate", "SAS date", count(YEAR_1960, 86_400 * SECOND, Kind::Date)),
    named("spss", "SPSS date and time", count(OCTOBER_14_1582, SECOND, Kind::Local)),
    named("jde", "JD Edwards date", Form::Jde),
];

impl NamedFormat {
    /// In any letter case.
    pub fn find(name: &str) -> Option<&'static Self> {
        NAMED_FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(name))
    }

    /// By unit, from seconds to nanoseconds.
    pub fn unix(unit: usize) -> &'static Self {
        Self::find(["unix", "unixms", "unixus", "unixns"][unit]).expect("these are in the table")
    }

    pub fn of(form: Form) -> &'static Self {
        NAMED_FORMATS.iter().find(|format| format.form == form).expect("every form is in the table")
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        NAMED_FORMATS.iter().map(|format| format.name)
    }
}

/// A Japanese era, or Taiwan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reign {
    /// Its year 1 follows this year.
    pub after: i16,
    /// Meiji's months were the moon's until its year 6.
    pub first_year: u8,
    pub last_year: u8,
}

impl Reign {
    pub const MEIJI: Self = Self { after: 1867, first_year: 6, last_year: 45 };
    pub const TAISHO: Self = Self { after: 1911, first_year: 1, last_year: 15 };
    pub const SHOWA: Self = Self { after: 1925, first_year: 1, last_year: 64 };
    pub const HEISEI: Self = Self { after: 1988, first_year: 1, last_year: 31 };
    pub const REIWA: Self = Self { after: 2018, first_year: 1, last_year: 60 };
    pub const MINGUO: Self = Self { after: 1911, first_year: 1, last_year: 188 };
}
