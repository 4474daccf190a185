//! Finds the plan for a cell's shape: its bytes with every digit made `0`.
//!
//! The shape is taken eight bytes at a time, without a branch on any byte, so a column that mixes formats costs
//! hardly more than one that does not.

use super::plan::Plan;
use crate::pattern::read::layout::{Cell, MAX_TEXT};

/// A column with more shapes than this, such as one of free text, starts over with an empty cache.
const MAX_SHAPES: usize = 1 << 14;
const HEAD_BYTES: usize = 32;

/// Enough to tell shapes of up to [`HEAD_BYTES`] apart. The rest of a longer one is only hashed here.
#[derive(Clone, Copy)]
struct Key {
    head: [u64; 4],
    length: usize,
    hash: u32,
}

struct Entry {
    key: Key,
    tail: Box<[u64]>,
    plan: Plan,
}

pub struct Shapes {
    /// An open-addressed table of places in `entries`, counted from 1, and at most a quarter full.
    slots: Vec<u16>,
    entries: Vec<Entry>,
}

#[inline(always)]
fn without_digits(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xff;
    let distance = word ^ (EACH * b'0' as u64);
    let is_digit = !(((distance & (EACH * 0x7f)) + EACH * (0x80 - 10)) | distance) & (EACH * 0x80);
    word & !((is_digit >> 3) - (is_digit >> 7))
}

/// The eight bytes from `start`, or the last eight, with where they start.
#[inline(always)]
fn word_at(bytes: &[u8], start: usize) -> (usize, [u8; 8]) {
    let start = start.min(bytes.len() - 8);
    (start, bytes[start..].first_chunk().copied().unwrap_or_default())
}

#[inline(always)]
fn tail(bytes: &[u8]) -> impl Iterator<Item = u64> {
    (HEAD_BYTES / 8..bytes.len().div_ceil(8)).map(|word| without_digits(u64::from_le_bytes(word_at(bytes, word * 8).1)))
}

impl Key {
    /// Also copies the text, which must not be longer than the cell allows, into `cell`.
    #[inline(always)]
    fn load(bytes: &[u8], cell: &mut Cell) -> Self {
        let mut head = [0; 4];
        if bytes.len() >= 8 {
            for (index, shape) in head.iter_mut().enumerate() {
                let (start, word) = word_at(bytes, index * 8);
                cell.0[start..start + 8].copy_from_slice(&word);
                *shape = without_digits(u64::from_le_bytes(word));
            }
        } else {
            let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            cell.0[..8].copy_from_slice(&word.to_le_bytes());
            head[0] = without_digits(word);
        }
        let mut sum = (head[0] ^ head[2].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (head[1].rotate_left(11) ^ head[3].rotate_left(37)).wrapping_mul(0xd1b5_4a32_d192_ed03)
            ^ bytes.len() as u64;
        if bytes.len() > HEAD_BYTES {
            for word in HEAD_BYTES / 8..bytes.len().div_ceil(8) {
                let (start, word) = word_at(bytes, word * 8);
                cell.0[start..start + 8].copy_from_slice(&word);
                sum = (sum.rotate_left(23) ^ without_digits(u64::from_le_bytes(word)))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        Self { head, length: bytes.len(), hash: ((sum ^ sum >> 32).wrapping_mul(0xd1b5_4a32_d192_ed03) >> 40) as u32 }
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let (a, b) = (self.head, other.head);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0 && self.length == other.length
    }
}

impl Default for Shapes {
    fn default() -> Self {
        Self { slots: vec![0; 1024], entries: Vec::new() }
    }
}

/// Shapes made to collide can cost no more than this many comparisons each; then they push each other out.
const MAX_PROBES: usize = 16;

impl Shapes {
    /// The place of the shape's plan. Also copies the text into `cell`, if it fits.
    #[inline(always)]
    pub fn find(&self, bytes: &[u8], cell: &mut Cell) -> Option<usize> {
        if bytes.len() > MAX_TEXT {
            return None;
        }
        let key = &Key::load(bytes, cell);
        for probe in 0..MAX_PROBES {
            let slot = self.slots[(key.hash as usize + probe) & (self.slots.len() - 1)];
            let place = usize::from(slot).wrapping_sub(1);
            let entry = self.entries.get(place)?;
            if entry.key.is(key) && (bytes.len() <= HEAD_BYTES || tail(bytes).eq(entry.tail.iter().copied())) {
                return Some(place);
            }
        }
        None
    }

    #[inline(always)]
    pub fn plan(&self, place: usize) -> &Plan {
        &self.entries[place].plan
    }

    pub fn insert(&mut self, bytes: &[u8], cell: &mut Cell, plan: Plan) {
        if self.entries.len() == MAX_SHAPES {
            self.entries.clear();
            self.slots.fill(0);
        } else if self.entries.len() * 4 == self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            (0..self.entries.len()).for_each(|index| self.give_slot(index));
        }
        self.entries.push(Entry { key: Key::load(bytes, cell), tail: tail(bytes).collect(), plan });
        self.give_slot(self.entries.len() - 1);
    }

    fn give_slot(&mut self, index: usize) {
        let slot = |probe| (self.entries[index].key.hash as usize + probe) & (self.slots.len() - 1);
        let free = (0..MAX_PROBES).map(slot).find(|&slot| self.slots[slot] == 0).unwrap_or(slot(0));
        self.slots[free] = index as u16 + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::super::problem::Problem;
    use super::*;

    #[test]
    fn only_digits_are_blanked_whatever_stands_beside_them() {
        for (byte, beside) in (0..=255u8).flat_map(|byte| (0..=255).map(move |beside| (byte, beside))) {
            let bytes = [beside, byte, beside, byte, byte, beside, beside, byte];
            let plain = bytes.map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
            assert_eq!(without_digits(u64::from_le_bytes(bytes)).to_le_bytes(), plain);
        }
    }

    #[test]
    fn the_cache_stays_bounded_and_finds_what_it_was_just_given() {
        let (mut shapes, mut cell) = (Shapes::default(), Cell::default());
        for number in 0..2 * MAX_SHAPES {
            let text: Vec<u8> =
                format!("{number:0width$}", width = number % 50).bytes().map(|digit| digit + 49).collect();

            assert!(shapes.find(&text, &mut cell).is_none());
            shapes.insert(&text, &mut cell, Plan { attempts: Vec::new(), refusal: Problem::Unexpected(number as u8) });
            assert_eq!(shapes.plan(shapes.find(&text, &mut cell).unwrap()).refusal, Problem::Unexpected(number as u8));
        }
        assert!(shapes.entries.len() <= MAX_SHAPES && shapes.slots.len() <= 4 * MAX_SHAPES);
    }
}
