//! Puts quotes around the written cells that need them.

use std::ops::Range;

use wide::u8x16;

use crate::table::DataError;

const LANE: usize = 16;

pub(super) struct Quotes {
    quote: Option<u8>,
    always: bool,
    /// The bytes that call for quotes, beside a carriage return.
    special: [u8; 3],
}

impl Quotes {
    pub fn new(delimiter: &str, quote: Option<u8>, always: bool) -> Self {
        Self {
            quote,
            always: always && quote.is_some(),
            special: [delimiter.bytes().next().unwrap_or(b'\n'), quote.unwrap_or(b'\n'), b'\n'],
        }
    }

    /// Rewrites the cells that fill `out` from `start` on, and their `ranges`. An error comes with its cell's place.
    pub fn add_to_batch(
        &self,
        start: usize,
        out: &mut Vec<u8>,
        ranges: &mut [Range<usize>],
    ) -> Result<(), (usize, DataError)> {
        // Most batches need no quotes, and one search of the whole batch tells that faster than one for each cell:
        // it saves 13% of the instructions of reading, parsing and writing five columns.
        let ([delimiter, quote, feed], cells) = (self.special, &out[start..]);
        if !self.always && memchr::memchr3(delimiter, quote, feed, cells).or(memchr::memchr(b'\r', cells)).is_none() {
            return Ok(());
        }
        let has_quotes = memchr::memchr(quote, cells).is_some();
        let plain = out.split_off(start);
        for (place, range) in ranges.iter_mut().enumerate() {
            let (rest, quoted_start) = (&plain[range.start - start..], out.len());
            let (text, needs_quotes) = (&rest[..range.len()], !self.leaves_bare(rest, range.len()));
            match self.quote {
                Some(quote) if needs_quotes => {
                    out.push(quote);
                    if has_quotes {
                        append_doubling(quote, text, out)
                    } else {
                        out.extend_from_slice(text)
                    }
                    out.push(quote);
                }
                None if needs_quotes => {
                    let error = DataError::new("a cell holds the delimiter or a line break, so it needs quotes");
                    return Err((place, error.hint("give a QuoteCharacter")));
                }
                _ => out.extend_from_slice(text),
            }
            *range = quoted_start..out.len();
        }
        Ok(())
    }

    /// Whether the text at the start of `bytes`, which is `len` long, can be written as it is.
    #[inline(always)]
    pub fn leaves_bare(&self, bytes: &[u8], len: usize) -> bool {
        for start in (0..len).step_by(LANE) {
            let Some(lane) = bytes[start..].first_chunk() else {
                let is_special = |byte| self.special.contains(byte) || *byte == b'\r';
                return !self.always && !bytes[start..len].iter().any(is_special);
            };
            let is = |byte| u8x16::from_array(*lane).simd_eq(u8x16::splat(byte));
            let found = (is(self.special[0]) | is(self.special[1]) | is(b'\n') | is(b'\r')).to_bitmask();
            // What follows the text is not its own: for three bytes, only the bits 0b111 count.
            if found & !(u32::MAX << (len - start).min(LANE)) != 0 {
                return false;
            }
        }
        !self.always
    }
}

fn append_doubling(quote: u8, text: &[u8], out: &mut Vec<u8>) {
    for piece in text.split_inclusive(|byte| *byte == quote) {
        out.extend_from_slice(piece);
        out.extend(piece.last().filter(|last| **last == quote));
    }
}
