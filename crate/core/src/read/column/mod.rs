//! A whole column: the passes that read it, what is reported of it, and whether it holds dates at all.

pub mod header;
pub mod marks;
pub mod outliers;
pub mod parts;
pub mod passes;
pub mod report;
pub mod single;
pub mod survey;
pub mod values;
