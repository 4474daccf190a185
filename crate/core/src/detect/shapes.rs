//! Finds the plan for a cell's shape: its bytes with every digit made `0`.
//!
//! The shape is taken eight bytes at a time, without a branch on any byte, so a column that mixes formats costs
//! little more than one that does not.

use super::plan::Plan;
use crate::pattern::read::layout::{Cell, MAX_TEXT};

/// A column with more shapes than this, such as one of free text, starts over with an empty cache.
const MAX_SHAPES: usize = 1 << 14;
/// Shapes made to collide can cost no more than this many comparisons each; then they push each other out.
const MAX_PROBES: usize = 16;
/// Words overlap by a byte, so that every two neighbouring digits are together in one.
const STRIDE: usize = 7;
const HEAD_WORDS: usize = 4;
const HEAD_BYTES: usize = HEAD_WORDS * STRIDE + 1;
/// After this many cells of one shape, the next is first checked against that shape.
const STREAK: u32 = 8;

const EACH: u64 = u64::MAX / 0xff;

type Head = [u64; HEAD_WORDS];

struct Entry {
    head: Head,
    length: usize,
    hash: usize,
    tail: Box<[u64]>,
    plan: Plan,
}

pub struct Shapes {
    /// An open-addressed table of places in `entries`, counted from 1, and at most a quarter full.
    slots: Vec<u16>,
    entries: Vec<Entry>,
    last: usize,
    streak: u32,
    expected: Expected,
}

/// The shape of a streak. Its length is `usize::MAX` when there is none.
struct Expected {
    head: Head,
    /// For each byte, what sets its top bit if it is further from the shape's than a digit, or any other byte, may be.
    slack: Head,
    length: usize,
}

/// 0x80 in each byte that is a digit.
#[inline(always)]
fn digit_flags(word: u64) -> u64 {
    let distance = word ^ (EACH * b'0' as u64);
    !(((distance & (EACH * 0x7f)) + EACH * (0x80 - 10)) | distance) & (EACH * 0x80)
}

#[inline(always)]
fn without_digits(word: u64) -> u64 {
    word & !((digit_flags(word) >> 7) * 0xf)
}

/// The word with this index, or else the last eight bytes, and where it starts.
#[inline(always)]
fn word_at(bytes: &[u8], index: usize) -> (usize, u64) {
    let start = (index * STRIDE).min(bytes.len() - 8);
    (start, u64::from_le_bytes(bytes[start..].first_chunk().copied().unwrap_or_default()))
}

#[inline(always)]
fn head_of(bytes: &[u8]) -> [(usize, u64); HEAD_WORDS] {
    if bytes.len() >= 8 {
        [word_at(bytes, 0), word_at(bytes, 1), word_at(bytes, 2), word_at(bytes, 3)]
    } else {
        [(0, bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))); HEAD_WORDS]
    }
}

#[inline(always)]
fn tail_of(bytes: &[u8]) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    (HEAD_WORDS..bytes.len().saturating_sub(1).div_ceil(STRIDE)).map(|index| word_at(bytes, index))
}

/// A word's first byte lacks the digit before it, so words are stored from the last to the first.
#[inline(always)]
fn store(cell: &mut Cell, (start, word): (usize, u64), shape: u64) {
    cell.bytes[start..start + 8].copy_from_slice(&word.to_le_bytes());
    cell.pairs[start..start + 8].copy_from_slice(&(word ^ shape).wrapping_mul(10 << 8 | 1).to_le_bytes());
}

#[inline(always)]
fn store_head(cell: &mut Cell, words: [(usize, u64); HEAD_WORDS], head: Head) {
    for index in (0..HEAD_WORDS).rev() {
        store(cell, words[index], head[index]);
    }
}

/// Copies the text into `cell`, and gives the head of its shape and a hash of all of it.
#[inline(always)]
fn load(bytes: &[u8], words: [(usize, u64); HEAD_WORDS], cell: &mut Cell) -> (Head, usize) {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
    let head = [
        without_digits(words[0].1),
        without_digits(words[1].1),
        without_digits(words[2].1),
        without_digits(words[3].1),
    ];
    let mut sum = (head[0] ^ head[2].rotate_left(29)).wrapping_mul(ODD[0])
        ^ head[1].rotate_left(11)
        ^ head[3].rotate_left(37)
        ^ bytes.len() as u64;
    if bytes.len() > HEAD_BYTES {
        for word in tail_of(bytes).rev() {
            store(cell, word, without_digits(word.1));
            sum = (sum.rotate_left(23) ^ without_digits(word.1)).wrapping_mul(ODD[0]);
        }
    }
    store_head(cell, words, head);
    (head, ((sum ^ sum >> 32).wrapping_mul(ODD[1]) >> 40) as usize)
}

impl Default for Shapes {
    fn default() -> Self {
        let expected = Expected { head: Head::default(), slack: Head::default(), length: usize::MAX };
        Self { slots: vec![0; 1024], entries: Vec::new(), last: 0, streak: 0, expected }
    }
}

impl Shapes {
    /// The place of the shape's plan. Also copies the text into `cell`, if it fits.
    #[inline(always)]
    pub fn find(&mut self, bytes: &[u8], cell: &mut Cell) -> Option<usize> {
        if bytes.len() > MAX_TEXT {
            return None;
        }
        let words = head_of(bytes);
        if bytes.len() == self.expected.length {
            let Expected { head, slack, .. } = self.expected;
            let misfit =
                |index: usize| (words[index].1 ^ head[index]).wrapping_add(slack[index]) | words[index].1 ^ head[index];
            if (misfit(0) | misfit(1) | misfit(2) | misfit(3)) & (EACH * 0x80) == 0 {
                store_head(cell, words, head);
                return Some(self.last);
            }
        }
        self.expected.length = usize::MAX;
        let (head, hash) = load(bytes, words, cell);
        for probe in 0..MAX_PROBES {
            let place = usize::from(self.slots[(hash + probe) & (self.slots.len() - 1)]).wrapping_sub(1);
            let entry = self.entries.get(place)?;
            let differs = |index: usize| entry.head[index] ^ head[index];
            let has_same_tail = || tail_of(bytes).map(|(_, word)| without_digits(word)).eq(entry.tail.iter().copied());
            if differs(0) | differs(1) | differs(2) | differs(3) == 0
                && entry.length == bytes.len()
                && (bytes.len() <= HEAD_BYTES || has_same_tail())
            {
                self.streak = (self.streak + 1) * u32::from(place == self.last);
                self.last = place;
                if self.streak >= STREAK {
                    self.expect_last();
                }
                return Some(place);
            }
        }
        None
    }

    #[cold]
    fn expect_last(&mut self) {
        let Entry { head, length, .. } = self.entries[self.last];
        let slack = head.map(|word| EACH * 0x7f - (digit_flags(word) >> 7) * 9);
        self.expected = Expected { head, slack, length: if length <= HEAD_BYTES { length } else { usize::MAX } };
        self.streak = 0;
    }

    #[inline(always)]
    pub fn plan(&self, place: usize) -> &Plan {
        &self.entries[place].plan
    }

    pub fn insert(&mut self, bytes: &[u8], cell: &mut Cell, plan: Plan) {
        if self.entries.len() == MAX_SHAPES {
            self.entries.clear();
            self.slots.fill(0);
            self.expected.length = usize::MAX;
        } else if self.entries.len() * 4 == self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            (0..self.entries.len()).for_each(|index| self.give_slot(index));
        }
        let (head, hash) = load(bytes, head_of(bytes), cell);
        let tail = tail_of(bytes).map(|(_, word)| without_digits(word)).collect();
        self.entries.push(Entry { head, length: bytes.len(), hash, tail, plan });
        self.give_slot(self.entries.len() - 1);
    }

    fn give_slot(&mut self, index: usize) {
        let slot = |probe| (self.entries[index].hash + probe) & (self.slots.len() - 1);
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
    fn a_streak_takes_only_cells_of_its_shape() {
        let text = *b"2020-01-02 \xc3\xa0 03:04:05.678 CE";
        let (mut shapes, mut cell) = (Shapes::default(), Cell::default());
        shapes.insert(&text, &mut cell, Plan { attempts: Vec::new(), refusal: Problem::Empty });
        for (place, byte) in (0..text.len()).flat_map(|place| (0..=255u8).map(move |byte| (place, byte))) {
            (0..=STREAK).for_each(|_| _ = shapes.find(&text, &mut cell));
            assert_eq!(shapes.expected.length, text.len());
            let mut other = text;
            other[place] = byte;
            let is_same = byte == text[place] || byte.is_ascii_digit() && text[place].is_ascii_digit();
            assert_eq!(shapes.find(&other, &mut cell).is_some(), is_same);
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
            let place = shapes.find(&text, &mut cell).unwrap();
            assert_eq!(shapes.plan(place).refusal, Problem::Unexpected(number as u8));
        }
        assert!(shapes.entries.len() <= MAX_SHAPES && shapes.slots.len() <= 4 * MAX_SHAPES);
    }
}
