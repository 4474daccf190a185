//! A locale's own formats, which CLDR spells in Java's letters.

use super::java;
use super::name::Dialect;
use super::scanner::Scanner;
use crate::pattern::error::PatternError;

/// Passes `length` bytes that are short for some of the locale's own patterns, with spaces between.
pub fn take_local(scanner: &mut Scanner, length: usize, patterns: &[&str]) -> Result<(), PatternError> {
    // Unlike CLDR, these dialects spell out the year, and only .NET keeps the narrow spaces.
    let pattern = patterns.join(" ").replace("yy", "y").replace('y', "yyyy");
    let pattern = if scanner.syntax.dialect == Dialect::Dotnet { pattern } else { pattern.replace('\u{202f}', " ") };
    let pieces = java::SYNTAX.scan(&pattern, scanner.locale)?;
    scanner.take(length, pieces.into_iter().map(|piece| piece.token))
}
