//! Single values: text, numbers, dates, arrays and entities.

pub mod array;
pub mod cell;
pub mod choice;
pub mod compare;
pub mod decimal;
pub mod display;
pub mod entity;
pub mod names;
pub mod number;
pub mod text;
pub mod written;
