//! Values, columns and tables, and the text formats that they are read from and written to.

mod array;
mod chunk;
mod column;
pub mod compare;
pub mod csv;
mod display;
pub mod encoding;
mod entity;
mod frame;
pub mod group;
mod join;
pub mod json;
pub mod markdown;
mod names;
mod number;
mod offsets;
mod origin;
mod reading;
mod rows;
pub mod sort;
mod value;
mod weave;
mod writing;

pub use array::Array;
pub use chunk::Chunk;
pub use column::{Column, batches};
pub use entity::Entity;
pub use frame::{Piece, Table};
pub use join::join_fields;
pub use names::{Name, find_name, same_name, unique_names};
pub use number::{Number, Total};
pub use origin::DataError;
pub use reading::{Reading, TextColumn};
pub use rows::Rows;
pub use value::{Cell, Choice, Choices, MAX_ITEMS, MAX_TEXT_BYTES, Text, Value};
pub use writing::{DateStyle, Sink, into_string};
