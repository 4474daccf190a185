//! Work on whole columns.

pub mod concat;
pub mod group;
pub mod interleave;
pub mod sort;
