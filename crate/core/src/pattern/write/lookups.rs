//! The fast way to write. Most tokens depend on one small number, such as the month, so all that they can write is
//! tabulated, with the literals after them. A value is then a few blocks copied, with no branch on its fields.

use super::writer::{WriteOp, Writer};
use crate::pattern::field::Field;
use crate::pattern::token::{NumberToken, Token};
use crate::time::{DateTime, DigitTemplate, Slot};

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

/// What a step's text depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Slot(Slot),
    Weekday,
    Nothing,
}

impl Key {
    fn of(step: &WriteOp) -> Option<Self> {
        let (field, last) = match step {
            WriteOp::Literal(_) => return Some(Self::Nothing),
            // Past 24, "noon" depends on the minute too.
            WriteOp::Name(field, names) if names.len() <= 24 => (*field, None),
            WriteOp::Other(Token::Number(NumberToken { field, last, .. }))
            | WriteOp::Ordinal(NumberToken { field, last, .. }, _) => (*field, *last),
            _ => return None,
        };
        Some(match field {
            Field::Hundreds => Self::Slot(Slot::Hundreds),
            Field::Year if matches!(last, Some(1 | 2)) => Self::Slot(Slot::YearOfCentury),
            Field::Month | Field::Quarter => Self::Slot(Slot::Month),
            Field::Day => Self::Slot(Slot::Day),
            Field::Minute => Self::Slot(Slot::Minute),
            Field::Second => Self::Slot(Slot::Second),
            Field::Weekday(..) => Self::Weekday,
            _ if field.is_hour() => Self::Slot(Slot::Hour),
            _ => return None,
        })
    }

    /// A value for each number that this key can be, from 0.
    fn samples(self) -> impl Iterator<Item = Option<DateTime>> {
        let count = match self {
            Self::Slot(Slot::Hundreds | Slot::YearOfCentury) => 100,
            Self::Slot(_) => 60,
            Self::Weekday | Self::Nothing => 8,
        };
        (0..count).map(move |number: u32| {
            let monday = DateTime::from_ymd(2001, 1, 1)?;
            match self {
                Self::Slot(Slot::Hundreds) => DateTime::from_ymd(number as i32 * 100 + 1, 1, 1),
                Self::Slot(Slot::YearOfCentury) => DateTime::from_ymd(2000 + number as i32, 1, 1),
                Self::Slot(Slot::Month) => DateTime::from_ymd(2001, number, 1),
                Self::Slot(Slot::Day) | Self::Weekday => DateTime::from_ymd(2001, 1, number),
                Self::Slot(Slot::Hour) => monday.at(number, 0, 0, 0),
                _ => monday.at(0, number, number, 0),
            }
        })
    }
}

/// `steps` with each run that can be tabulated made one step.
pub fn tabulate(steps: &[WriteOp], writer: &Writer) -> Vec<WriteOp> {
    let one_step = |run: &[WriteOp]| match &run[0] {
        WriteOp::Optional(kind, section) => WriteOp::Optional(*kind, tabulate(section, writer)),
        step if Key::of(step).is_none() => step.clone(),
        _ => template_for(run).map_or_else(|| WriteOp::Lookups(Lookups::new(run, writer)), WriteOp::DigitTemplate),
    };
    steps.chunk_by(|a, b| Key::of(a).and(Key::of(b)).is_some()).map(one_step).collect()
}

/// Quicker still, for literals and the wall clock's own two-digit numbers.
pub fn template_for(run: &[WriteOp]) -> Option<DigitTemplate> {
    let add = |template: DigitTemplate, step| match (step, Key::of(step)?) {
        (WriteOp::Literal(text), _) => Some(template.text(text)),
        (&WriteOp::Other(Token::Number(NumberToken { field, width: 2, fill: b'0', last })), Key::Slot(slot)) => {
            use Field::*;
            matches!((field, last), (Year, Some(2)) | (Hundreds | Month | Day | Hour | Minute | Second, None))
                .then(|| template.slot(slot))
        }
        _ => None,
    };
    run.iter().try_fold(DigitTemplate::EMPTY, add).filter(DigitTemplate::fits)
}

impl Lookups {
    fn new(run: &[WriteOp], writer: &Writer) -> Self {
        let mut lookups = Self::default();
        for piece in run.chunk_by(|_, next| matches!(next, WriteOp::Literal(_))) {
            lookups.add(Key::of(&piece[0]).unwrap_or(Key::Nothing), piece, writer);
        }
        lookups
    }

    fn add(&mut self, key: Key, steps: &[WriteOp], writer: &Writer) {
        let written = |sample: Option<DateTime>| {
            let mut text = Vec::new();
            sample.and_then(|sample| writer.write_steps(steps, sample, &mut text).ok()).map_or(Vec::new(), |()| text)
        };
        let texts: Vec<Vec<u8>> = key.samples().map(written).collect();
        let longest = texts.iter().map(Vec::len).max().unwrap_or(0);
        self.most_bytes += longest;
        for part in 0..longest.div_ceil(ROOM) {
            let slot = if let Key::Slot(slot) = key { slot } else { Slot::Spare };
            let mut piece = Piece { blocks: [Block::default(); 128], shift: 8 * slot as u32 };
            for (block, text) in piece.blocks.iter_mut().zip(&texts) {
                let text = text.chunks(ROOM).nth(part).unwrap_or_default();
                block[..text.len()].copy_from_slice(text);
                block[ROOM] = text.len() as u8;
            }
            self.pieces.push(piece);
        }
        self.needs_weekday |= key == Key::Weekday;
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
