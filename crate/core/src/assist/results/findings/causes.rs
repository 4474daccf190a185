//! Why a column has flagged cells: each kind of cause once, with the rows to look at.

use serde::Serialize;

use crate::assist::results::lane::Lane;
use crate::assist::results::view::cut;
use crate::read::{State, Texts};

/// Of each state. A rarer cause comes up once these are settled.
const EXPLAINED_CELLS: usize = 100;
const MOST_CAUSES: usize = 3;
const QUOTED_CHARACTERS: usize = 40;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Cause {
    pub reason: String,
    /// The first cell that has it.
    pub first: QuotedCell,
    /// Other cells that gave rise to the doubt, such as the only ones that prove an order.
    pub behind: Vec<QuotedCell>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct QuotedCell {
    /// From 0.
    pub row: usize,
    pub text: String,
}

pub(crate) fn causes(lane: Lane) -> Vec<Cause> {
    let (mut causes, mut codes) = (Vec::new(), Vec::new());
    let counts = lane.counts().unwrap_or_default();
    for (state, count) in [(State::Ambiguous, counts.ambiguous), (State::Invalid, counts.invalid)] {
        let flagged = (0..lane.column.len()).filter(|row| lane.state(*row) == state);
        for (code, cause) in flagged.take(count.min(EXPLAINED_CELLS)).filter_map(|row| cause_at(lane, row)) {
            if !codes.contains(&(state, code)) {
                codes.push((state, code));
                causes.push(cause);
            }
        }
    }
    causes.truncate(MOST_CAUSES);
    causes
}

/// With a code for its kind.
fn cause_at(lane: Lane, row: usize) -> Option<(&'static str, Cause)> {
    let quoted = |row, text: &str| QuotedCell { row, text: cut(text, QUOTED_CHARACTERS) };
    let Some((reading, stored, flag)) =
        lane.reading_at(row).and_then(|(reading, at)| Some((reading, at, reading.explain(at)?)))
    else {
        let text = lane.column.cell(row).given().map(|cell| cell.to_string()).unwrap_or_default();
        let reason = (lane.bad?.explain)(row).reason;
        return Some(("schema", Cause { reason, first: quoted(row, &text), behind: Vec::new() }));
    };
    let first = quoted(row, reading.texts.get(stored));
    // Later steps may have moved those rows, or dropped them.
    let shown =
        |stored: &usize| (0..lane.column.len()).find(|row| lane.reading_at(*row).is_some_and(|at| at.1 == *stored));
    let behind =
        flag.rows.iter().filter_map(|stored| Some(quoted(shown(stored)?, reading.texts.get(*stored)))).collect();
    Some((flag.reason.code(), Cause { reason: flag.reason.to_string(), first, behind }))
}
