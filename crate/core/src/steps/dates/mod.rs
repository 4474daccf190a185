//! The date steps.

pub mod arithmetic;
pub mod durations;
pub mod options;
pub mod parts;
pub mod text;
pub mod workdays;
pub mod zones;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "Reading and writing dates", steps: text::STEPS },
    Topic { name: "Date arithmetic", steps: arithmetic::STEPS },
    Topic { name: "Durations", steps: durations::STEPS },
    Topic { name: "Working days and hours", steps: workdays::STEPS },
    Topic { name: "Parts of dates", steps: parts::STEPS },
    Topic { name: "Clock and zones", steps: zones::STEPS },
];
