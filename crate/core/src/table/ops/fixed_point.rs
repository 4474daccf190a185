//! A column of numbers as whole counts of one small unit, such as cents, so that sums can be added to and taken from exactly.

use super::summary::{Summary, is_missing};
use crate::chunks;
use crate::table::columns::column::{BATCH_ROWS, Column, batches};
use crate::table::value::cell::Cell;

/// Doubles hold every whole number up to this.
const EXACT: f64 = (1u64 << 53) as f64;
const FINEST_SCALE: f64 = 1e9;

pub(super) struct FixedPoint {
    /// NaN for a missing number.
    units: Vec<f64>,
    /// How many units make 1.
    scale: f64,
}

/// `round` is a library call on some targets.
#[inline]
fn nearest_whole(number: f64) -> f64 {
    (number + 0.5f64.copysign(number)) as i64 as f64
}

impl FixedPoint {
    /// The numbers at `rows`, in that order. `None` if a cell is no number, or is too fine or too large for exact sums.
    pub fn new(column: &Column, rows: &[u32]) -> Option<Self> {
        let mut numbers = vec![0.0; column.len()];
        let found =
            chunks::map(chunks::ranges(column.len()).zip(numbers.chunks_mut(chunks::ROWS)), |(rows, numbers)| {
                let (mut scale, mut size) = (1.0, 0.0);
                for (batch, numbers) in batches(rows).zip(numbers.chunks_mut(BATCH_ROWS)) {
                    for (cell, slot) in column.gather(&batch).into_iter().zip(numbers) {
                        let Some(number) = cell.number().map(|number| number.float()) else {
                            *slot = is_missing(cell).then_some(f64::NAN)?;
                            continue;
                        };
                        while nearest_whole(number * scale) / scale != number {
                            scale = Some(scale * 10.0).filter(|finer| *finer <= FINEST_SCALE)?;
                        }
                        (*slot, size) = (number, size + number.abs());
                    }
                }
                Some((scale, size))
            });
        let (scale, size) = found
            .into_iter()
            .try_fold((1.0, 0.0), |all, part| part.map(|part| (f64::max(all.0, part.0), all.1 + part.1)))?;
        // The margin keeps the rounding of each product far from a half.
        if size * scale > EXACT / 8.0 {
            return None;
        }
        let mut units = vec![0.0; rows.len()];
        chunks::map(rows.chunks(chunks::ROWS).zip(units.chunks_mut(chunks::ROWS)), |(rows, units)| {
            rows.iter().zip(&mut *units).for_each(|(row, slot)| *slot = numbers[*row as usize]);
            units.iter_mut().filter(|slot| !slot.is_nan()).for_each(|slot| *slot = nearest_whole(*slot * scale));
        });
        Some(Self { units, scale })
    }

    /// The units at `place`, and how many numbers that is: one or none.
    #[inline]
    pub fn at(&self, place: usize) -> (i64, i64) {
        (self.units[place] as i64, i64::from(!self.units[place].is_nan()))
    }

    /// The sum or the mean of `count` numbers.
    #[inline]
    pub fn finish(&self, units: i64, count: i64, summary: Summary) -> Cell<'static> {
        match summary {
            _ if count == 0 => Cell::Null,
            Summary::Sum if self.scale == 1.0 => Cell::Int(units),
            Summary::Sum => Cell::Float(units as f64 / self.scale),
            _ => Cell::Float(units as f64 / (self.scale * count as f64)),
        }
    }
}
