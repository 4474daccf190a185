//! What every dialect is written with.

pub use super::name::Dialect;
pub use super::scanner::{DialectSyntax, Scanner, quote_between};
pub use crate::pattern::error::PatternError;
pub use crate::pattern::field::{Field, WeekRule};
pub use crate::pattern::token::Length::*;
pub use crate::pattern::token::*;
pub use crate::time::Style;
