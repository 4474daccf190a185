//! The fast way to write. Most tokens depend on one small number, such as the month, so all that they can write is
//! tabulated, with the literals after them. A value is then a few blocks copied, with no branch on its fields.

use crate::time::{DateTime, Slot};

/// Text, and in the last byte its length.
type Block = [u8; 16];
const ROOM: usize = 15;

#[derive(Clone, Debug, Default)]
pub struct Lookups {
    pieces: Vec<Piece>,
    most_bytes: usize,
    needs_weekday: bool,
}

/// The text for each number that one byte of a value can hold.
#[derive(Clone, Debug)]
struct Piece {
    blocks: [Block; 128],
    shift: u32,
}

impl Lookups {
    /// Adds the text for each number that `slot` can hold. [`Slot::Spare`] holds the weekday, if that `is_weekday`.
    pub fn add(&mut self, slot: Slot, is_weekday: bool, texts: &[Vec<u8>]) {
        let longest = texts.iter().map(Vec::len).max().unwrap_or(0);
        self.most_bytes += longest;
        for part in 0..longest.div_ceil(ROOM) {
            let mut piece = Piece { blocks: [Block::default(); 128], shift: 8 * slot as u32 };
            for (block, text) in piece.blocks.iter_mut().zip(texts) {
                let text = text.chunks(ROOM).nth(part).unwrap_or_default();
                block[..text.len()].copy_from_slice(text);
                block[ROOM] = text.len() as u8;
            }
            self.pieces.push(piece);
        }
        self.needs_weekday |= is_weekday;
    }

    #[inline]
    pub fn write(&self, value: DateTime, out: &mut Vec<u8>) {
        let numbers = value.wall_bytes() | if self.needs_weekday { Slot::Spare.holding(value.weekday()) } else { 0 };
        // Making room first lets the end stay in a register.
        let start = out.len();
        out.extend_from_slice(&[0; 48]);
        if self.most_bytes > 48 - size_of::<Block>() {
            out.resize(start + self.most_bytes + size_of::<Block>(), 0);
        }
        let mut room = &mut out[start..];
        for piece in &self.pieces {
            let block = &piece.blocks[(numbers >> piece.shift) as usize % 128];
            room[..block.len()].copy_from_slice(block);
            room = &mut room[usize::from(block[ROOM] & 0xf)..];
        }
        let unused = room.len();
        out.truncate(out.len() - unused);
    }
}
