//! The allocator, and a plain error when memory runs out.

use std::alloc::{GlobalAlloc, Layout};
use std::io::{self, Write};
use std::process;

use mimalloc::MiMalloc;

/// A run touches each page of a few large buffers once, and mimalloc gets those as huge pages.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Rust would abort, with a message that names neither the cause nor a remedy.
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        let message =
            "error: the run needs more memory than there is; split the data, or keep less of it in variables\n";
        let _ = io::stderr().write_all(message.as_bytes());
        crate::files::signals::remove_drafts();
        process::exit(1);
    }
    memory
}

// SAFETY: every call goes to mimalloc with the caller's own arguments, and its result comes back unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { MiMalloc.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { MiMalloc.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(memory, layout) }
    }
}
