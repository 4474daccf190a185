//! Transform and Validate.

mod compile;
mod convert;
mod rules;
mod steps;
mod string_formats;
mod validate;
mod violations;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[Topic { name: "Schemas", steps: steps::STEPS }];
