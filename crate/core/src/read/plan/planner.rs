//! Makes the plan for a shape, from the patterns that were given and from the grammar.

use super::attempt::{Attempt, Candidate, Plan, Unordered};
use super::formats::{self, Format, Formats};
use crate::pattern::token::{Token, last_digits, number};
use crate::pattern::{Field, Pattern, PatternError, Slip};
use crate::read::column::evidence::{EIGHT_DIGITS, SIX_DIGITS};
use crate::read::flag::problem::Problem;
use crate::read::grammar::{self, DateForm, ParsedShape};
use crate::read::is_null_word;
use crate::read::layout::matcher::{Mismatch, lay_out, variants};
use crate::read::options::ReadOptions;
use crate::time::{Locale, Order};

enum Entry {
    /// A token list for each choice of optional sections.
    Pattern(Vec<Vec<Token>>, u16),
    /// The grammar, with all its answers or only those of this name.
    Grammar(Option<&'static str>),
}

pub struct Planner {
    entries: Vec<Entry>,
    pub entry_names: Vec<String>,
    pub formats: Formats,
    pub warnings: Vec<Slip>,
    locale: Option<Locale>,
    supplies_year: bool,
}

/// Each new shape is tried against them all.
const MAX_FORMATS: usize = 2000;

impl Planner {
    pub fn new(options: &ReadOptions) -> Result<Self, PatternError> {
        let entry_names = if options.formats.is_empty() { vec!["auto".to_owned()] } else { options.formats.clone() };
        let mut tries = 0;
        let (formats, mut entries, mut warnings) = (Formats::new(options.dialect), Vec::new(), Vec::new());
        for text in &entry_names {
            tries += if let Some(Entry::Pattern(lists, _)) = entries.last() { Vec::len(lists) } else { 1 };
            if tries > MAX_FORMATS {
                let message =
                    format!("there are more than {MAX_FORMATS} formats, counting each choice of optional sections");
                return Err(PatternError { message, span: 0..0, hint: None });
            }
            let name = formats::FORMAT_NAMES.iter().copied().find(|name| name.eq_ignore_ascii_case(text));
            let tokens = match (name, name.and_then(formats::tokens_of)) {
                (Some(_), Some(tokens)) => tokens,
                (Some(name), None) => {
                    entries.push(Entry::Grammar(Some(name).filter(|&name| name != "auto")));
                    continue;
                }
                (None, _) => {
                    let pattern = compile_for_reading(text, options)?;
                    warnings.extend_from_slice(pattern.warnings());
                    pattern.tokens().collect()
                }
            };
            let lists = variants(&tokens).into_iter().map(|list| list.into_iter().map(|(_, token)| token).collect());
            let lists = lists.collect();
            entries.push(Entry::Pattern(lists, formats.id(Format::given(name.unwrap_or(text), tokens))));
        }
        Ok(Self {
            entries,
            entry_names,
            formats,
            warnings,
            locale: options.locale,
            supplies_year: options.not_after.is_some(),
        })
    }

    pub fn plan(&self, shape: &str) -> Plan {
        let mut plan = Plan { attempts: Vec::new(), refusal: Problem::Empty };
        if is_null_word(shape) {
            return plan;
        }
        plan.refusal = Problem::NotADate;
        if !shape.contains('0') {
            return plan;
        }
        let mut furthest = None;
        for (index, entry) in (0..).zip(&self.entries) {
            let mut refuse = |at: Option<u8>, problem| {
                if furthest.is_none_or(|furthest| at > furthest) {
                    (furthest, plan.refusal) = (Some(at), problem);
                }
            };
            match entry {
                Entry::Pattern(lists, format) => {
                    let is_named = formats::FORMAT_NAMES
                        .iter()
                        .any(|name| name.eq_ignore_ascii_case(&self.entry_names[usize::from(index)]));
                    let mut refuse = |mismatch: Mismatch| {
                        if is_named {
                            refuse(None, Problem::NotInFormat(index))
                        } else {
                            refuse(Some(mismatch.at), Problem::NoFit(index, mismatch))
                        }
                    };
                    let layout =
                        lists.iter().find_map(|tokens| lay_out(tokens, shape, self.locale).map_err(&mut refuse).ok());
                    plan.attempts.extend(layout.map(|layout| Attempt::One(Candidate::new(layout, shape, *format))));
                }
                Entry::Grammar(None) => {
                    match grammar::parse(shape, self.locale).and_then(|sketch| self.attempt(sketch, shape)) {
                        Ok(attempt) => plan.attempts.push(attempt),
                        Err(problem) => refuse(Some(0), problem),
                    }
                }
                Entry::Grammar(Some(name)) => {
                    let sketch = grammar::parse(shape, self.locale)
                        .ok()
                        .filter(|it| it.name == Some(name) || it.is_iso && *name == "iso");
                    match sketch.and_then(|sketch| self.candidate(&sketch, &[], shape).ok()) {
                        Some(found) => plan.attempts.push(Attempt::One(found)),
                        None => refuse(None, Problem::NotInFormat(index)),
                    }
                }
            }
        }
        plan
    }

    /// The sketch as it is, or with some tokens changed.
    fn candidate(&self, sketch: &ParsedShape, changes: &[(usize, Token)], shape: &str) -> Result<Candidate, Problem> {
        let mut tokens = sketch.tokens.clone();
        changes.iter().for_each(|&(place, token)| tokens[place] = token);
        let layout = lay_out(&tokens, shape, self.locale).map_err(|mismatch| Problem::Unexpected(mismatch.at))?;
        Ok(Candidate::new(layout, shape, self.formats.id(Format::found(tokens, sketch.name, sketch.month_is_either))))
    }

    fn named(&self, name: &'static str, shape: &str) -> Option<Candidate> {
        let tokens = formats::tokens_of(name)?;
        let mut lists =
            variants(&tokens).into_iter().map(|list| list.into_iter().map(|(_, token)| token).collect::<Vec<_>>());
        let layout = lists.find_map(|list| lay_out(&list, shape, None).ok())?;
        Some(Candidate::new(layout, shape, self.formats.id(Format::given(name, tokens))))
    }

    fn attempt(&self, sketch: ParsedShape, shape: &str) -> Result<Attempt, Problem> {
        let as_sketched = || self.candidate(&sketch, &[], shape);
        let unix = |unit: u8, is_short, hours| {
            let unix = self.named(formats::UNIX_NAMES[usize::from(unit)], shape)?;
            Some(Attempt::Unix { unix, unit, is_short, hours })
        };
        if sketch.lacks_year && !self.supplies_year {
            return Err(Problem::NoYear);
        }
        Ok(match sketch.date {
            DateForm::Fixed => Attempt::One(as_sketched()?),
            DateForm::MonthOnly => Attempt::Refused(Problem::NoDay(as_sketched()?.format)),
            DateForm::Ordinal => Attempt::Ordinal(as_sketched()?),
            DateForm::Unordered { group, places, lengths } => self.unordered(&sketch, group, places, lengths, shape)?,
            DateForm::Compact { place, digits: 6 } => {
                self.unordered(&sketch, SIX_DIGITS, [place, place + 1, place + 2], [2, 2, 2], shape)?
            }
            DateForm::Compact { place, digits } => {
                let otherwise = match digits {
                    8 => {
                        Some(self.unordered(&sketch, EIGHT_DIGITS, [place, place + 1, place + 2], [2, 2, 4], shape)?)
                    }
                    12 => unix(1, true, None),
                    _ => None,
                };
                Attempt::Compact { dated: as_sketched()?, otherwise: otherwise.map(Box::new) }
            }
            DateForm::YearAtEitherEnd { first, last } => {
                let swapped = [(first, last_digits(Field::Year, 2)), (last, number(Field::Day, 2))];
                Attempt::YearAtEitherEnd(Box::new([as_sketched()?, self.candidate(&sketch, &swapped, shape)?]))
            }
            DateForm::Serial => {
                Attempt::Serial(formats::SERIAL_NAMES.iter().filter_map(|name| self.named(name, shape)).collect())
            }
            DateForm::Unix { digits } => {
                let hours = if sketch.tokens.is_empty() { None } else { Some(Box::new(as_sketched()?)) };
                unix(digits / 3 - 3, digits.is_multiple_of(3), hours).ok_or(Problem::BareNumber)?
            }
        })
    }

    fn unordered(
        &self,
        sketch: &ParsedShape,
        group: usize,
        places: [usize; 3],
        lengths: [u8; 3],
        shape: &str,
    ) -> Result<Attempt, Problem> {
        let candidates = Order::ALL.map(|order| {
            let fields = match order {
                Order::Dmy => [Field::Day, Field::Month, Field::Year],
                Order::Mdy => [Field::Month, Field::Day, Field::Year],
                Order::Ymd => [Field::Year, Field::Month, Field::Day],
            };
            let token = |(field, length): (Field, u8)| match (field, length) {
                (Field::Year, 2) => Some(last_digits(field, 2)),
                (Field::Year, 4) | (Field::Day | Field::Month, 1 | 2) => Some(number(field, length)),
                _ => None,
            };
            let count = if sketch.lacks_year && order != Order::Ymd { 2 } else { 3 };
            let changes = fields
                .into_iter()
                .zip(lengths)
                .map(token)
                .zip(places)
                .take(count)
                .map(|(token, place)| Some((place, token?)));
            self.candidate(sketch, &changes.collect::<Option<Vec<_>>>()?, shape).ok()
        });
        let (fields, sample) = match &candidates {
            [Some(Candidate { layout, .. }), ..] => ([layout.day, layout.month, layout.year], layout),
            [.., Some(Candidate { layout, .. })] => ([layout.year, layout.month, layout.day], layout),
            _ => return Err(Problem::YearDigits),
        };
        Ok(Attempt::Unordered(Box::new(Unordered {
            group,
            fields,
            hundreds: sample.hundreds,
            year_form: sample.year_form,
            is_padded: lengths == [2, 2, 2],
            has_weekday: sample.weekdays != 0,
            orders: (0..).zip(&candidates).map(|(order, candidate)| u8::from(candidate.is_some()) << order).sum(),
            candidates,
        })))
    }
}

fn compile_for_reading(text: &str, options: &ReadOptions) -> Result<Pattern, PatternError> {
    let near = crate::spelling::nearest(text, formats::FORMAT_NAMES.iter().copied());
    let hint = near.map(|name| format!("did you mean '{name}'?"));
    let pattern = Pattern::compile(text, options.dialect, options.locale);
    let pattern = pattern.map_err(|error| PatternError { hint: hint.clone().or(error.hint), ..error })?;
    if pattern.tokens().any(|token| token.field().is_some() || token.is_month()) {
        return Ok(pattern);
    }
    let message = format!("the {} pattern '{text}' has no part of a date in it", options.dialect);
    Err(PatternError { message, span: 0..text.len(), hint })
}
