//! From a dialect's name to its syntax.

use super::name::Dialect;
use super::scanner::DialectSyntax;
use super::{datamapper, dotnet, go, java, moment, postgres, strftime};
use crate::pattern::error::PatternError;
use crate::pattern::token::Piece;
use crate::time::Locale;

impl Dialect {
    pub(in crate::pattern) fn syntax(self) -> &'static DialectSyntax {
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

    pub(in crate::pattern) fn scan(self, text: &str, locale: Option<Locale>) -> Result<Vec<Piece>, PatternError> {
        self.syntax().scan(text, locale)
    }
}
