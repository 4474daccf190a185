use std::ops::Range;

use super::{Cell, MAX_TEXT_BYTES, Value, into_string};
use crate::time::Stamp;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tag {
    Nothing,
    Null,
    Bool,
    Int,
    Float,
    Digits,
    Text,
    Date,
    Other,
}

/// Up to [`crate::chunks::ROWS`] cells of a computed column, packed so that adding one does not allocate.
#[derive(Debug, Default)]
pub struct Chunk {
    tags: Vec<Tag>,
    /// A cell's value, or where it is in the store for its tag.
    slots: Vec<u64>,
    text: String,
    dates: Vec<Stamp>,
    others: Vec<Value>,
    /// Reused for printing a cell that is not text.
    printed: Vec<u8>,
}

impl Chunk {
    pub fn with_capacity(cells: usize) -> Self {
        Self { tags: Vec::with_capacity(cells), slots: Vec::with_capacity(cells), ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        let (tag, slot) = match cell {
            Cell::Nothing => (Tag::Nothing, 0),
            Cell::Null => (Tag::Null, 0),
            Cell::Bool(truth) => (Tag::Bool, u64::from(truth)),
            Cell::Int(whole) => (Tag::Int, whole as u64),
            Cell::Float(number) => (Tag::Float, number.to_bits()),
            Cell::Text(text) | Cell::Digits(text) if self.text.len() + text.len() < u32::MAX as usize => {
                let start = self.text.len() as u64;
                self.text.push_str(text);
                (
                    if matches!(cell, Cell::Text(_)) { Tag::Text } else { Tag::Digits },
                    start << 32 | self.text.len() as u64,
                )
            }
            Cell::Date(date) => {
                self.dates.push(date);
                (Tag::Date, self.dates.len() as u64 - 1)
            }
            _ => return self.push_other(cell.to_value()),
        };
        self.tags.push(tag);
        self.slots.push(slot);
    }

    /// Adds the text that `parts` make together. False, with nothing added, if this chunk has no room for it.
    #[inline]
    pub fn push_joined(&mut self, parts: &[Cell]) -> bool {
        let start = self.text.len();
        for part in parts {
            match part {
                Cell::Text(text) if text.len() == 1 => self.text.push(char::from(text.as_bytes()[0] & 0x7f)),
                Cell::Text(text) => self.text.push_str(text),
                _ => {
                    let mut printed = std::mem::take(&mut self.printed);
                    printed.clear();
                    part.interpolate(&mut printed);
                    self.text.push_str(&String::from_utf8_lossy(&printed));
                    self.printed = printed;
                }
            }
            if self.text.len() > MAX_TEXT_BYTES {
                self.text.truncate(start);
                return false;
            }
        }
        self.tags.push(Tag::Text);
        self.slots.push((start as u64) << 32 | self.text.len() as u64);
        true
    }

    /// Fills an empty chunk from a writer, which for each row either appends its text or gives the cell instead.
    #[inline]
    pub fn push_written<'a, E>(
        &mut self,
        rows: Range<usize>,
        mut write: impl FnMut(usize, &mut Vec<u8>) -> Result<Option<Cell<'a>>, E>,
    ) -> Result<(), E> {
        debug_assert!(self.tags.is_empty());
        let mut text = Vec::with_capacity(rows.len() * 20);
        for row in rows {
            let start = text.len();
            match write(row, &mut text)? {
                None if text.len() < u32::MAX as usize => {
                    self.tags.push(Tag::Text);
                    self.slots.push((start as u64) << 32 | text.len() as u64);
                }
                None => self.push_other(into_string(text.split_off(start)).into()),
                Some(cell @ (Cell::Text(_) | Cell::Digits(_))) => self.push_other(cell.to_value()),
                Some(cell) => self.push(cell),
            }
        }
        self.text = into_string(text);
        Ok(())
    }

    fn push_other(&mut self, value: Value) {
        self.tags.push(Tag::Other);
        self.slots.push(self.others.len() as u64);
        self.others.push(value);
    }

    /// The cell at `index`. Past the end there is [`Cell::Nothing`], so a sparse column needs no padding there.
    #[inline]
    pub fn get(&self, index: usize) -> Cell<'_> {
        let (Some(tag), Some(&slot)) = (self.tags.get(index), self.slots.get(index)) else { return Cell::Nothing };
        let text = || &self.text[(slot >> 32) as usize..slot as u32 as usize];
        match tag {
            Tag::Nothing => Cell::Nothing,
            Tag::Null => Cell::Null,
            Tag::Bool => Cell::Bool(slot != 0),
            Tag::Int => Cell::Int(slot as i64),
            Tag::Float => Cell::Float(f64::from_bits(slot)),
            Tag::Digits => Cell::Digits(text()),
            Tag::Text => Cell::Text(text()),
            Tag::Date => Cell::Date(self.dates[slot as usize]),
            Tag::Other => self.others[slot as usize].cell(),
        }
    }

    pub(super) fn filled(&self) -> usize {
        self.tags.len()
    }

    pub(super) fn present(&self) -> usize {
        self.tags.iter().filter(|tag| **tag != Tag::Nothing).count()
    }

    /// Gives back the room that growing left unused.
    pub(super) fn shrink(&mut self) {
        self.text.shrink_to_fit();
    }

    pub(super) fn depth(&self) -> usize {
        self.others.iter().map(|value| value.cell().depth()).max().unwrap_or(0)
    }

    pub(super) fn is_all_text(&self) -> bool {
        self.tags.iter().all(|tag| matches!(tag, Tag::Text | Tag::Digits | Tag::Null | Tag::Nothing))
    }

    pub(super) fn has_dates(&self) -> bool {
        !self.dates.is_empty()
    }
}
