//! The values that a column was read as.

use crate::chunks::{self, ROWS};
use crate::time::{DateTime, DateTimes};

/// A list for each chunk of rows. A cell that is not ok has no value.
#[derive(Clone, Debug)]
pub struct Values(pub(crate) Vec<DateTimes>);

impl Values {
    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<DateTime> {
        self.0[row / ROWS].get(row % ROWS)
    }

    pub fn chunks(&self) -> &[DateTimes] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<DateTime>> {
        self.0.iter().flat_map(DateTimes::iter)
    }

    /// Replaces each value with what `change` makes of it and its row, on every core.
    pub fn update(&mut self, change: impl Fn(usize, Option<DateTime>) -> Option<DateTime> + Sync) {
        chunks::map(self.0.iter_mut().enumerate(), |(index, list)| {
            *list = list.iter().zip(index * ROWS..usize::MAX).map(|(value, row)| change(row, value)).collect();
        });
    }
}
