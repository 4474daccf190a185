//! Makes the plan for a shape, from the formats that were given and from the grammar.

use std::sync::Mutex;

use foldhash::HashSet;

use super::attempt::{Attempt, Candidate, Plan, Source};
use super::formats::{Format, Formats, lock};
use super::found::Found;
use super::{named, two_dates};
use crate::pattern::token::{Token, trimmed_fraction};
use crate::pattern::{Dialect, Field, Form, NamedFormat, Pattern, PatternError, Slip};
use crate::read::flag::problem::Problem;
use crate::read::grammar::cell::parse;
use crate::read::grammar::parser::DateForm;
use crate::read::layout::fields::{Layout, YearForm};
use crate::read::layout::matcher::{Mismatch, lay_out, variants};
use crate::read::options::{ReadOptions, Setting};
use crate::read::texts::is_null_word;
use crate::time::{Calendar, Locale};

/// One entry of `formats`.
struct Entry {
    form: Option<Form>,
    /// A token list for each choice of a pattern's optional sections, or for each spelling of a named format.
    lists: Vec<Vec<Token>>,
    format: u16,
}

pub struct Planner {
    entries: Vec<Entry>,
    pub entry_names: Vec<String>,
    pub formats: Formats,
    pub warnings: Vec<Slip>,
    dialect: Dialect,
    locale: Option<Locale>,
    is_minguo: bool,
    supplies_year: bool,
    refused_parts: Mutex<HashSet<String>>,
}

/// Each new shape is tried against them all.
const MAX_FORMATS: usize = 2000;

impl Planner {
    pub fn new(options: &ReadOptions) -> Result<Self, PatternError> {
        let entry_names = if options.formats.is_empty() { vec!["auto".to_owned()] } else { options.formats.clone() };
        let (formats, mut entries, mut warnings) = (Formats::new(options.dialect), Vec::new(), Vec::new());
        let mut tries = 0;
        for text in &entry_names {
            let entry = match NamedFormat::find(text) {
                Some(named) => {
                    let lists = named::tokens_of(named.form);
                    Entry { form: Some(named.form), format: formats.id(Format::named(named, &lists)), lists }
                }
                None => {
                    let pattern = compile_for_reading(text, options)?;
                    warnings.extend_from_slice(pattern.warnings());
                    let tokens: Vec<Token> = pattern.tokens().collect();
                    let lists = variants(&as_read_in(options.dialect, &tokens));
                    let lists = lists.into_iter().map(|list| list.into_iter().map(|(_, token)| token).collect());
                    Entry { form: None, lists: lists.collect(), format: formats.id(Format::given(text, tokens)) }
                }
            };
            tries += entry.lists.len().max(1);
            if tries > MAX_FORMATS {
                let message =
                    format!("there are more than {MAX_FORMATS} formats, counting each choice of optional sections");
                return Err(PatternError { message, span: 0..0, hint: None });
            }
            entries.push(entry);
        }
        let ReadOptions { dialect, locale, calendar, not_after, .. } = *options;
        let (is_minguo, supplies_year) = (calendar == Some(Calendar::Minguo), not_after.is_some());
        let refused_parts = Mutex::default();
        Ok(Self { entries, entry_names, formats, warnings, dialect, locale, is_minguo, supplies_year, refused_parts })
    }

    /// Whether plans differ once `setting` is made.
    pub fn depends_on(setting: &Setting) -> bool {
        matches!(setting, Setting::Formats(_) | Setting::Locale(_) | Setting::Calendar(_) | Setting::NotAfter(_))
    }

    /// Whether a cell that `auto` leaves in doubt may yet be read by another format.
    pub fn has_formats_after_auto(&self) -> bool {
        self.entries.iter().rev().skip(1).any(|entry| entry.form == Some(Form::Auto))
    }

    pub fn plan(&self, shape: &str) -> Plan {
        let mut plan = self.plan_one_date(shape);
        let may_hold_two = match plan.attempts.first() {
            Some(attempt) => first_candidate(attempt).is_some_and(|it| it.may_be_range),
            None => !matches!(plan.refusal, Problem::Empty | Problem::NotADate),
        };
        if may_hold_two {
            plan.two_dates = two_dates::find(shape, &|part| self.layout_of_part(part));
        }
        plan
    }

    /// Many bad shapes start alike, as when each ends in another unknown word. Remembering that saves 39% of their time.
    fn layout_of_part(&self, part: &str) -> Option<Layout> {
        const KEPT: usize = 64;
        if lock(&self.refused_parts).contains(part) {
            return None;
        }
        let layout = self.plan_one_date(part).attempts.iter().find_map(first_candidate).map(|it| it.layout.clone());
        let mut refused = lock(&self.refused_parts);
        if layout.is_none() && refused.len() < KEPT {
            refused.insert(part.to_owned());
        }
        layout
    }

    fn plan_one_date(&self, shape: &str) -> Plan {
        let refusal = if is_null_word(shape) { Problem::Empty } else { Problem::NotADate };
        let mut plan = Plan { attempts: Vec::new(), refusal, two_dates: None };
        // The refusal is that of the entry that matched furthest.
        let mut furthest = None;
        for (index, entry) in (0..).zip(&self.entries).filter(|_| shape.contains('0')) {
            match self.attempt(entry, index, shape) {
                Ok(attempt) => plan.attempts.push(attempt),
                Err((at, problem)) if furthest.is_none_or(|furthest| at > furthest) => {
                    (furthest, plan.refusal) = (Some(at), problem);
                }
                Err(_) => {}
            }
        }
        plan
    }

    /// The error tells how far a pattern matched.
    fn attempt(&self, entry: &Entry, index: u16, shape: &str) -> Result<Attempt, (Option<u8>, Problem)> {
        let parsed = || parse(shape, self.locale, self.is_minguo);
        let found = |parsed, source| Found { parsed, shape, source, locale: self.locale, formats: &self.formats };
        let Some(form) = entry.form else {
            let misfit = |mismatch: Mismatch| (Some(mismatch.at), Problem::NoFit(index, mismatch));
            let mut layout = self.lay_out(entry, shape).map_err(misfit)?;
            layout.adds_fractions = self.dialect == Dialect::Postgres;
            return Ok(Attempt::One(Candidate::new(layout, shape, entry.format, Source::Pattern)));
        };
        if form == Form::Auto {
            let parsed = parsed()
                .and_then(|it| if it.lacks_year && !self.supplies_year { Err(Problem::NoYear) } else { Ok(it) });
            return parsed.and_then(|it| found(it, Source::Found).attempt()).map_err(|problem| (Some(0), problem));
        }
        let by_tokens = self.lay_out(entry, shape).ok().map(|mut layout| {
            match form {
                Form::Count(epoch) => layout.epoch = Some(epoch),
                Form::Jde => layout.year_form = YearForm::Since1900,
                _ => {}
            }
            Candidate::new(layout, shape, entry.format, Source::Named)
        });
        let by_grammar = || {
            let parsed = parsed().ok().filter(|parsed| match form {
                Form::Iso => parsed.is_iso,
                Form::Month => parsed.date == DateForm::MonthOnly && parsed.form.is_none() && !parsed.lacks_year,
                _ => parsed.form == Some(form),
            })?;
            let candidate =
                found(parsed, if form == Form::Iso { Source::Iso } else { Source::Named }).candidate(&[]).ok()?;
            Some(if form == Form::Month { Candidate { format: entry.format, ..candidate } } else { candidate })
        };
        by_tokens.or_else(by_grammar).map(Attempt::One).ok_or((None, Problem::NotInFormat(index)))
    }

    /// The first of the entry's token lists that fits, or else where the one that got furthest stopped.
    fn lay_out(&self, entry: &Entry, shape: &str) -> Result<Layout, Mismatch> {
        let mut furthest: Option<Mismatch> = None;
        for tokens in &entry.lists {
            match lay_out(tokens, shape, self.locale) {
                Ok(layout) => return Ok(layout),
                Err(mismatch) => furthest = furthest.filter(|it| it.at >= mismatch.at).or(Some(mismatch)),
            }
        }
        Err(furthest.unwrap_or(Mismatch { at: 0, expected: None }))
    }
}

fn first_candidate(attempt: &Attempt) -> Option<&Candidate> {
    match attempt {
        Attempt::One(it) | Attempt::Ordinal(it) | Attempt::Compact { dated: it, .. } => Some(it),
        Attempt::Unordered(date) => date.candidates.iter().flatten().next(),
        Attempt::Unix { .. } | Attempt::Refused(_) => None,
    }
}

/// Moment writes whole seconds for `X`, but reads a fraction too.
fn as_read_in(dialect: Dialect, tokens: &[Token]) -> Vec<Token> {
    let takes_fraction = dialect == Dialect::Moment && tokens.last().and_then(|it| it.field()) == Some(Field::Unix(0));
    tokens.iter().copied().chain(takes_fraction.then(|| trimmed_fraction(9, Some(b'.')))).collect()
}

fn compile_for_reading(text: &str, options: &ReadOptions) -> Result<Pattern, PatternError> {
    let hint = crate::spelling::nearest(text, NamedFormat::names()).map(|name| format!("did you mean '{name}'?"));
    let pattern = Pattern::compile(text, options.dialect, options.locale);
    let pattern = pattern.map_err(|error| PatternError { hint: hint.clone().or(error.hint), ..error })?;
    if pattern.tokens().any(|token| token.field().is_some() || token.is_month()) {
        return Ok(pattern);
    }
    let message = format!("the {} pattern '{text}' has no part of a date in it", options.dialect);
    Err(PatternError { message, span: 0..text.len(), hint })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::read::plan::attempt::TwoDates;

    const DATE: &str = "(0000-00-00|00/00/0000|00 May 0000|00/00/000|00 May|0000-00)";
    const TIME: &str = r"(||| 00:00| 0:00 PM| 00:00 \+00:00| [a-z]{3})";

    /// Ranges, and shapes that only look like one. Their parts recur, both good and bad.
    fn shape() -> impl Strategy<Value = String> {
        prop::string::string_regex(&format!("{DATE}{TIME}( to | - |-|/)({DATE}|00:00){TIME}")).unwrap()
    }

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn remembering_refused_parts_changes_no_plan(shapes in prop::collection::vec(shape(), 1..200)) {
            let new_planner = || Planner::new(&ReadOptions::without_clock()).unwrap();
            let (used, plain) = (new_planner(), new_planner());
            let parts = |two: TwoDates| (two.first, two.second, two.is_first_whole);
            for shape in &shapes {
                let remembered = two_dates::find(shape, &|part| used.layout_of_part(part));
                let afresh = two_dates::find(shape, &|part| {
                    lock(&plain.refused_parts).clear();
                    plain.layout_of_part(part)
                });
                prop_assert_eq!(remembered.map(parts), afresh.map(parts), "{}", shape);
            }
        }
    }
}
