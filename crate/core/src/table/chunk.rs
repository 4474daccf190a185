use super::{Cell, Value, into_string};
use crate::time::Stamp;

/// What a cell is, and so what its slot means.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tag {
    Nothing,
    Null,
    Bool,
    /// The slot is the integer.
    SmallInt,
    /// For these three the slot is a place in `wide`.
    Int,
    Float,
    LongText,
    /// For these two the slot is a start in `text`, above [`LENGTH_BITS`] of length.
    Text,
    Digits,
    Date,
    Other,
}

const LENGTH_BITS: u32 = 8;

/// Up to [`crate::chunks::ROWS`] cells of a computed column, packed so that adding one does not allocate.
#[derive(Debug, Default)]
pub struct Chunk {
    tags: Vec<Tag>,
    slots: Vec<u32>,
    text: String,
    wide: Vec<u64>,
    dates: Vec<Stamp>,
    others: Vec<Value>,
}

#[inline(always)]
fn store<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

#[inline(always)]
fn short_text_slot(start: usize, len: usize) -> Option<u32> {
    (len < 1 << LENGTH_BITS && start < 1 << (32 - LENGTH_BITS)).then_some((start << LENGTH_BITS | len) as u32)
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

    /// Adds the cell whose text is at `start..end` of the chunk's.
    #[inline(always)]
    fn add_text(&mut self, start: usize, end: usize) {
        let entry = match short_text_slot(start, end - start) {
            Some(slot) => (Tag::Text, slot),
            None => (Tag::LongText, [start, end].map(|offset| store(&mut self.wide, offset as u64))[0]),
        };
        self.add(entry);
    }

    pub fn push(&mut self, cell: Cell) {
        self.extend(&[cell]);
    }

    pub fn extend(&mut self, cells: &[Cell]) {
        for cell in cells {
            let entry = match *cell {
                Cell::Nothing => (Tag::Nothing, 0),
                Cell::Null => (Tag::Null, 0),
                Cell::Bool(truth) => (Tag::Bool, u32::from(truth)),
                Cell::Int(whole) if i32::try_from(whole).is_ok() => (Tag::SmallInt, whole as u32),
                Cell::Int(whole) => (Tag::Int, store(&mut self.wide, whole as u64)),
                Cell::Float(number) => (Tag::Float, store(&mut self.wide, number.to_bits())),
                Cell::Date(date) => {
                    if self.dates.is_empty() {
                        self.dates.reserve_exact(self.tags.capacity() - self.tags.len());
                    }
                    (Tag::Date, store(&mut self.dates, date))
                }
                Cell::Text(text) => {
                    self.text.push_str(text);
                    self.add_text(self.text.len() - text.len(), self.text.len());
                    continue;
                }
                Cell::Digits(digits) if let Some(slot) = short_text_slot(self.text.len(), digits.len()) => {
                    self.text.push_str(digits);
                    (Tag::Digits, slot)
                }
                other => (Tag::Other, store(&mut self.others, other.to_value())),
            };
            self.add(entry);
        }
    }

    /// Adds a cell for each item from a writer, which either appends the cell's text or gives the cell instead.
    #[inline(always)]
    pub fn push_written<'a, T, E>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(T, &mut Vec<u8>) -> Result<Option<Cell<'a>>, E>,
    ) -> Result<(), E> {
        let (base, mut text) = (self.text.len(), Vec::with_capacity(1 << 14));
        for item in items {
            let start = text.len();
            match write(item, &mut text)? {
                None => self.add_text(base + start, base + text.len()),
                Some(cell @ (Cell::Text(_) | Cell::Digits(_))) => self.push_apart(cell.to_value()),
                Some(cell) => self.push(cell),
            }
        }
        if base == 0 {
            self.text = into_string(text)
        } else {
            self.text += &into_string(text)
        }
        Ok(())
    }

    fn push_apart(&mut self, value: Value) {
        let slot = store(&mut self.others, value);
        self.add((Tag::Other, slot));
    }

    /// The cell at `index`. Past the end there is [`Cell::Nothing`], so a sparse column needs no padding there.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Cell<'_> {
        let (Some(tag), Some(&slot)) = (self.tags.get(index), self.slots.get(index)) else { return Cell::Nothing };
        let (at, start) = (slot as usize, (slot >> LENGTH_BITS) as usize);
        match tag {
            Tag::Nothing => Cell::Nothing,
            Tag::Null => Cell::Null,
            Tag::Bool => Cell::Bool(slot != 0),
            Tag::SmallInt => Cell::Int((slot as i32).into()),
            Tag::Int => Cell::Int(self.wide[at] as i64),
            Tag::Float => Cell::Float(f64::from_bits(self.wide[at])),
            Tag::LongText => Cell::Text(&self.text[self.wide[at] as usize..self.wide[at + 1] as usize]),
            Tag::Text => Cell::Text(&self.text[start..start + at % (1 << LENGTH_BITS)]),
            Tag::Digits => Cell::Digits(&self.text[start..start + at % (1 << LENGTH_BITS)]),
            Tag::Date => Cell::Date(self.dates[at]),
            Tag::Other => self.others[at].cell(),
        }
    }

    pub(super) fn filled(&self) -> usize {
        self.tags.len()
    }

    pub(super) fn present(&self) -> usize {
        self.tags.iter().map(|tag| u32::from(*tag != Tag::Nothing)).sum::<u32>() as usize
    }

    /// Gives back the room that growing left unused.
    pub fn shrink(&mut self) {
        self.text.shrink_to_fit();
        self.dates.shrink_to_fit();
    }

    pub(super) fn depth(&self) -> usize {
        self.others.iter().map(|value| value.cell().depth()).max().unwrap_or(0)
    }

    pub(super) fn is_all_text(&self) -> bool {
        let is_text = |tag: &Tag| matches!(tag, Tag::Text | Tag::LongText | Tag::Digits | Tag::Null | Tag::Nothing);
        self.tags.iter().fold(true, |all, tag| all & is_text(tag))
    }

    pub(super) fn has_dates(&self) -> bool {
        !self.dates.is_empty()
    }
}
