//! The fast way to write. Most tokens depend on one small number, such as the month, so all that they can write is
//! tabulated, with the literals after them. A value is then a few blocks copied, with no branch on its fields.

use super::Field;
use super::token::{Number, Token};
use super::write::{Step, Writer};
use crate::time::Stamp;

/// Text, and in the last byte its length.
type Block = [u8; 16];
const ROOM: usize = 15;

#[derive(Clone, Debug, Default)]
pub struct Lookups {
    /// For each piece of text: what picks it, and where its table starts.
    pieces: Vec<(Key, u32)>,
    blocks: Vec<Block>,
    most_bytes: usize,
    needs_weekday: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Hundreds,
    YearOfCentury,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Weekday,
    Nothing,
}

impl Key {
    fn of(step: &Step) -> Option<Self> {
        let (field, last) = match step {
            Step::Literal(_) => return Some(Self::Nothing),
            // Past 24, "noon" depends on the minute too.
            Step::Name(field, names) if names.len() <= 24 => (*field, None),
            Step::Other(Token::Number(Number { field, last, .. })) | Step::Ordinal(Number { field, last, .. }, _) => {
                (*field, *last)
            }
            _ => return None,
        };
        Some(match field {
            Field::Hundreds => Self::Hundreds,
            Field::Year if matches!(last, Some(1 | 2)) => Self::YearOfCentury,
            Field::Month | Field::Quarter => Self::Month,
            Field::Day => Self::Day,
            Field::Minute => Self::Minute,
            Field::Second => Self::Second,
            Field::Weekday(..) => Self::Weekday,
            _ if field.is_hour() => Self::Hour,
            _ => return None,
        })
    }

    /// A value for each number that this key can be, from 0.
    fn samples(self) -> impl Iterator<Item = Option<Stamp>> {
        (0..[100, 100, 13, 32, 24, 60, 60, 8, 1][self as usize]).map(move |number: u32| {
            let monday = Stamp::from_ymd(2001, 1, 1)?;
            match self {
                Self::Hundreds => Stamp::from_ymd(number as i32 * 100 + 1, 1, 1),
                Self::YearOfCentury => Stamp::from_ymd(2000 + number as i32, 1, 1),
                Self::Month => Stamp::from_ymd(2001, number, 1),
                Self::Day | Self::Weekday => Stamp::from_ymd(2001, 1, number),
                Self::Hour => monday.at(number, 0, 0, 0),
                Self::Minute | Self::Second | Self::Nothing => monday.at(0, number, number, 0),
            }
        })
    }
}

/// `steps` with each run that can be tabulated made one step.
pub fn tabulate(steps: &[Step], writer: &Writer) -> Vec<Step> {
    let mut fast = Vec::new();
    let is_one_piece = |a: &Step, b: &Step| Key::of(a).is_some() && Key::of(b) == Some(Key::Nothing);
    for piece in steps.chunk_by(is_one_piece) {
        match (Key::of(&piece[0]), &piece[0], fast.last_mut()) {
            (Some(key), _, Some(Step::Lookups(lookups))) => lookups.add(key, piece, writer),
            (Some(key), ..) => {
                let mut lookups = Lookups::default();
                lookups.add(key, piece, writer);
                fast.push(Step::Lookups(lookups));
            }
            (None, Step::Optional(kind, section), _) => fast.push(Step::Optional(*kind, tabulate(section, writer))),
            (None, step, _) => fast.push(step.clone()),
        }
    }
    fast
}

impl Lookups {
    fn add(&mut self, key: Key, steps: &[Step], writer: &Writer) {
        let written = |sample: Option<Stamp>| {
            let mut text = Vec::new();
            sample.and_then(|sample| writer.write_steps(steps, sample, &mut text).ok()).map_or(Vec::new(), |()| text)
        };
        let texts: Vec<Vec<u8>> = key.samples().map(written).collect();
        let longest = texts.iter().map(Vec::len).max().unwrap_or(0);
        self.most_bytes += longest;
        for part in 0..longest.div_ceil(ROOM) {
            self.pieces.push((key, self.blocks.len() as u32));
            self.blocks.extend(texts.iter().map(|text| {
                let (text, mut block) = (text.chunks(ROOM).nth(part).unwrap_or_default(), Block::default());
                block[..text.len()].copy_from_slice(text);
                block[ROOM] = text.len() as u8;
                block
            }));
        }
        self.needs_weekday |= key == Key::Weekday;
    }

    #[inline]
    pub fn write(&self, value: Stamp, out: &mut Vec<u8>) {
        let (year, weekday) = (value.year() as u32, if self.needs_weekday { value.weekday() } else { 0 });
        let numbers = [
            year / 100,
            year % 100,
            value.month(),
            value.day(),
            value.hour(),
            value.minute(),
            value.second(),
            weekday,
            0,
        ];
        // Making room first lets the end stay in a register.
        let mut end = out.len();
        (0..(self.most_bytes + size_of::<Block>()).div_ceil(48)).for_each(|_| out.extend_from_slice(&[0; 48]));
        let room = out.as_mut_slice();
        for &(key, table) in &self.pieces {
            let block = &self.blocks[(table + numbers[key as usize]) as usize];
            room[end..][..block.len()].copy_from_slice(block);
            end += usize::from(block[ROOM]);
        }
        out.truncate(end);
    }
}
