//! Two ways to keep a result up to date as a window moves, each at a constant cost for every item on average.

use std::ops::Range;

/// Moves `held` to `window`, telling `change` of each place that enters it (1) or leaves it (-1).
#[inline]
pub(super) fn shift(held: &mut Range<usize>, window: Range<usize>, mut change: impl FnMut(usize, i64)) {
    (held.start..held.end.min(window.start)).for_each(|place| change(place, -1));
    (window.start..held.start).chain(held.end.max(window.start)..window.end).for_each(|place| change(place, 1));
    *held = window;
}

/// Combines a window's items without ever taking one out again, which a maximum cannot do and doubles do badly.
///
/// A window is split at a pivot. What follows the pivot is kept as one running result, and for what comes before it
/// there is a result for each possible start. When the start passes the pivot, the pivot jumps to the end.
#[derive(Default)]
pub(super) struct Fold<T> {
    after_pivot: T,
    pivot: usize,
    end: usize,
    /// Entry `n` covers the `n + 1` items before the pivot.
    before_pivot: Vec<T>,
}

impl<T: Clone + Default> Fold<T> {
    #[inline]
    pub fn over(&mut self, window: Range<usize>, add: impl Fn(&mut T, usize), merge: impl Fn(&mut T, &T)) -> T {
        if window.start > self.pivot {
            self.pivot = if window.start >= self.end { window.start } else { window.end };
            (self.after_pivot, self.end) = (T::default(), self.pivot);
            self.before_pivot.clear();
        }
        (self.end..window.end).for_each(|place| add(&mut self.after_pivot, place));
        self.end = window.end;
        let before = self.pivot - window.start;
        while self.before_pivot.len() < before {
            let mut longer = self.before_pivot.last().cloned().unwrap_or_default();
            add(&mut longer, self.pivot - 1 - self.before_pivot.len());
            self.before_pivot.push(longer);
        }
        let mut result = self.after_pivot.clone();
        if before > 0 {
            merge(&mut result, &self.before_pivot[before - 1]);
        }
        result
    }
}
