//! The ways of reading one shape, worked out once for all its cells.

pub mod attempt;
pub mod formats;
pub mod found;
pub mod named;
pub mod planner;
pub mod two_dates;
