//! The day that a cell's fields name.

use super::rules::Rules;
use crate::pattern::token::NumberToken;
use crate::pattern::{Field, WeekRule};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, YearForm};
use crate::time::DateTime;

#[inline(always)]
pub fn written_year(layout: &Layout, cell: &CellBytes) -> i32 {
    (cell.pair(layout.hundreds) * 100 + cell.pair(layout.year)) as i32
}

#[inline(always)]
fn calendar_date(year: i32, month: u32, day: u32) -> Result<DateTime, Problem> {
    DateTime::from_ymd(year, month, day).ok_or(match (year, month) {
        (1..=9999, 1..=12) => Problem::NoSuchDay { year: year as u16, month: month as u8, day: day as u8 },
        (1..=9999, _) => Problem::NoSuchMonth(month as u8),
        _ => Problem::OutOfRange,
    })
}

#[inline(always)]
fn on_weekday(date: DateTime, layout: &Layout) -> Result<DateTime, Problem> {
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
        YearForm::TwoDigits => (rules.full_year(cell.pair(layout.year)), true),
        YearForm::After(_) if written_year(layout, cell) == 0 => return Err(Problem::OutOfRange),
        YearForm::After(start) => (i32::from(start) + written_year(layout, cell), false),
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

#[inline]
fn date_in_year(year: i32, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    if !(layout.has_month && layout.has_day) {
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
    calendar_date(year, month, cell.pair(layout.day))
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
