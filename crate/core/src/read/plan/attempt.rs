//! What to try for the cells of one shape. A plan is made once, and holds whatever the digits are.

use crate::read::column::evidence::{TWO_DIGIT_YEAR, UNUSUAL_NAME};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{Layout, Pair, YearForm};
use crate::read::shape::window::DigitShuffle;

pub struct Plan {
    /// One for each entry of `formats` that fits the shape.
    pub attempts: Vec<Attempt>,
    /// The answer if there are none.
    pub refusal: Problem,
}

pub struct Candidate {
    pub layout: Layout,
    /// For a layout that the short way can read.
    pub picks: Option<DigitShuffle>,
    pub format: u16,
    /// What a cell in this layout shows of its column.
    pub signs: u8,
}

// A plain tag is quicker to match than one packed into a layout.
#[repr(u8)]
pub enum Attempt {
    One(Candidate),
    Unordered(Box<Unordered>),
    /// Digits with no separators, which are year-first if that gives a likely date.
    Compact {
        dated: Candidate,
        otherwise: Option<Box<Attempt>>,
    },
    /// Seven digits.
    Ordinal(Candidate),
    /// `unit` counts from seconds to nanoseconds. Ten digits may be a date with `hours` instead.
    Unix {
        unix: Candidate,
        unit: u8,
        is_short: bool,
        hours: Option<Box<Candidate>>,
    },
    Serial(Vec<Candidate>),
    /// As in `21-APR-16`: year last, or year first.
    YearAtEitherEnd(Box<[Candidate; 2]>),
    Refused(Problem),
}

/// An all-numeric date that does not start with a four-digit year.
pub struct Unordered {
    pub group: usize,
    /// The last two digits of each field, and the first two of a four-digit year.
    pub fields: [Pair; 3],
    pub hundreds: Pair,
    pub year_form: YearForm,
    pub is_padded: bool,
    pub has_weekday: bool,
    /// The orders that the fields' lengths allow.
    pub orders: u8,
    pub candidates: [Option<Candidate>; 3],
}

impl Unordered {
    /// The candidate for the first of a set of orders.
    #[inline(always)]
    pub fn candidate(&self, orders: u8) -> Result<&Candidate, Problem> {
        self.candidates.get(orders.trailing_zeros() as usize).and_then(Option::as_ref).ok_or(Problem::YearDigits)
    }
}

impl Candidate {
    pub fn new(layout: Layout, shape: &str, format: u16) -> Self {
        let signs = layout.languages as u8
            | (u8::from(layout.year_form == YearForm::TwoDigits) * TWO_DIGIT_YEAR)
            | (u8::from(layout.has_unusual_name) * UNUSUAL_NAME);
        let picks = layout.is_plain.then(|| DigitShuffle::new(&layout, shape.len())).flatten();
        Self { layout, picks, format, signs }
    }
}
