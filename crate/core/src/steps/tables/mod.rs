//! Steps on whole tables.

pub mod columns;
pub mod series;
pub mod summarize;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "Columns", steps: columns::STEPS },
    Topic { name: "Summaries", steps: summarize::STEPS },
    Topic { name: "Series", steps: series::STEPS },
];
