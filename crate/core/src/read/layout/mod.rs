//! Lays a pattern's tokens along a shape, to find where each field stands. Nothing here sees a digit's value.

pub mod builder;
pub mod digit_runs;
pub mod fields;
pub mod matcher;
pub mod zone_text;
