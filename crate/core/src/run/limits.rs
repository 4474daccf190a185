//! How large a value a script may build.

use super::fault::{Fault, Result};
use crate::table::{MAX_ITEMS, MAX_TEXT_BYTES};

pub fn check_items(count: u64) -> Result<()> {
    if count > MAX_ITEMS as u64 {
        Err(Fault::new(format!("{count} items are more than the limit of {MAX_ITEMS}")))
    } else {
        Ok(())
    }
}

#[inline]
pub fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_BYTES { Err(Fault::new("this text is longer than the limit of 512 MB")) } else { Ok(()) }
}
