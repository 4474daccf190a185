//! A number for each distinct key, looked up a batch of rows at a time.
//!
//! A standard hash map cannot fetch a batch's slots ahead, so there each row waits for memory in turn.

use std::hash::BuildHasher;

use super::code::{Code, Coder, HASHER};
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::rows::Rows;
use crate::vectors::prefetch;

const SLOTS_IN_CACHE: usize = 1 << 14;
/// A processor can wait for about so many reads from memory at once.
const AHEAD: usize = 32;

#[derive(Clone, Copy, Default)]
struct Slot {
    high: u64,
    low: u32,
    /// The key's number plus one, so zero in an empty slot.
    place: u32,
}

/// A key is a code, and the row's group by the earlier columns of the key. Keys are numbered in the order that they came.
pub struct Dictionary<'a> {
    /// An open-addressed table, at most half full. Most keys are all in their slot, which is one read from memory.
    slots: Vec<Slot>,
    /// How many numbers have been given out, and how many of their keys are in slots.
    len: usize,
    kept: usize,
    /// By number, the rest of each key, up to the last that has any.
    groups: Vec<u32>,
    bytes: Vec<&'a [u8]>,
    /// Random, so that no file can be made of keys that all collide.
    factors: [u64; 2],
}

impl<'a> Dictionary<'a> {
    pub fn new() -> Self {
        let factors = [0, 1].map(|seed: u8| HASHER.hash_one(seed) | 1);
        Self { slots: vec![Slot::default(); 16], len: 0, kept: 0, groups: Vec::new(), bytes: Vec::new(), factors }
    }

    /// For each of a batch of rows, the number of its key, or a gap.
    #[inline(never)]
    pub fn find(&self, groups: &[u32], codes: &[Code], coder: &Coder) -> [u32; BATCH_ROWS + AHEAD] {
        let (keys, mut found) = (groups.iter().zip(codes), [0; BATCH_ROWS + AHEAD]);
        let first_slot = |(group, code): (&u32, &Code)| self.first_slot(*group, code.high, code.low());
        found.iter_mut().zip(keys.clone()).for_each(|(first, key)| *first = first_slot(key) as u32);
        // Asking for slots before they are needed saves 22% of the time of a join to a million keys.
        let (slots, is_large) = (self.slots.as_slice(), self.slots.len() > SLOTS_IN_CACHE);
        let fetch = |at: u32| [0, 1].into_iter().for_each(|next| prefetch(slots, at as usize + next));
        found[..AHEAD].iter().filter(|_| is_large).for_each(|first| fetch(*first));
        for (row, (group, code)) in keys.enumerate().take(BATCH_ROWS) {
            if is_large {
                fetch(found[row + AHEAD]);
            }
            found[row] = self.search(found[row] as usize, *group, *code, coder).unwrap_or(Rows::GAP);
        }
        found
    }

    /// The number of a key, which is the next one if the key is new.
    pub fn insert(&mut self, group: u32, code: Code, coder: &Coder<'a>) -> u32 {
        self.make_room();
        self.search(self.first_slot(group, code.high, code.low()), group, code, coder).unwrap_or_else(|free| {
            self.slots[free] = Slot { high: code.high, low: code.low(), place: self.len as u32 + 1 };
            self.kept += 1;
            if group != 0 {
                self.groups.resize(self.len, 0);
                self.groups.push(group);
            }
            if let Some(bytes) = coder.bytes(code) {
                self.bytes.resize(self.len, &[]);
                self.bytes.push(bytes);
            }
            self.skip()
        })
    }

    /// The next number, for a key that will not be looked for.
    pub fn skip(&mut self) -> u32 {
        self.len += 1;
        self.len as u32 - 1
    }

    #[inline(always)]
    fn first_slot(&self, group: u32, high: u64, low: u32) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let rest = u64::from(group) << 32 | u64::from(low);
        let sum = high.wrapping_mul(self.factors[0]).wrapping_add(rest.wrapping_mul(self.factors[1]));
        ((sum ^ sum >> 32).wrapping_mul(ODD) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// A key's number, or else the empty slot where it belongs.
    #[inline(always)]
    fn search(&self, mut at: usize, group: u32, code: Code, coder: &Coder) -> Result<u32, usize> {
        loop {
            let Slot { high, low, place } = self.slots[at];
            let number = place.checked_sub(1).ok_or(at)?;
            if (high, low, self.group_of(number)) == (code.high, code.low(), group)
                && coder.bytes(code).is_none_or(|bytes| self.bytes[number as usize] == bytes)
            {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    fn group_of(&self, number: u32) -> u32 {
        self.groups.get(number as usize).copied().unwrap_or(0)
    }

    fn make_room(&mut self) {
        // A search that passes a slot is mispredicted, and a small table has room to spare.
        let wanted = (self.kept + 1) * if self.kept < 1 << 11 { 16 } else { 2 };
        if wanted <= self.slots.len() {
            return;
        }
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); wanted.next_power_of_two()]) {
            let Some(number) = slot.place.checked_sub(1) else { continue };
            let mut at = self.first_slot(self.group_of(number), slot.high, slot.low);
            while self.slots[at].place > 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
