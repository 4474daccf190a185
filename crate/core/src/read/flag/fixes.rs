//! What is said about a cell that has no value: why, what it could be, and which option would settle it.

use super::choices::long_shots;
use super::problem::{Problem, State};
use super::reason::Reason;
use crate::read::evidence::tally::{SEPARATORS, WrittenDate};
use crate::read::options::{Naming, Setting};
use crate::read::reader::DateReader;
use crate::read::shape::text::{needs_tidying, tidy};
use crate::read::value::follow::CellResult;
use crate::time::DateTime;

#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub state: State,
    /// Boxed, as a flag is the error of hot calls.
    pub reason: Box<Reason>,
    /// Every honest reading of an ambiguous cell.
    pub readings: Vec<Reading>,
    /// Options with any of which an invalid cell would be read, the likeliest first.
    pub remedies: Vec<Setting>,
    /// The first few other rows that are behind the doubt, such as the only ones that prove an order.
    pub rows: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub value: DateTime,
    /// Such as "day first".
    pub label: String,
    /// What makes this the cell's value: one option, or more if the cell is ambiguous twice over.
    pub settings: Vec<Setting>,
}

impl Flag {
    pub(in crate::read) fn of(problem: Problem) -> Self {
        let reason = Box::new(Reason::quoting(problem, String::new()));
        Self { state: problem.state(), reason, readings: Vec::new(), remedies: Vec::new(), rows: Vec::new() }
    }

    /// The reason, with the readings or the remedies, in one line.
    pub fn message(&self, naming: Naming) -> String {
        let readings: Vec<_> =
            self.readings.iter().map(|it| format!("{} with {}", it.value, it.options(naming))).collect();
        let remedies: Vec<_> = self.remedies.iter().map(|remedy| remedy.worded(naming)).collect();
        match (&readings[..], &remedies[..]) {
            ([], []) => self.reason.to_string(),
            ([], _) => format!("{}; {} would read it", self.reason, remedies.join(" or ")),
            _ => format!("{}: {}", self.reason, readings.join(", or ")),
        }
    }

    /// The options that would help, as an action.
    pub fn hint(&self, naming: Naming) -> Option<String> {
        let remedies = self.remedies.iter().map(|remedy| remedy.worded(naming));
        let options: Vec<String> =
            self.readings.iter().map(|reading| reading.options(naming)).chain(remedies).collect();
        (!options.is_empty()).then(|| format!("set {}", options.join(" or ")))
    }
}

impl Reading {
    fn options(&self, naming: Naming) -> String {
        self.settings.iter().map(|setting| setting.worded(naming)).collect::<Vec<_>>().join(" and ")
    }
}

impl DateReader {
    /// Why a cell of this reader's column that has this text is flagged, if it is.
    pub fn explain(&self, text: &str) -> Option<Flag> {
        let problem = self.read_cell(text).err().filter(|&problem| problem != Problem::Empty)?;
        let mut tidied = String::new();
        // A problem's places are in the text as it was planned, which is only tidied if it must be.
        let text = if needs_tidying(text) {
            tidy(text, &mut tidied);
            &tidied
        } else {
            text
        };
        let mut readings = Vec::new();
        self.add_readings(problem, text, &[], &mut readings);
        let (state, mut remedies) = (problem.state(), Vec::new());
        if state == State::Invalid {
            for setting in readings.drain(..).filter_map(|reading| reading.settings.into_iter().next()) {
                remedies.extend((!remedies.contains(&setting)).then_some(setting));
            }
        }
        let (reason, rows) = match problem {
            Problem::ThinProof { group, .. } => {
                let (dates, rows) = self.thin_proof(group.into());
                (Reason::quoting(problem, dates), rows)
            }
            _ => (Reason::new(problem, text, &self.planner().entry_names), Vec::new()),
        };
        Some(Flag { state, reason: Box::new(reason), readings, remedies, rows })
    }

    /// By the verdict of this reader's column.
    pub(in crate::read) fn read_cell(&self, text: &str) -> CellResult {
        let mut workspace = self.take_workspace();
        let result = workspace.read(text, 0, self.planner(), self.rules());
        self.give_back(workspace);
        result
    }

    /// The first of the few dates that prove an order, and their rows.
    fn thin_proof(&self, group: usize) -> (String, Vec<usize>) {
        let proof = self.evidence().group(group, self.options()).proof_of(self.rules().verdict.groups[group].thin);
        let (separator, WrittenDate { first, second, year }) =
            (SEPARATORS[group], WrittenDate::unpacked(proof.iter().next().unwrap_or_default().0));
        let others = if proof.iter().count() > 1 { " with so few others" } else { " alone" };
        let rows = proof.iter().map(|(_, row)| row).collect();
        (format!("{first:02}{separator}{second:02}{separator}{year}{others}"), rows)
    }

    /// Reads the cell again under each choice, and goes on choosing while it stays in doubt.
    fn add_readings(&self, problem: Problem, text: &str, made: &[Setting], readings: &mut Vec<Reading>) {
        let this_year = self.options().now.year();
        let usual = self.usual_choices(problem, text).into_iter().map(|setting| (setting, false));
        let unlikely = long_shots(problem, text).into_iter().map(|setting| (setting, true));
        for (setting, is_long_shot) in usual.chain(unlikely) {
            if made.iter().any(|made| made.name(Naming::Api) == setting.name(Naming::Api)) {
                continue;
            }
            let (reader, settings) = (self.with(&setting), [made, &[setting]].concat());
            match reader.read_cell(text) {
                Ok((value, _)) if is_long_shot && !(this_year - 35..this_year + 10).contains(&value.year()) => {}
                Ok((value, _)) if readings.iter().all(|other| other.value != value) => {
                    let label = settings.iter().map(Setting::label).collect::<Vec<_>>().join(", ");
                    readings.push(Reading { value, label, settings });
                }
                Err(next) if next.is_unsettled() && next != problem && !is_long_shot => {
                    reader.add_readings(next, text, &settings, readings)
                }
                _ => {}
            }
        }
    }
}
