//! What `parse` says of each cell, without an object for each.

use foldhash::HashMap;
use serde::Serialize;

use crate::read::{Naming, ReadDates, State, Texts};

/// All of a cell but its value. Most cells of a column share one.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CellKind {
    #[cfg_attr(feature = "typescript", tsify(type = "CellState"))]
    pub status: &'static str,
    pub format: Option<String>,
    pub reason: Option<String>,
    pub readings: Vec<String>,
}

/// The kinds of a column's cells. Flagged texts often repeat, and wording a reason is slow.
pub struct CellKinds<'a> {
    /// Each format comes at its place in the report, and then the empty cell.
    pub list: Vec<CellKind>,
    read: &'a ReadDates,
    texts: &'a dyn Texts,
    naming: Naming,
    by_text: HashMap<&'a str, usize>,
    by_kind: HashMap<CellKind, usize>,
}

impl<'a> CellKinds<'a> {
    pub fn new(read: &'a ReadDates, texts: &'a dyn Texts, naming: Naming) -> Self {
        let kind = |state: State, format| CellKind { status: state.name(), format, ..CellKind::default() };
        let formats = read.report.formats.iter().map(|used| kind(State::Ok, Some(used.format.clone())));
        let list = formats.chain([kind(State::Empty, None)]).collect();
        Self { list, read, texts, naming, by_text: HashMap::default(), by_kind: HashMap::default() }
    }

    /// The place in [`Self::list`] of a row's kind.
    #[inline]
    pub fn of(&mut self, row: usize) -> usize {
        match self.read.marks.format(row) {
            Some(format) => format,
            None if self.read.marks.state(row) == State::Empty => self.read.report.formats.len(),
            None => self.of_flagged(row),
        }
    }

    fn of_flagged(&mut self, row: usize) -> usize {
        let text = self.texts.get(row);
        *self.by_text.entry(text).or_insert_with(|| {
            let flag = self.read.marks.explain(row, text).expect("a flagged cell has a reason");
            let readings = flag.readings.iter().map(|reading| reading.value.to_string()).collect();
            let kind =
                CellKind { status: flag.state.name(), format: None, reason: Some(flag.message(self.naming)), readings };
            *self.by_kind.entry(kind).or_insert_with_key(|kind| {
                self.list.push(kind.clone());
                self.list.len() - 1
            })
        })
    }
}
