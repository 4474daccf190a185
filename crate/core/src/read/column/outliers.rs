//! Dates that are read, but that someone should look at: placeholders, and years far from all the others.

use super::values::Values;
use crate::read::evidence::doubt::is_placeholder;
use crate::read::evidence::gathered::Evidence;
use crate::read::evidence::summaries::{MODERN_YEARS, YearSpan};
use crate::read::texts::SAMPLE_ROWS;
use crate::time::DateTime;

#[derive(Clone, Debug, PartialEq)]
pub struct Outlier {
    pub day: DateTime,
    pub count: usize,
    pub first_row: usize,
    /// Programs write this day for "no date".
    pub is_placeholder: bool,
}

/// A year is far from the others if so many lie between.
const GAP_YEARS: usize = 15;
/// Far days are named only among so many dates for each.
pub const DATES_FOR_EACH_OUTLIER: usize = 10;
/// More far days than this are a part of the data, such as its oldest records.
const MOST_DAYS: usize = 10;

/// False if a sample already fills every gap between the first year and the last.
///
/// Sparing a clean column the search saves 14% of a sum by month.
pub fn may_have_outliers(evidence: &Evidence, values: &Values, rows: usize) -> bool {
    let years = evidence.spellings.iter().fold(YearSpan::default(), |all, used| all.union(used.years));
    let mut is_present = [false; MODERN_YEARS.last as usize + 1];
    let sampled = (0..rows).step_by((rows / SAMPLE_ROWS) | 1).filter_map(|row| values.get(row));
    let sampled = sampled.filter(|&day| !is_usual_placeholder(day)).map(DateTime::year);
    // Placeholders are at the turn of a year, and one may be all that the first year or the last has.
    let has_placeholder = |year: i32| {
        [(1, 1), (12, 31)]
            .into_iter()
            .filter_map(|(month, day)| DateTime::from_ymd(year, month, day))
            .any(is_usual_placeholder)
    };
    sampled
        .chain([years.first, years.last].into_iter().filter(|&year| !has_placeholder(year)))
        .filter(|&year| years.contains(year))
        .for_each(|year| is_present[year as usize] = true);
    let between = is_present.get(years.first as usize..=years.last as usize).unwrap_or_default();
    let lacks_an_end = between.first() == Some(&false) || between.last() == Some(&false);
    evidence.far_years != [0; 3] || lacks_an_end || between.windows(GAP_YEARS).any(|years| !years.contains(&true))
}

fn is_usual_placeholder(day: DateTime) -> bool {
    is_placeholder(day) || is_some_zero(day)
}

/// What zero is to spreadsheets, SQL Server, Unix and their like. West of Greenwich, Unix's is the day before.
fn is_some_zero(day: DateTime) -> bool {
    matches!(
        (day.year(), day.month(), day.day()),
        (1899, 12, 30 | 31) | (1601 | 1753 | 1800 | 1900 | 1901 | 1904 | 1970, 1, 1) | (1969 | 2099, 12, 31)
    )
}

/// In the order of their first rows.
pub fn outliers(values: &Values) -> Vec<Outlier> {
    let mut by_year = vec![0usize; 10_000];
    values.iter().flatten().filter(|&day| !is_usual_placeholder(day)).for_each(|day| by_year[day.year() as usize] += 1);
    let (usual, dates) = (usual_years(&by_year), by_year.iter().sum::<usize>());
    let far = dates - by_year[usual.first as usize..=usual.last as usize].iter().sum::<usize>();
    let (mut found, mut names_far_days) = (Vec::<Outlier>::new(), far * DATES_FOR_EACH_OUTLIER <= dates);
    for (row, day) in values.iter().enumerate().filter_map(|(row, value)| Some((row, value?.date()))) {
        let is_placeholder = is_usual_placeholder(day);
        if usual.contains(day.year()) || dates == 0 || !(is_placeholder || names_far_days) {
            continue;
        }
        match found.iter_mut().find(|known| known.day == day) {
            Some(known) => known.count += 1,
            None => found.push(Outlier { day, count: 1, first_row: row, is_placeholder }),
        }
        names_far_days &= found.iter().filter(|it| !it.is_placeholder).count() <= MOST_DAYS;
    }
    found.retain(|it| it.is_placeholder || names_far_days);
    found
}

/// The years that can be reached from the commonest with no long gap.
fn usual_years(by_year: &[usize]) -> YearSpan {
    let commonest = (0..by_year.len()).max_by_key(|&year| by_year[year]).unwrap_or(0);
    let reach = |years: &mut dyn Iterator<Item = usize>| {
        let near = |last: usize, year: usize| if last.abs_diff(year) <= GAP_YEARS { year } else { last };
        years.filter(|&year| by_year[year] > 0).fold(commonest, near) as i32
    };
    YearSpan { first: reach(&mut (0..commonest).rev()), last: reach(&mut (commonest..by_year.len())) }
}
