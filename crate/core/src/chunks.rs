//! Column work in chunks of rows, on every core when the `parallel` feature is on.

use std::ops::Range;

/// Small enough to share out evenly, large enough that a chunk's set-up is noise.
pub const ROWS: usize = 1 << 15;

/// The ranges that cover `0..rows`, in order.
pub fn ranges(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows).step_by(ROWS).map(move |start| start..rows.min(start + ROWS))
}

/// Runs `work` on each job and gives the results in the jobs' order.
///
/// A job may hold `&mut` slices, so that chunks fill one shared vector in place.
pub fn map<J: Send, T: Send>(jobs: impl IntoIterator<Item = J>, work: impl Fn(J) -> T + Sync + Send) -> Vec<T> {
    let jobs: Vec<J> = jobs.into_iter().collect();
    // A single job stays on this thread, so that small runs never start the pool.
    #[cfg(feature = "parallel")]
    if jobs.len() > 1 {
        use rayon::prelude::*;
        return jobs.into_par_iter().map(work).collect();
    }
    jobs.into_iter().map(work).collect()
}

/// Sorts by a total order, on every core when there is enough to share.
pub fn sort_by<T: Send>(items: &mut [T], order: impl Fn(&T, &T) -> std::cmp::Ordering + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() > ROWS {
        return rayon::slice::ParallelSliceMut::par_sort_unstable_by(items, order);
    }
    items.sort_unstable_by(order);
}

/// How many jobs [`map`] runs at once.
pub fn workers() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
