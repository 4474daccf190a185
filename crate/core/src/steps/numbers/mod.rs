//! Steps that read and round numbers.

pub mod column;
pub mod convert;
pub mod evidence;

use crate::run::Topic;

pub static TOPICS: &[Topic] = &[Topic { name: "Numbers", steps: convert::STEPS }];
