//! Replaces the steps of a pattern that is used often with faster ones.

use super::lookups::Lookups;
use super::op::WriteOp;
use crate::pattern::field::Field;
use crate::pattern::token::{Fraction, NumberToken, Token};
use crate::time::{DateTime, DigitTemplate, Slot};

/// Writes some steps one by one, and tells whether it could.
type PlainWriter<'a> = dyn Fn(&[WriteOp], DateTime, &mut Vec<u8>) -> bool + 'a;

/// What a step's text depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Slot(Slot),
    Weekday,
    Nothing,
}

impl Key {
    fn of(step: &WriteOp) -> Option<Self> {
        let (field, last) = match step {
            WriteOp::Literal(_) => return Some(Self::Nothing),
            // Past 24, "noon" depends on the minute too.
            WriteOp::Name(field, names) if names.len() <= 24 => (*field, None),
            WriteOp::Other(Token::Number(NumberToken { field, last, .. }))
            | WriteOp::Ordinal(NumberToken { field, last, .. }, _) => (*field, *last),
            _ => return None,
        };
        Some(match field {
            Field::Hundreds => Self::Slot(Slot::Hundreds),
            Field::Year if matches!(last, Some(1 | 2)) => Self::Slot(Slot::YearOfCentury),
            Field::Month | Field::Quarter => Self::Slot(Slot::Month),
            Field::Day => Self::Slot(Slot::Day),
            Field::Minute => Self::Slot(Slot::Minute),
            Field::Second => Self::Slot(Slot::Second),
            Field::Weekday(..) => Self::Weekday,
            _ if field.is_hour() => Self::Slot(Slot::Hour),
            _ => return None,
        })
    }

    /// A value for each number that this key can be, from 0.
    fn samples(self) -> impl Iterator<Item = Option<DateTime>> {
        let count = match self {
            Self::Slot(Slot::Hundreds | Slot::YearOfCentury) => 100,
            Self::Slot(_) => 60,
            Self::Weekday | Self::Nothing => 8,
        };
        (0..count).map(move |number: u32| {
            let monday = DateTime::from_ymd(2001, 1, 1)?;
            match self {
                Self::Slot(Slot::Hundreds) => DateTime::from_ymd(number as i32 * 100 + 1, 1, 1),
                Self::Slot(Slot::YearOfCentury) => DateTime::from_ymd(2000 + number as i32, 1, 1),
                Self::Slot(Slot::Month) => DateTime::from_ymd(2001, number, 1),
                Self::Slot(Slot::Day) | Self::Weekday => DateTime::from_ymd(2001, 1, number),
                Self::Slot(Slot::Hour) => monday.at(number, 0, 0, 0),
                _ => monday.at(0, number, number, 0),
            }
        })
    }
}

/// `steps` with each run that can be tabulated made one step.
pub fn tabulate(steps: &[WriteOp], write: &PlainWriter) -> Vec<WriteOp> {
    let one_step = |run: &[WriteOp]| match &run[0] {
        WriteOp::Optional(kind, section) => WriteOp::Optional(*kind, tabulate(section, write)),
        step if Key::of(step).is_none() => step.clone(),
        _ => template_for(run).map_or_else(|| WriteOp::Lookups(lookups_for(run, write)), WriteOp::DigitTemplate),
    };
    steps.chunk_by(|a, b| Key::of(a).and(Key::of(b)).is_some()).map(one_step).collect()
}

/// Quicker still, for literals and the wall clock's own two-digit numbers, and then a fraction of fixed width.
pub fn template_for(run: &[WriteOp]) -> Option<DigitTemplate> {
    let (run, decimals) = match run {
        [before @ .., WriteOp::Other(Token::Fraction(Fraction { digits, trim: None, .. }))] => (before, *digits),
        _ => (run, 0),
    };
    let add = |template: DigitTemplate, step| match (step, Key::of(step)?) {
        (WriteOp::Literal(text), _) => Some(template.text(text)),
        (&WriteOp::Other(Token::Number(NumberToken { field, width: 2, fill: b'0', last })), Key::Slot(slot)) => {
            use Field::*;
            matches!((field, last), (Year, Some(2)) | (Hundreds | Month | Day | Hour | Minute | Second, None))
                .then(|| template.slot(slot))
        }
        _ => None,
    };
    run.iter().try_fold(DigitTemplate::EMPTY, add).filter(DigitTemplate::fits).map(|it| it.decimals(decimals))
}

fn lookups_for(run: &[WriteOp], write: &PlainWriter) -> Lookups {
    let mut lookups = Lookups::default();
    for steps in run.chunk_by(|_, next| matches!(next, WriteOp::Literal(_))) {
        let key = Key::of(&steps[0]).unwrap_or(Key::Nothing);
        let written = |sample: Option<DateTime>| {
            let mut text = Vec::new();
            if sample.is_some_and(|sample| write(steps, sample, &mut text)) { text } else { Vec::new() }
        };
        let slot = if let Key::Slot(slot) = key { slot } else { Slot::Spare };
        lookups.add(slot, key == Key::Weekday, &key.samples().map(written).collect::<Vec<_>>());
    }
    lookups
}
