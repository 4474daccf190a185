//! From what the grammar found in a shape to the layouts that its digits must choose among.

use super::attempt::{Attempt, Candidate, Source, Unordered};
use super::formats::{Format, Formats};
use super::named::tokens_of;
use crate::pattern::token::{Token, last_digits, number};
use crate::pattern::{Field, NamedFormat};
use crate::read::evidence::tally::{EIGHT_DIGITS, SIX_DIGITS};
use crate::read::flag::problem::Problem;
use crate::read::grammar::parser::{DateForm, ParsedShape};
use crate::read::layout::fields::ZoneText;
use crate::read::layout::matcher::lay_out;
use crate::time::{Locale, Order};

pub struct Found<'a> {
    pub parsed: ParsedShape,
    pub shape: &'a str,
    pub source: Source,
    pub locale: Option<Locale>,
    pub formats: &'a Formats,
}

impl Found<'_> {
    pub fn attempt(&self) -> Result<Attempt, Problem> {
        let as_parsed = || self.candidate(&[]);
        let digits_at = |place| [place, place + 1, place + 2];
        Ok(match self.parsed.date {
            DateForm::Fixed => Attempt::One(as_parsed()?),
            DateForm::MonthOnly => Attempt::Refused(Problem::NoDay(as_parsed()?.format)),
            DateForm::Ordinal => Attempt::Ordinal(as_parsed()?),
            DateForm::Serial => Attempt::Refused(Problem::Serial),
            DateForm::Unordered { group, places, lengths } => self.in_any_order(group, places, lengths)?,
            DateForm::Compact { place, digits: 6 } => self.in_any_order(SIX_DIGITS, digits_at(place), [2, 2, 2])?,
            DateForm::Compact { place, digits } => {
                let otherwise = match digits {
                    8 => Some(self.in_any_order(EIGHT_DIGITS, digits_at(place), [2, 2, 4])?),
                    12 => self.unix(digits, None),
                    _ => None,
                };
                Attempt::Compact { dated: as_parsed()?, otherwise: otherwise.map(Box::new) }
            }
            DateForm::YearAtEitherEnd { group, first, last } => {
                let year_first = self.candidate(&[(first, last_digits(Field::Year, 2)), (last, number(Field::Day, 2))]);
                unordered(group, [Some(as_parsed()?), None, year_first.ok()], true)?
            }
            DateForm::Unix { digits } => {
                let hours = if self.parsed.tokens.is_empty() { None } else { Some(Box::new(as_parsed()?)) };
                self.unix(digits, hours).ok_or(Problem::BareNumber)?
            }
        })
    }

    /// The tokens as they were parsed, or with some changed.
    pub fn candidate(&self, changes: &[(usize, Token)]) -> Result<Candidate, Problem> {
        let mut tokens = self.parsed.tokens.clone();
        changes.iter().for_each(|&(place, token)| tokens[place] = token);
        let layout = lay_out(&tokens, self.shape, self.locale).map_err(|mismatch| Problem::Unexpected(mismatch.at))?;
        let format = match layout.zone {
            // No dialect has a token for WMI's offset.
            ZoneText::Minutes(..) => 0,
            _ => self.formats.id(Format::found(tokens, self.parsed.form, self.parsed.month_is_either)),
        };
        Ok(Candidate::new(layout, self.shape, format, self.source))
    }

    fn unix(&self, digits: u8, hours: Option<Box<Candidate>>) -> Option<Attempt> {
        let named = NamedFormat::unix(usize::from(digits / 3 - 3));
        let lists = tokens_of(named.form);
        let layout = lists.iter().find_map(|tokens| lay_out(tokens, self.shape, None).ok())?;
        let unix = Candidate::new(layout, self.shape, self.formats.id(Format::named(named, &lists)), self.source);
        Some(Attempt::Unix { unix, hours })
    }

    fn in_any_order(&self, group: usize, places: [usize; 3], lengths: [u8; 3]) -> Result<Attempt, Problem> {
        let candidates = Order::ALL.map(|order| {
            let fields = match order {
                Order::Dmy => [Field::Day, Field::Month, Field::Year],
                Order::Mdy => [Field::Month, Field::Day, Field::Year],
                Order::Ymd => [Field::Year, Field::Month, Field::Day],
            };
            let change = |index: usize| match (fields[index], lengths[index]) {
                (Field::Year, 2) => Some((places[index], last_digits(Field::Year, 2))),
                (field @ Field::Year, length @ 4) | (field @ (Field::Day | Field::Month), length @ (1 | 2)) => {
                    Some((places[index], number(field, length)))
                }
                _ => None,
            };
            let count = if self.parsed.lacks_year && order != Order::Ymd { 2 } else { 3 };
            self.candidate(&(0..count).map(change).collect::<Option<Vec<_>>>()?).ok()
        });
        unordered(group, candidates, lengths == [2, 2, 2])
    }
}

fn unordered(group: usize, candidates: [Option<Candidate>; 3], is_padded: bool) -> Result<Attempt, Problem> {
    let (fields, sample) = match &candidates {
        [Some(it @ Candidate { layout, .. }), ..] => ([layout.day, layout.month, layout.year], it),
        [.., Some(it @ Candidate { layout, .. })] => ([layout.year, layout.month, layout.day], it),
        _ => return Err(Problem::YearDigits),
    };
    Ok(Attempt::Unordered(Box::new(Unordered {
        group,
        fields,
        hundreds: sample.layout.hundreds,
        year_form: sample.layout.year_form,
        spelling: sample.spelling,
        is_padded,
        has_weekday: sample.layout.weekdays != 0,
        orders: (0..).zip(&candidates).map(|(order, candidate)| u8::from(candidate.is_some()) << order).sum(),
        candidates,
    })))
}
