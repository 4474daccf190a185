//! The day that a cell's fields name.

use crate::pattern::token::NumberToken;
use crate::pattern::{Field, WeekRule};
use crate::read::evidence::rules::{Rules, USUAL_LAST_YEAR, year_up_to};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, YearForm};
use crate::time::{Calendar, DateTime};

#[inline]
pub fn written_year(layout: &Layout, cell: &CellBytes) -> i32 {
    (cell.pair(layout.hundreds) * 100 + cell.pair(layout.year)) as i32
}

#[inline]
fn calendar_date(year: i32, month: u32, day: u32) -> Result<DateTime, Problem> {
    DateTime::from_ymd(year, month, day).ok_or(match (year, month) {
        (1..=9999, 1..=12) => Problem::NoSuchDay { year: year as u16, month: month as u8, day: day as u8 },
        (1..=9999, _) => Problem::NoSuchMonth(month as u8),
        _ => Problem::OutOfRange,
    })
}

#[inline]
pub fn on_weekday(date: DateTime, layout: &Layout) -> Result<DateTime, Problem> {
    if layout.weekdays == 0 || layout.weekdays >> date.weekday() & 1 == 1 {
        return Ok(date);
    }
    let (year, month, day) = (date.year() as u16, date.month() as u8, date.day() as u8);
    Err(Problem::WrongWeekday { year, month, day, weekday: date.weekday() as u8 })
}

/// The first of the rarer fields that passes `test`, with its value.
pub fn extra(layout: &Layout, cell: &CellBytes, test: impl Fn(Field) -> bool) -> Option<(NumberToken, i64)> {
    let &(number, span) = layout.extras.iter().find(|(number, _)| test(number.field))?;
    Some((number, cell.number(span).min(1 << 60) as i64))
}

/// The day that the layout's fields name.
#[inline]
pub fn date(layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    let week_year = || extra(layout, cell, |field| matches!(field, Field::WeekYear(_)));
    let (year, is_short) = match layout.year_form {
        YearForm::Full => (written_year(layout, cell), false),
        YearForm::TwoDigits => (full_year(cell.pair(layout.year), rules), true),
        YearForm::ThreeDigits if rules.calendar == Some(Calendar::Minguo) => (written_year(layout, cell), false),
        YearForm::ThreeDigits => return Err(Problem::YearDigits),
        YearForm::Since1900 => (1900 + written_year(layout, cell), false),
        YearForm::InEra(era) => {
            let year = written_year(layout, cell);
            let is_in_era = (i32::from(era.first_year)..=era.last_year.into()).contains(&year);
            (is_in_era.then_some(i32::from(era.after) + year).ok_or(Problem::NotInEra)?, false)
        }
        YearForm::Missing => match week_year().filter(|_| !layout.has_day) {
            Some((NumberToken { last: Some(2), .. }, year)) => (rules.full_year(year as u32), true),
            Some((NumberToken { last: None, .. }, year)) => (year.min(10_000) as i32, false),
            _ => return date_without_year(layout, cell, rules),
        },
    };
    let date = date_in_year(year, layout, cell, rules)?;
    if !(is_short && rules.doubts_century(date)) {
        return on_weekday(date, layout);
    }
    let earlier = date_in_year(year - 100, layout, cell, rules).and_then(|date| on_weekday(date, layout));
    match (on_weekday(date, layout), earlier) {
        (Ok(_), Ok(_)) => Err(Problem::Century),
        (later, earlier) => earlier.or(later),
    }
}

/// The year that two digits stand for, on the calendar that the dates are written in.
fn full_year(two_digits: u32, rules: &Rules) -> i32 {
    match rules.other_calendar() {
        None => rules.full_year(two_digits),
        Some(Calendar::Minguo) => two_digits as i32,
        Some(other) => {
            year_up_to(rules.two_digit_year_max.unwrap_or(USUAL_LAST_YEAR) + other.years_ahead(), two_digits)
        }
    }
}

/// Whether the layout's day is on its weekday, in either century if that could be in doubt.
pub fn fits_weekday(layout: &Layout, cell: &CellBytes, rules: &Rules) -> bool {
    if layout.year_form != YearForm::TwoDigits {
        return date(layout, cell, rules).is_ok();
    }
    let year = full_year(cell.pair(layout.year), rules);
    let fits = |year| date_in_year(year, layout, cell, rules).and_then(|date| on_weekday(date, layout)).is_ok();
    fits(year) || rules.two_digit_year_max.is_none() && year > rules.now.year() && fits(year - 100)
}

#[inline]
fn date_in_year(year: i32, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    if !(layout.has_month && layout.has_day) {
        let year = match rules.other_calendar().filter(|other| other.has_year(year)) {
            // Their months and years start on other days than ours.
            Some(other @ (Calendar::Persian | Calendar::Hijri)) => return Err(Problem::NotInCalendar(other)),
            other => year - other.map_or(0, Calendar::years_ahead),
        };
        let date = date_by_other_fields(year, layout, cell)?;
        return match (layout.has_month, layout.has_day) {
            (true, _) if date.month() != cell.pair(layout.month) => Err(Problem::Disagrees(Field::Month)),
            (_, true) if date.day() != cell.pair(layout.day) => Err(Problem::Disagrees(Field::Day)),
            _ => Ok(date),
        };
    }
    let month = match (layout.croatian_month, rules.verdict.is_croatian) {
        (Some(_), None) => return Err(Problem::Language),
        (Some(month), Some(true)) => month.into(),
        _ => cell.pair(layout.month),
    };
    match rules.other_calendar().filter(|other| other.has_year(year)) {
        Some(other) => other.date(year, month, cell.pair(layout.day)).ok_or(Problem::NotInCalendar(other)),
        None => calendar_date(year, month, cell.pair(layout.day)),
    }
}

fn date_without_year(layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    if let Some((number, day)) =
        extra(layout, cell, |field| matches!(field, Field::JulianDay | Field::ModifiedJulianDay))
    {
        let of_1970 = if number.field == Field::JulianDay {
            Field::JULIAN_DAY_OF_1970
        } else {
            Field::MODIFIED_JULIAN_DAY_OF_1970
        };
        return on_weekday(
            DateTime::from_unix_days(if layout.is_negative { -day } else { day } - of_1970)
                .ok_or(Problem::OutOfRange)?,
            layout,
        );
    }
    if !layout.has_month && !layout.has_day && layout.extras.is_empty() {
        return Err(Problem::NoDate);
    }
    let last = rules.not_after.ok_or(Problem::NoYear)?;
    let in_year = |year| date_in_year(year, layout, cell, rules);
    // Eight years back always reach a 29 February.
    let latest =
        (0..=8).filter_map(|back| in_year(last.year() - back).ok()).find(|date| date.unix_days() <= last.unix_days());
    on_weekday(latest.ok_or_else(|| in_year(last.year()).err().unwrap_or(Problem::OutOfRange))?, layout)
}

/// By day of the year or by week. A pattern that stops at a week, month, quarter or year asks for its first day.
fn date_by_other_fields(year: i32, layout: &Layout, cell: &CellBytes) -> Result<DateTime, Problem> {
    let new_year = calendar_date(year, 1, 1)?;
    let weekday = extra(layout, cell, |field| matches!(field, Field::Weekday(..)));
    let days_into_week = |rule: WeekRule| match weekday {
        Some((NumberToken { field: field @ Field::Weekday(first, base), .. }, number)) => {
            match number - i64::from(base) {
                days @ 0..7 => Ok(rule.days_to_weekday(days as u32 + u32::from(first))),
                _ => Err(Problem::Disagrees(field)),
            }
        }
        _ if layout.weekdays != 0 => Ok(rule.days_to_weekday(layout.weekdays.trailing_zeros())),
        _ => Ok(0),
    };
    let in_week =
        |rule: WeekRule, week: i64| Ok(rule.days_to_first_week(new_year) + (week - 1) * 7 + days_into_week(rule)?);
    for &(NumberToken { field, .. }, span) in &layout.extras {
        let count = cell.number(span).min(9999) as i64;
        let days = match field {
            Field::DayOfYear => count - 1,
            Field::DayOfIsoYear => WeekRule::ISO.days_to_first_week(new_year) + count - 1,
            Field::SevenDaysOfYear => (count - 1) * 7,
            Field::Week(rule) => in_week(rule, count)?,
            Field::WeekFromFirst(first_day) => in_week(WeekRule { first_day, fewest_days: 7 }, count)?,
            _ => continue,
        };
        let date = DateTime::from_unix_days(new_year.unix_days() + days).ok_or(Problem::OutOfRange)?;
        // Every year has so many weeks, however they are counted.
        let exists = (1..=51).contains(&count) || field.of(date) == count;
        return if exists { Ok(date) } else { Err(Problem::Impossible(field, count as u16)) };
    }
    let names_a_day = layout.weekdays != 0 || weekday.is_some() || layout.has_time;
    match extra(layout, cell, |field| field == Field::Quarter) {
        _ if layout.has_day => Err(Problem::NoMonth),
        _ if names_a_day => Err(Problem::NoDay(0)),
        _ if layout.has_month => calendar_date(year, cell.pair(layout.month), 1),
        Some((_, quarter @ 1..=4)) => calendar_date(year, quarter as u32 * 3 - 2, 1),
        Some((_, quarter)) => Err(Problem::Impossible(Field::Quarter, quarter as u16)),
        None => Ok(new_year),
    }
}
