//! Lengths of time: reading them, writing them, and adding them to dates.

pub mod period;
pub mod read;
pub mod write;
