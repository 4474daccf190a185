//! What is wrong or odd in a column, and the edits that would settle it.

pub(super) mod causes;
pub(super) mod remarks;
pub(super) mod settle;
pub(super) mod trial;
