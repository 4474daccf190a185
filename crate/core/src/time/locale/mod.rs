//! Names, date order and number marks by language and region, from CLDR.

mod numerals;

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use super::UnknownName;
pub use numerals::Numerals;

/// A line for each locale, written by `scripts/cldr.mjs`. A region's empty or missing cell means "as in its language".
const TABLE: &str = include_str!("locales.tsv");

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    TABLE.lines().filter(|text| !text.starts_with('#')).map(|text| Line { text, cells: OnceLock::new() }).collect()
});

struct Line {
    text: &'static str,
    cells: OnceLock<Vec<&'static str>>,
}

/// The table's columns after the tag and before the lists of [`Names`].
#[derive(Clone, Copy)]
enum Column {
    Order = 1,
    Marks,
    Week,
    DatePatterns,
    TimePatterns,
    FirstNames,
}

/// A list of names. Weekdays start on Monday; `Alone` forms are for a name outside a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    DayPeriods,
    Months,
    ShortMonths,
    MonthsAlone,
    ShortMonthsAlone,
    NarrowMonths,
    Weekdays,
    ShortWeekdays,
    WeekdaysAlone,
    ShortWeekdaysAlone,
    ShortestWeekdays,
    NarrowWeekdays,
    Quarters,
    ShortQuarters,
    /// The common era: short, full and narrow.
    Era,
    /// The words that the locale's patterns put between fields.
    JoiningWords,
}

/// One of a locale's own date patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Short,
    Medium,
    Long,
    Full,
    MonthAndDay,
    YearAndMonth,
}

/// The order of an all-numeric date's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Dmy,
    Mdy,
    Ymd,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        super::choose("order", text, &Self::ALL, Self::name)
    }

    pub fn name(self) -> &'static str {
        ["DMY", "MDY", "YMD"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["day first", "month first", "year first"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Locale {
    /// Its place in the table.
    line: u16,
    /// The digits that it writes. Any are read.
    pub numerals: Numerals,
}

impl Locale {
    pub const ENGLISH: Self = Self::at(0);

    const fn at(line: u16) -> Self {
        Self { line, numerals: Numerals::LATIN }
    }

    pub fn with_numerals(self, numerals: Numerals) -> Self {
        Self { numerals, ..self }
    }

    /// A tag such as `de`, `en-GB`, `pt_BR.UTF-8`, `zh-Hant-TW` or `fa-u-nu-arabext`, in any letter case.
    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        let tag = text.trim().split(['.', '@']).next().unwrap_or_default().to_ascii_lowercase();
        let mut parts = tag.split(['-', '_']).take_while(|part| part.len() != 1);
        let language = parts.next().map_or("", |language| if language == "no" { "nb" } else { language });
        let region = parts.find(|part| part.len() != 4).or(tag.contains("hant").then_some("tw"));
        let wanted = region.map_or(language.to_owned(), |region| format!("{language}-{region}"));
        let numerals = tag.split(['-', '_']).skip_while(|part| *part != "nu").nth(1).and_then(Numerals::named);
        let found = Self::all().find(|locale| locale.tag().eq_ignore_ascii_case(&wanted));
        found.map(|locale| locale.with_numerals(numerals.unwrap_or(Numerals::LATIN))).ok_or_else(|| {
            let near = Self::tags().find(|&tag| tag == language).or(crate::spelling::nearest(text, Self::tags()));
            UnknownName::new("locale", text, near)
        })
    }

    /// Each language, followed by its regions.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LINES.len() as u16).map(Self::at)
    }

    pub fn tags() -> impl Iterator<Item = &'static str> {
        Self::all().map(Self::tag)
    }

    /// The language and the region. `Display` adds the digits.
    pub fn tag(self) -> &'static str {
        LINES[usize::from(self.line)].text.split('\t').next().unwrap_or_default()
    }

    /// The tag without its region.
    pub fn language(self) -> &'static str {
        &self.tag()[..2]
    }

    /// The order of the locale's own short dates.
    pub fn order(self) -> Order {
        Order::parse(&self.cell(Column::Order as usize)[..3]).unwrap_or(Order::Dmy)
    }

    /// The order that its people mean when the year comes last, if they ever write it there.
    pub fn year_last_order(self) -> Option<Order> {
        Order::parse(self.cell(Column::Order as usize).rsplit('|').next()?).ok().filter(|&order| order != Order::Ymd)
    }

    pub fn decimal_mark(self) -> char {
        self.mark(0)
    }

    pub fn date_separator(self) -> char {
        self.mark(1)
    }

    pub fn time_separator(self) -> char {
        self.mark(2)
    }

    /// The weekday that starts a week (Monday is 1), and the fewest days of a year that its first week holds.
    pub fn week_rule(self) -> (u8, u8) {
        let rule = self.cell(Column::Week as usize).as_bytes();
        (rule[0] - b'0', rule[1] - b'0')
    }

    /// The locale's own date pattern, in the letters that CLDR and Java share.
    pub fn date_pattern(self, style: Style) -> &'static str {
        self.cell(Column::DatePatterns as usize).split('|').nth(style as usize).unwrap_or_default()
    }

    pub fn time_pattern(self, with_seconds: bool) -> &'static str {
        self.cell(Column::TimePatterns as usize).split('|').nth(with_seconds.into()).unwrap_or_default()
    }

    pub fn names(self, list: Names) -> impl Iterator<Item = &'static str> + use<> {
        self.cell(Column::FirstNames as usize + list as usize).split('|')
    }

    /// The names of a list that this line of the table adds to its language's.
    pub fn own_names(self, list: Names) -> impl Iterator<Item = &'static str> + use<> {
        self.own_cell(Column::FirstNames as usize + list as usize).into_iter().flat_map(|names| names.split('|'))
    }

    fn mark(self, place: usize) -> char {
        self.cell(Column::Marks as usize).chars().nth(place).unwrap_or('.')
    }

    fn own_cell(self, column: usize) -> Option<&'static str> {
        let Line { text, cells } = &LINES[usize::from(self.line)];
        cells.get_or_init(|| text.split('\t').collect()).get(column).copied().filter(|cell| !cell.is_empty())
    }

    fn cell(self, column: usize) -> &'static str {
        let language = || (0..=self.line).rev().find(|&line| LINES[usize::from(line)].text.as_bytes()[2] == b'\t');
        self.own_cell(column).or_else(|| Self::at(language()?).own_cell(column)).unwrap_or_default()
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.numerals {
            Numerals::LATIN => f.write_str(self.tag()),
            numerals => write!(f, "{}-u-nu-{}", self.tag(), numerals.name()),
        }
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locale(tag: &str) -> Locale {
        Locale::parse(tag).unwrap()
    }

    #[test]
    fn the_region_decides_the_order() {
        let orders = ["en", "en-US", "en_gb.UTF-8", "fr-FR", "ja", "zh-Hant-TW"].map(|tag| locale(tag).order().name());
        assert_eq!(orders, ["MDY", "MDY", "DMY", "DMY", "YMD", "YMD"]);
        assert_eq!(locale("sv").year_last_order(), Some(Order::Dmy));
    }

    #[test]
    fn a_region_inherits_what_it_does_not_change() {
        assert_eq!(locale("de-AT").names(Names::Months).next(), Some("Jänner"));
        assert_eq!(locale("de-DE").names(Names::Months).next(), Some("Januar"));
        assert_eq!((locale("de-DE").decimal_mark(), locale("de-CH").decimal_mark()), (',', '.'));
    }

    #[test]
    fn an_unknown_region_suggests_its_language() {
        assert_eq!(Locale::parse("en-XY").unwrap_err().suggestion(), Some("en"));
    }
}
