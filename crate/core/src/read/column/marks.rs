//! How each cell of a column was read.

use crate::read::flag::fixes::Flag;
use crate::read::flag::problem::{Problem, State};
use crate::read::reader::DateReader;
use crate::read::value::workspace::FIRST_FORMAT;

/// Each cell's state and format, in two bytes. A reason is worked out again when it is asked for.
#[derive(Clone)]
pub struct Marks {
    pub(super) codes: Vec<u16>,
    /// Each format's place in the report.
    pub(super) places: Vec<u16>,
    /// What the cells were read by: one, or one for each part of the column.
    pub(super) readers: Vec<DateReader>,
    /// Each row's part, if there are several.
    pub(super) parts: Vec<u32>,
}

#[inline(always)]
fn state_of(code: u16) -> State {
    match code {
        1 => State::Empty,
        2 => State::Ambiguous,
        3 => State::Invalid,
        _ => State::Ok,
    }
}

impl Marks {
    #[inline]
    pub fn state(&self, row: usize) -> State {
        state_of(self.codes[row])
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.codes.iter().copied().map(state_of)
    }

    /// The place of an ok cell's format in the report's list.
    pub fn format(&self, row: usize) -> Option<usize> {
        Some(self.places[usize::from(self.codes[row].checked_sub(FIRST_FORMAT)?)].into())
    }

    /// The rows that are ambiguous or invalid.
    pub fn flagged(&self) -> impl Iterator<Item = usize> {
        (0..self.codes.len()).filter(|&row| matches!(self.state(row), State::Ambiguous | State::Invalid))
    }

    /// Why the cell in `row`, which has this text, is flagged, if it is.
    pub fn explain(&self, row: usize, text: &str) -> Option<Flag> {
        let is_flagged = matches!(self.state(row), State::Ambiguous | State::Invalid);
        let reader = self.readers.get(self.parts.get(row).map_or(0, |&part| part as usize)).filter(|_| is_flagged)?;
        reader.explain(text).or_else(|| {
            // The text is sound, so it was its zone that failed it.
            let is_instant = reader.read_cell(text).is_ok_and(|(value, _)| value.offset().is_some());
            Some(Flag::of(match () {
                () if is_instant => Problem::OutOfRangeInZone,
                () if self.reads_rows_alike() => Problem::NoOffsetAmongInstants,
                () => Problem::NoZoneForRow,
            }))
        })
    }

    /// Whether one text has one reason, in whatever row. Files and zones may each have their own.
    pub fn reads_rows_alike(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn rows(&self) -> usize {
        self.codes.len()
    }

    /// Lets go of the evidence, if no cell will need it for a reason. A script may keep very many small columns.
    pub fn shrink(&mut self) {
        if self.flagged().next().is_none() {
            self.readers = Vec::new();
        }
    }
}

impl std::fmt::Debug for Marks {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.states()).finish()
    }
}
