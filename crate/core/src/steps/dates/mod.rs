//! The date steps.

pub mod arithmetic;
pub mod durations;
pub mod options;
pub mod parts;
pub mod reading;
pub mod workdays;
pub mod writing;
pub mod zones;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "Reading dates", steps: reading::STEPS },
    Topic { name: "Writing dates", steps: writing::STEPS },
    Topic { name: "Date arithmetic", steps: arithmetic::STEPS },
    Topic { name: "Durations", steps: durations::STEPS },
    Topic { name: "Working days and hours", steps: workdays::STEPS },
    Topic { name: "Parts of dates", steps: parts::STEPS },
    Topic { name: "Clock and zones", steps: zones::STEPS },
];
