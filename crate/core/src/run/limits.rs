//! How large a value a script may build.

use super::fault::{Fault, Result};
use crate::syntax::MAX_DEPTH;
use crate::table::{MAX_ITEMS, MAX_TEXT_BYTES, Value};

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

/// Refuses a column that repeats a long text, such as the whole data, on row after row.
pub(crate) fn check_column(bytes: usize, limit: usize) -> Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    let fault = Fault::new(format!("this column's text is longer than the limit of {} MB", limit >> 20));
    Err(fault.hint("a lambda's value is stored for every row; <> is the row, where <data> is all of them"))
}

pub(crate) fn check_depth(value: Value) -> Result<Value> {
    if value.cell().depth() > MAX_DEPTH {
        Err(Fault::new(format!("this value is nested deeper than the limit of {MAX_DEPTH}")))
    } else {
        Ok(value)
    }
}
