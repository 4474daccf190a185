//! Reads single cells, which have no column to lean on.

use super::evidence::Evidence;
use crate::read::flag::fixes::Flag;
use crate::read::flag::problem::Problem;
use crate::read::value::rules::Rules;
use crate::read::value::workspace::{CellResult, Workspace};
use crate::read::{DateReader, lock};
use crate::time::DateTime;

/// A reader that keeps hold of one workspace, so that a loop takes no lock for each cell.
pub struct Cells {
    pub(crate) reader: DateReader,
    /// Only `None` while being dropped.
    workspace: Option<Box<Workspace>>,
    joined: Vec<u8>,
}

impl DateReader {
    pub fn cells(&self) -> Cells {
        Cells {
            reader: self.clone(),
            workspace: Some(lock(&self.0.idle).pop().unwrap_or_default()),
            joined: Vec::new(),
        }
    }
}

impl Drop for Cells {
    fn drop(&mut self) {
        lock(&self.reader.0.idle).extend(self.workspace.take());
    }
}

impl Cells {
    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        self.workspace.get_or_insert_default()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.reader.0.rules
    }

    pub(crate) fn read_by(&mut self, text: &str, rules: &Rules) -> CellResult {
        self.workspace.get_or_insert_default().read(text, 0, &self.reader.0.planner, rules)
    }

    /// Reads `text` as a column of one cell, and gives `then` the outcome with the rules that led to it.
    pub(crate) fn read_alone<T>(&mut self, text: &str, then: impl FnOnce(&mut Self, CellResult, &Rules) -> T) -> T {
        let rules = &self.rules();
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
    pub fn read(&mut self, text: &str) -> Result<Option<DateTime>, Flag> {
        if let (_, Some((value, _))) =
            self.workspace.get_or_insert_default().read_quickly(text, 0, &self.reader.0.rules)
        {
            return Ok(Some(value));
        }
        self.read_alone(text, |cells, outcome, rules| match outcome {
            Ok((value, _)) => Ok(Some(value)),
            Err(Problem::Empty) => Ok(None),
            Err(problem) => Err(cells.flag(problem, text, rules)),
        })
    }

    /// `date` at the time of day in `text`, such as `5:17 PM`, `0517`, `517` or `10:00+02:00`.
    pub fn time_on(&mut self, date: DateTime, text: &str) -> Result<Option<DateTime>, Flag> {
        if crate::read::is_null_word(text) {
            return Ok(None);
        }
        let (text, mut joined) = (text.trim(), std::mem::take(&mut self.joined));
        joined.clear();
        date.date().write_iso(&mut joined);
        // A spreadsheet drops the leading zero of 0517.
        let lost_zero = matches!(text.len(), 3 | 5) && text.bytes().all(|byte| byte.is_ascii_digit());
        joined.extend_from_slice(if lost_zero { b" 0" } else { b" " });
        joined.extend_from_slice(text.as_bytes());
        let value = self.read(&String::from_utf8_lossy(&joined));
        self.joined = joined;
        value
    }
}
