//! Steps that read and write files and their formats.

mod csv;
mod files;
mod json;
mod reading;
mod stacking;
mod workbooks;
mod writing;

pub use stacking::names_file;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "CSV and logs", steps: csv::STEPS },
    Topic { name: "Workbooks", steps: workbooks::STEPS },
    Topic { name: "JSON and Markdown", steps: json::STEPS },
    Topic { name: "Files", steps: files::STEPS },
];
