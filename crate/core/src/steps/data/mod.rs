//! Steps that read and write files and their formats.

pub mod files;
pub mod formats;

use crate::run::Topic;

pub static TOPICS: &[Topic] =
    &[Topic { name: "CSV, JSON and Markdown", steps: formats::STEPS }, Topic { name: "Files", steps: files::STEPS }];
