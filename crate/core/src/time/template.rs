//! Writes a wall clock whose digits always stand in the same places, all of them at once.

use wide::bytemuck::cast;
use wide::{u8x16, u16x8, u64x2};

use super::datetime::{DateTime, Slot};
use super::digits;
use crate::vectors::shuffle;

const ROOM: usize = 32;
/// As a place to take a digit from, it gives zero.
const NO_DIGIT: u8 = 0x80;

/// Fixed text, with holes for the two digits of some [`Slot`]s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DigitTemplate {
    text: [u8; ROOM],
    digits: [u8; ROOM],
    len: usize,
    /// How many decimals of a second come last.
    decimals: u8,
}

impl DigitTemplate {
    /// The most bytes that writing touches.
    pub const SPOILED: usize = ROOM + 9;
    pub const EMPTY: Self = Self { text: [0; ROOM], digits: [NO_DIGIT; ROOM], len: 0, decimals: 0 };

    pub const fn text(mut self, text: &[u8]) -> Self {
        let mut index = 0;
        while index < text.len() {
            self = self.with(text[index], NO_DIGIT);
            index += 1;
        }
        self
    }

    pub const fn slot(self, slot: Slot) -> Self {
        self.with(b'0', 2 * slot as u8).with(b'0', 2 * slot as u8 + 1)
    }

    /// Nothing may be added after these.
    pub fn decimals(self, decimals: u8) -> Self {
        Self { decimals, ..self }
    }

    const fn with(mut self, byte: u8, digit: u8) -> Self {
        if self.len < ROOM {
            (self.text[self.len], self.digits[self.len]) = (byte, digit);
        }
        Self { len: self.len + 1, ..self }
    }

    /// Only a template that fits may be written.
    pub fn fits(&self) -> bool {
        self.len <= ROOM
    }

    /// The length of what it writes.
    pub fn len(&self) -> usize {
        self.len + usize::from(self.decimals)
    }

    #[inline(always)]
    pub fn write(&self, value: DateTime, out: &mut Vec<u8>) {
        let end = out.len() + self.len();
        out.extend_from_slice(&self.digits_of(value));
        if self.decimals > 0 {
            out.truncate(end - usize::from(self.decimals));
            out.extend_from_slice(&digits::fraction(value.nanosecond()));
        }
        out.truncate(end);
    }

    /// Writes at the start of `room`, and may spoil the rest of it.
    #[inline(always)]
    pub fn fill(&self, value: DateTime, room: &mut [u8; Self::SPOILED]) {
        room[..ROOM].copy_from_slice(&self.digits_of(value));
        let decimals = &mut room[self.len.min(ROOM)..];
        // What is not copied of a fraction is not worked out.
        match self.decimals {
            0 => {}
            1..=3 => decimals[..3].copy_from_slice(&digits::fraction(value.nanosecond())[..3]),
            _ => decimals[..9].copy_from_slice(&digits::fraction(value.nanosecond())),
        }
    }

    #[inline(always)]
    fn digits_of(&self, value: DateTime) -> [u8; ROOM] {
        let numbers = u16x8::from_u8x16_low(cast(u64x2::splat(value.wall_bytes())));
        // Below 100, this is a division by ten: 59 * 103 is 6077, and 6077 >> 10 is 5.
        let tens: u16x8 = (numbers * u16x8::splat(103)) >> 10;
        let digits: u8x16 = cast(tens | (numbers - tens * u16x8::splat(10)) << 8);
        let (text, places): ([u8x16; 2], [u8x16; 2]) = (cast(self.text), cast(self.digits));
        let [low, high] = shuffle([digits; 2], places);
        cast([text[0] | low, text[1] | high])
    }
}
