//! An array of JavaScript strings as one text, since each crossing of the boundary costs more than reading a date.

use std::ops::Range;

use datewright_core::read::Texts;
use datewright_core::table::into_string;
use js_sys::{Function, JsString};
use wasm_bindgen::prelude::*;

use crate::bytes::{Allowance, MAX_DATA_BYTES, TooLarge};
use crate::options::wrong;

/// Engines join a few thousand strings twice as fast, for each, as they join a million.
const ROWS_AT_A_TIME: usize = 2048;

/// Texts with one character after each.
pub struct Joined {
    text: String,
    ends: Vec<u32>,
}

impl Joined {
    /// `lengths` are in UTF-16 units. They are needed because any separator might be inside a text too.
    pub fn new(join: &Function, mut lengths: Vec<u32>) -> Result<Self, JsValue> {
        let units: u64 = lengths.iter().map(|length| u64::from(*length) + 1).sum();
        if units > MAX_DATA_BYTES as u64 {
            return Err(JsError::from(TooLarge).into());
        }
        let (mut allowance, mut bytes) = (Allowance::new(), Vec::with_capacity(units as usize));
        for start in (0..lengths.len()).step_by(ROWS_AT_A_TIME) {
            let part = join.call2(&JsValue::UNDEFINED, &start.into(), &(start + ROWS_AT_A_TIME).into())?;
            let part: JsString = part.unchecked_into();
            // Reserving here lets the room double, where text outside ASCII outgrows it.
            bytes.reserve(part.length() as usize + 1);
            allowance.append(&part, &mut bytes).map_err(JsError::from)?;
            bytes.push(b'\n');
        }
        let text = into_string(bytes);
        let (is_ascii, mut start) = (text.len() as u64 == units && text.is_ascii(), 0);
        for length in &mut lengths {
            let mut units = *length as usize;
            let mut end = start + if is_ascii { units } else { 0 };
            while !is_ascii && units > 0 {
                let character = text.get(end..).and_then(|rest| rest.chars().next());
                let character = character.ok_or_else(|| wrong("texts", "the same each time that they are read"))?;
                end += character.len_utf8();
                units = units.saturating_sub(character.len_utf16());
            }
            (*length, start) = (end as u32, end + 1);
        }
        Ok(Self { text, ends: lengths })
    }
}

impl Texts for Joined {
    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        &self.text[start as usize..self.ends[row] as usize]
    }

    fn fill<'a>(&'a self, rows: Range<usize>, batch: &mut Vec<&'a str>) {
        let (text, mut start) =
            (self.text.as_str(), rows.start.checked_sub(1).map_or(0, |before| self.ends[before] + 1));
        batch.extend(
            self.ends[rows]
                .iter()
                .map(move |&end| &text[std::mem::replace(&mut start, end + 1) as usize..end as usize]),
        );
    }
}
