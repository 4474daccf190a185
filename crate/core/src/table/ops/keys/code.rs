//! Cells as keys: when two are the same, and a code that shows it.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;

use bumpalo::Bump;
use foldhash::fast::RandomState;

use crate::table::columns::column::Column;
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

/// Cells are the same key if their codes have the same `high`, [`Self::low`] and [`Coder::bytes`].
///
/// It is two words so that it travels in registers.
#[derive(Clone, Copy)]
pub struct Code {
    /// A date, a number or a short text, or else a hash of the bytes. The top two bits of `low` say which.
    pub high: u64,
    /// Above `low`, the place of its bytes in the batch, from 1.
    rest: u64,
}

const INSTANT: u32 = 1 << 30;
const INTEGER: u32 = 2 << 30;
const FLOAT: u32 = INTEGER + 1;
const BLANK: u32 = INTEGER + 2;
const LONG_TEXT: u32 = INTEGER + 3;
const PRINTED: u32 = INTEGER + 4;
const SHORT_TEXT: u32 = 3 << 30;

/// Text that is shorter than this fits in a code's words, with its length.
const CODE_BYTES: usize = 12;

pub static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);

impl Code {
    const BLANK: Self = Self::bits(0, BLANK);

    const fn bits(high: u64, low: u32) -> Self {
        Self { high, rest: low as u64 }
    }

    #[inline(always)]
    pub fn low(self) -> u32 {
        self.rest as u32
    }

    /// The first `len` bytes of `block`, with zeros for the others.
    #[inline(always)]
    fn short_text(block: &[u8; 16], len: usize) -> Self {
        const KEPT: [[u8; 16]; 2] = [[u8::MAX; 16], [0; 16]];
        let kept = KEPT.as_flattened()[16 - len % 16..].first_chunk().unwrap_or(&KEPT[0]);
        let text = u128::from_le_bytes(*block) & u128::from_le_bytes(*kept);
        Self::bits(text as u64, SHORT_TEXT | (len as u32) << 24 | (text >> 64) as u32)
    }

    #[inline(always)]
    pub fn is_blank(self) -> bool {
        self.low() == BLANK
    }
}

/// A double tells apart all decimals of up to this many digits.
const EXACT_DIGITS: usize = 15;

/// Makes codes, and keeps the text that some of them point to.
pub struct Coder<'a> {
    sameness: Sameness,
    arena: &'a Bump,
    printed: Vec<u8>,
    /// The batch's longer texts, and how its other values print.
    bytes: Vec<&'a [u8]>,
}

impl<'a> Coder<'a> {
    pub fn new(sameness: Sameness, arena: &'a Bump) -> Self {
        Self { sameness, arena, printed: Vec::new(), bytes: Vec::new() }
    }

    /// Any bytes that a code of the last batch stands for.
    #[inline(always)]
    pub fn bytes(&self, code: Code) -> Option<&'a [u8]> {
        self.bytes.get(((code.rest >> 32) as usize).wrapping_sub(1)).copied()
    }

    /// The code of each of a batch of `rows`.
    pub fn codes(&mut self, column: &'a Column, rows: &[u32]) -> Vec<Code> {
        self.bytes.clear();
        let mut ranges = Vec::new();
        let is_by_bytes = matches!(self.sameness, Sameness::Value | Sameness::Text);
        let Some(source) = is_by_bytes.then(|| column.text_ranges_into(rows, &mut ranges)).flatten() else {
            return self.codes_of(&column.gather(rows));
        };
        // Loading a text with what follows it takes no branch on its length. That saves 20% of a summary by two columns.
        let code = |(range, row): (&Range<usize>, &u32)| match source[range.start..].first_chunk() {
            Some(block) if (1..CODE_BYTES).contains(&range.len()) && block[0].is_ascii_graphic() => {
                Code::short_text(block, range.len())
            }
            Some(block) if !range.is_empty() && block[0].is_ascii_graphic() => self.text(&source[range.clone()]),
            _ => self.code_of_any(&column.cell(*row as usize)),
        };
        ranges.iter().zip(rows).map(code).collect()
    }

    fn codes_of(&mut self, cells: &[Cell<'a>]) -> Vec<Code> {
        let mut codes = vec![Code::BLANK; cells.len()];
        let is_by_value = matches!(self.sameness, Sameness::Value | Sameness::ValueOrNumber);
        for (code, cell) in codes.iter_mut().zip(cells) {
            match cell {
                Cell::Date(date) if is_by_value && date.kind() == Kind::Instant => {
                    *code = Code::bits(date.unix_seconds() as u64, date.nanosecond() | INSTANT)
                }
                Cell::Date(date) if is_by_value => *code = Code::bits(date.wall_bytes(), date.nanosecond()),
                Cell::Int(whole) if is_by_value => *code = Code::bits(*whole as u64, INTEGER),
                _ => *code = self.code_of_any(cell),
            }
        }
        codes
    }

    #[inline(never)]
    fn code_of_any(&mut self, &cell: &Cell<'a>) -> Code {
        match (self.sameness, cell) {
            (Sameness::Text, Cell::Text(text)) => self.text(text.as_bytes()),
            (Sameness::Text | Sameness::TextIgnoringCase, _) => {
                let printed = self.print(cell);
                self.text(printed)
            }
            _ if cell.is_blank() => Code::BLANK,
            (Sameness::ValueOrNumber, _) | (_, Cell::Float(_) | Cell::Digits(_))
                if let Some(code) = number_code(cell) =>
            {
                code
            }
            (_, Cell::Text(text) | Cell::Digits(text)) => self.text(text.as_bytes()),
            _ => {
                let printed = self.print(cell);
                self.hashed(printed, PRINTED)
            }
        }
    }

    fn text(&mut self, text: &'a [u8]) -> Code {
        if text.len() >= CODE_BYTES {
            return self.hashed(text, LONG_TEXT);
        }
        let mut block = [0; 16];
        block[..text.len()].copy_from_slice(text);
        Code::short_text(&block, text.len())
    }

    fn hashed(&mut self, bytes: &'a [u8], low: u32) -> Code {
        self.bytes.push(bytes);
        Code { high: HASHER.hash_one(bytes), rest: (self.bytes.len() as u64) << 32 | u64::from(low) }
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
fn number_code(cell: Cell) -> Option<Code> {
    let number = cell.number()?;
    if let Cell::Text(text) | Cell::Digits(text) = cell
        && text.trim_matches(['0', '.', '-', ' ']).bytes().filter(u8::is_ascii_digit).count() > EXACT_DIGITS
    {
        return text.trim().parse().ok().map(|whole: i64| Code::bits(whole as u64, INTEGER));
    }
    Some(match number.whole() {
        Some(whole) => Code::bits(whole as u64, INTEGER),
        None => Code::bits(number.float().to_bits(), FLOAT),
    })
}
