//! What is worth saying about a column's dates, though none of it is a flag.

use serde::Serialize;

use super::settle::Settler;
use crate::assist::editor::Fix;
use crate::assist::results::lane::Lane;
use crate::assist::results::trace::Trace;
use crate::read::Outlier;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Remark {
    pub text: String,
    pub fixes: Vec<Fix>,
}

/// A placeholder, or a day far from the column's others.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OddDay {
    pub day: String,
    pub is_placeholder: bool,
    pub count: usize,
    /// The first row that has it, from 0.
    pub row: usize,
    /// Blanks this day alone.
    pub fix: Option<Fix>,
}

pub(crate) fn remarks(trace: &Trace, lane: Lane) -> Vec<Remark> {
    let Some((reading, _)) = lane.column.reading() else { return Vec::new() };
    let (mut remarks, settler) = (Vec::new(), || Settler::without_tally(trace, reading));
    // The run's zone moves only instants. ParseDates itself says so where there are both kinds.
    if let Some(zone) = trace.settings.zone.filter(|_| reading.report.locals > 0 && reading.report.instants == 0) {
        let fixes = settler().map(|settler| settler.source_zones(zone)).unwrap_or_default();
        remarks.push(Remark { text: format!("these times have no offset, so they cannot be moved to {zone}"), fixes });
    }
    for is_placeholder in [false, true] {
        let odd: Vec<_> = reading.outliers().iter().filter(|odd| odd.is_placeholder == is_placeholder).collect();
        // `Years` says which years are meant.
        let Some(first) = odd.first().filter(|_| is_placeholder || reading.options.years.is_none()) else { continue };
        let more = if odd.len() > 1 { format!(", and so are {} more", odd.len() - 1) } else { String::new() };
        let fix = settler().and_then(|settler| settler.blanking_days(odd.iter().map(|odd| odd.day).collect()));
        let what =
            if is_placeholder { "a common placeholder for no date" } else { "far from the column's other dates" };
        remarks.push(Remark { text: format!("{} is {what}{more}", first.day), fixes: fix.into_iter().collect() });
    }
    remarks
}

/// Those among the lane's rows, which later steps may have filtered or sorted.
pub(crate) fn odd_days(trace: &Trace, lane: Lane) -> Vec<OddDay> {
    let Some((reading, rows)) = lane.column.reading() else { return Vec::new() };
    let outliers = reading.outliers();
    let mut seen = vec![(0, 0); outliers.len()];
    for row in (0..if outliers.is_empty() { 0 } else { rows.len() }).rev() {
        let day = rows.stored(row).and_then(|stored| reading.values.get(stored)).map(|value| value.date());
        if let Some(index) = outliers.iter().position(|odd| Some(odd.day) == day) {
            seen[index] = (seen[index].0 + 1, row);
        }
    }
    let odd_day = |(odd, (count, row)): (&Outlier, _)| OddDay {
        day: odd.day.to_string(),
        is_placeholder: odd.is_placeholder,
        count,
        row,
        fix: Settler::without_tally(trace, reading).and_then(|settler| settler.blanking_days(vec![odd.day])),
    };
    outliers.iter().zip(seen).filter(|(_, (count, _))| *count > 0).map(odd_day).collect()
}
