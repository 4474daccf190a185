//! Work on whole columns.

pub mod concat;
mod fixed_point;
pub mod group;
pub mod interleave;
pub mod join;
mod keys;
pub mod lookup;
pub mod rolling;
pub mod series;
mod sliding;
pub mod sort;
pub mod summary;
