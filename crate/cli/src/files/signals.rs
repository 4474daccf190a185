//! Ends a run cleanly when a signal ends it: no draft stays behind, and a file that was cut short is named as the cause.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

pub const CUT_SHORT: &str = "the data's file was cut short during the run; copy it first, or pipe it in";

/// The paths of the open drafts: at most the output's, and FileWrite's or the rejects'. A handler can take no lock.
static DRAFTS: [AtomicPtr<c_char>; 2] = [const { AtomicPtr::new(null_mut()) }; 2];

/// While this lives, its path is removed if the program ends without unwinding.
pub struct Leftover(Option<&'static AtomicPtr<c_char>>);

impl Leftover {
    pub fn new(path: &Path) -> Self {
        watch();
        // Never freed, as a handler on another thread may be reading it.
        let path = CString::new(path.as_os_str().as_encoded_bytes()).map_or(null_mut(), CString::into_raw);
        Self(DRAFTS.iter().find(|slot| slot.compare_exchange(null_mut(), path, SeqCst, SeqCst).is_ok()))
    }
}

impl Drop for Leftover {
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(null_mut(), SeqCst));
    }
}

/// Allocates nothing, so it may be called from a handler, or when memory has run out.
pub fn remove_drafts() {
    #[cfg(unix)]
    for path in DRAFTS.iter().map(|slot| slot.load(SeqCst)).filter(|path| !path.is_null()) {
        // SAFETY: a slot holds only C strings that are never freed.
        unsafe { libc::unlink(path) };
    }
}

pub fn watch() {
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGXFSZ, libc::SIGABRT, libc::SIGBUS] {
        // SAFETY: the handler calls only functions that are safe in one.
        unsafe {
            // A signal that is ignored, as under nohup, stays so.
            if libc::signal(signal, end as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

#[cfg(unix)]
extern "C" fn end(signal: libc::c_int) {
    static IS_ENDING: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    // Every core may touch the missing pages at once. The others come back here until the first has ended the run.
    if IS_ENDING.swap(true, SeqCst) {
        return;
    }
    remove_drafts();
    // SAFETY: `write`, `_exit`, `signal` and `raise` are all safe in a handler.
    unsafe {
        if signal == libc::SIGBUS {
            for part in ["error: ", CUT_SHORT, "\n"] {
                libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len());
            }
            libc::_exit(1);
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
