//! What one thread keeps while it reads: the plans of the shapes that it has met, and the evidence so far.

use super::choose::Chooser;
use super::fast;
use super::follow::{CellResult, follow};
use crate::read::evidence::gathered::Evidence;
use crate::read::evidence::rules::Rules;
use crate::read::flag::problem::{Problem, State};
use crate::read::layout::fields::{CellBytes, MAX_TEXT};
use crate::read::option_value::RangePart;
use crate::read::plan::attempt::{Plan, TwoDates};
use crate::read::plan::planner::Planner;
use crate::read::shape::cache::Shapes;
use crate::read::shape::text::{needs_tidying, shape_of, tidy};
use crate::read::shape::window::{WINDOW, Window};
use crate::read::words::lookup::with_names_in_usual_case;
use crate::time::{DateTime, DateTimes};

/// A cell's code is a state other than ok, or else this plus its format's id.
pub const FIRST_FORMAT: u16 = 4;

#[inline]
pub fn code_of(result: &CellResult) -> u16 {
    result.as_ref().map_or_else(|problem| problem.state() as u16, |(_, format)| FIRST_FORMAT + format)
}

#[derive(Default)]
pub struct Workspace {
    shapes: Shapes<Plan>,
    cell: CellBytes,
    pub evidence: Evidence,
    /// Buffers, kept so that no cell allocates.
    shape: String,
    tidied: String,
}

/// Decides when to try [`fast::read_run`], which pays only where many cells in a row have one shape.
struct RunFinder {
    last_shape: Option<usize>,
    repeats: i32,
}

impl RunFinder {
    /// With fewer, a column that mixes two shapes would keep starting runs that end at once.
    const REPEATS: i32 = 4;

    #[inline]
    fn should_try_after(&mut self, shape: Option<usize>) -> bool {
        // A product, not a branch: shapes in a mixed column come at random.
        self.repeats = (self.repeats + 1) * i32::from(self.last_shape.is_none() | (shape == self.last_shape));
        self.last_shape = shape;
        self.repeats >= Self::REPEATS
    }

    /// A shape that allows no run is not tried again soon.
    fn tried(&mut self, length: usize) {
        self.repeats = if length == 0 { -64 } else { 0 };
    }
}

impl Workspace {
    /// Adds each text's value to `values`, and sets its code. Each cell takes the fastest path that can read it.
    #[inline(always)]
    pub fn read_batch(
        &mut self,
        texts: &[&str],
        first_row: usize,
        (planner, rules): (&Planner, &Rules),
        values: &mut DateTimes,
        codes: &mut [u16],
    ) {
        let (mut at, mut runs) = (0, RunFinder { last_shape: None, repeats: RunFinder::REPEATS });
        while let Some(text) = texts.get(at) {
            let (shape, fast) = self.read_fast(text, first_row + at, rules);
            let Some((value, format)) = fast else {
                let result = self.read_loaded(shape, text, first_row + at, planner, rules);
                values.push(result.ok().map(|(value, _)| value));
                (codes[at], at, runs.repeats) = (code_of(&result), at + 1, 0);
                continue;
            };
            values.push(Some(value));
            (codes[at], at) = (FIRST_FORMAT + format, at + 1);
            if let (true, Some(shape)) = (runs.should_try_after(shape), shape) {
                let (cached, evidence) = (self.shapes.get(shape), &mut self.evidence);
                let length = fast::read_run(cached, value, &texts[at..], first_row + at, rules, evidence, values);
                codes[at..at + length].fill(FIRST_FORMAT + format);
                runs.tried(length);
                at += length;
            }
        }
    }

    /// Loads `text`, and gives its shape's place and whatever the fast path makes of it.
    #[inline(always)]
    pub fn read_fast(&mut self, text: &str, row: usize, rules: &Rules) -> (Option<usize>, Option<(DateTime, u16)>) {
        let (Some(shape), window) = self.load(text) else { return (None, None) };
        let mut chooser = Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence, is_counted: false };
        (Some(shape), fast::read_cell(&self.shapes.get(shape).plan, &window, &mut chooser))
    }

    /// By the plain path.
    #[inline(never)]
    pub fn read(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> CellResult {
        let (shape, _) = self.load(text);
        self.read_loaded(shape, text, row, planner, rules)
    }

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

    #[inline(never)]
    fn read_loaded(
        &mut self,
        shape: Option<usize>,
        text: &str,
        row: usize,
        planner: &Planner,
        rules: &Rules,
    ) -> CellResult {
        let shape = match shape {
            Some(shape) => shape,
            None if needs_tidying(text) => return self.read_tidied(text, row, planner, rules),
            None => {
                // Otherwise a column in random letter case would need a plan for every cell.
                if let Some(usual) = with_names_in_usual_case(text) {
                    return self.read(&usual, row, planner, rules);
                }
                shape_of(text, &mut self.shape);
                self.shapes.insert(text.as_bytes(), planner.plan(&self.shape))
            }
        };
        let plan = &self.shapes.get(shape).plan;
        let result = follow(
            plan,
            text,
            Chooser { cell: &self.cell, row, rules, evidence: &mut self.evidence, is_counted: false },
        );
        match (&plan.two_dates, result) {
            (Some(two), Err(problem)) => self.read_one_of_two(two.clone(), problem, text, row, planner, rules),
            _ => result,
        }
    }

    fn read_tidied(&mut self, text: &str, row: usize, planner: &Planner, rules: &Rules) -> CellResult {
        let mut tidied = std::mem::take(&mut self.tidied);
        tidy(text, &mut tidied);
        let result =
            if tidied.len() > MAX_TEXT { Err(Problem::TooLong) } else { self.read(&tidied, row, planner, rules) };
        self.tidied = tidied;
        result
    }

    /// Both dates are read, whichever is kept, so that both are evidence. `problem` is that of the cell as one date.
    fn read_one_of_two(
        &mut self,
        two: TwoDates,
        problem: Problem,
        text: &str,
        row: usize,
        planner: &Planner,
        rules: &Rules,
    ) -> CellResult {
        let shares_day = !two.second[0].is_empty();
        let parts = [text[two.first].to_owned(), two.second.map(|bytes| &text[bytes]).concat()];
        let [first, second] = parts.map(|part| self.read(&part, row, planner, rules));
        let is_date = |part: CellResult| part.map_or_else(|it| it.state() == State::Ambiguous, |_| true);
        // Whether `22:00-06:00` ends the next morning or `9:00-5:00` that afternoon is not written.
        let ends_first =
            matches!((first, second), (Ok((start, _)), Ok((end, _))) if end.unix_nanos() < start.unix_nanos());
        match rules.range {
            Some(RangePart::First) if two.is_first_whole => first,
            Some(RangePart::Second) if !(shares_day && ends_first) => second,
            _ if matches!(problem, Problem::OffsetOrRange(_)) || !(is_date(first) && is_date(second)) => Err(problem),
            _ => Err(Problem::TwoDates),
        }
    }
}
