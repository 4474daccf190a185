//! Cells as keys: when two are the same, and a number for each distinct one.

use bumpalo::Bump;
use foldhash::HashMap;

use crate::table::value::cell::Cell;
use crate::time::Kind;

/// When two cells are the same key.
#[derive(Clone, Copy, PartialEq)]
pub enum Sameness {
    /// They are of one type and equal. All blanks are the same.
    Value,
    /// As `Value`, but text that is a plain number is that number.
    ValueOrNumber,
    /// They print the same.
    Text,
    TextIgnoringCase,
}

/// Equal for cells that are the same key, and for no others.
#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    /// Dates, numbers and short texts. The top two bits of the second word say which.
    /// These are looked up several times quicker than bytes that are elsewhere in memory.
    Bits(u64, u32),
    /// Longer text, or with `false`, how any other value prints.
    Bytes(bool, &'a [u8]),
}

const INSTANT: u32 = 1 << 30;
const INTEGER: u32 = 2 << 30;
const FLOAT: u32 = INTEGER + 1;
const BLANK: u32 = INTEGER + 2;
const SHORT_TEXT: u32 = 3 << 30;

/// A double tells apart all decimals of up to this many digits.
const EXACT_DIGITS: usize = 15;

/// Makes codes, and keeps the text that some of them point to.
pub(super) struct Coder<'a> {
    sameness: Sameness,
    arena: &'a Bump,
    printed: Vec<u8>,
}

impl<'a> Coder<'a> {
    pub fn new(sameness: Sameness, arena: &'a Bump) -> Self {
        Self { sameness, arena, printed: Vec::new() }
    }

    #[inline(always)]
    pub fn code(&mut self, cell: Cell<'a>) -> Code<'a> {
        match (self.sameness, cell) {
            (Sameness::Text, Cell::Text(text)) => text_code(text.as_bytes()),
            (Sameness::Text | Sameness::TextIgnoringCase, _) => text_code(self.print(cell)),
            (_, Cell::Date(date)) if date.kind() == Kind::Instant => {
                Code::Bits(date.unix_seconds() as u64, date.nanosecond() | INSTANT)
            }
            (_, Cell::Date(date)) => Code::Bits(date.wall_bytes(), date.nanosecond()),
            (_, Cell::Int(whole)) => Code::Bits(whole as u64, INTEGER),
            _ if cell.is_blank() => Code::Bits(0, BLANK),
            (Sameness::Value, Cell::Text(text)) => text_code(text.as_bytes()),
            _ => number_code(cell).unwrap_or_else(|| match cell {
                Cell::Text(text) | Cell::Digits(text) => text_code(text.as_bytes()),
                _ => Code::Bytes(false, self.print(cell)),
            }),
        }
    }

    #[inline(never)]
    fn print(&mut self, cell: Cell) -> &'a [u8] {
        if self.sameness == Sameness::TextIgnoringCase {
            return self.arena.alloc_slice_copy(cell.or_null().to_string().to_lowercase().as_bytes());
        }
        self.printed.clear();
        cell.or_null().print(&mut self.printed);
        self.arena.alloc_slice_copy(&self.printed)
    }
}

/// `None` unless the cell is a number that 64 bits hold exactly: two 20-digit ids may share their nearest double.
fn number_code(cell: Cell) -> Option<Code<'static>> {
    let number = cell.number()?;
    if let Cell::Text(text) | Cell::Digits(text) = cell
        && text.trim_matches(['0', '.', '-', ' ']).bytes().filter(u8::is_ascii_digit).count() > EXACT_DIGITS
    {
        return text.trim().parse().ok().map(|whole: i64| Code::Bits(whole as u64, INTEGER));
    }
    Some(match number.whole() {
        Some(whole) => Code::Bits(whole as u64, INTEGER),
        None => Code::Bits(number.float().to_bits(), FLOAT),
    })
}

/// Up to 11 bytes are read as two words that may overlap: `Chicago` is `Chic` and `cago`, with its length 7.
#[inline(always)]
fn text_code(text: &[u8]) -> Code<'_> {
    let len = text.len();
    let four = |at: usize| u32::from_le_bytes([text[at], text[at + 1], text[at + 2], text[at + 3]]);
    let (first, second, last_three) = match len {
        0 => (0, 0, 0),
        1..4 => (u32::from_le_bytes([text[0], text[len / 2], text[len - 1], 0]), 0, 0),
        4..8 => (four(0), four(len - 4), 0),
        8..12 => (four(0), four(4), four(len - 4) >> 8),
        _ => return Code::Bytes(true, text),
    };
    Code::Bits(u64::from(first) << 32 | u64::from(second), SHORT_TEXT | (len as u32) << 24 | last_three)
}

/// A number for each distinct pair of a group, from earlier columns of the key, and a code.
#[derive(Default)]
pub(super) struct Dictionary<'a> {
    by_bits: HashMap<(u64, u32, u32), u32>,
    by_bytes: HashMap<(u32, bool, &'a [u8]), u32>,
}

impl<'a> Dictionary<'a> {
    #[inline(always)]
    pub fn find(&self, group: u32, code: Code) -> Option<u32> {
        match code {
            Code::Bits(high, low) => self.by_bits.get(&(high, low, group)).copied(),
            Code::Bytes(is_text, bytes) => self.by_bytes.get(&(group, is_text, bytes)).copied(),
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, group: u32, code: Code<'a>, number: u32) {
        // Look-ups in a nearly full table are often mispredicted, and a small one has room to spare.
        if self.by_bits.len() < 1 << 12 {
            self.by_bits.reserve(3 * self.by_bits.len());
        }
        match code {
            Code::Bits(high, low) => self.by_bits.insert((high, low, group), number),
            Code::Bytes(is_text, bytes) => self.by_bytes.insert((group, is_text, bytes), number),
        };
    }
}
