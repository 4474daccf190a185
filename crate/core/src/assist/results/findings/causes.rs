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
    /// The first row that has it, from 0, and its cell as written.
    pub row: usize,
    pub text: String,
    /// Other rows that gave rise to the doubt, such as the only ones that prove an order.
    pub behind: Vec<usize>,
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
    let cause = |reason, text: &str, behind| Cause { reason, row, text: cut(text, QUOTED_CHARACTERS), behind };
    let flagged = lane.reading_at(row).and_then(|(reading, at)| Some((reading.texts.get(at), reading.explain(at)?)));
    let Some((text, flag)) = flagged else {
        let text = lane.column.cell(row).given().map(|cell| cell.to_string()).unwrap_or_default();
        return Some(("schema", cause((lane.bad?.explain)(row).reason, &text, Vec::new())));
    };
    // Later steps may have moved those rows, or dropped them.
    let shown =
        |stored: &usize| (0..lane.column.len()).find(|row| lane.reading_at(*row).is_some_and(|at| at.1 == *stored));
    Some((flag.reason.code(), cause(flag.reason.to_string(), text, flag.rows.iter().filter_map(shown).collect())))
}
