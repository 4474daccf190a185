//! The file formats that tables are read from and written to.

pub mod csv;
pub mod encoding;
pub mod json;
pub mod kind;
pub(crate) mod lines;
pub mod log;
pub mod markdown;
pub mod problem;
pub(crate) mod stack;
mod timestamps;
pub mod workbook;
