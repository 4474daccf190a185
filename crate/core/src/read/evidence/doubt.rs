//! The last stage of reading a cell: withdraws a value that its column does not support.

use super::gathered::{PERSIAN_OR_HIJRI_YEARS, Spelling, sign};
use super::rules::{Rules, is_thai};
use super::summaries::YearSpan;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{Pair, YearForm};
use crate::read::plan::attempt::{Candidate, Source};
use crate::time::DateTime;

const BUDDHIST_YEARS: YearSpan = YearSpan { first: 2400, last: 2699 };

pub fn check(value: DateTime, candidate: &Candidate, rules: &Rules) -> Result<(), Problem> {
    if rules.null_dates.iter().flatten().any(|day| day.date() == value.date()) {
        return Err(Problem::Empty);
    }
    if candidate.source == Source::Found {
        check_spelling(value, candidate, rules)?;
    }
    check_year(value, candidate, rules)?;
    let could_be_swapped = candidate.is_swappable && value.day() <= 12 && value.day() != value.month();
    let is_in_doubt = could_be_swapped && rules.swapped.is_none() && rules.verdict.may_be_swapped;
    if is_in_doubt { Err(Problem::Swapped) } else { Ok(()) }
}

/// What only the grammar's own finds need. A format that the caller named is its own support.
fn check_spelling(value: DateTime, candidate: &Candidate, rules: &Rules) -> Result<(), Problem> {
    let (verdict, spelling) = (&rules.verdict, candidate.spelling);
    if verdict.unsupported_numbers >> spelling.0 & 1 == 1 && !is_placeholder(value) {
        return Err(Problem::UnsupportedNumber(candidate.format));
    }
    if spelling == Spelling::CUT_SHORT && verdict.rare_spellings >> spelling.0 & 1 == 1 {
        return Err(Problem::CutShort(candidate.format));
    }
    if candidate.may_be_days {
        return Err(Problem::OffsetOrDays(candidate.format));
    }
    if let Some(minutes) = dashed_minutes(value, candidate)
        && (minutes % 15 != 0 || verdict.dashed_offsets >> (minutes / 15).min(63) & 1 == 0)
    {
        return Err(Problem::OffsetOrRange(candidate.format));
    }
    Ok(())
}

/// What follows the dash of `14:00-05:00`, in minutes.
fn dashed_minutes(value: DateTime, candidate: &Candidate) -> Option<u32> {
    let minutes = value.offset().filter(|_| candidate.may_be_range)?.unsigned_abs() / 60;
    // No range runs from `15:30` back to `08`, which is how PostgreSQL writes an offset.
    let [hours, written_minutes, _] = candidate.layout.offset;
    let is_padded_hour = written_minutes == Pair::default() && hours.0[0] + 1 == hours.0[1] && minutes < 600;
    (!is_padded_hour || minutes > value.hour() * 60).then_some(minutes)
}

fn check_year(value: DateTime, candidate: &Candidate, rules: &Rules) -> Result<(), Problem> {
    let (verdict, year) = (&rules.verdict, value.year());
    if let Some([first, last]) = rules.years {
        let is_stated = YearSpan { first, last }.contains(year);
        return if is_stated { Ok(()) } else { Err(Problem::OutsideYears(year as u16, first as u16, last as u16)) };
    }
    let is_rare = verdict.rare_spellings >> candidate.spelling.0 & 1 == 1 && candidate.spelling != Spelling::CUT_SHORT;
    let may_be_other_calendar = rules.calendar.is_none() && candidate.source != Source::Iso && !candidate.is_count();
    // In Thailand, `66` is more often 2566 than 1966.
    let is_thai_short_year = candidate.layout.year_form == YearForm::TwoDigits
        && (candidate.signs & sign::THAI != 0 || is_thai(rules.locale));
    match () {
        () if may_be_other_calendar && is_thai_short_year => Err(Problem::BuddhistYear(year as u16 % 100)),
        () if is_placeholder(value) => Ok(()),
        () if is_rare && !verdict.usual_years.contains(year) => {
            Err(Problem::RareSpelling { year: year as u16, is_number: candidate.spelling.is_number() })
        }
        () if may_be_other_calendar && BUDDHIST_YEARS.contains(year) => Err(Problem::BuddhistYear(year as u16)),
        () if may_be_other_calendar && PERSIAN_OR_HIJRI_YEARS.contains(year) && verdict.may_be_persian_or_hijri => {
            Err(Problem::PersianOrHijriYear(year as u16))
        }
        () if verdict.is_modern && !(1000..3000).contains(&year) => Err(Problem::FarYear(year as u16)),
        () => Ok(()),
    }
}

/// The days that databases and people write for "never" or "always", such as 9999-12-31 and Oracle's 4712-12-31.
pub fn is_placeholder(value: DateTime) -> bool {
    let is_round =
        matches!(value.year(), 1 | 100 | 4712) || value.year() > 2099 && matches!(value.year() % 100, 0 | 99);
    is_round && matches!((value.month(), value.day()), (1, 1) | (12, 31)) || value.year() == 9999 && value.month() >= 9
}
