//! Why a cell has no value, and what would settle it.

pub mod fixes;
pub mod problem;
