//! A column of dates as JavaScript's numbers, for callers who want no object for each cell.

use super::typed::DateType;
use crate::read::ReadDates;
use crate::time::{Kind, Zone};

/// The fullest kind among a column's values. A date among times is its midnight.
pub fn fullest_kind(read: &ReadDates) -> Kind {
    match (read.report.instants, read.report.locals) {
        (1.., _) => Kind::Instant,
        (_, 1..) => Kind::Local,
        _ => Kind::Date,
    }
}

/// Each value in milliseconds since 1970, or NaN for none. The column has had [`ReadDates::flag_unplaced`].
pub fn milliseconds(read: &ReadDates, source_zone: Option<Zone>) -> Vec<f64> {
    let (is_instant, mut times) = (fullest_kind(read) == Kind::Instant, Vec::with_capacity(read.marks.rows()));
    for chunk in read.values.chunks() {
        chunk.map_into(0..chunk.len(), &mut times, |value| {
            let Some(value) = value else { return f64::NAN };
            (DateType::seconds(value, source_zone.filter(|_| is_instant)) * 1000) as f64
                + f64::from(value.nanosecond()) / 1e6
        });
    }
    times
}
