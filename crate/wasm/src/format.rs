//! `format`: a whole array, or one value at a time and often in a loop.

use datewright_core::api;
use datewright_core::read::Texts;
use datewright_core::table::into_string;
use js_sys::{Function, Uint16Array};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::bytes::{MAX_DATA_BYTES, to_string};
use crate::joined::Joined;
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

    /// Gives the texts end to end, and sets `ends` to where each ends in UTF-16 units. An empty value stays empty.
    #[wasm_bindgen(js_name = formatAll, unchecked_return_type = "string")]
    pub fn format_all(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(start: number, end: number) => string")] join: &Function,
        lengths: Vec<u32>,
        ends: &mut [u32],
    ) -> std::result::Result<JsValue, JsValue> {
        datewright_core::compact::require_full_build();
        let (values, mut written) = (Joined::new(join, lengths)?, Vec::new());
        let dates = api::Formatter::read_all(&values);
        for (row, end) in ends.iter_mut().enumerate() {
            let value = values.get(row);
            if !value.is_empty() {
                let placed = |message| refused(format!("values[{row}]: {message}"));
                self.formatter.write_read(value, dates.get(row), &mut written).map_err(placed)?;
            }
            if written.len() > MAX_DATA_BYTES {
                return Err(refused("the texts would be larger than the limit of 512 MB".into()).into());
            }
            if row == 0 {
                // Doubling would triple the peak.
                let _ = written.try_reserve_exact((written.len() + 2).min(64) * values.len());
            }
            *end = written.len() as u32;
        }
        let text = into_string(written);
        if !text.is_ascii() {
            let (mut start, mut units) = (0, 0);
            for end in ends {
                units += text[std::mem::replace(&mut start, *end as usize)..*end as usize].encode_utf16().count();
                *end = units as u32;
            }
        }
        Ok(to_string(&text))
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
