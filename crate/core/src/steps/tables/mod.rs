//! Steps on whole tables.

mod columns;
mod fill;
mod join;
mod ordering;
mod pivot;
mod series;
mod summarize;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "Columns", steps: columns::STEPS },
    Topic { name: "Joins", steps: join::STEPS },
    Topic { name: "Summaries", steps: summarize::STEPS },
    Topic { name: "Reshaping", steps: pivot::STEPS },
    Topic { name: "Series", steps: series::STEPS },
    Topic { name: "Filling gaps", steps: fill::STEPS },
];
