//! What the page says about one column or one cell, and what it offers to do.

use serde::Serialize;

use super::evidence::{ColumnEvidence, FormatUse, Proof};
use super::findings::causes::{Cause, causes};
use super::findings::remarks::{OddDay, odd_days};
use super::findings::settle::Settler;
use super::findings::trial::effect;
use super::lane::{Counts, Lane};
use super::timeline::{Bin, timeline};
use super::view::{View, cut};
use crate::assist::editor::{Fix, for_column};
use crate::read::{Reading, State, Texts};
use crate::syntax::{ExprKind, quote};
use crate::table::ParsedColumn;

const DETAIL_CHARACTERS: usize = 10_000;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ColumnReport {
    /// The most common first.
    pub formats: Vec<FormatUse>,
    pub proofs: Vec<Proof>,
    /// Whole sentences.
    pub notes: Vec<String>,
    pub timeline: Vec<Bin>,
    pub outliers: Vec<OddDay>,
    pub causes: Vec<Cause>,
    /// What would settle flagged cells, the most cells first.
    pub fixes: Vec<Fix>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CellDetail {
    #[cfg_attr(feature = "typescript", tsify(type = "CellState"))]
    pub state: &'static str,
    pub text: String,
    /// The text that it was read from.
    pub original: Option<String>,
    pub format: Option<String>,
    pub reason: Option<String>,
    pub readings: Vec<CellReading>,
    /// What might help an invalid cell.
    pub fixes: Vec<Fix>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CellReading {
    pub value: String,
    pub fix: Option<Fix>,
}

impl View<'_> {
    pub fn report(&self, position: usize) -> ColumnReport {
        let lane = self.lane(position);
        let mut report =
            ColumnReport { timeline: timeline(lane.column), causes: causes(lane), ..ColumnReport::default() };
        if let Some((reading, rows)) = lane.column.reading() {
            let evidence = ColumnEvidence::from(&**reading);
            (report.formats, report.proofs, report.notes) =
                (evidence.formats(rows), evidence.proofs(rows), evidence.notes());
            report.outliers = odd_days(self.trace, lane);
            if let Some(settler) = Settler::new(self.trace, reading) {
                let tried = |fix| self.tried(lane, reading, settler.column, fix);
                report.fixes = settler.fixes().into_iter().flat_map(tried).collect();
            }
        }
        // A few bad cells among good ones are likelier to be slips than to need another way of reading.
        let are_slips = lane.counts().is_some_and(|counts| counts.ambiguous == 0 && counts.invalid < counts.ok);
        if let Some(blanking) = self.blanking(lane) {
            report.fixes.insert(if are_slips { 0 } else { report.fixes.len() }, blanking);
        }
        report
    }

    /// Nothing if `fix` would flag more cells than it mends. Otherwise, `fix` with all that it does in its title.
    fn tried(&self, lane: Lane, reading: &ParsedColumn, column: &str, mut fix: Fix) -> Vec<Fix> {
        let Some(effect) = effect(self.trace, reading, column, &fix) else { return vec![fix] };
        if effect.flagged > reading.report.ambiguous + reading.report.invalid {
            return Vec::new();
        }
        if effect.changed > 0 {
            fix.title += &format!(" (changes {})", counted(effect.changed, "other date"));
        }
        // The same click can deal with the typo that caused the doubt.
        let with_slips = self.blanking(lane).filter(|_| !effect.slips.is_empty()).map(|blanking| {
            let rows: Vec<_> = effect.slips.iter().map(|row| (row + 1).to_string()).collect();
            let plural = if rows.len() > 1 { "s" } else { "" };
            let title = format!("{}, and leave row{plural} {} blank", fix.title, rows.join(", "));
            Fix { title, edits: [&fix.edits[..], &blanking.edits].concat(), preview: None }
        });
        with_slips.into_iter().chain([fix]).collect()
    }

    pub fn cell(&self, row: usize, position: usize) -> CellDetail {
        let lane = self.lane(position);
        let state = lane.state(row);
        let mut detail = CellDetail {
            state: state.name(),
            text: self.text(row, position, DETAIL_CHARACTERS),
            reason: lane.bad.filter(|_| state == State::Invalid).map(|bad| (bad.explain)(row).reason),
            ..CellDetail::default()
        };
        if let Some((reading, stored)) = lane.reading_at(row) {
            detail.original = Some(cut(reading.texts.get(stored), DETAIL_CHARACTERS));
            detail.format = reading.marks.format(stored).map(|index| reading.report.formats[index].format.clone());
            if let Some(flag) = reading.explain(stored) {
                let settler = Settler::new(self.trace, reading);
                let fix = |settings: &[_]| settler.as_ref()?.fix(settings);
                detail.reason = Some(flag.reason.to_string());
                let offered = |one: &Reading| CellReading { value: one.value.to_string(), fix: fix(&one.settings) };
                detail.readings = flag.readings.iter().map(offered).collect();
                detail.fixes.extend(flag.remedies.into_iter().filter_map(|remedy| fix(&[remedy])));
            }
        }
        if state == State::Invalid {
            detail.fixes.extend(self.blanking(lane));
        }
        detail
    }

    /// The way on, for a column whose bad cells stopped this step. It leaves every other column as it is.
    fn blanking(&self, lane: Lane) -> Option<Fix> {
        const BLANK: &str = "'Blank'";
        let (step, script) = (&self.trace.outcome.steps[self.index], &self.trace.script);
        let (site, name) = (script.site_around(step.span).filter(|_| step.failed)?, &lane.bad?.name);
        let edit = match site.argument("ErrorBehavior") {
            Some(given) if matches!(given.kind, ExprKind::Entity(_)) => {
                let own = for_column(given, name).map(|own| script.source(own.span).to_lowercase());
                if own.is_some_and(|own| !own.contains("fail")) {
                    return None;
                }
                script.set_for_column(site, "ErrorBehavior", BLANK, name, &[])
            }
            Some(given) if matches!(given.kind, ExprKind::Variable(_)) => None,
            _ if self.table.names().len() == 1 => script.set_argument(site, "ErrorBehavior", BLANK),
            _ => script.set_argument(site, "ErrorBehavior", &format!("({}: {BLANK})", quote(name))),
        };
        let Counts { ambiguous, invalid, .. } = lane.counts()?;
        let doubts = counted(ambiguous, "ambiguous date");
        let title = match (ambiguous, invalid) {
            (0, _) => "Leave bad cells blank".into(),
            (_, 0) => format!("Leave {doubts} blank"),
            _ => format!("Leave bad cells and {doubts} blank"),
        };
        Some(Fix { title, edits: vec![edit?], preview: None })
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
