//! How a column's dates are spread, so that a mistyped year stands out.

use serde::Serialize;

use crate::table::{Cell, Column};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{DateTime, Kind};

const MOST_BINS: i64 = 48;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Bin {
    /// The first and the last moment in the bin.
    pub from: String,
    pub to: String,
    pub count: usize,
    /// Whether it has dates that lie far from most.
    pub outlier: bool,
    /// Its first row.
    pub row: Option<usize>,
}

/// Equal bins from the earliest date to the latest, by the wall clock.
pub(crate) fn timeline(column: &Column) -> Vec<Bin> {
    let dated = |(row, cell)| if let Cell::Date(date) = cell { Some((row, date)) } else { None };
    let dates = || column.cells().enumerate().filter_map(dated);
    let seconds = || dates().map(|(_, date)| date.wall_seconds());
    let (Some(earliest), Some(latest)) = (seconds().min(), seconds().max()) else { return Vec::new() };
    let by_day = latest - earliest >= 10 * SECONDS_PER_DAY || dates().all(|(_, date)| date.kind() == Kind::Date);
    let unit = if by_day { SECONDS_PER_DAY } else { 1 };
    let (first, last) = (earliest.div_euclid(unit), latest.div_euclid(unit));
    let width = (last - first) / MOST_BINS + 1;
    let label = |units: i64| {
        let stamp = if by_day { DateTime::from_unix_days(units) } else { DateTime::from_wall_seconds(units, 0) };
        stamp.map(|stamp| stamp.to_string()).unwrap_or_default()
    };
    let empty =
        |start| Bin { from: label(start), to: label(last.min(start + width - 1)), count: 0, outlier: false, row: None };
    let mut bins: Vec<Bin> = (0..=(last - first) / width).map(|index| empty(first + index * width)).collect();
    for (row, date) in dates() {
        let bin = &mut bins[((date.wall_seconds().div_euclid(unit) - first) / width) as usize];
        bin.count += 1;
        bin.row.get_or_insert(row);
    }
    mark_outliers(&mut bins);
    bins
}

/// Tukey's outer fences, three times the middle half's width beyond it.
fn mark_outliers(bins: &mut [Bin]) {
    const FEWEST_DATES: usize = 5;
    let dates_before = |end: usize| bins[..end].iter().map(|bin| bin.count).sum::<usize>();
    let total = dates_before(bins.len());
    let bin_of = |rank: usize| (0..bins.len()).take_while(|index| dates_before(index + 1) <= rank).count();
    let (lower, upper) = (bin_of(total / 4), bin_of(total - 1 - total / 4));
    let reach = 3 * (upper - lower + 1);
    for (index, bin) in bins.iter_mut().enumerate() {
        bin.outlier = total >= FEWEST_DATES && bin.count > 0 && (index + reach < lower || index > upper + reach);
    }
}
