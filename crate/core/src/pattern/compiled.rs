//! A pattern that is ready to read and write with.

use std::sync::Arc;

use super::dialect::Dialect;
use super::error::PatternError;
use super::field::Field;
use super::named::{Form, NamedFormat};
use super::slips::{self, Slip};
use super::token::{Named, Piece, Token, tokens_of};
use super::write::error::WriteError;
use super::write::writer::{Writer, least_kind};
use crate::time::{DateTime, DigitTemplate, Kind, Locale};

/// Longer patterns are refused, which bounds the work for each cell.
const MAX_LENGTH: usize = 1000;

#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pieces: Vec<Piece>,
    writer: Arc<Writer>,
    warnings: Vec<Slip>,
    /// For a named format, which has no pieces.
    form: Option<Form>,
}

impl Pattern {
    /// Without a locale, names are written in English and read in any language.
    pub fn compile(text: &str, dialect: Dialect, locale: Option<Locale>) -> Result<Self, PatternError> {
        if text.is_empty() || text.len() > MAX_LENGTH {
            let message = format!("a pattern must be 1 to {MAX_LENGTH} bytes long");
            return Err(PatternError { message, span: 0..text.len(), hint: None });
        }
        let pieces = dialect.scan(text, locale).map_err(|error| slips::with_likely_dialect(error, text, dialect))?;
        let writer = Arc::new(Writer::new(&tokens_of(&pieces), dialect, locale));
        let warnings = slips::find(text, &pieces, dialect);
        Ok(Self { text: text.to_owned(), pieces, writer, warnings, form: None })
    }

    /// For writing only.
    pub fn named(format: &NamedFormat) -> Self {
        let (text, writer) = (format.name.to_owned(), Arc::new(Writer::named(format.form)));
        Self { text, pieces: Vec::new(), writer, warnings: Vec::new(), form: Some(format.form) }
    }

    pub fn form(&self) -> Option<Form> {
        self.form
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
        self.form.is_some_and(|form| form.kind() == Kind::Instant)
            || self.tokens().any(|token| token == Token::InUtc || least_kind(token) == Kind::Instant)
    }

    pub fn has_time(&self) -> bool {
        let is_time = |token: Token| token.field().is_some_and(Field::is_time) || token.named() == Some(Named::Period);
        self.form.is_some_and(|form| form.kind() != Kind::Date) || self.tokens().any(is_time)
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
