//! Picks the one layout of an attempt that a cell's digits and its column allow, and notes what the cell shows.

use super::day::{self, written_year};
use crate::read::evidence::gathered::{Evidence, Spelling};
use crate::read::evidence::order::order_of;
use crate::read::evidence::rules::Rules;
use crate::read::evidence::summaries::MODERN_YEARS;
use crate::read::evidence::tally::{DMY, EIGHT_DIGITS, FULL_YEAR, MDY, NAMED_MONTH, SIX_DIGITS, WrittenDate, YMD};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, YearForm};
use crate::read::plan::attempt::{Attempt, Candidate, Unordered};
use crate::time::Order;
use crate::time::calendar::{days_in_month, is_date};

/// One cell, and what it is read against.
pub struct Chooser<'a> {
    pub cell: &'a CellBytes,
    pub row: usize,
    pub rules: &'a Rules,
    pub evidence: &'a mut Evidence,
    /// Whether the cell's year is in the evidence. It counts once, however many formats are tried.
    pub is_counted: bool,
}

/// The orders that a date fits, with and without its weekday, and the fields that they were judged by.
pub struct Fit {
    fits: u8,
    calendar_fits: u8,
    fields: [u32; 3],
}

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
                let has_other_orders = matches!(otherwise.as_deref(), Some(Attempt::Unordered(_)));
                if is_last_day || rules.order == Some(Order::Ymd) && has_other_orders {
                    return Ok(dated);
                }
                match otherwise.as_deref().map_or(Err(Problem::BareNumber), |other| self.choose(other)) {
                    // It was meant as a date, and resolving says what is wrong with it.
                    Err(Problem::BareNumber) if self.is_likely_year(year) => Ok(dated),
                    chosen => chosen,
                }
            }
            Attempt::Ordinal(dated) => {
                self.is_likely_year(written_year(&dated.layout, cell)).then_some(dated).ok_or(Problem::BareNumber)
            }
            // No clock writes a leading zero, but phone numbers have one.
            Attempt::Unix { unix, .. } if unix.layout.extras.iter().any(|(_, span)| cell.digit(span.start) == 0) => {
                Err(Problem::BareNumber)
            }
            Attempt::Unix { unix, hours: None } => Ok(unix),
            Attempt::Unix { unix, hours: Some(hours) } => self.unix_or_hours(unix, hours),
            Attempt::Refused(problem) => Err(*problem),
        }
    }

    fn unix_or_hours<'p>(&mut self, unix: &'p Candidate, hours: &'p Candidate) -> Result<&'p Candidate, Problem> {
        let year = written_year(&hours.layout, self.cell);
        let (is_hours, is_near) = (self.is_likely_date(&hours.layout), MODERN_YEARS.contains(year));
        self.evidence.ten_digits[2 - usize::from(is_near) - usize::from(is_hours)] += 1;
        if is_near {
            self.count(if is_hours { hours.spelling } else { unix.spelling }, year);
        }
        match (is_near && !self.rules.verdict.ten_digits_are_unix, is_hours) {
            (true, true) => Err(Problem::HourOrUnix(hours.format)),
            // Among dates with hours, one that is nearly so is a typo, and resolving says where.
            (true, false) => Ok(hours),
            (false, _) => Ok(unix),
        }
    }

    /// Adds the cell's year to the evidence, unless it is there.
    #[inline]
    pub fn count(&mut self, spelling: Spelling, year: i32) {
        if !std::mem::replace(&mut self.is_counted, true) {
            self.evidence.add_year(spelling, year);
        }
    }

    /// `year` on our calendar, give or take one.
    pub fn gregorian(&self, year: i32) -> i32 {
        year - self.rules.other_calendar().filter(|it| it.has_year(year)).map_or(0, |it| it.years_ahead())
    }

    fn is_likely_year(&self, year: i32) -> bool {
        MODERN_YEARS.contains(self.gregorian(year))
    }

    fn is_likely_date(&self, layout: &Layout) -> bool {
        let (cell, year) = (self.cell, written_year(layout, self.cell));
        self.is_likely_year(year)
            && self.is_day(year, cell.pair(layout.month), cell.pair(layout.day))
            && cell.pair(layout.hour) < 24
            && cell.pair(layout.minute) < 60
    }

    /// Other calendars have months of their own lengths, which resolving checks.
    #[inline]
    fn is_day(&self, year: i32, month: u32, day: u32) -> bool {
        match self.rules.other_calendar() {
            Some(_) => (1..=12).contains(&month) && (1..=31).contains(&day),
            None => is_date(year, month, day),
        }
    }

    /// Adds a date to its group's evidence. `None` if its digits are no likely date at all.
    #[inline(always)]
    pub fn tally(&mut self, date: &Unordered) -> Option<Fit> {
        let (cell, rules) = (self.cell, self.rules);
        let [first, second, last] = [cell.pair(date.fields[0]), cell.pair(date.fields[1]), cell.pair(date.fields[2])];
        let is_short = date.year_form == YearForm::TwoDigits;
        // A missing year is 0, which is a leap year.
        let year = if is_short { rules.full_year(last) } else { (cell.pair(date.hundreds) * 100 + last) as i32 };
        if date.group == EIGHT_DIGITS && !self.is_likely_year(year) {
            return None;
        }
        let first_year = rules.full_year(first);
        let calendar_fits = date.orders
            & ((u8::from(self.is_day(year, second, first)) * DMY)
                | (u8::from(self.is_day(year, first, second)) * MDY)
                | (u8::from(is_short && self.is_day(first_year, second, last)) * YMD));
        let fits = if date.has_weekday { calendar_fits & fits_weekday(date, cell, rules) } else { calendar_fits };
        if calendar_fits != 0 && date.year_form != YearForm::Missing {
            self.count(date.spelling, self.gregorian(year));
        }
        let tally = self.evidence.tally_mut(date.group);
        if is_short && calendar_fits != 0 {
            tally.years[0].add(first_year);
            tally.years[1].add(year);
            tally.unpadded += usize::from(!date.is_padded);
            tally.month_ends += usize::from(last >= 28 && last == days_in_month(first_year, second));
        }
        // `31/02/21` is a slip, and no proof that 31 is a year. Nor is a wrong weekday beside `17-Mar-21`.
        let could_be_day = (if date.group >= NAMED_MONTH { 1 } else { 29 }..=31).contains(&first);
        let shown = if fits == YMD && date.orders != YMD && could_be_day { 0 } else { fits };
        let written = WrittenDate { first, second, year };
        tally.add(shown | (u8::from(!is_short) * FULL_YEAR), written, self.row);
        if rules.notes_days || rules.verdict.groups[date.group].thin != 0 {
            tally.days.insert(written.packed());
        }
        Some(Fit { fits, calendar_fits, fields: [first, second, last] })
    }

    fn by_order<'p>(&mut self, date: &'p Unordered) -> Result<&'p Candidate, Problem> {
        let Fit { fits, calendar_fits, fields: [first, second, last] } = self.tally(date).ok_or(Problem::BareNumber)?;
        self.evidence.signs |= date.candidates.iter().flatten().next().map_or(0, |candidate| candidate.signs);
        if date.group == SIX_DIGITS && self.rules.order.is_none() {
            return Err(if fits == 0 { Problem::BareNumber } else { Problem::SixDigits });
        }
        let verdict = &self.rules.verdict.groups[date.group];
        let allowed = verdict.orders[usize::from(date.year_form != YearForm::TwoDigits)];
        let is_typo = fits == YMD && !verdict.trusts_year_first;
        let mut readings = if is_typo { 0 } else { fits & allowed };
        // Orders that give the same date are one reading.
        if readings & DMY != 0 {
            readings &= !((u8::from(first == second) * MDY) | (u8::from(first == last) * YMD));
        }
        match readings {
            DMY | MDY | YMD => date.candidate(readings),
            0 if fits != 0 && !is_typo && allowed.is_power_of_two() => {
                Err(Problem::Contradicts(order_of(allowed), date.candidate(fits)?.format))
            }
            // No order fits. Resolving the likeliest says why.
            0 => {
                let month_first = if second > 12 && first <= 12 { MDY } else { 0 };
                let possible = if allowed == YMD { YMD } else { allowed & !YMD };
                let likeliest = [calendar_fits & possible, month_first & possible, possible];
                date.candidate(likeliest.into_iter().find(|&orders| orders != 0).unwrap_or(DMY))
            }
            _ if verdict.thin != 0 => Err(Problem::ThinProof { orders: readings, group: date.group as u8 }),
            _ => Err(Problem::Order(readings)),
        }
    }
}

fn fits_weekday(date: &Unordered, cell: &CellBytes, rules: &Rules) -> u8 {
    // A weekday that fits either century counts, since evidence must not hang on a verdict about centuries.
    let fits = |order| date.candidate(order).is_ok_and(|it| day::fits_weekday(&it.layout, cell, rules));
    [DMY, MDY, YMD].into_iter().filter(|&order| fits(order)).sum()
}
