//! Reads a whole column, with all of it as evidence.

use std::sync::Mutex;

use super::marks::Marks;
use super::outliers::may_have_outliers;
use super::report::Report;
use super::values::Values;
use crate::chunks;
use crate::read::evidence::gathered::{Evidence, sign};
use crate::read::evidence::rules::{Rules, USUAL_LAST_YEAR};
use crate::read::flag::problem::State;
use crate::read::plan::formats::lock;
use crate::read::reader::DateReader;
use crate::read::texts::{SAMPLE_ROWS, Texts, sample};
use crate::read::value::fast::BATCH;
use crate::read::value::workspace::FIRST_FORMAT;
use crate::time::{DateTime, DateTimes, Kind, Zone};
use crate::vectors::accelerated;

#[derive(Clone, Debug)]
pub struct ReadDates {
    pub values: Values,
    pub marks: Marks,
    pub report: Report,
}

impl ReadDates {
    /// Moves every instant to `zone`, and flags any that would leave the years 1 to 9999 there.
    pub fn show_in(&mut self, zone: Zone) {
        self.change_or_flag(|value| value.moved_to(Some(zone)).ok());
    }

    /// If there are instants, flags the values that cannot be set beside them. A date can be, if its zone is known.
    pub fn flag_unplaced(&mut self, has_source_zone: bool) {
        let is_placed = |value: &DateTime| value.kind() == Kind::Instant || has_source_zone;
        if (1..self.report.ok).contains(&self.report.instants) {
            self.change_or_flag(|value| Some(value).filter(is_placed));
        }
    }

    /// A value of which `change` makes nothing becomes invalid.
    #[inline]
    fn change_or_flag(&mut self, change: impl Fn(DateTime) -> Option<DateTime> + Sync) {
        let Self { values, marks, report } = self;
        let lost = Mutex::new(Vec::new());
        values.update(|row, value| {
            let changed = change(value?);
            if changed.is_none() {
                lock(&lost).push((row, value?.kind()));
            }
            changed
        });
        for &(row, kind) in lock(&lost).iter() {
            marks.format(row).into_iter().for_each(|place| report.formats[place].count -= 1);
            *[&mut report.dates, &mut report.locals, &mut report.instants][kind as usize] -= 1;
            (report.ok, report.invalid) = (report.ok - 1, report.invalid + 1);
            marks.codes[row] = State::Invalid as u16;
        }
    }
}

/// What one pass over a column gave.
#[derive(Default)]
pub(super) struct Pass {
    pub values: Vec<DateTimes>,
    pub codes: Vec<u16>,
    pub evidence: Evidence,
}

impl DateReader {
    pub fn read_column(&self, texts: &dyn Texts) -> ReadDates {
        let (reader, pass) = self.settle(texts, &|row| row);
        report(vec![reader], Vec::new(), pass)
    }

    /// The evidence of some of a column's rows. Merged with that of the rest, it is the column's.
    pub fn gather(&self, texts: &dyn Texts) -> Evidence {
        self.pass(texts, &Rules { notes_days: true, ..self.rules().clone() }, Vec::new()).evidence
    }

    /// Reads some rows of the column whose evidence this reader was [`given`](Self::given).
    pub fn read_by_verdict(&self, texts: &dyn Texts) -> ReadDates {
        report(vec![self.clone()], Vec::new(), self.pass(texts, self.rules(), Vec::new()))
    }

    /// Reads by a verdict while gathering evidence, and again if the evidence gives another verdict.
    ///
    /// A sample's verdict is only the first to be tried. It is nearly always the column's, which then takes one pass.
    pub(super) fn settle(&self, texts: &dyn Texts, row_of: &dyn Fn(usize) -> usize) -> (Self, Pass) {
        let mut reader =
            if texts.len() > 4 * SAMPLE_ROWS { self.settle(&sample(texts), row_of).0 } else { self.clone() };
        let mut pass = self.pass(texts, reader.rules(), Vec::new());
        // Thin proof takes a pass to note the distinct days, and then one by what they show.
        for is_last in [false, false, true] {
            let mut evidence = std::mem::take(&mut pass.evidence);
            evidence.renumber_rows(row_of);
            let earlier = std::mem::replace(&mut reader, self.given(evidence));
            if is_last || reader.rules().verdict == earlier.rules().verdict {
                break;
            }
            pass.values.clear();
            pass = self.pass(texts, reader.rules(), pass.codes);
        }
        (reader, pass)
    }

    /// `codes` is room to use again.
    pub(super) fn pass(&self, texts: &dyn Texts, rules: &Rules, codes: Vec<u16>) -> Pass {
        let mut pass = Pass { codes: if codes.is_empty() { vec![0; texts.len()] } else { codes }, ..Pass::default() };
        let jobs = chunks::ranges(texts.len()).zip(pass.codes.chunks_mut(chunks::ROWS));
        for (values, evidence) in chunks::map(jobs, |(rows, codes)| self.read_chunk(texts, rows.start, rules, codes)) {
            pass.values.push(values);
            pass.evidence.merge(&evidence);
        }
        pass
    }

    fn read_chunk(
        &self,
        texts: &dyn Texts,
        first_row: usize,
        rules: &Rules,
        codes: &mut [u16],
    ) -> (DateTimes, Evidence) {
        let (mut workspace, mut values, mut batch) =
            (self.take_workspace(), DateTimes::default(), Vec::with_capacity(BATCH));
        workspace.evidence = Evidence::default();
        values.reserve(codes.len());
        for (start, codes) in (first_row..).step_by(BATCH).zip(codes.chunks_mut(BATCH)) {
            batch.clear();
            texts.fill(start..start + codes.len(), &mut batch);
            accelerated(
                #[inline(always)]
                || workspace.read_batch(&batch, start, (self.planner(), rules), &mut values, codes),
            );
        }
        let evidence = std::mem::take(&mut workspace.evidence);
        self.give_back(workspace);
        (values, evidence)
    }
}

/// `readers` share one planner.
pub(super) fn report(readers: Vec<DateReader>, parts: Vec<u32>, Pass { values, codes, .. }: Pass) -> ReadDates {
    let (formats, options) = (&readers[0].planner().formats, readers[0].options());
    let (mut uses, mut kinds) = (vec![(0, usize::MAX); usize::from(FIRST_FORMAT) + formats.count()], [0; 3]);
    let chunks = chunks::ranges(codes.len()).zip(&values);
    let counted = chunks::map(chunks, |(rows, values)| {
        (count_codes(&codes[rows.clone()], rows.start, uses.len()), values.kinds())
    });
    for (chunk_uses, chunk_kinds) in counted {
        uses.iter_mut().zip(chunk_uses).for_each(|(all, (count, row))| *all = (all.0 + count, all.1.min(row)));
        kinds.iter_mut().zip(chunk_kinds).for_each(|(all, count)| *all += count);
    }
    let (formats, places) = formats.summarize(&uses[FIRST_FORMAT.into()..]);
    let has = |sign: u8| readers.iter().any(|reader| reader.evidence().signs & sign != 0);
    let last_year = options.two_digit_year_max.unwrap_or(USUAL_LAST_YEAR);
    let mut proofs = Vec::new();
    for reader in &readers {
        let groups = reader.rules().verdict.groups.into_iter().enumerate();
        for proof in groups.flat_map(|(index, verdict)| reader.evidence().group(index, options).proofs(verdict)) {
            proofs.extend((!proofs.contains(&proof)).then_some(proof));
        }
    }
    let values = Values(values);
    let report = Report {
        ok: kinds.iter().sum(),
        empty: uses[State::Empty as usize].0,
        ambiguous: uses[State::Ambiguous as usize].0,
        invalid: uses[State::Invalid as usize].0,
        dates: kinds[0],
        locals: kinds[1],
        instants: kinds[2],
        formats,
        proofs,
        has_unusual_names: has(sign::UNUSUAL_NAME),
        century_window: has(sign::TWO_DIGIT_YEAR).then_some((last_year - 99, last_year)),
        may_have_outliers: readers.iter().any(|reader| may_have_outliers(reader.evidence(), &values, codes.len())),
    };
    ReadDates { values, marks: Marks { codes, places, readers, parts }, report }
}

/// For each of so many codes, how many cells have it, and the first of their rows.
fn count_codes(codes: &[u16], first_row: usize, kinds: usize) -> Vec<(usize, usize)> {
    let mut uses = vec![(0, usize::MAX); kinds];
    for (index, &code) in codes.iter().enumerate().rev() {
        let (count, row) = &mut uses[usize::from(code)];
        (*count, *row) = (*count + 1, first_row + index);
    }
    uses
}
