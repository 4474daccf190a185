//! Date patterns: seven dialects compile to one list of tokens, which one reader and one writer follow.

mod dialect;
mod field;
mod slips;
mod spell;
pub(crate) mod token;
pub(crate) mod write;
pub(crate) mod zone_names;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use dialect::Dialect;
pub(crate) use field::{Field, WeekRule};
pub use slips::Slip;
pub(crate) use spell::{spell, spell_for_reading};
pub use spell::{token_table, translate};
use token::{Named, Token};
pub use write::writer::WriteError;
pub(crate) use zone_names::Abbreviation;

use crate::time::{DateTime, DigitTemplate, Kind, Locale};

/// Longer patterns are refused, which bounds the work for each cell.
const MAX_LENGTH: usize = 1000;

#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pieces: Vec<Piece>,
    writer: Arc<write::writer::Writer>,
    warnings: Vec<Slip>,
}

/// A token, and the bytes of the pattern that it came from. A shorthand gives several tokens one span.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub token: Token,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    pub message: String,
    /// The bytes of the pattern that are at fault.
    pub span: Range<usize>,
    pub hint: Option<String>,
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for PatternError {}

impl Pattern {
    /// Without a locale, names are written in English and read in any language.
    pub fn compile(text: &str, dialect: Dialect, locale: Option<Locale>) -> Result<Self, PatternError> {
        if text.is_empty() || text.len() > MAX_LENGTH {
            let message = format!("a pattern must be 1 to {MAX_LENGTH} bytes long");
            return Err(PatternError { message, span: 0..text.len(), hint: None });
        }
        let pieces = dialect.scan(text, locale).map_err(|error| slips::with_likely_dialect(error, text, dialect))?;
        let writer = Arc::new(write::writer::Writer::new(&tokens_of(&pieces), dialect, locale));
        let warnings = slips::find(text, &pieces, dialect);
        Ok(Self { text: text.to_owned(), pieces, writer, warnings })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The classic slips that this pattern seems to make.
    pub fn warnings(&self) -> &[Slip] {
        &self.warnings
    }

    /// Appends `value` as UTF-8. A date is written as its midnight. After an error, `out` is as it was.
    #[inline]
    pub fn write(&self, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
        self.writer.write(value, out)
    }

    pub fn format(&self, value: DateTime) -> Result<String, WriteError> {
        let mut text = Vec::with_capacity(64);
        self.write(value, &mut text)?;
        Ok(String::from_utf8(text).expect("the writer joins whole characters"))
    }

    /// Whether the text says which instant is meant.
    pub fn keeps_offset(&self) -> bool {
        self.tokens().any(|token| token == Token::InUtc || write::writer::least_kind(token) == Kind::Instant)
    }

    pub fn has_time(&self) -> bool {
        self.tokens().any(|token| token.field().is_some_and(Field::is_time) || token.named() == Some(Named::Period))
    }

    /// All that the pattern writes, if that is fixed.
    pub(crate) fn template(&self) -> Option<DigitTemplate> {
        self.writer.template()
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = Token> {
        self.pieces.iter().map(|piece| piece.token)
    }
}

fn tokens_of(pieces: &[Piece]) -> Vec<Token> {
    pieces.iter().map(|piece| piece.token).collect()
}
