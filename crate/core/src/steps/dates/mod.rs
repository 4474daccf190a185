//! The date steps.

pub mod arithmetic;
pub mod options;
pub mod parts;
pub mod text;
pub mod zones;

use super::prelude::*;

const DATE: Param = param("Date", Type::Date, "The date.");
