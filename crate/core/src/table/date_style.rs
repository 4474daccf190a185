use std::sync::Arc;

use super::error::DataError;
use crate::pattern::{Pattern, WriteError};
use crate::time::{DateTime, DigitTemplate, Kind, Zone};

/// How dates are written: ISO 8601 unless there is a pattern.
#[derive(Clone)]
pub struct DateStyle {
    pattern: Option<Arc<Pattern>>,
    /// For dates without a time, if they differ.
    date_pattern: Option<Arc<Pattern>>,
    /// For each [`Kind`]; ISO 8601's are for whole seconds. Looking them up once, not for each cell, saves 11% of a job on one column.
    templates: [Option<DigitTemplate>; 3],
}

impl Default for DateStyle {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl DateStyle {
    pub fn new(pattern: Option<Arc<Pattern>>, date_pattern: Option<Arc<Pattern>>) -> Self {
        let mut templates = pattern.as_ref().map_or(DigitTemplate::ISO, |pattern| [pattern.template(); 3]);
        if let Some(date_pattern) = &date_pattern {
            templates[Kind::Date as usize] = date_pattern.template();
        }
        Self { pattern, date_pattern, templates }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_deref()
    }

    #[inline(always)]
    pub fn write(&self, date: DateTime, out: &mut Vec<u8>) -> Result<(), DataError> {
        match &self.templates[date.kind() as usize] {
            Some(template) if self.pattern.is_some() || date.nanosecond() == 0 => template.write(date, out),
            _ => self.write_any(date, out)?,
        }
        Ok(())
    }

    /// What writes dates of this kind, if their text has a fixed width, and whether it writes those with a fraction too.
    pub(super) fn template(&self, kind: Kind) -> Option<(DigitTemplate, bool)> {
        Some((self.templates[kind as usize]?, self.pattern.is_some()))
    }

    #[inline(never)]
    fn write_any(&self, date: DateTime, out: &mut Vec<u8>) -> Result<(), DataError> {
        let for_dates = self.date_pattern.as_ref().filter(|_| date.kind() == Kind::Date);
        let Some(pattern) = for_dates.or(self.pattern.as_ref()) else {
            date.write_iso(out);
            return Ok(());
        };
        pattern.write(date, out).map_err(|error| cannot_write(date, &error))
    }

    /// Writes an instant as it is in `zone`, if there is one.
    #[inline(always)]
    pub fn write_in(&self, zone: Option<Zone>, date: DateTime, out: &mut Vec<u8>) -> Result<(), DataError> {
        self.write(shown_in(zone, date)?, out)
    }

    /// Whether it has a named format, some of which have no way to write some years.
    pub fn is_named(&self) -> bool {
        self.pattern.iter().chain(&self.date_pattern).any(|pattern| pattern.form().is_some())
    }

    /// Whether writing some date could be an error.
    pub fn can_fail(&self) -> bool {
        self.pattern.iter().chain(&self.date_pattern).any(|pattern| pattern.keeps_offset())
    }
}

/// An instant moved to `zone`, if there is one. Other dates stay as they are.
#[inline(always)]
pub fn shown_in(zone: Option<Zone>, date: DateTime) -> Result<DateTime, DataError> {
    date.moved_to(zone).map_err(|_| outside_the_calendar(zone, date))
}

#[cold]
fn outside_the_calendar(zone: Option<Zone>, date: DateTime) -> DataError {
    DataError::new(format!("in {}, {date} is outside the years 1 to 9999", zone.unwrap_or(Zone::UTC)))
}

#[cold]
fn cannot_write(date: DateTime, error: &WriteError) -> DataError {
    let fault = DataError::new(format!("cannot write {date}: {error}"));
    if *error != WriteError::NoOffset {
        fault
    } else {
        fault.hint("say where it is with SourceZone, in ParseDates or DateToZone")
    }
}
