//! Picks the one layout of an attempt that a cell's digits and its column allow, and notes what the cell proves.

use super::day::{self, written_year};
use super::rules::Rules;
use crate::read::column::evidence::{
    DMY, EIGHT_DIGITS, Evidence, FULL_YEAR, MDY, SIX_DIGITS, YEAR_IN_1900S, YMD, is_year_first,
};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, YearForm};
use crate::read::plan::attempt::{Attempt, Candidate, Unordered};
use crate::time::Order;
use crate::time::calendar::is_date;

/// One cell, and what it is read against.
pub struct Chooser<'a> {
    pub cell: &'a CellBytes,
    pub row: usize,
    pub rules: &'a Rules,
    pub evidence: &'a mut Evidence,
}

/// The orders that a date fits, with and without its weekday, and the numbers that they were judged by.
pub struct Fit {
    fits: u8,
    calendar_fits: u8,
    fields: [u32; 3],
    year: i32,
}

/// Digits with no separators are taken for a date only in these years.
pub const LIKELY_YEARS: std::ops::RangeInclusive<i32> = 1900..=2099;

impl Chooser<'_> {
    pub fn choose<'p>(&mut self, attempt: &'p Attempt) -> Result<&'p Candidate, Problem> {
        let (cell, rules) = (self.cell, self.rules);
        match attempt {
            Attempt::One(candidate) => Ok(candidate),
            Attempt::Unordered(date) => self.by_order(date),
            Attempt::Compact { dated, .. } if self.is_likely_date(&dated.layout) => Ok(dated),
            Attempt::Compact { dated, otherwise } => {
                let year = written_year(&dated.layout, cell);
                let is_last_day = (year, cell.pair(dated.layout.month), cell.pair(dated.layout.day)) == (9999, 12, 31);
                if is_last_day
                    || rules.order == Some(Order::Ymd) && matches!(otherwise.as_deref(), Some(Attempt::Unordered(_)))
                {
                    return Ok(dated);
                }
                match otherwise.as_deref().map_or(Err(Problem::BareNumber), |other| self.choose(other)) {
                    // It was meant as a date, and resolving says what is wrong with it.
                    Err(Problem::BareNumber) if LIKELY_YEARS.contains(&year) => Ok(dated),
                    chosen => chosen,
                }
            }
            // Beside eight-digit dates, seven digits are more likely one that lost its leading zero.
            Attempt::Ordinal(dated) => {
                let is_likely =
                    LIKELY_YEARS.contains(&written_year(&dated.layout, cell)) && !rules.verdict.has_eight_digits;
                is_likely.then_some(dated).ok_or(Problem::BareNumber)
            }
            Attempt::Unix { unix, unit, is_short: true, .. } => {
                (rules.verdict.unix_units >> unit & 1 == 1).then_some(unix).ok_or(Problem::BareNumber)
            }
            // No clock writes a leading zero, but phone numbers have one.
            Attempt::Unix { unix, .. } if unix.layout.extras.iter().any(|(_, span)| cell.digit(span.start) == 0) => {
                Err(Problem::BareNumber)
            }
            Attempt::Unix { unix, unit, hours, .. } => {
                self.evidence.unix_units |= 1 << unit;
                let Some(hours) = hours else { return Ok(unix) };
                let is_hours = self.is_likely_date(&hours.layout);
                let is_near = LIKELY_YEARS.contains(&written_year(&hours.layout, cell));
                self.evidence.ten_digits[2 - usize::from(is_near) - usize::from(is_hours)] += 1;
                match rules.number_reading {
                    Some(1) => Ok(hours),
                    // Among dates with hours, one that is nearly so is a typo, and resolving says where.
                    None if is_near && !rules.verdict.ten_digits_are_unix => {
                        if is_hours {
                            Err(Problem::HourOrUnix)
                        } else {
                            Ok(hours)
                        }
                    }
                    _ => Ok(unix),
                }
            }
            Attempt::Serial(readings) => {
                rules.number_reading.and_then(|index| readings.get(index)).ok_or(Problem::Serial)
            }
            Attempt::YearAtEitherEnd(readings) => {
                let year_first = rules.order.map_or_else(|| is_year_first(rules.locale), |order| order == Order::Ymd);
                Ok(&readings[usize::from(year_first)])
            }
            Attempt::Refused(problem) => Err(*problem),
        }
    }

    fn is_likely_date(&self, layout: &Layout) -> bool {
        let (cell, year) = (self.cell, written_year(layout, self.cell));
        LIKELY_YEARS.contains(&year)
            & is_date(year, cell.pair(layout.month), cell.pair(layout.day))
            & (cell.pair(layout.hour) < 24)
            & (cell.pair(layout.minute) < 60)
    }

    /// Adds a date to its group's evidence. `None` if its digits are no likely date at all.
    pub fn tally(&mut self, date: &Unordered) -> Option<Fit> {
        let (cell, rules) = (self.cell, self.rules);
        let [first, second, last] = [cell.pair(date.fields[0]), cell.pair(date.fields[1]), cell.pair(date.fields[2])];
        let year_last =
            |year| (u8::from(is_date(year, second, first)) * DMY) | (u8::from(is_date(year, first, second)) * MDY);
        let tally = &mut self.evidence.groups[date.group];
        let (year, mut fits);
        if date.year_form == YearForm::TwoDigits {
            let first_year = rules.full_year(first);
            year = rules.full_year(last);
            fits = (year_last(year) | (u8::from(is_date(first_year, second, last)) * YMD)) & date.orders;
            tally.has_unpadded |= !date.is_padded;
            if fits != 0 {
                tally.years[0].add(first_year);
                tally.years[1].add(year);
            }
        } else {
            // A missing year is 0, which is a leap year.
            year = (cell.pair(date.hundreds) * 100 + last) as i32;
            if date.group == EIGHT_DIGITS && !LIKELY_YEARS.contains(&year) {
                return None;
            }
            fits = year_last(year);
        }
        let calendar_fits = fits;
        if date.has_weekday {
            fits &= fits_weekday(date, cell, rules);
        }
        let is_full = date.year_form != YearForm::TwoDigits;
        tally.add(fits | (u8::from(is_full) * FULL_YEAR), self.row);

        Some(Fit { fits, calendar_fits, fields: [first, second, last], year })
    }

    fn by_order<'p>(&mut self, date: &'p Unordered) -> Result<&'p Candidate, Problem> {
        let Fit { fits, calendar_fits, fields: [first, second, last], year } =
            self.tally(date).ok_or(Problem::BareNumber)?;
        let (rules, is_full) = (self.rules, date.year_form != YearForm::TwoDigits);
        let verdict = &rules.verdict.groups[date.group];
        let allowed = verdict.orders[usize::from(is_full)];
        if allowed.is_power_of_two() && fits & allowed != 0 && (date.group != SIX_DIGITS || rules.order.is_some()) {
            return date.candidate(allowed);
        }
        if date.group == SIX_DIGITS && rules.order.is_none() {
            return Err(if fits == 0 { Problem::BareNumber } else { Problem::SixDigits });
        }
        let is_typo = fits == YMD && !verdict.trusts_year_first;
        let mut readings = if is_typo { 0 } else { fits & allowed };
        // Orders that give the same date are one reading.
        if readings & DMY != 0 {
            readings &= !((u8::from(first == second) * MDY) | (u8::from(first == last) * YMD));
        }
        match readings {
            DMY | MDY | YMD => date.candidate(readings),
            0 if fits != 0 && !is_typo && allowed.is_power_of_two() => {
                Err(Problem::Contradicts(Order::ALL[allowed.trailing_zeros() as usize]))
            }
            // No order fits. Resolving the likeliest says why.
            0 => {
                let month_first = if second > 12 && first <= 12 { MDY } else { 0 };
                let possible = if allowed == YMD { YMD } else { allowed & !YMD };
                let likeliest = [calendar_fits & possible, month_first & possible, possible]
                    .into_iter()
                    .find(|&orders| orders != 0);
                date.candidate(likeliest.unwrap_or(DMY))
            }
            _ => {
                self.evidence.signs |= u8::from(readings & YMD == 0 && (1900..2000).contains(&year)) * YEAR_IN_1900S;
                Err(Problem::Order(readings))
            }
        }
    }
}

fn fits_weekday(date: &Unordered, cell: &CellBytes, rules: &Rules) -> u8 {
    // Evidence must not hang on a verdict, or the two could chase each other.
    let mut rules = *rules;
    rules.verdict.has_1900s = false;
    let fits = |order| {
        date.candidate(order)
            .is_ok_and(|it| matches!(day::date(&it.layout, cell, &rules), Ok(_) | Err(Problem::Century)))
    };
    [DMY, MDY, YMD].into_iter().filter(|&order| fits(order)).sum()
}
