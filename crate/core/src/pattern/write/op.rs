//! What a pattern is compiled to for writing.

use super::lookups::Lookups;
use crate::pattern::field::Field;
use crate::pattern::named::Form;
use crate::pattern::token::{Case, NumberToken, Token};
use crate::time::{DigitTemplate, Kind, Numerals};

#[derive(Clone, Debug)]
pub enum WriteOp {
    Lookups(Lookups),
    DigitTemplate(DigitTemplate),
    Literal(Vec<u8>),
    Name(Field, Vec<String>),
    Ordinal(NumberToken, Case),
    /// A section that is left out for a value of a lesser kind.
    Optional(Kind, Vec<WriteOp>),
    /// A whole pattern, in other digits than 0 to 9.
    InNumerals(Numerals, Vec<WriteOp>),
    Named(Form),
    Other(Token),
}
