//! `format`, `translate` and the pattern lab.

use datewright_core::detect::parse_iso;
use datewright_core::pattern::{self, Dialect, Pattern, PatternError, WriteError};
use datewright_core::table::Cell;
use datewright_core::time::{Kind, Locale, Stamp, Zone};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::{Options, named};

/// `what` is the option or argument that held the pattern.
pub fn thrown(what: &str, error: &PatternError) -> JsError {
    JsError::new(&error.hint.iter().fold(format!("{what}: {}", error.message), |message, hint| message + "; " + hint))
}

/// A compiled pattern, which the package keeps between calls.
#[wasm_bindgen]
pub struct Formatter {
    pattern: Pattern,
    zone: Option<Zone>,
    source_zone: Option<Zone>,
}

#[wasm_bindgen]
impl Formatter {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &str, options: JsValue) -> Result<Self> {
        let options = Options::new(options, &[&["dialect", "locale", "zone", "sourceZone"]])?;
        let (dialect, locale) = (options.named("dialect", Dialect::parse)?, options.named("locale", Locale::parse)?);
        Ok(Self {
            pattern: Pattern::compile(pattern, dialect.unwrap_or_default(), locale)
                .map_err(|error| thrown("pattern", &error))?,
            zone: options.named("zone", Zone::parse)?,
            source_zone: options.named("sourceZone", Zone::parse)?,
        })
    }

    pub fn format(&self, value: &str) -> Result<String> {
        let refuse = |fact: &dyn std::fmt::Display| {
            JsError::new(&format!("cannot write {}: {fact}", Cell::Text(value).describe()))
        };
        let mut date: Stamp =
            parse_iso(value).ok_or_else(|| refuse(&"it is not an ISO 8601 date; read it with parse first"))?;
        if let Some(zone) = self.source_zone.filter(|_| date.kind() != Kind::Instant) {
            date = date.place(zone, None).map_err(|_| {
                refuse(&format_args!("a clock change in {zone} skipped or repeated it; read it with parse first"))
            })?;
        }
        match (self.zone, date.kind()) {
            (Some(zone), Kind::Instant) => {
                date = date
                    .in_zone(zone)
                    .ok_or_else(|| refuse(&format_args!("in {zone} it is outside the years 1 to 9999")))?
            }
            (Some(_), Kind::Local) => {
                return Err(refuse(&"it has no offset, so zone cannot move it; say where it is with sourceZone"));
            }
            _ => {}
        }
        self.pattern.format(date).map_err(|error| match error {
            WriteError::NoOffset => refuse(&format_args!("{error}; say where it is with sourceZone")),
            WriteError::OutOfRange => refuse(&error),
        })
    }
}

#[wasm_bindgen]
pub fn translate(pattern: &str, from: &str, to: &str) -> Result<String> {
    let (from, to) = (named("from", from, Dialect::parse)?, named("to", to, Dialect::parse)?);
    pattern::translate(pattern, from, to).map_err(|error| thrown("pattern", &error))
}
