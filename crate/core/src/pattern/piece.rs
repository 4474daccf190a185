//! Tokens with their places in the pattern.

use std::ops::Range;

use super::token::Token;

/// A token, and the bytes of the pattern that it came from. A shorthand gives several tokens one span.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub token: Token,
    pub span: Range<usize>,
}

pub fn tokens_of(pieces: &[Piece]) -> Vec<Token> {
    pieces.iter().map(|piece| piece.token).collect()
}
