//! `format`: one value at a time, and often in a loop.

use datewright_core::api;
use datewright_core::pattern::{Dialect, Pattern};
use datewright_core::table::into_string;
use datewright_core::time::{Locale, Zone};
use js_sys::Uint16Array;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::Options;
use crate::patterns::thrown;

const SLOT_UNITS: usize = 64;

/// A compiled pattern, which the package keeps between calls.
#[wasm_bindgen]
pub struct Formatter {
    formatter: api::Formatter,
    slot: [u16; SLOT_UNITS],
    written: Vec<u8>,
}

#[wasm_bindgen]
impl Formatter {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &str, options: JsValue) -> Result<Self> {
        let options = Options::new(options, &[&["dialect", "locale", "zone", "sourceZone"]])?;
        let (dialect, locale) = (options.named("dialect", Dialect::parse)?, options.named("locale", Locale::parse)?);
        let pattern = Pattern::compile(pattern, dialect.unwrap_or_default(), locale)
            .map_err(|error| thrown("pattern", &error))?;
        let (zone, source_zone) = (options.named("zone", Zone::parse)?, options.named("sourceZone", Zone::parse)?);
        let formatter = api::Formatter::new(pattern, zone, source_zone);
        Ok(Self { formatter, slot: [0; SLOT_UNITS], written: Vec::new() })
    }

    pub fn format(&mut self, value: &str) -> Result<String> {
        let mut written = Vec::new();
        self.formatter.write(value, &mut written).map_err(|message| JsError::new(&message))?;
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
        let mut value = [0; SLOT_UNITS];
        value.iter_mut().zip(&self.slot).for_each(|(byte, unit)| *byte = if *unit < 0x80 { *unit as u8 } else { 0xFF });
        self.written.clear();
        let value = str::from_utf8(&value[..length]);
        if !value.is_ok_and(|value| self.formatter.write(value, &mut self.written).is_ok())
            || self.written.len() > SLOT_UNITS
        {
            return 0;
        }
        if self.written.is_ascii() {
            self.slot.iter_mut().zip(&self.written).for_each(|(unit, byte)| *unit = u16::from(*byte));
            return self.written.len();
        }
        let text = String::from_utf8_lossy(&self.written);
        self.slot.iter_mut().zip(text.encode_utf16()).map(|(room, unit)| *room = unit).count()
    }
}
