//! The plain path, which any cell can take: tries each attempt of its plan, and finds the reason if none holds.

use super::choose::Chooser;
use super::day::written_year;
use super::resolve::resolve;
use super::zones;
use crate::read::evidence::doubt;
use crate::read::flag::problem::{Problem, State};
use crate::read::layout::fields::YearForm;
use crate::read::plan::attempt::{Attempt, Candidate, Plan, Source};
use crate::time::DateTime;

/// A value and its format's id.
pub type CellResult = Result<(DateTime, u16), Problem>;

pub fn follow(plan: &Plan, text: &str, mut chooser: Chooser) -> CellResult {
    let mut first_problem = None;
    for attempt in &plan.attempts {
        let problem = match chooser.read(attempt) {
            Ok(read) => return Ok(read),
            Err(problem) if problem.ends_the_search() => return Err(problem),
            Err(problem) => problem,
        };
        if first_problem.is_none() || problem.state() == State::Ambiguous {
            first_problem = Some(problem);
        }
    }
    let problem = if is_zero_date(text) { Problem::Empty } else { first_problem.unwrap_or(plan.refusal) };
    chooser.evidence.other_numbers += usize::from(problem == Problem::BareNumber && is_like_an_id(text));
    Err(problem)
}

impl Chooser<'_> {
    fn read(&mut self, attempt: &Attempt) -> CellResult {
        let candidate = self.choose(attempt)?;
        let (layout, rules) = (&candidate.layout, self.rules);
        self.evidence.signs |= candidate.signs;
        // A written year counts even if the rest is in doubt, so that the evidence hangs on no verdict.
        match layout.year_form {
            YearForm::Full => self.count(candidate.spelling, self.gregorian(written_year(layout, self.cell))),
            YearForm::TwoDigits => self.count(candidate.spelling, rules.full_year(self.cell.pair(layout.year))),
            _ => {}
        }
        if candidate.may_be_range {
            self.note_dashed_time(candidate);
        }
        let value = resolve(layout, self.cell, rules, candidate.is_swappable && rules.swapped == Some(true))?;
        if candidate.source == Source::Found {
            zones::check_offset(value, layout, self.cell)?;
            if candidate.spelling.is_number() && candidate.is_count() && value.year() > rules.last_unix_year() {
                return Err(Problem::BareNumber);
            }
        }
        self.count(candidate.spelling, value.year());
        self.evidence.swappable[usize::from(value.day() > 12)] += usize::from(candidate.is_swappable);
        doubt::check(value, candidate, rules)?;
        Ok((value, candidate.format))
    }

    fn note_dashed_time(&mut self, candidate: &Candidate) {
        let (cell, layout) = (self.cell, &candidate.layout);
        let dashed = self.evidence.dashed(cell.pair(layout.offset[0]) * 60 + cell.pair(layout.offset[1]));
        dashed.count += 1;
        dashed.starts.add(cell.pair(layout.hour) * 60 + cell.pair(layout.minute), 0);
    }
}

/// The `0000-00-00 00:00:00` that MySQL and cameras write for no date.
fn is_zero_date(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_zeros = || text.bytes().all(|byte| b"0-:. TZ".contains(&byte));
    (text.starts_with("0000-00-00") || text.starts_with("0000:00:00")) && is_zeros()
}

/// A long number, but not the `00000000` or `99999999` that stands for no date.
fn is_like_an_id(text: &str) -> bool {
    let digits = text.trim_ascii().as_bytes();
    digits.len() >= 7 && digits.iter().any(|digit| *digit != digits[0])
}
