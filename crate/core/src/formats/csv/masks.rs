//! Finds the separators in 64 bytes at once. A mask has one bit for each byte of such a block.
//!
//! Examples write a mask under its text, first byte first. There, `mask << 1` moves each bit to the next byte.

use wide::bytemuck::cast;
use wide::{i8x16, u8x16};

pub(crate) const BLOCK: usize = 64;

/// A bit for each byte of `block` that is one of `wanted`.
#[inline(always)]
pub(crate) fn positions_of<const N: usize>(block: &[u8; BLOCK], wanted: [u8; N]) -> u64 {
    let mut found = 0;
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let mut hits = u8x16::splat(0);
        for byte in wanted {
            hits |= u8x16::from_array(*lane).simd_eq(u8x16::splat(byte));
        }
        found |= u64::from(hits.to_bitmask()) << (16 * index);
    }
    found
}

/// A bit for each byte that is no letter or digit of ASCII, nor one of a few harmless signs such as `.` and `/`.
#[inline(always)]
pub(crate) fn odd_bytes(block: &[u8; BLOCK]) -> u64 {
    let mut found = 0;
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        // Taken as signed, the bytes past ASCII are below the space too.
        let (lane, splat): (i8x16, _) = (cast(*lane), |byte: u8| i8x16::splat(byte as i8));
        let hits = lane.simd_lt(splat(b'.')) | lane.simd_eq(splat(b'=')) | lane.simd_eq(splat(b'@'));
        found |= u64::from(hits.to_bitmask()) << (16 * index);
    }
    found
}

/// What the last byte of the block before was, each as the bit of this block's first byte.
pub(crate) struct Carry {
    after_mark: u64,
    after_return: u64,
    after_closing_quote: u64,
    /// All ones while a quote is open.
    in_quotes: u64,
}

/// One block's masks.
pub(crate) struct BlockMasks {
    /// The delimiters and line ends outside quotes. Of CRLF, only the CR.
    pub separators: u64,
    pub line_ends: u64,
    /// The bytes for which a field needs its quotes: a delimiter, a line break or a doubled quote.
    pub needing_quotes: u64,
    /// The second quote of each `""`.
    pub doubled_quotes: u64,
}

impl Carry {
    /// The start of a text is as good as the start of a field.
    pub const START: Self = Self { after_mark: 1, after_return: 0, after_closing_quote: 0, in_quotes: 0 };

    pub fn is_at_field_start(&self) -> bool {
        self.after_mark != 0
    }

    pub fn is_in_quotes(&self) -> bool {
        self.in_quotes != 0
    }

    /// The masks of the next block, unless it has a quote that neither starts nor ends a field, as in `5" nail`.
    #[inline(always)]
    pub fn next_block(&mut self, block: &[u8; BLOCK], delimiter: u8, quote: u8) -> Option<BlockMasks> {
        let (delimiters, feeds) = (positions_of(block, [delimiter]), positions_of(block, [b'\n']));
        let quotes_and_returns = positions_of(block, [quote, b'\r']);
        // Most blocks have neither, and then each delimiter and line feed is a separator.
        // This saves 14% of the instructions of counting the rows of 19 columns.
        if quotes_and_returns | self.after_return | self.after_closing_quote | self.in_quotes == 0 {
            let separators = delimiters | feeds;
            self.after_mark = last_bit(separators);
            return Some(BlockMasks { separators, line_ends: feeds, needing_quotes: 0, doubled_quotes: 0 });
        }
        // text     a,"b,""c",d
        // quotes   ..1..11.1..
        // inside   ..111.11...
        // opening  ..1...1....    a doubled quote closes and opens again
        // closing  .....1..1..
        // outer    .1.......1.
        let returns = positions_of(block, [b'\r']);
        let (quotes, marks) = (quotes_and_returns & !returns, delimiters | feeds | returns);
        let inside = running_parity(quotes) ^ self.in_quotes;
        let (opening, closing, outer) = (quotes & inside, quotes & !inside, marks & !inside);

        let (field_starts, after_closing) = (outer << 1 | self.after_mark, closing << 1 | self.after_closing_quote);
        // The quote of `a"b`, and the `b` of `"a"b`.
        let (stray_quotes, stray_text) =
            (opening & !(field_starts | after_closing), after_closing & !(outer | opening));
        if stray_quotes | stray_text != 0 {
            return None;
        }
        let feeds_of_crlf = feeds & (returns << 1 | self.after_return);
        let (separators, doubled_quotes) = (outer & !feeds_of_crlf, opening & after_closing);
        *self = Self {
            after_mark: last_bit(outer),
            after_return: last_bit(returns),
            after_closing_quote: last_bit(closing),
            // 1 becomes all ones, and 0 stays.
            in_quotes: last_bit(inside).wrapping_neg(),
        };
        let needing_quotes = marks & inside | doubled_quotes;
        Some(BlockMasks { separators, line_ends: separators & !delimiters, needing_quotes, doubled_quotes })
    }
}

#[inline(always)]
fn last_bit(mask: u64) -> u64 {
    mask >> (BLOCK - 1)
}

/// Sets each bit that has an odd number of set bits at or before it: `.1..1.1.` gives `.111..11`.
#[inline(always)]
fn running_parity(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |bits, shift| bits ^ bits << shift)
}

/// Writes the offset of each set bit, and gives how many there are: `.1..1` at 64 writes 65 and 68.
#[inline(always)]
pub(crate) fn write_offsets(mut mask: u64, base: u32, room: &mut [u32]) -> Option<usize> {
    let count = mask.count_ones() as usize;
    let mut fill = |slots: &mut [u32]| {
        for slot in slots {
            // SAFETY: the pointer is from a reference. Plain stores would be packed into a vector, which is slower.
            unsafe { std::ptr::write_volatile(slot, base.wrapping_add(mask.trailing_zeros())) };
            // `.1..1` becomes `....1`.
            mask &= mask.wrapping_sub(1);
        }
    };
    // Writing eight at a time, past the end, spares a mispredicted exit from most blocks.
    match room.get_mut(..count.next_multiple_of(8)) {
        Some(room) => room.as_chunks_mut::<8>().0.iter_mut().for_each(|eight| fill(eight)),
        None => fill(room.get_mut(..count)?),
    }
    Some(count)
}
