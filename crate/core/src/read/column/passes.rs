//! Reads a whole column, with all of it as evidence.

use super::evidence::{Evidence, TWO_DIGIT_YEAR, UNUSUAL_NAME};
use super::values::Values;
use crate::chunks;
use crate::read::flag::fixes::{Flag, State};
use crate::read::flag::problem::Problem;
use crate::read::plan::formats::FormatCount;
use crate::read::value::fast::BATCH;
use crate::read::value::rules::{Rules, USUAL_LAST_YEAR};
use crate::read::value::workspace::FIRST_FORMAT;
use crate::read::{DateReader, Texts};
use crate::time::{DateTimes, Order};

#[derive(Clone, Debug)]
pub struct ReadDates {
    pub values: Values,
    pub marks: Marks,
    pub report: Report,
}

/// Each cell's state and format, in two bytes.
#[derive(Clone)]
pub struct Marks {
    codes: Vec<u16>,
    /// Each format's place in the report.
    places: Vec<u16>,
    reader: DateReader,
    rules: Rules,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub ok: usize,
    pub empty: usize,
    pub ambiguous: usize,
    pub invalid: usize,
    pub dates: usize,
    pub locals: usize,
    pub instants: usize,
    /// The most used first.
    pub formats: Vec<FormatCount>,
    pub proofs: Vec<OrderProof>,
    /// The first and last year that two digits stood for, if any did.
    pub century_window: Option<(i32, i32)>,
    /// Whether any month or weekday has a name other than the plain English ones.
    pub has_unusual_names: bool,
}

/// Rows that are valid in only one order.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderProof {
    pub order: Order,
    /// That of the dates which it is about; empty for eight digits.
    pub separator: &'static str,
    /// The first few.
    pub rows: Vec<usize>,
    /// False if other rows prove another order.
    pub settled: bool,
}

/// What one pass over some rows found.
#[derive(Default)]
struct Findings {
    evidence: Evidence,
    values: Vec<DateTimes>,
    kinds: [usize; 3],
    /// For each code, how many cells have it, and the first of their rows.
    codes: Vec<(usize, usize)>,
}

const SAMPLE_ROWS: usize = 500;

/// Rows from all over a column.
pub(crate) fn sample(texts: &dyn Texts) -> Vec<&str> {
    // An odd step does not fall in with data that alternates.
    (0..texts.len()).step_by((texts.len() / SAMPLE_ROWS) | 1).map(|row| texts.get(row)).collect()
}

impl DateReader {
    /// Reads by a verdict while gathering evidence, and again if the evidence gives another verdict.
    ///
    /// A sample's verdict is only the first to be tried. It is nearly always the column's, which then takes one pass.
    pub fn read_column(&self, texts: &dyn Texts) -> ReadDates {
        let mut rules =
            if texts.len() > 8 * SAMPLE_ROWS { self.read_column(&sample(texts)).marks.rules } else { self.0.rules };
        let mut codes = vec![0; texts.len()];
        let mut findings = self.pass(texts, &rules, &mut codes);
        // Orders depend on no verdict, and centuries only on orders, so two more passes always reach the last one.
        for _ in 0..2 {
            let next = rules.given(&findings.evidence);
            if next.verdict == rules.verdict {
                break;
            }
            rules = next;
            findings.values.clear();
            findings = self.pass(texts, &rules, &mut codes);
        }
        let Findings { evidence, values, kinds: [dates, locals, instants], codes: uses } = findings;
        let (formats, places) = self.0.planner.formats.summarize(uses.get(FIRST_FORMAT.into()..).unwrap_or_default());
        let count = |state: State| uses.get(state as usize).map_or(0, |(count, _)| *count);
        let last_year = rules.two_digit_year_max.unwrap_or(USUAL_LAST_YEAR);
        let report = Report {
            ok: dates + locals + instants,
            empty: count(State::Empty),
            ambiguous: count(State::Ambiguous),
            invalid: count(State::Invalid),
            dates,
            locals,
            instants,
            formats,
            proofs: evidence.proofs(&rules),
            has_unusual_names: evidence.signs & UNUSUAL_NAME != 0,
            century_window: (evidence.signs & TWO_DIGIT_YEAR != 0).then_some((last_year - 99, last_year)),
        };
        ReadDates { values: Values(values), marks: Marks { codes, places, reader: self.clone(), rules }, report }
    }

    fn pass(&self, texts: &dyn Texts, rules: &Rules, codes: &mut [u16]) -> Findings {
        let jobs = chunks::ranges(texts.len()).zip(codes.chunks_mut(chunks::ROWS));
        let mut all = Findings::default();
        for chunk in chunks::map(jobs, |(rows, codes)| self.read_chunk(texts, rows.start, rules, codes)) {
            all.values.extend(chunk.values);
            all.evidence.merge(&chunk.evidence);
            all.kinds.iter_mut().zip(chunk.kinds).for_each(|(all, count)| *all += count);
            all.codes.resize(all.codes.len().max(chunk.codes.len()), (0, usize::MAX));
            for (all, (count, row)) in all.codes.iter_mut().zip(chunk.codes) {
                *all = (all.0 + count, all.1.min(row));
            }
        }
        all
    }

    fn read_chunk(&self, texts: &dyn Texts, first_row: usize, rules: &Rules, codes: &mut [u16]) -> Findings {
        let (planner, mut cells, mut values) = (&self.0.planner, self.cells(), DateTimes::default());
        let workspace = cells.workspace();
        workspace.evidence = Evidence::default();
        values.reserve(codes.len());
        let mut batch = Vec::with_capacity(BATCH);
        for (start, codes) in (first_row..).step_by(BATCH).zip(codes.chunks_mut(BATCH)) {
            batch.clear();
            texts.fill(start..start + codes.len(), &mut batch);
            workspace.read_batch(&batch, start, planner, rules, &mut values, codes);
        }
        let mut uses = vec![(0, usize::MAX); usize::from(FIRST_FORMAT) + planner.formats.count()];
        // Most chunks have one format throughout, which is much quicker to see than to count.
        if codes.iter().fold(0, |differences, code| differences | (code ^ codes[0])) == 0 {
            uses[usize::from(codes[0])] = (codes.len(), first_row);
        } else {
            for (index, &code) in codes.iter().enumerate().rev() {
                let (count, row) = &mut uses[usize::from(code)];
                (*count, *row) = (*count + 1, first_row + index);
            }
        }
        Findings {
            evidence: std::mem::take(&mut workspace.evidence),
            kinds: values.kinds(),
            values: vec![values],
            codes: uses,
        }
    }
}

impl Marks {
    pub fn state(&self, row: usize) -> State {
        let states = [State::Ok, State::Empty, State::Ambiguous, State::Invalid];
        states.get(usize::from(self.codes[row])).copied().unwrap_or(State::Ok)
    }

    /// The place of an ok cell's format in the report's list.
    pub fn format(&self, row: usize) -> Option<usize> {
        Some(self.places[usize::from(self.codes[row].checked_sub(FIRST_FORMAT)?)].into())
    }

    /// The rows that are ambiguous or invalid.
    pub fn flagged(&self) -> impl Iterator<Item = usize> {
        (0..self.codes.len()).filter(|&row| matches!(self.state(row), State::Ambiguous | State::Invalid))
    }

    /// Why a cell of this column that has this text is flagged, if it is.
    pub fn explain(&self, text: &str) -> Option<Flag> {
        let mut cells = self.reader.cells();
        let problem = cells.read_by(text, &self.rules).err().filter(|&problem| problem != Problem::Empty)?;
        Some(cells.flag(problem, text, &self.rules))
    }
}

impl std::fmt::Debug for Marks {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries((0..self.codes.len()).map(|row| self.state(row))).finish()
    }
}
