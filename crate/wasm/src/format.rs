//! `format`: one value at a time, and often in a loop.

use datewright_core::detect::parse_iso;
use datewright_core::pattern::{Dialect, Pattern, WriteError};
use datewright_core::table::{Cell, into_string};
use datewright_core::time::{Kind, Locale, Zone};
use js_sys::Uint16Array;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::Options;
use crate::patterns::thrown;

const SLOT_UNITS: usize = 64;
const ADVICE: &str = "say where it is with sourceZone";

/// A compiled pattern, which the package keeps between calls.
#[wasm_bindgen]
pub struct Formatter {
    pattern: Pattern,
    zone: Option<Zone>,
    source_zone: Option<Zone>,
    slot: [u16; SLOT_UNITS],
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
            slot: [0; SLOT_UNITS],
        })
    }

    pub fn format(&self, value: &str) -> Result<String> {
        let mut written = Vec::new();
        let refuse = |fact| JsError::new(&format!("cannot write {}: {fact}", Cell::Text(value).describe()));
        self.write(value, &mut written).map_err(refuse)?;
        Ok(into_string(written))
    }

    /// A view of the room that `formatSlot` reads and writes.
    pub fn slot(&mut self) -> Uint16Array {
        // SAFETY: the formatter is on the heap and does not move. The package drops the view with it.
        unsafe { Uint16Array::view_mut_raw(self.slot.as_mut_ptr(), self.slot.len()) }
    }

    /// Replaces the value in the slot with its text, and gives the new length. It is 0 where only `format` will do.
    #[wasm_bindgen(js_name = formatSlot)]
    pub fn format_slot(&mut self, length: usize) -> usize {
        // A unit outside ASCII becomes a byte that is not UTF-8.
        let value = self.slot.map(|unit| if unit < 0x80 { unit as u8 } else { 0xFF });
        let mut written = Vec::with_capacity(2 * SLOT_UNITS);
        let is_written = str::from_utf8(&value[..length]).is_ok_and(|value| self.write(value, &mut written).is_ok());
        if !is_written || written.len() > SLOT_UNITS {
            return 0;
        }
        self.slot.iter_mut().zip(into_string(written).encode_utf16()).map(|(room, unit)| *room = unit).count()
    }

    fn write(&self, value: &str, out: &mut Vec<u8>) -> std::result::Result<(), String> {
        let mut date = parse_iso(value).ok_or("it is not an ISO 8601 date; read it with parse first")?;
        if let Some(zone) = self.source_zone.filter(|_| date.kind() != Kind::Instant) {
            let unplaced = |_| format!("a clock change in {zone} skipped or repeated it; read it with parse first");
            date = date.place(zone, None).map_err(unplaced)?;
        }
        match (self.zone, date.kind()) {
            (Some(zone), Kind::Instant) => {
                date = date.in_zone(zone).ok_or_else(|| format!("in {zone} it is outside the years 1 to 9999"))?
            }
            (Some(_), Kind::Local) => return Err(format!("it has no offset, so zone cannot move it; {ADVICE}")),
            _ => {}
        }
        self.pattern.write(date, out).map_err(|error| match error {
            WriteError::NoOffset => format!("{error}; {ADVICE}"),
            WriteError::OutOfRange => error.to_string(),
        })
    }
}
