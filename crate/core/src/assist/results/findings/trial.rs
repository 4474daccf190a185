//! An offered fix is a claim about a whole column, so it is tried on the whole column first.

use crate::assist::editor::{Fix, Script};
use crate::assist::results::trace::Trace;
use crate::assist::results::writer::Place;
use crate::read::State;
use crate::syntax::quote;
use crate::table::ParsedColumn;

/// So few cells that contradict a reading are taken for slips, and can be named on a button.
const MOST_SLIPS: usize = 3;

/// What a fix would do to its column.
pub(crate) struct Effect {
    pub flagged: usize,
    /// Dates that were read already, and would be read as others.
    pub changed: usize,
    /// The cells that would be left flagged, if they are only a few and the fix itself rules one of them out.
    pub slips: Vec<usize>,
}

/// Runs the fixed call on the table that it was given. `None` if that cannot be done apart from the script.
pub(crate) fn effect(trace: &Trace, before: &ParsedColumn, column: &str, fix: &Fix) -> Option<Effect> {
    let step = trace.outcome.steps.iter().find(|step| step.span.range() == before.call)?;
    let script = Script::new(&trace.script.edited(&fix.edits));
    let site = script.sites().into_iter().find(|site| site.call.span.start == step.span.start)?;
    let (place, name) = (Place { script: &script, settings: trace.settings, step: site.call.span }, quote(column));
    let changes = [("ErrorBehavior", Some("'Ignore'")), ("Columns", Some(&*name))];
    let changes = if step.name == "ParseDates" { &changes[..] } else { &changes[..1] };
    let table = place.table_after(&step.bad_cells.as_ref()?.table, place.call_like(Some(site), step.name, changes))?;
    let (after, _) = table.columns()[table.find(column)?].reading()?;

    let differs = |(old, new): &(Option<_>, Option<_>)| old.is_some() && new.is_some() && old != new;
    let changed = before.values.iter().zip(after.values.iter()).filter(differs).count();
    let flagged = after.report.ambiguous + after.report.invalid;
    let mut slips: Vec<usize> = after.marks.flagged().take(MOST_SLIPS).collect();
    let is_new = |row: &usize| before.marks.state(*row) != State::Invalid;
    if flagged > MOST_SLIPS || after.report.ambiguous > 0 || !slips.iter().any(is_new) {
        slips.clear();
    }
    Some(Effect { flagged, changed, slips })
}
