//! Column work in chunks of rows, on every core when the `parallel` feature is on.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex};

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

/// Sorts on every core, when there is enough to share.
pub fn sort(items: &mut [u128]) {
    #[cfg(feature = "parallel")]
    if items.len() > ROWS {
        return rayon::slice::ParallelSliceMut::par_sort_unstable(items);
    }
    items.sort_unstable();
}

/// How many jobs [`map`] runs at once.
pub fn workers() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Which of the [`workers`] this is.
pub fn worker() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_thread_index().unwrap_or(0);
    #[cfg(not(feature = "parallel"))]
    0
}

type WriteChunk<'a, E> = dyn Fn(Range<usize>, &mut Vec<u8>) -> Result<(), E> + Sync + 'a;

/// Has every core write chunks, each to its own reused buffer, and hands those to `take` in order.
pub fn in_order<E: Send>(
    chunks: &[Range<usize>],
    write: &WriteChunk<E>,
    take: &mut (dyn FnMut(&[u8]) + Send),
) -> Result<(), E> {
    let (claimed, changed) = (AtomicUsize::new(0), Condvar::new());
    // How many chunks have been taken, and the first error.
    let turn = Mutex::new((0, Ok(()), take));
    map(0..workers().min(chunks.len()), |_| {
        let mut buffer = Vec::new();
        loop {
            let index = claimed.fetch_add(1, Ordering::Relaxed);
            let Some(rows) = chunks.get(index) else { return };
            buffer.clear();
            let written = write(rows.clone(), &mut buffer);
            let waited = turn.lock().and_then(|turn| changed.wait_while(turn, |(taken, ..)| *taken != index));
            let (taken, result, take) = &mut *waited.expect("no worker panics in its turn");
            if result.is_ok() {
                *result = written.map(|()| take(&buffer));
            }
            *taken += 1;
            changed.notify_all();
        }
    });
    turn.into_inner().expect("no worker panics in its turn").1
}

/// Makes the calling thread one of the workers, which spares a thread, its heap, and a hand-over for every step.
#[cfg(feature = "parallel")]
pub fn work_on_this_thread() {
    // Without this pool, rayon makes its usual one.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
}
