//! Writes ISO 8601 text in a pattern, for callers that have no values of their own.

use super::options::{Options, Plain};
use crate::pattern::{Dialect, Pattern, WriteError};
use crate::read::{Cells, Texts, Values, iso_reader, pattern_for_writing};
use crate::table::Cell;
use crate::time::{DateTime, Kind, Locale, Zone};

const ADVICE: &str = "say where it is with sourceZone";

pub struct Formatter {
    reader: Cells,
    pattern: Pattern,
    /// Where instants are moved to.
    zone: Option<Zone>,
    /// Where values without an offset are.
    source_zone: Option<Zone>,
}

impl Formatter {
    pub fn new(pattern: &str, given: Vec<(String, Plain)>) -> Result<Self, String> {
        let options = Options::new(given, &["dialect", "locale", "zone", "sourceZone"])?;
        let (dialect, locale) = (options.named("dialect", Dialect::parse)?, options.named("locale", Locale::parse)?);
        let pattern = pattern_for_writing(pattern, dialect.unwrap_or_default(), locale);
        Ok(Self {
            reader: iso_reader().cells(),
            pattern: pattern.map_err(|(error, _)| format!("pattern: {error}"))?,
            zone: options.named("zone", Zone::parse)?,
            source_zone: options.named("sourceZone", Zone::parse)?,
        })
    }

    /// Appends `value` in the pattern, or says why it cannot.
    pub fn write(&mut self, value: &str, out: &mut Vec<u8>) -> Result<(), String> {
        self.write_read(value, None, out)
    }

    /// The dates among `values` that need no closer look. Reading them together saves 12% of the time of writing an array.
    pub fn read_all(values: &dyn Texts) -> Values {
        iso_reader().read_by_verdict(values).values
    }

    /// As [`Self::write`], given what [`Self::read_all`] made of `value`.
    #[inline]
    pub fn write_read(&mut self, value: &str, date: Option<DateTime>, out: &mut Vec<u8>) -> Result<(), String> {
        let refuse = |fact: &str| format!("cannot write {}: {fact}", Cell::Text(value).describe());
        let Some(mut date) = date.or_else(|| self.reader.read(value).ok()?) else {
            return Err(refuse("it is not an ISO 8601 date; read it with parse first"));
        };
        if let Some(zone) = self.source_zone.filter(|_| date.kind() != Kind::Instant) {
            let unplaced =
                |_| refuse(&format!("a clock change in {zone} skipped or repeated it; read it with parse first"));
            date = date.place(zone, None).map_err(unplaced)?;
        }
        match (self.zone, date.kind()) {
            (Some(zone), Kind::Instant) => {
                date =
                    date.in_zone(zone).ok_or_else(|| refuse(&format!("in {zone} it is outside the years 1 to 9999")))?
            }
            (Some(_), Kind::Local) => {
                return Err(refuse(&format!("it has no offset, so zone cannot move it; {ADVICE}")));
            }
            _ => {}
        }
        self.pattern.write(date, out).map_err(|error| match error {
            WriteError::NoOffset => refuse(&format!("{error}; {ADVICE}")),
            _ => refuse(&error.to_string()),
        })
    }
}
