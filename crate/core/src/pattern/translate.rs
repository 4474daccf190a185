//! From one dialect to another.

use super::compiled::Pattern;
use super::dialect::Dialect;
use super::error::PatternError;
use super::spell::spell;
use super::token::{Piece, tokens_of};

/// The pattern in `to` that writes the same text.
pub fn translate(pattern: &str, from: Dialect, to: Dialect) -> Result<String, PatternError> {
    crate::compact::require_full_build();
    let compiled = Pattern::compile(pattern, from, None)?;
    if from == to {
        return Ok(pattern.to_owned());
    }
    let spelled = spell(&tokens_of(compiled.pieces()), to).map_err(|index| {
        let Piece { token, span } = &compiled.pieces()[index];
        let span = if span.is_empty() { 0..pattern.len() } else { span.clone() };
        let message = format!("{to} cannot say '{}' ({}) in '{pattern}'", &pattern[span.clone()], token.meaning());
        PatternError { message, span, hint: None }
    })?;
    // It may have come out empty, or too long.
    Pattern::compile(&spelled, to, None).map_err(|error| PatternError {
        message: format!("{to} cannot say '{pattern}': {}", error.message),
        span: 0..pattern.len(),
        hint: None,
    })?;
    Ok(spelled)
}
