//! Why a cell has no value, and what would settle it.

pub mod choices;
pub mod fixes;
pub mod problem;
pub mod reason;
pub mod setting;
