//! The file formats that tables are read from and written to.

pub mod csv;
pub mod encoding;
pub mod json;
pub mod markdown;
