//! A run that keeps each step's table, to be looked at afterwards.

use std::cell::RefCell;

use serde::Serialize;

use super::writer::{Place, Styled};
use crate::assist::editor::{Script, ScriptProblem, Utf16Span};
use crate::read::State;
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
    /// Whether the last step gave a workbook, which is no part of the output.
    pub gives_workbook: bool,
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

/// A step, a column and a state, and the rows that are in it.
type Filtered = ((usize, usize, State), Vec<u32>);

pub struct Trace {
    pub(crate) script: Script,
    pub settings: Settings,
    pub outcome: Outcome,
    pub output: Text,
    /// The last table, if the run stopped before it was written.
    pub(super) stopped: Option<Styled>,
    /// Scrolling asks for the same filter again and again.
    pub(super) filtered: RefCell<Option<Filtered>>,
}

impl Trace {
    pub fn new(script: &str, data: Option<Value>, settings: Settings, host: &dyn Host) -> Self {
        let mut outcome = LIBRARY.run(Job { script, data, settings, keep_tables: true }, host);
        let mut trace = Self {
            script: Script::new(script),
            settings,
            output: outcome.take_output(),
            outcome,
            stopped: None,
            filtered: RefCell::default(),
        };
        if let Some(last) = trace.shown().filter(|_| !trace.outcome.is_ok()) {
            trace.stopped = trace.outcome.steps[last].table.as_ref().map(|table| trace.place(last).styled(table));
        }
        trace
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
            gives_workbook: self.outcome.bytes.is_some(),
            steps: self.outcome.steps.iter().map(step).collect(),
            shown: self.shown(),
            rejects: self.outcome.rejects.count(),
            files,
        }
    }

    pub(crate) fn place(&self, index: usize) -> Place<'_> {
        Place { script: &self.script, settings: self.settings, step: self.outcome.steps[index].span }
    }
}
