//! Work on every core, while Python's other threads go on.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::crossing::value_error;

/// As much as a program's main thread has, since scripts nest.
const STACK_BYTES: usize = 8 << 20;

/// A forked process has none of its parent's threads, and would wait for them for ever. So each has a pool of its own.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

fn pool() -> PyResult<Arc<ThreadPool>> {
    let (mut kept, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = kept.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(pool.clone());
    }
    let pool = Arc::new(ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(value_error)?);
    // To drop the parent's pool would be to signal its threads.
    std::mem::forget(kept.replace((process, pool.clone())));
    Ok(pool)
}

pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = pool()?;
    py.detach(|| pool.install(work))
}
