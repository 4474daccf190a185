//! What one thread keeps while it reads: the plans of the shapes that it has met, and the evidence so far.

use super::choose::Chooser;
use super::fast;
use super::resolve::resolve;
use super::rules::Rules;
use crate::read::column::evidence::{Evidence, YEAR_IN_1900S};
use crate::read::flag::fixes::State;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, MAX_TEXT};
use crate::read::plan::attempt::Plan;
use crate::read::plan::planner::Planner;
use crate::read::shape::cache::Shapes;
use crate::read::shape::text::{plain_char, shape_of};
use crate::read::shape::window::{WINDOW, Window};
use crate::time::{DateTime, DateTimes};

/// A value and its format's id.
pub type CellResult = Result<(DateTime, u16), Problem>;

/// A cell's code is a state other than ok, or else this plus its format's id.
pub const FIRST_FORMAT: u16 = 4;

#[inline(always)]
pub fn code_of(outcome: &CellResult) -> u16 {
    outcome.as_ref().map_or_else(|problem| problem.state() as u16, |(_, format)| FIRST_FORMAT + format)
}

#[derive(Default)]
pub struct Workspace {
    shapes: Shapes,
    cell: CellBytes,
    pub evidence: Evidence,
    /// Buffers, kept so that no cell allocates.
    shape: String,
    plain: String,
}

impl Workspace {
    /// Makes `text` the current cell, and gives the place of its shape, if that has a plan yet.
    #[inline(always)]
    fn load(&mut self, text: &str) -> (Option<usize>, Window) {
        let (text, window) = (text.as_bytes(), Window::of(text.as_bytes()));
        window.store(&mut self.cell);
        match text.len() {
            ..=WINDOW => {}
            len @ ..=MAX_TEXT => self.cell.bytes[WINDOW..len].copy_from_slice(&text[WINDOW..]),
            _ => return (None, window),
        }
        (self.shapes.find(text, &window), window)
    }

    /// Loads `text`, and gives its shape's place and whatever the short way makes of it.
    #[inline(always)]
    pub fn read_quickly(&mut self, text: &str, row: usize, rules: &Rules) -> (Option<usize>, Option<(DateTime, u16)>) {
        let (Some(place), window) = self.load(text) else { return (None, None) };
        let mut chooser = Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence };
        (Some(place), fast::follow(&self.shapes.get(place).plan, &window, &mut chooser))
    }

    /// The long way, which any cell can take.
    #[inline(never)]
    pub fn read(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> CellResult {
        let (place, _) = self.load(text);
        self.read_loaded(place, text, row, planner, rules)
    }

    #[inline(never)]
    fn read_loaded(
        &mut self,
        place: Option<usize>,
        text: &str,
        row: usize,
        planner: &Planner,
        rules: &Rules,
    ) -> CellResult {
        let place = match place {
            Some(place) => place,
            None if needs_tidying(text) => return self.read_tidied(text, row, planner, rules),
            None => {
                shape_of(text, &mut self.shape);
                self.shapes.insert(text.as_bytes(), planner.plan(&self.shape))
            }
        };
        follow(
            &self.shapes.get(place).plan,
            text,
            Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence },
        )
    }

    fn read_tidied(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> CellResult {
        let mut plain = std::mem::take(&mut self.plain);
        plain_text(text, &mut plain);
        let outcome =
            if plain.len() > MAX_TEXT { Err(Problem::TooLong) } else { self.read(&plain, row, planner, rules) };
        self.plain = plain;
        outcome
    }

    /// Adds each text's value to `values`, and sets its code.
    #[inline(never)]
    pub fn read_batch(
        &mut self,
        texts: &[&str],
        first_row: usize,
        planner: &Planner,
        rules: &Rules,
        values: &mut DateTimes,
        codes: &mut [u16],
    ) {
        // With fewer, a column that mixes two shapes would keep starting streaks that end at once.
        const STREAK: i32 = 4;
        let (mut at, mut last, mut repeats) = (0, None, STREAK);
        while let Some(text) = texts.get(at) {
            let (place, quick) = self.read_quickly(text, first_row + at, rules);
            let Some((value, format)) = quick else {
                let outcome = self.read_loaded(place, text, first_row + at, planner, rules);
                values.push(outcome.ok().map(|(value, _)| value));
                (codes[at], at, repeats) = (code_of(&outcome), at + 1, 0);
                continue;
            };
            values.push(Some(value));
            (codes[at], at) = (FIRST_FORMAT + format, at + 1);
            (repeats, last) = ((repeats + 1) * i32::from(last.is_none() | (place == last)), place);
            if let (STREAK.., Some(place)) = (repeats, place) {
                let chooser = Chooser { cell: &self.cell, row: first_row + at, rules, evidence: &mut self.evidence };
                let count = fast::follow_streak(self.shapes.get(place), value, &texts[at..], chooser, values);
                codes[at..at + count].fill(FIRST_FORMAT + format);
                // A shape that allows no streak is not asked again soon.
                (at, repeats) = (at + count, if count == 0 { -64 } else { 0 });
            }
        }
    }
}

/// `text` as the grammar and the patterns see it.
pub fn plain_text(text: &str, plain: &mut String) {
    plain.clear();
    plain.extend(text.trim().chars().filter_map(plain_char).take(MAX_TEXT + 1));
}

pub fn needs_tidying(text: &str) -> bool {
    text.len() > MAX_TEXT || !text.is_ascii() && text.chars().any(|char| plain_char(char) != Some(char))
}

fn follow(plan: &Plan, text: &str, mut chooser: Chooser) -> CellResult {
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
