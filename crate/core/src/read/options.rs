//! What a caller can say about how to read, and how each option is spelled where it is offered.

use crate::pattern::Dialect;
use crate::time::{DateTime, Disambiguation, Locale, Order, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct ReadOptions {
    /// Patterns and [`super::plan::formats::FORMAT_NAMES`], tried in turn. None at all means `auto`.
    pub formats: Vec<String>,
    pub dialect: Dialect,
    pub order: Option<Order>,
    pub locale: Option<Locale>,
    pub source_zone: Option<Zone>,
    /// The run's zone. It gives abbreviations their meaning and never moves a value.
    pub zone: Option<Zone>,
    pub disambiguation: Option<Disambiguation>,
    pub two_digit_year_max: Option<i32>,
    /// Gives a date without a year the latest one that keeps it on or before this day.
    pub not_after: Option<DateTime>,
    pub now: DateTime,
}

impl ReadOptions {
    pub fn new(now: DateTime) -> Self {
        Self {
            formats: Vec::new(),
            dialect: Dialect::default(),
            order: None,
            locale: None,
            source_zone: None,
            zone: None,
            disambiguation: None,
            two_digit_year_max: None,
            not_after: None,
            now,
        }
    }

    /// These options, with `setting` made.
    pub fn with(mut self, setting: &Setting) -> Self {
        match *setting {
            Setting::Order(order) => self.order = Some(order),
            Setting::Formats(ref format) => {
                self.formats.extend(self.formats.is_empty().then(|| "auto".to_owned()));
                self.formats.push(format.clone());
            }
            Setting::SourceZone(zone) => self.source_zone = Some(zone),
            Setting::TwoDigitYearMax(year) => self.two_digit_year_max = Some(year),
            Setting::Disambiguation(choice) => self.disambiguation = Some(choice),
            Setting::Locale(locale) => self.locale = Some(locale),
            Setting::NotAfter(date) => self.not_after = Some(date),
        }
        self
    }
}

/// An option with the value that would settle a flagged cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Order(Order),
    /// An entry to try after `auto`, so that it takes no cell that is read already.
    Formats(String),
    SourceZone(Zone),
    TwoDigitYearMax(i32),
    Disambiguation(Disambiguation),
    Locale(Locale),
    NotAfter(DateTime),
}

/// Whose names for the options a message uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Script,
    Api,
}

impl Setting {
    pub fn name(&self, naming: Naming) -> &'static str {
        let names = match self {
            Self::Order(_) => ["Order", "order"],
            Self::Formats(_) => ["Formats", "formats"],
            Self::SourceZone(_) => ["SourceZone", "sourceZone"],
            Self::TwoDigitYearMax(_) => ["TwoDigitYearMax", "twoDigitYearMax"],
            Self::Disambiguation(_) => ["Disambiguation", "disambiguation"],
            Self::Locale(_) => ["Locale", "locale"],
            Self::NotAfter(_) => ["NotAfter", "notAfter"],
        };
        names[naming as usize]
    }

    pub fn value(&self) -> String {
        match self {
            Self::Order(order) => order.name().to_owned(),
            Self::Formats(format) => format.clone(),
            Self::SourceZone(zone) => zone.to_string(),
            Self::TwoDigitYearMax(year) => year.to_string(),
            Self::Disambiguation(choice) => choice.name().to_owned(),
            Self::Locale(locale) => locale.to_string(),
            Self::NotAfter(date) => date.to_string(),
        }
    }

    /// The value as a script spells it.
    pub fn literal(&self) -> String {
        let value = self.value();
        match self {
            Self::TwoDigitYearMax(_) => value,
            Self::Formats(_) if value.contains('\'') => {
                format!("['auto', \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Self::Formats(_) => format!("['auto', '{value}']"),
            _ => format!("'{value}'"),
        }
    }

    pub fn worded(&self, naming: Naming) -> String {
        format!("{}: {}", self.name(naming), self.literal())
    }
}
