//! What to try for the cells of one shape. A plan is made once, and holds whatever the digits are.

use std::ops::Range;

use crate::pattern::Field;
use crate::read::evidence::gathered::{Spelling, sign};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{Layout, Pair, YearForm, ZoneText};
use crate::read::shape::text::digit_run;
use crate::read::shape::window::DigitShuffle;

pub struct Plan {
    /// One for each entry of `formats` that fits the shape.
    pub attempts: Vec<Attempt>,
    /// The answer if there are none.
    pub refusal: Problem,
    pub two_dates: Option<TwoDates>,
}

/// The bytes of a cell that holds two dates, or a date and two times.
#[derive(Clone)]
pub struct TwoDates {
    pub first: Range<usize>,
    /// The day that two times share, if they do, and then the rest.
    pub second: [Range<usize>; 2],
    /// False for the start of `2:00-4:00 PM`, which leans on the end's PM.
    pub is_first_whole: bool,
}

/// Who says that a cell is in a layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The grammar found it.
    Found,
    /// The caller named a format or gave a pattern.
    Named,
    Pattern,
    /// The caller named ISO 8601, whose years are always Gregorian.
    Iso,
}

/// One way of reading a shape.
pub struct Candidate {
    pub layout: Layout,
    /// For a layout that the fast path can read.
    pub shuffle: Option<DigitShuffle>,
    pub format: u16,
    pub source: Source,
    pub spelling: Spelling,
    /// What a cell in this layout shows of its column.
    pub signs: u8,
    /// A spreadsheet writes the dates that it has read like this: year first or as a serial, with no zone.
    pub is_swappable: bool,
    /// Its offset could be the end of a range, as in `14:00-15:30`.
    pub may_be_range: bool,
    /// Its offset could be a timetable's "next day", as in `06:15+1`.
    pub may_be_days: bool,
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
    /// Ten digits may be a date with `hours` instead.
    Unix {
        unix: Candidate,
        hours: Option<Box<Candidate>>,
    },
    Refused(Problem),
}

/// A date that does not start with a four-digit year, and so has its fields in one of several orders.
pub struct Unordered {
    pub group: usize,
    /// The last two digits of each field, and the first two of a four-digit year.
    pub fields: [Pair; 3],
    pub hundreds: Pair,
    pub year_form: YearForm,
    pub spelling: Spelling,
    pub is_padded: bool,
    pub has_weekday: bool,
    /// The orders that the fields' lengths allow.
    pub orders: u8,
    pub candidates: [Option<Candidate>; 3],
}

impl Unordered {
    /// The candidate for the first of a set of orders.
    #[inline]
    pub fn candidate(&self, orders: u8) -> Result<&Candidate, Problem> {
        self.candidates.get(orders.trailing_zeros() as usize).and_then(Option::as_ref).ok_or(Problem::YearDigits)
    }
}

impl Candidate {
    pub fn new(layout: Layout, shape: &str, format: u16, source: Source) -> Self {
        let is_one_digit = |Pair([tens, ones]): Pair| {
            tens != ones.wrapping_sub(1) && shape.as_bytes().get(usize::from(ones)) == Some(&b'0')
        };
        let is_last = |pair: Pair| usize::from(pair.0[1]) + 1 == shape.trim_end().len();
        let narrow =
            || [layout.month, layout.day, layout.minute, layout.second].into_iter().filter(|&it| is_one_digit(it));
        let is_unpadded = narrow().any(|it| !is_last(it));
        let is_cut_short =
            !is_unpadded && narrow().any(is_last) && (layout.has_time || !shape.contains(char::is_alphabetic));
        let spelling = spelling_of(&layout, shape, source, is_cut_short);
        let signs = layout.signs
            | (u8::from(layout.year_form == YearForm::TwoDigits) * sign::TWO_DIGIT_YEAR)
            | (u8::from(is_unpadded) * sign::UNPADDED);
        let is_year_first = layout.year_form == YearForm::Full && layout.year.0[1] < layout.month.0[1];
        let is_numeric = usize::from(layout.month.0[1]) < shape.len() && layout.has_day && !spelling.is_number();
        let is_serial = layout.extras.iter().any(|(it, _)| matches!(it.field, Field::Serial1900 | Field::Serial1904));
        let is_swappable = (is_year_first && is_numeric || is_serial) && layout.zone == ZoneText::None;
        let may_be_range = source == Source::Found && may_be_range(&layout, shape);
        let may_be_days = source == Source::Found && may_be_days(&layout, shape);
        let shuffle = (layout.is_plain && !may_be_range && !may_be_days)
            .then(|| DigitShuffle::new(&layout, shape.len()))
            .flatten();
        Self { layout, shuffle, format, source, spelling, signs, is_swappable, may_be_range, may_be_days }
    }

    /// Whether the value is a count from some start, and so has no year as written.
    pub fn is_count(&self) -> bool {
        self.layout.year_form == YearForm::Missing
    }
}

fn spelling_of(layout: &Layout, shape: &str, source: Source, is_cut_short: bool) -> Spelling {
    let (shape, has_day) = (shape.trim(), layout.has_day);
    let digits = digit_run(shape);
    let is_number =
        digits > 0 && shape[digits..].strip_prefix(['.', ',']).unwrap_or(&shape[digits..]).bytes().all(|it| it == b'0');
    match layout.year_form {
        _ if matches!(source, Source::Pattern | Source::Iso) => Spelling::STATED,
        YearForm::Full if is_number && has_day && layout.day.0[1] < layout.year.0[1] => Spelling::YEAR_LAST_DIGITS,
        YearForm::Full if is_number && digits == 10 => Spelling::DATE_AND_HOUR,
        YearForm::Full if is_number && digits == 12 => Spelling::DATE_AND_MINUTE,
        _ if is_number => Spelling::number(digits),
        _ if is_cut_short => Spelling::CUT_SHORT,
        YearForm::TwoDigits => Spelling::SHORT_YEAR,
        _ => Spelling::FULL_YEAR,
    }
}

/// Programs write a `T` or seconds before an offset, or else a space. People write a range with none of them.
fn may_be_range(layout: &Layout, shape: &str) -> bool {
    let (ZoneText::Offset(-1), true) = (layout.zone, layout.hour != Pair::default()) else { return false };
    let Some(before) = shape.get(..layout.offset[0].0[1].into()).map(|it| it.trim_end_matches('0')) else {
        return false;
    };
    let follows_time = before.strip_suffix('-').is_some_and(|it| it.ends_with(['0', 'm', 'M', 'h', '.']));
    let has_seconds_on_one_side = (layout.second != Pair::default()) != (layout.offset[2] != Pair::default());
    follows_time && !has_seconds_on_one_side && !before.contains("0T0") && !before.contains("0t0")
}

fn may_be_days(layout: &Layout, shape: &str) -> bool {
    let before = shape.trim_end().strip_suffix("+0").or(shape.trim_end().strip_suffix(" -0")).map(str::trim_end);
    layout.second == Pair::default() && before.is_some_and(|it| it.ends_with(['0', 'm', 'M']))
}
