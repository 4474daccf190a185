//! Workbooks: xlsx, xlsm, xlsb, xls and ods are read by calamine, and xlsx is written by rust_xlsxwriter.

mod cells;
mod open;
mod read;
mod write;

pub use read::{SheetPreview, preview, read};
pub use write::{SheetStyle, write};
