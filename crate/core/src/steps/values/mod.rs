//! Steps on arrays, entities and text, and those that steer a script.

pub mod arrays;
pub mod control;
pub mod entities;
mod find;
mod large_regex;
pub mod mapping;
pub mod operators;
mod pattern;
pub mod regex;
pub mod text;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[
    Topic { name: "Arrays", steps: arrays::STEPS },
    Topic { name: "Entities", steps: entities::STEPS },
    Topic { name: "Text", steps: text::STEPS },
    Topic { name: "Regular expressions", steps: regex::STEPS },
    Topic { name: "Operators as steps", steps: operators::STEPS },
    Topic { name: "Control", steps: control::STEPS },
];
