//! The page starts on a compact build of the core, which leaves out what few first runs need.

/// The message with which the compact build stops. The page answers it by repeating the call on the full build.
pub const NEEDS_FULL_BUILD: &str = "this needs the full build";

/// In the compact build this never returns, so the compiler drops all that only the rest of the caller uses.
#[inline(always)]
pub fn require_full_build() {
    if cfg!(feature = "compact") {
        panic!("{NEEDS_FULL_BUILD}");
    }
}
