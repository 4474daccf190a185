//! The run that snippets are made from.

use crate::assist::results::Trace;
use crate::syntax::{Lexeme, TokenKind, lex};
use crate::table::Value;

pub struct ShownRun<'a> {
    pub trace: &'a Trace,
    pub data: Option<&'a Value>,
    pub data_name: &'a str,
    /// The first bytes of the data's file, which show whether it had to be decoded or unpacked.
    pub data_start: &'a [u8],
    /// The files that FileRead could open.
    pub files: Vec<&'a str>,
    pub is_clock_pinned: bool,
}

impl ShownRun<'_> {
    /// The run's settings that were set, by the names that every host gives them.
    pub(super) fn settings(&self) -> Vec<(&'static str, String)> {
        let settings = self.trace.settings;
        let now = self.is_clock_pinned.then(|| ("now", settings.now.to_string()));
        let zone = settings.zone.map(|zone| ("zone", zone.to_string()));
        let locale = settings.locale.map(|locale| ("locale", locale.to_string()));
        [now, zone, locale].into_iter().flatten().collect()
    }

    /// The data's file, if the script reads `<data>`.
    pub(super) fn data_file(&self) -> Option<&str> {
        let script = &self.trace.script;
        let is_data = |token: &Lexeme| {
            token.kind == TokenKind::Variable && script.source(token.span).eq_ignore_ascii_case("<data>")
        };
        lex(&script.text).0.iter().any(is_data).then_some(self.data_name)
    }
}
