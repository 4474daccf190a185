//! `format`: one value at a time, and often in a loop.

use datewright_core::api;
use datewright_core::table::into_string;
use js_sys::Uint16Array;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::{plain, refused};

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
        datewright_core::compact::require_full_build();
        let formatter = api::Formatter::new(pattern, plain(&options, &[])?).map_err(refused)?;
        Ok(Self { formatter, slot: [0; SLOT_UNITS], written: Vec::new() })
    }

    pub fn format(&mut self, value: &str) -> Result<String> {
        let mut written = Vec::new();
        self.formatter.write(value, &mut written).map_err(refused)?;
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
