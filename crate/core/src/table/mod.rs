//! Values, columns and tables.

pub(crate) mod columns;
mod date_style;
mod error;
pub(crate) mod frame;
mod model;
pub mod ops;
pub(crate) mod origin;
pub(crate) mod value;
pub(crate) mod writing;

pub use columns::chunk::Chunk;
pub use columns::column::{Column, batches};
pub use columns::formatted::FormattedColumn;
pub use columns::parsed::{ParsedColumn, TextColumn};
pub use columns::rows::Rows;
pub use frame::{Table, TablePiece};
pub use ops::concat::join_fields;
pub use origin::{DataError, Places};
pub use value::array::Array;
pub use value::cell::{Cell, MAX_ITEMS, MAX_TEXT_BYTES, Value};
pub use value::choice::{Choice, Choices};
pub use value::decimal::Decimal;
pub use value::entity::Entity;
pub use value::names::{Name, find_name, same_name, unique_names};
pub use value::number::{Number, Total};
pub use value::text::Text;
pub use value::written::Figure;
pub use writing::{DateStyle, Sink, as_text, into_string, shown_in};
