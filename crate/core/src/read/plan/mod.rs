//! The ways of reading one shape, worked out once for all its cells.

pub mod attempt;
pub mod formats;
pub mod planner;
