//! The start of a cell in three vectors, from which its shape and its numbers are taken with no branch on any byte.

use wide::bytemuck::cast;
use wide::{i16x8, u8x16, u16x8};

use crate::read::layout::fields::{CellBytes, Layout, MAX_TEXT};
use crate::vectors::shuffle;

const LANE: usize = 16;
const LANES: usize = 3;
pub const WINDOW: usize = LANES * LANE;

/// Lanes overlap where the text is short, and a text shorter than one lane is followed by zeros.
#[derive(Clone, Copy)]
pub struct Window {
    lanes: [u8x16; LANES],
    len: usize,
}

/// Where a lane starts in a text of `len` bytes.
#[inline(always)]
fn start_of(lane: usize, len: usize) -> usize {
    (lane * LANE).min(len.saturating_sub(LANE))
}

impl Window {
    #[inline(always)]
    pub fn of(text: &[u8]) -> Self {
        let len = text.len();
        let lane = |lane| u8x16::from_array(text[start_of(lane, len)..].first_chunk().copied().unwrap_or_default());
        if len >= LANE {
            return Self { lanes: [lane(0), lane(1), lane(2)], len };
        }
        let words = match (text.first_chunk(), text.last_chunk()) {
            // The two words overlap. For the ten bytes of `2024-05-17`, all but `17` is shifted out of the second.
            (Some(first), Some(last)) => {
                [u64::from_le_bytes(*first), u64::from_le_bytes(*last) >> 8 >> (8 * (15 - len))]
            }
            _ => [text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)), 0],
        };
        Self { lanes: [cast(words); LANES], len }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// A window in which all digits are alike, and no other two bytes are.
    #[inline(always)]
    pub fn shape(self) -> Self {
        // Less `0`, the digits are 0 to 9 and every other byte is more. So `17/05` and `23/11` both become 9 9 255 9 9.
        let blank = |lane: usize| (self.lanes[lane] - u8x16::splat(b'0')).max(u8x16::splat(9));
        Self { lanes: [blank(0), blank(1), blank(2)], ..self }
    }

    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        let same = |lane: usize| self.lanes[lane].simd_eq(other.lanes[lane]);
        self.len == other.len && (same(0) & same(1) & same(2)).to_bitmask() == 0xffff
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        // Each lane has its own odd factor, so that lanes which overlap do not cancel out.
        let part = |lane: usize, factor| cast::<_, u16x8>(self.lanes[lane]) * u16x8::splat(factor);
        let [low, high]: [u64; 2] = cast(cast::<_, u16x8>(self.lanes[0]) + part(1, 0x9e37) + part(2, 0x6a09));
        (low.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ high).wrapping_add(self.len as u64)
    }

    /// Copies the window to the start of `cell`.
    #[inline(always)]
    pub fn store(&self, cell: &mut CellBytes) {
        for lane in 0..LANES {
            cell.bytes[start_of(lane, self.len)..][..LANE].copy_from_slice(self.lanes[lane].as_array());
        }
    }
}

/// Where in a window the two digits of each of a wall clock's numbers are.
#[derive(Clone, Copy)]
pub struct DigitShuffle {
    /// For each lane and digit, its place in that lane, or 0x80 for "not here".
    places: [u8x16; LANES],
    /// The digits that the shape itself gives, as for a month's name.
    constants: u8x16,
}

impl DigitShuffle {
    /// For texts of `len` bytes in `layout`, unless it has a field beyond the window.
    pub fn new(layout: &Layout, len: usize) -> Option<Self> {
        // In the order of a wall clock's bytes.
        let pairs = [layout.second, layout.minute, layout.hour, layout.day, layout.month, layout.year, layout.hundreds];
        let (mut places, mut constants) = ([[0x80; LANE]; LANES], [0; LANE]);
        for (digit, place) in pairs.iter().flat_map(|pair| pair.0).enumerate() {
            match (usize::from(place), usize::from(place) / LANE) {
                (MAX_TEXT.., _) => constants[digit] = CellBytes::default().digit(place) as u8,
                (place, lane) => places.get_mut(lane)?[digit] = (place - start_of(lane, len)) as u8,
            }
        }
        Some(Self { places: cast(places), constants: cast(constants) })
    }

    /// The numbers as they are written, each in its [`Slot`](crate::time::Slot).
    #[inline(always)]
    pub fn wall_bytes(&self, window: &Window) -> u64 {
        // For `17/05/2024` the shuffles give 0 0, 0 0, 0 0, 1 7, 0 5, 2 4, 2 0. The product turns each pair into its number.
        let [first, second, third] = shuffle(window.lanes, self.places);
        let digits = (first | second | third | self.constants) & u8x16::splat(0xf);
        let numbers: u16x8 = (cast::<_, u16x8>(digits) * u16x8::splat(10 << 8 | 1)) >> 8;
        cast::<_, [u64; 2]>(u8x16::narrow_i16x8(cast(numbers), i16x8::splat(0)))[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_texts_have_one_shape_only_if_they_differ_in_digits() {
        let longest = *b"2020-01-02 \xc3\xa0 03:04:05.678 +01:00 /:Europe/Paris";
        for text in (1..=WINDOW).map(|len| &longest[..len]) {
            for (place, byte) in (0..text.len()).flat_map(|place| (0..=255u8).map(move |byte| (place, byte))) {
                let other = [&text[..place], &[byte], &text[place + 1..]].concat();
                let is_same = byte == text[place] || byte.is_ascii_digit() && text[place].is_ascii_digit();
                assert_eq!(Window::of(text).shape().is(&Window::of(&other).shape()), is_same);
            }
            let mut cell = CellBytes::default();
            Window::of(text).store(&mut cell);
            assert_eq!(&cell.bytes[..text.len()], text);
        }
    }
}
