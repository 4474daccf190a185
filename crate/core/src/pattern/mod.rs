//! Date patterns: seven dialects compile to one list of tokens, which one reader and one writer follow.

mod compiled;
mod dialect;
mod error;
mod field;
mod named;
mod slips;
mod spell;
pub(crate) mod token;
mod token_table;
pub mod tools;
mod translate;
pub(crate) mod write;
mod zone_names;

pub use compiled::Pattern;
pub use dialect::Dialect;
pub use error::PatternError;
pub(crate) use field::{Field, WeekRule};
pub use named::{Epoch, Form, NamedFormat, Reign};
pub use slips::Slip;
pub(crate) use spell::{spell, spell_for_reading};
pub(crate) use token::Piece;
pub use token_table::token_table;
pub use translate::translate;
pub use write::error::WriteError;
