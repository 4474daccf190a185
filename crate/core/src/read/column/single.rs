//! Reads single cells, which have no column to lean on.

use std::sync::LazyLock;

use crate::read::evidence::gathered::Evidence;
use crate::read::evidence::rules::Rules;
use crate::read::evidence::summaries::MODERN_YEARS;
use crate::read::flag::fixes::Flag;
use crate::read::flag::problem::Problem;
use crate::read::reader::DateReader;
use crate::read::texts::is_null_word;
use crate::read::value::follow::CellResult;
use crate::read::value::workspace::Workspace;
use crate::time::DateTime;

/// A reader that keeps hold of one workspace, so that a loop takes no lock for each cell.
pub struct Cells {
    pub(super) reader: DateReader,
    /// Only `None` while being dropped.
    workspace: Option<Box<Workspace>>,
    joined: Vec<u8>,
}

impl DateReader {
    pub fn cells(&self) -> Cells {
        Cells { reader: self.clone(), workspace: Some(self.take_workspace()), joined: Vec::new() }
    }

    /// Reads a cell that has no column to lean on. `None` is an empty cell.
    pub fn read_one(&self, text: &str) -> Result<Option<DateTime>, Flag> {
        self.cells().read(text)
    }
}

/// The reader of ISO 8601 dates, local date-times and instants.
pub fn iso_reader() -> &'static DateReader {
    static READER: LazyLock<DateReader> = LazyLock::new(|| DateReader::without_clock("iso"));
    &READER
}

pub fn parse_iso(text: &str) -> Option<DateTime> {
    iso_reader().cells().read_alone(text).ok().map(|(value, _)| value)
}

impl Drop for Cells {
    fn drop(&mut self) {
        self.workspace.take().into_iter().for_each(|workspace| self.reader.give_back(workspace));
    }
}

impl Cells {
    /// Reads `text` as a column of one cell.
    pub(super) fn read_alone(&mut self, text: &str) -> CellResult {
        let (reader, workspace) = (&self.reader, self.workspace.get_or_insert_default());
        let result = workspace.read(text, 0, reader.planner(), reader.rules());
        // With no evidence every doubt stands, so the cell's own seldom changes anything.
        let may_change = match result {
            Ok((value, _)) => !MODERN_YEARS.contains(value.year()) || reader.planner().has_formats_after_auto(),
            Err(problem) => {
                matches!(
                    problem,
                    Problem::Order(_) | Problem::Language | Problem::NoSuchDay { .. } | Problem::NoSuchMonth(_)
                )
            }
        };
        if !may_change {
            return result;
        }
        let rules = Rules::new(reader.rules().options.clone(), self.evidence_of(text));
        self.workspace.get_or_insert_default().read(text, 0, self.reader.planner(), &rules)
    }

    fn evidence_of(&mut self, text: &str) -> &Evidence {
        let workspace = self.workspace.get_or_insert_default();
        workspace.evidence = Evidence::default();
        let _ = workspace.read(text, 0, self.reader.planner(), self.reader.rules());
        &workspace.evidence
    }

    /// Reads a cell that has no column to lean on. `None` is an empty cell.
    pub fn read(&mut self, text: &str) -> Result<Option<DateTime>, Flag> {
        let workspace = self.workspace.get_or_insert_default();
        if let (_, Some((value, _))) = workspace.read_fast(text, 0, self.reader.rules()) {
            return Ok(Some(value));
        }
        match self.read_alone(text) {
            Ok((value, _)) => Ok(Some(value)),
            Err(Problem::Empty) => Ok(None),
            Err(problem) => {
                // Most bad cells are no date at all, and need no evidence to say so.
                let is_junk = matches!(problem, Problem::NotADate | Problem::Unexpected(_) | Problem::NoFit(..));
                let evidence = (!is_junk).then(|| self.evidence_of(text).clone());
                let reader = evidence.map_or_else(|| self.reader.clone(), |evidence| self.reader.given(evidence));
                reader.explain(text).map_or(Ok(None), Err)
            }
        }
    }

    /// `date` at the time of day in `text`, such as `5:17 PM`, `0517`, `517` or `10:00+02:00`.
    pub fn time_on(&mut self, date: DateTime, text: &str) -> Result<Option<DateTime>, Flag> {
        if is_null_word(text) {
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
