//! A run that keeps each step's table, to be looked at afterwards.

use std::cell::RefCell;

use serde::Serialize;

use super::view::Row;
use super::view::{Filter, View};
use crate::assist::editor::problem::ScriptProblem;
use crate::assist::editor::script::{Script, Utf16Span};
use crate::run::{self, Host, Job, Outcome, Settings};
use crate::steps::LIBRARY;
use crate::table::{Text, Value};

const SHOWN_OUTPUT_BYTES: usize = 100_000;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub ok: bool,
    pub problems: Vec<ScriptProblem>,
    /// The start of the output.
    pub output: String,
    pub output_bytes: usize,
    pub steps: Vec<StepSummary>,
    /// The last step with a table.
    pub shown: Option<usize>,
    pub rejects: usize,
    /// The names of the files that it wrote.
    pub files: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepSummary {
    pub name: &'static str,
    pub span: Utf16Span,
    pub ms: f64,
    /// Set if the step has a table.
    pub rows: Option<usize>,
    pub failed: bool,
}

/// A filter on a step's table, and the rows that pass it.
type Filtered = ((usize, Filter), Vec<u32>);

pub struct Trace {
    pub(crate) script: Script,
    pub settings: Settings,
    pub outcome: Outcome,
    pub output: Text,
    /// Scrolling asks for the same filter again and again.
    filtered: RefCell<Option<Filtered>>,
}

impl Trace {
    pub fn new(script: &str, data: Option<Value>, settings: Settings, host: &dyn Host) -> Self {
        let mut outcome = LIBRARY.run(Job { script, data, settings, keep_tables: true }, host);
        Self {
            script: Script::new(script),
            settings,
            output: outcome.take_output(),
            outcome,
            filtered: RefCell::default(),
        }
    }

    /// The last step with a table.
    pub fn shown(&self) -> Option<usize> {
        self.outcome.steps.iter().rposition(|step| step.table.is_some())
    }

    pub fn summary(&self, files: Vec<String>) -> Run {
        let offsets = &self.script.offsets;
        let step = |step: &run::StepRun| StepSummary {
            name: step.name,
            span: offsets.span(step.span),
            ms: step.millis,
            rows: step.table.as_ref().map(|table| table.len()),
            failed: step.failed,
        };
        Run {
            ok: self.outcome.is_ok(),
            problems: self.outcome.diagnostics.iter().map(|diagnostic| offsets.problem(diagnostic)).collect(),
            output: self.output[..self.output.floor_char_boundary(SHOWN_OUTPUT_BYTES)].to_owned(),
            output_bytes: self.output.len(),
            steps: self.outcome.steps.iter().map(step).collect(),
            shown: self.shown(),
            rejects: self.outcome.rejects.count(),
            files,
        }
    }

    /// The table after a step, if it has one.
    pub fn view(&self, index: usize) -> Option<View<'_>> {
        let (step, steps) = (self.outcome.steps.get(index)?, &self.outcome.steps[index..]);
        let table = step.table.as_ref()?;
        // Where rows were dropped, the bad cells went with them.
        let bad = step.bad_cells.as_ref().filter(|bad| bad.table.len() == table.len());
        let dates = steps.iter().find_map(|step| step.dates.clone()).unwrap_or_default();
        Some(View { trace: self, index, table, dates, bad: bad.map_or(&[], |bad| &bad.columns) })
    }
}

impl View<'_> {
    /// `count` rows from `start`, of those that pass `filter`.
    pub fn rows(&self, filter: Option<Filter>, start: usize, count: usize) -> Vec<Row> {
        let Some(filter) = filter else {
            return (start..self.table.len()).take(count).map(|row| self.row(row)).collect();
        };
        let mut filtered = self.trace.filtered.borrow_mut();
        filtered.take_if(|(key, _)| *key != (self.index, filter));
        let (_, rows) = filtered.get_or_insert_with(|| ((self.index, filter), self.rows_passing(filter)));
        rows.iter().skip(start).take(count).map(|row| self.row(*row as usize)).collect()
    }
}
