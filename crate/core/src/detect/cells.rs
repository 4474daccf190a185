//! Reads one cell after another on one thread.

use super::choose::Chooser;
use super::evidence::{Evidence, YEAR_IN_1900S};
use super::plan::Plan;
use super::planner::Planner;
use super::problem::Problem;
use super::resolve::resolve;
use super::rules::Rules;
use super::shapes::Shapes;
use super::{DateReader, Flag, Shared, State, lock, quick};
use crate::pattern::read::layout::{Cell, MAX_TEXT};
use crate::pattern::read::{plain_char, shape_of};
use crate::time::Stamp;

/// A value and its format's id.
pub(super) type Outcome = Result<(Stamp, u16), Problem>;

#[derive(Default)]
pub(super) struct Workspace {
    shapes: Shapes,
    cell: Cell,
    pub evidence: Evidence,
    /// Buffers, kept so that no cell allocates.
    shape: String,
    plain: String,
    joined: Vec<u8>,
}

/// A reader that keeps hold of one cache, so that a loop takes no lock for each cell.
pub struct Cells<'a> {
    pub(super) shared: &'a Shared,
    /// Only `None` while being dropped.
    workspace: Option<Box<Workspace>>,
}

impl DateReader {
    pub fn cells(&self) -> Cells<'_> {
        Cells { shared: &self.0, workspace: Some(lock(&self.0.idle).pop().unwrap_or_default()) }
    }
}

impl Drop for Cells<'_> {
    fn drop(&mut self) {
        lock(&self.shared.idle).extend(self.workspace.take());
    }
}

/// `text` as the grammar and the patterns see it.
pub(super) fn plain_text(text: &str, plain: &mut String) {
    plain.clear();
    plain.extend(text.trim().chars().filter_map(plain_char).take(MAX_TEXT + 1));
}

impl Workspace {
    /// Makes `text` the current cell, and gives the place of its shape's plan, if it has one yet.
    #[inline(always)]
    pub fn load(&mut self, text: &str) -> Option<usize> {
        self.shapes.find(text.as_bytes(), &mut self.cell)
    }

    /// The short way, which most cells can take. The others need [`Self::read_loaded`].
    #[inline(always)]
    pub fn read_quickly(&mut self, plan: Option<usize>, row: usize, rules: &Rules) -> Option<(Stamp, u16)> {
        quick::follow(
            self.shapes.plan(plan?),
            &mut Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence },
        )
    }

    #[inline(never)]
    pub fn read_loaded(
        &mut self,
        plan: Option<usize>,
        text: &str,
        row: usize,
        planner: &Planner,
        rules: &Rules,
    ) -> Outcome {
        let Some(plan) = plan else { return self.read_new_shape(text, row, planner, rules) };
        follow(self.shapes.plan(plan), text, Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence })
    }

    #[inline(never)]
    pub fn read(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> Outcome {
        let plan = self.load(text);
        self.read_loaded(plan, text, row, planner, rules)
    }

    #[inline(never)]
    fn read_new_shape(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> Outcome {
        if !needs_tidying(text) {
            shape_of(text, &mut self.shape);
            self.shapes.insert(text.as_bytes(), &mut self.cell, planner.plan(&self.shape));
            return self.read(text, row, planner, rules);
        }
        let mut plain = std::mem::take(&mut self.plain);
        plain_text(text, &mut plain);
        let outcome =
            if plain.len() > MAX_TEXT { Err(Problem::TooLong) } else { self.read(&plain, row, planner, rules) };
        self.plain = plain;
        outcome
    }
}

pub(super) fn needs_tidying(text: &str) -> bool {
    text.len() > MAX_TEXT || !text.is_ascii() && text.chars().any(|char| plain_char(char) != Some(char))
}

fn follow(plan: &Plan, text: &str, mut chooser: Chooser) -> Outcome {
    let mut first_problem = None;
    for attempt in &plan.attempts {
        let problem = match chooser.choose(attempt) {
            Ok(candidate) => {
                chooser.evidence.signs |= candidate.signs;
                match resolve(&candidate.layout, chooser.cell, chooser.rules) {
                    Ok(value) => {
                        chooser.evidence.signs |= u8::from((1900..2000).contains(&value.year())) * YEAR_IN_1900S;
                        return Ok((value, candidate.format));
                    }
                    Err(problem) => problem,
                }
            }
            Err(problem) => problem,
        };
        if problem.ends_the_search() {
            return Err(problem);
        }
        if first_problem.is_none() || problem.state() == State::Ambiguous {
            first_problem = Some(problem);
        }
    }
    Err(if is_zero_date(text) { Problem::Empty } else { first_problem.unwrap_or(plan.refusal) })
}

/// The `0000-00-00 00:00:00` that MySQL and cameras write for no date.
fn is_zero_date(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_zeros = || text.bytes().all(|byte| b"0-:. TZ".contains(&byte));
    (text.starts_with("0000-00-00") || text.starts_with("0000:00:00")) && is_zeros()
}

impl Cells<'_> {
    pub(super) fn workspace(&mut self) -> &mut Workspace {
        self.workspace.get_or_insert_default()
    }

    pub(super) fn read_by(&mut self, text: &str, rules: &Rules) -> Outcome {
        let planner = &self.shared.planner;
        self.workspace().read(text, 0, planner, rules)
    }

    /// Reads `text` as a column of one cell, and gives `then` the outcome with the rules that led to it.
    pub(super) fn read_alone<T>(&mut self, text: &str, then: impl FnOnce(&mut Self, Outcome, &Rules) -> T) -> T {
        let rules = &self.shared.rules;
        let outcome = self.read_by(text, rules);
        // A cell that is read with no help from a column is read the same with its own.
        if matches!(outcome, Ok(_) | Err(Problem::Empty | Problem::NotADate | Problem::Unexpected(_))) {
            return then(self, outcome, rules);
        }
        self.workspace().evidence = Evidence::default();
        let _ = self.read_by(text, rules);
        let rules = rules.given(&self.workspace().evidence);
        let outcome = self.read_by(text, &rules);
        then(self, outcome, &rules)
    }

    /// Reads a cell that has no column to lean on. `None` is an empty cell.
    pub fn read(&mut self, text: &str) -> Result<Option<Stamp>, Flag> {
        let (rules, plan) = (&self.shared.rules, self.workspace().load(text));
        if let Some((value, _)) = self.workspace().read_quickly(plan, 0, rules) {
            return Ok(Some(value));
        }
        self.read_alone(text, |cells, outcome, rules| match outcome {
            Ok((value, _)) => Ok(Some(value)),
            Err(Problem::Empty) => Ok(None),
            Err(problem) => Err(cells.flag(problem, text, rules)),
        })
    }

    /// `date` at the time of day in `text`, such as `5:17 PM`, `0517`, `517` or `10:00+02:00`.
    pub fn time_on(&mut self, date: Stamp, text: &str) -> Result<Option<Stamp>, Flag> {
        if super::is_null_word(text) {
            return Ok(None);
        }
        let (text, mut joined) = (text.trim(), std::mem::take(&mut self.workspace().joined));
        joined.clear();
        date.date().write_iso(&mut joined);
        // A spreadsheet drops the leading zero of 0517.
        let lost_zero = matches!(text.len(), 3 | 5) && text.bytes().all(|byte| byte.is_ascii_digit());
        joined.extend_from_slice(if lost_zero { b" 0" } else { b" " });
        joined.extend_from_slice(text.as_bytes());
        let value = self.read(&String::from_utf8_lossy(&joined));
        self.workspace().joined = joined;
        value
    }
}
