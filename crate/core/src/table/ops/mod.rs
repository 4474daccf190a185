//! Work on whole columns.

pub mod concat;
pub mod group;
pub mod interleave;
pub mod join;
mod key;
pub mod lookup;
pub mod rolling;
pub mod series;
pub mod sort;
pub mod summary;
