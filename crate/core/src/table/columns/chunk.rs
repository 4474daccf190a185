use std::ops::Range;

pub use crate::table::model::Chunk;
use crate::table::model::{Cell, Nested, Tag, Value};
use crate::table::writing::into_string;

const LENGTH_BITS: u32 = 8;

#[inline(always)]
fn store<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

#[inline(always)]
fn short_text_slot(start: usize, len: usize) -> Option<u32> {
    (len < 1 << LENGTH_BITS && start < 1 << (32 - LENGTH_BITS)).then_some((start << LENGTH_BITS | len) as u32)
}

#[inline(always)]
fn short_text_range(slot: u32) -> Range<usize> {
    let start = (slot >> LENGTH_BITS) as usize;
    start..start + slot as usize % (1 << LENGTH_BITS)
}

#[inline(always)]
fn small_int<'a>(slot: u32) -> Cell<'a> {
    Cell::Int((slot as i32).into())
}

impl Chunk {
    pub fn with_capacity(cells: usize) -> Self {
        Self { tags: Vec::with_capacity(cells), slots: Vec::with_capacity(cells), ..Self::default() }
    }

    #[inline(always)]
    fn add(&mut self, (tag, slot): (Tag, u32)) {
        self.tags.push(tag);
        self.slots.push(slot);
    }

    /// For the cell whose text is at `start..end` of the chunk's.
    #[inline(always)]
    fn text_entry(&mut self, start: usize, end: usize) -> (Tag, u32) {
        match short_text_slot(start, end - start) {
            Some(slot) => (Tag::Text, slot),
            None => (Tag::LongText, [start, end].map(|offset| store(&mut self.wide, offset as u64))[0]),
        }
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        let entry = self.entry(&cell);
        self.add(entry);
    }

    #[inline(always)]
    pub(crate) fn push_text(&mut self, text: &str) {
        let entry = self.entry(&Cell::Text(text));
        self.add(entry);
    }

    pub fn extend(&mut self, cells: &[Cell]) {
        let (mut tags, mut slots) = (std::mem::take(&mut self.tags), std::mem::take(&mut self.slots));
        let start = tags.len();
        if self.dates.is_empty() && matches!(cells.first(), Some(Cell::Date(_))) {
            self.dates.reserve(tags.capacity() - start);
        }
        tags.resize(start + cells.len(), Tag::Nothing);
        slots.resize(start + cells.len(), 0);
        for ((cell, tag), slot) in cells.iter().zip(&mut tags[start..]).zip(&mut slots[start..]) {
            (*tag, *slot) = self.entry(cell);
        }
        (self.tags, self.slots) = (tags, slots);
        if start == 0 {
            self.reserve_text_like(self.text.len(), cells.len());
        }
    }

    /// Keeps whatever `cell` holds, and gives the way back to it.
    #[inline(always)]
    fn entry(&mut self, cell: &Cell) -> (Tag, u32) {
        match *cell {
            Cell::Nothing => (Tag::Nothing, 0),
            Cell::Null => (Tag::Null, 0),
            Cell::Bool(truth) => (Tag::Bool, u32::from(truth)),
            Cell::Int(whole) if i32::try_from(whole).is_ok() => (Tag::SmallInt, whole as u32),
            Cell::Int(whole) => (Tag::Int, store(&mut self.wide, whole as u64)),
            Cell::Float(number) => (Tag::Float, store(&mut self.wide, number.to_bits())),
            Cell::Date(date) => {
                self.dates.push(Some(date));
                (Tag::Date, self.dates.len() as u32 - 1)
            }
            Cell::Text(text) => {
                self.text.push_str(text);
                self.text_entry(self.text.len() - text.len(), self.text.len())
            }
            Cell::Digits(digits) if let Some(slot) = short_text_slot(self.text.len(), digits.len()) => {
                self.text.push_str(digits);
                (Tag::Digits, slot)
            }
            other => (Tag::Other, store(&mut self.others, other.to_value())),
        }
    }

    /// Adds a cell for each item from a writer, which either appends the cell's text or gives the cell instead.
    #[inline(always)]
    pub fn push_written<'a, T, E>(
        &mut self,
        mut items: impl Iterator<Item = T>,
        mut write: impl FnMut(T, &mut Vec<u8>) -> Result<Option<Cell<'a>>, E>,
    ) -> Result<(), E> {
        let (base, mut text) = (self.text.len(), Vec::with_capacity(1 << 14));
        items.try_for_each(|item| {
            let start = text.len();
            match write(item, &mut text)? {
                None => {
                    let entry = self.text_entry(base + start, base + text.len());
                    self.add(entry);
                }
                Some(cell @ (Cell::Text(_) | Cell::Digits(_))) => self.push_apart(cell.to_value()),
                Some(cell) => self.push(cell),
            }
            Ok(())
        })?;
        if base == 0 {
            self.text = into_string(text)
        } else {
            self.text += &into_string(text)
        }
        Ok(())
    }

    /// Adds texts that stand end to end in `texts`.
    pub(crate) fn push_texts(&mut self, texts: &str, lengths: &[usize]) {
        if self.text.is_empty() {
            self.reserve_text_like(texts.len(), lengths.len());
        }
        let mut start = self.text.len();
        self.text += texts;
        for length in lengths {
            let entry = self.text_entry(start, start + length);
            self.add(entry);
            start += length;
        }
    }

    /// Judges room for the whole chunk from its first cells, as doubling would copy them again and again.
    pub(crate) fn reserve_text_like(&mut self, bytes: usize, cells: usize) {
        if bytes > 0 && cells < self.tags.capacity() {
            let _ = self.text.try_reserve_exact((bytes / cells + 2).min(256) * self.tags.capacity());
        }
    }

    pub(crate) fn push_nested(&mut self, nested: Nested) {
        let slot = store(&mut self.nested, nested);
        self.add((Tag::Nested, slot));
    }

    /// The cell at `index`, if it is JSON that is kept as text.
    pub(crate) fn nested(&self, index: usize) -> Option<&Nested> {
        (self.tags.get(index) == Some(&Tag::Nested)).then(|| &self.nested[self.slots[index] as usize])
    }

    fn push_apart(&mut self, value: Value) {
        let slot = store(&mut self.others, value);
        self.add((Tag::Other, slot));
    }

    /// The cell at `index`. Past the end there is [`Cell::Nothing`], so a sparse column needs no padding there.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell<'_> {
        let (Some(tag), Some(&slot)) = (self.tags.get(index), self.slots.get(index)) else { return Cell::Nothing };
        let at = slot as usize;
        match tag {
            Tag::Nothing => Cell::Nothing,
            Tag::Null => Cell::Null,
            Tag::Bool => Cell::Bool(slot != 0),
            Tag::SmallInt => small_int(slot),
            Tag::Int => Cell::Int(self.wide[at] as i64),
            Tag::Float => Cell::Float(f64::from_bits(self.wide[at])),
            Tag::LongText => Cell::Text(&self.text[self.wide[at] as usize..self.wide[at + 1] as usize]),
            Tag::Text => Cell::Text(self.short_text(slot)),
            Tag::Digits => Cell::Digits(self.short_text(slot)),
            Tag::Date => self.dates.get(at).map_or(Cell::Null, Cell::Date),
            Tag::Nested => self.nested[at].cell(),
            Tag::Other => self.others[at].cell(),
        }
    }

    /// Appends the cells in `range`. Most runs are of one sort, which is then looked at once.
    ///
    /// In WebAssembly, that saves 15% of the time of a job that adds columns made from each other.
    pub(crate) fn gather<'a>(&'a self, range: Range<usize>, cells: &mut Vec<Cell<'a>>) {
        let is_all = |tag| self.is_all(tag, range.clone());
        let slots = self.slots.get(range.clone()).unwrap_or_default();
        match self.tags.get(range.clone()).and_then(<[Tag]>::first) {
            Some(Tag::Text) if is_all(Tag::Text) => {
                cells.extend(slots.iter().map(|slot| Cell::Text(self.short_text(*slot))))
            }
            Some(Tag::SmallInt) if is_all(Tag::SmallInt) => cells.extend(slots.iter().map(|slot| small_int(*slot))),
            Some(Tag::Date) if is_all(Tag::Date) => {
                let dates = slots[0] as usize..slots[0] as usize + slots.len();
                self.dates.map_into(dates, cells, |date| date.map_or(Cell::Null, Cell::Date));
            }
            _ => cells.extend(range.map(|index| self.get(index))),
        }
    }

    /// Appends where each cell in `range` is in the chunk's text, and gives that, if all are short texts.
    pub(crate) fn text_ranges_into(&self, range: Range<usize>, out: &mut Vec<Range<usize>>) -> Option<&[u8]> {
        self.is_all(Tag::Text, range.clone()).then(|| {
            out.extend(self.slots[range].iter().map(|slot| short_text_range(*slot)));
            self.text.as_bytes()
        })
    }

    #[inline]
    fn is_all(&self, tag: Tag, range: Range<usize>) -> bool {
        self.tags.get(range).is_some_and(|tags| tags.iter().fold(true, |all, it| all & (*it == tag)))
    }

    #[inline(always)]
    fn short_text(&self, slot: u32) -> &str {
        &self.text[short_text_range(slot)]
    }

    pub(crate) fn text_len(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn filled(&self) -> usize {
        self.tags.len()
    }

    /// Fills up to `len` cells with [`Cell::Nothing`].
    #[inline]
    pub(crate) fn pad_to(&mut self, len: usize) {
        if self.tags.len() < len {
            self.tags.resize(len, Tag::Nothing);
            self.slots.resize(len, 0);
        }
    }

    /// Which cells in `range` are not [`Cell::Nothing`], counted from its start.
    pub(crate) fn present_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let tags = self.tags.get(range.start..range.end.min(self.tags.len())).unwrap_or_default();
        tags.iter().enumerate().filter(|(_, tag)| **tag != Tag::Nothing).map(|(index, _)| index)
    }

    pub(crate) fn present(&self) -> usize {
        self.tags.iter().map(|tag| u32::from(*tag != Tag::Nothing)).sum::<u32>() as usize
    }

    /// Gives back the room that growing left unused.
    pub fn shrink(&mut self) {
        self.text.shrink_to_fit();
        self.dates.shrink();
        self.nested.shrink_to_fit();
    }

    pub(crate) fn depth(&self) -> usize {
        self.nested.iter().map(Nested::depth).fold(self.built_depth(), usize::max)
    }

    pub(crate) fn built_depth(&self) -> usize {
        self.others.iter().map(|value| value.cell().depth()).max().unwrap_or(0)
    }

    pub(crate) fn is_all_text(&self) -> bool {
        let is_text = |tag: &Tag| matches!(tag, Tag::Text | Tag::LongText | Tag::Digits | Tag::Null | Tag::Nothing);
        self.tags.iter().fold(true, |all, tag| all & is_text(tag))
    }

    pub(crate) fn has_dates(&self) -> bool {
        !self.dates.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::time::DateTime;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn a_run_of_cells_is_each_of_them(runs in prop::collection::vec((0..5, 1..6i64), 1..5), start in 0..20usize, len in 0..8usize) {
            let mut chunk = Chunk::default();
            for (sort, number) in runs.iter().flat_map(|&(sort, len)| (0..len).map(move |number| (sort, number))) {
                chunk.push(match sort {
                    0 => Cell::Text(&"abcde"[number as usize..]),
                    1 => Cell::Int((number - 2) << (8 * number)),
                    2 => DateTime::from_unix_days(number).map_or(Cell::Null, Cell::Date),
                    3 => DateTime::from_wall_seconds(number, number as u32).map_or(Cell::Null, Cell::Date),
                    _ => Cell::Null,
                });
            }
            let mut cells = Vec::new();
            chunk.gather(start..start + len, &mut cells);
            let each: Vec<_> = (start..start + len).map(|index| chunk.get(index)).collect();
            prop_assert_eq!(format!("{cells:?}"), format!("{each:?}"));
        }
    }
}
