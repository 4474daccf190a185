use std::sync::Arc;

use super::rejects::{BadCells, Rejects};
use crate::syntax::{Diagnostic, Span};
use crate::table::{DateStyle, Table, Text};

#[derive(Default)]
pub struct Outcome {
    /// The output in parts, so that a large one is never copied to join it: a line for each Print or Log, and then
    /// the last step's value.
    pub output: Vec<Text>,
    /// The last step's value, if that is a workbook rather than text.
    pub bytes: Option<Arc<Vec<u8>>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The steps outside lambdas and loops that ran, in order.
    pub steps: Vec<StepRun>,
    pub rejects: Rejects,
}

#[derive(Default)]
pub struct StepRun {
    pub name: &'static str,
    /// The call, without what was piped into it.
    pub span: Span,
    pub millis: f64,
    pub failed: bool,
    /// With `keep_tables`: the table that the step gave, or wrote as text, or stopped at because of bad cells.
    pub table: Option<Table>,
    /// How the step wrote dates, if it wrote a table as text.
    pub dates: Option<DateStyle>,
    /// The cells that the step found bad. Unless it dropped rows, their rows are those of `table`.
    pub bad_cells: Option<BadCells>,
}

impl Outcome {
    pub fn is_ok(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The output as one text.
    pub fn take_output(&mut self) -> Text {
        let mut parts = std::mem::take(&mut self.output).into_iter();
        let mut whole = parts.next().unwrap_or_default();
        parts.for_each(|part| whole.push_str(&part));
        whole
    }
}
