//! Finds the plan for a cell's shape: its bytes, with all digits taken as alike.

use super::text::MAX_TEXT;
use super::window::{WINDOW, Window};

/// A column with more shapes than this, such as one of free text, starts over with an empty cache.
const MAX_SHAPES: usize = 1 << 14;
/// Shapes made to collide can cost no more than this many comparisons each; then they push each other out.
const MAX_PROBES: usize = 16;

pub struct CachedShape<Plan> {
    pub shape: Window,
    /// The shape of what is beyond the window.
    tail: Box<[u8]>,
    hash: usize,
    pub plan: Plan,
}

pub struct Shapes<Plan> {
    /// An open-addressed table of places in `entries`, counted from 1, and at most an eighth full.
    slots: Vec<u16>,
    entries: Vec<CachedShape<Plan>>,
}

fn tail_of(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().skip(WINDOW).map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte })
}

#[inline(always)]
fn shape_hash(text: &[u8], shape: &Window) -> usize {
    const ODD: u64 = 0xd1b5_4a32_d192_ed03;
    let mut hash = shape.hash();
    if text.len() > WINDOW {
        hash = tail_of(text).take(MAX_TEXT).fold(hash, |hash, byte| hash.rotate_left(7).wrapping_add(byte.into()));
    }
    ((hash ^ hash >> 32).wrapping_mul(ODD) >> 40) as usize
}

impl<Plan> CachedShape<Plan> {
    #[inline(always)]
    fn is_for(&self, text: &[u8], shape: &Window) -> bool {
        self.shape.is(shape) && (text.len() <= WINDOW || self.has_tail_of(text))
    }

    #[inline(never)]
    fn has_tail_of(&self, text: &[u8]) -> bool {
        tail_of(text).zip(&self.tail).fold(true, |same, (byte, own)| same & (byte == *own))
    }
}

impl<Plan> Default for Shapes<Plan> {
    fn default() -> Self {
        Self { slots: vec![0; 1024], entries: Vec::new() }
    }
}

impl<Plan> Shapes<Plan> {
    /// The place of the entry for `text`, whose window is given.
    #[inline(always)]
    pub fn find(&self, text: &[u8], window: &Window) -> Option<usize> {
        let shape = window.shape();
        let hash = shape_hash(text, &shape);
        for probe in 0..MAX_PROBES {
            let place = usize::from(self.slots[(hash + probe) & (self.slots.len() - 1)]).wrapping_sub(1);
            if self.entries.get(place)?.is_for(text, &shape) {
                return Some(place);
            }
        }
        None
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> &CachedShape<Plan> {
        &self.entries[place]
    }

    /// Gives the new entry's place.
    pub fn insert(&mut self, text: &[u8], plan: Plan) -> usize {
        if self.entries.len() == MAX_SHAPES {
            self.entries.clear();
            self.slots.fill(0);
        } else if self.entries.len() * 8 == self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            (0..self.entries.len()).for_each(|place| self.give_slot(place));
        }
        let (shape, place) = (Window::of(text).shape(), self.entries.len());
        self.entries.push(CachedShape { shape, tail: tail_of(text).collect(), hash: shape_hash(text, &shape), plan });
        self.give_slot(place);
        place
    }

    fn give_slot(&mut self, place: usize) {
        let slot = |probe| (self.entries[place].hash + probe) & (self.slots.len() - 1);
        let free = (0..MAX_PROBES).map(slot).find(|&slot| self.slots[slot] == 0).unwrap_or(slot(0));
        self.slots[free] = place as u16 + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_stays_bounded_and_finds_only_what_it_was_given() {
        let mut shapes = Shapes::default();
        for number in 0..2 * MAX_SHAPES {
            let text: Vec<u8> =
                format!("{number:0width$}", width = number % 70).bytes().map(|digit| digit + 49).collect();
            assert!(shapes.find(&text, &Window::of(&text)).is_none());
            let place = shapes.insert(&text, ());
            assert_eq!(shapes.find(&text, &Window::of(&text)), Some(place));
        }
        assert!(shapes.entries.len() <= MAX_SHAPES && shapes.slots.len() <= 8 * MAX_SHAPES);
    }
}
