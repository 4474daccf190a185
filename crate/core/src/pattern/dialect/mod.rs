//! The dialects, each a table of tokens and a few rules for quoting.

mod datamapper;
mod dotnet;
mod go;
mod java;
mod moment;
mod postgres;
mod scanner;
mod strftime;

use std::fmt;

use scanner::Scanner;

use super::token::Token;
use super::{PatternError, Piece};
use crate::time::{Locale, UnknownName};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Dotnet,
    Strftime,
    Java,
    Moment,
    Postgres,
    Go,
    Datamapper,
}

type Table = &'static [(&'static str, Token)];

pub(super) struct Syntax {
    /// Where two spellings mean the same, the first is the one that we write.
    pub tokens: Table,
    /// Further spellings, made by `step`'s own rules, with spaces between.
    pub derived: &'static str,
    /// Takes one token, or one literal, from the front of the scanner.
    step: fn(&mut Scanner) -> Result<(), PatternError>,
    /// Spells text so that it is no token.
    pub quote: fn(&str) -> String,
    /// Keeps two tokens from running together, and stands for nothing.
    pub spacer: &'static str,
}

impl Dialect {
    pub const ALL: [Self; 7] =
        [Self::Dotnet, Self::Strftime, Self::Java, Self::Moment, Self::Postgres, Self::Go, Self::Datamapper];

    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        crate::time::choose("dialect", text, &Self::ALL, Self::name)
    }

    pub fn name(self) -> &'static str {
        ["dotnet", "strftime", "java", "moment", "postgres", "go", "datamapper"][self as usize]
    }

    pub(super) fn syntax(self) -> &'static Syntax {
        match self {
            Self::Dotnet => &dotnet::SYNTAX,
            Self::Strftime => &strftime::SYNTAX,
            Self::Java => &java::SYNTAX,
            Self::Moment => &moment::SYNTAX,
            Self::Postgres => &postgres::SYNTAX,
            Self::Go => &go::SYNTAX,
            Self::Datamapper => &datamapper::SYNTAX,
        }
    }

    pub(super) fn scan(self, text: &str, locale: Option<Locale>) -> Result<Vec<Piece>, PatternError> {
        Scanner::new(text, self, locale).finish()
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Quotes the stretch of `text` from its first special character to its last.
fn quote_between(text: &str, is_special: fn(char) -> bool, quote: fn(&str) -> String) -> String {
    match (text.find(is_special), text.rfind(is_special)) {
        // Special characters are ASCII.
        (Some(first), Some(last)) => [&text[..first], &quote(&text[first..=last]), &text[last + 1..]].concat(),
        _ => text.to_owned(),
    }
}
