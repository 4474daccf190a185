//! Items joined into one text.

use crate::run::fault::Result;
use crate::run::limits::check_length;
use crate::table::Cell;

/// Appends the item at `index`, after a delimiter unless it is the first. A `Null` adds nothing else.
#[inline]
pub fn join_item(index: usize, item: Cell, delimiter: &str, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(if index > 0 { delimiter.as_bytes() } else { b"" });
    item.given().into_iter().for_each(|item| item.interpolate(out));
    check_length(out.len())
}
