//! A script as an editor holds it: parsed, and measured in UTF-16.

use serde::Serialize;

use crate::run::{Param, Step};
use crate::steps::LIBRARY;
use crate::syntax::{self, Argument, CallExpr, Expr};

/// A range of a script, in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Utf16Span {
    pub from: usize,
    pub to: usize,
}

/// The one place where offsets in bytes and in UTF-16 units meet.
pub(crate) struct Offsets {
    /// Both offsets of the end of each character that is not ASCII.
    marks: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let (mut marks, mut saved) = (vec![(0, 0)], 0);
        for (start, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
            let end = start + character.len_utf8();
            saved += character.len_utf8() - character.len_utf16();
            marks.push((end, end - saved));
        }
        Self { marks }
    }

    pub fn span(&self, span: syntax::Span) -> Utf16Span {
        let units = |offset: usize| {
            let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.0 <= offset) - 1];
            units + (offset - bytes)
        };
        Utf16Span { from: units(span.start), to: units(span.end) }
    }

    fn bytes(&self, offset: usize) -> usize {
        let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.1 <= offset) - 1];
        bytes.saturating_add(offset - units)
    }
}

pub(crate) struct Script {
    pub text: String,
    pub root: Expr,
    pub offsets: Offsets,
}

/// A call of a known step.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub call: &'a CallExpr,
    pub step: &'static Step,
    pub is_piped: bool,
}

impl Script {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), root: LIBRARY.parse(text).root, offsets: Offsets::new(text) }
    }

    /// The byte that an editor's offset is at.
    pub fn cursor(&self, at: usize) -> usize {
        self.text.floor_char_boundary(self.offsets.bytes(at))
    }

    pub fn source(&self, span: syntax::Span) -> &str {
        &self.text[span.range()]
    }

    pub fn sites(&self) -> Vec<Site<'_>> {
        self.root.calls().into_iter().filter_map(|(call, is_piped)| Site::of(call, is_piped)).collect()
    }

    /// The innermost call that covers `span`.
    pub fn site_around(&self, span: syntax::Span) -> Option<Site<'_>> {
        let around = self.sites().into_iter().filter(|site| site.call.span.contains(span));
        around.min_by_key(|site| site.call.span.range().len())
    }
}

impl<'a> Site<'a> {
    /// `None` if no step has the name that is called.
    pub fn of(call: &'a CallExpr, is_piped: bool) -> Option<Self> {
        Some(Self { step: LIBRARY.find(&call.name.text)?, call, is_piped })
    }

    /// Each argument, with the parameter that it is for.
    pub fn arguments(self) -> impl Iterator<Item = (&'static Param, &'a Argument)> {
        self.call.arguments.iter().enumerate().filter_map(move |(index, argument)| {
            let position = match &argument.name {
                Some(name) => self.step.position(&name.text)?,
                None => index + usize::from(self.is_piped),
            };
            Some((self.step.params.get(position)?, argument))
        })
    }

    /// The parameter with that name or alias.
    pub fn param(self, name: &str) -> Option<&'static Param> {
        self.step.position(name).map(|position| &self.step.params[position])
    }

    /// What the call gives for that parameter.
    pub fn argument(self, name: &str) -> Option<&'a Expr> {
        let wanted = self.param(name)?.name();
        self.arguments().find(|(param, _)| param.name() == wanted).map(|(_, argument)| &argument.value)
    }
}

/// Whether `name` can follow a dot, with no quotes.
pub(crate) fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// What to write after an entity to get its property `name`.
pub(crate) fn accessor(name: &str) -> String {
    if is_word(name) { format!(".{name}") } else { format!("[{}]", syntax::quote(name)) }
}

/// How a lambda gets a column's cell.
pub(crate) fn cell(name: &str) -> String {
    format!("<>{}", accessor(name))
}

/// One literal as it is, or several as an array.
pub(crate) fn one_or_array(literals: &[String]) -> String {
    match literals {
        [only] => only.clone(),
        _ => format!("[{}]", literals.join(", ")),
    }
}

/// One name in quotes, or several as an array.
pub(crate) fn quote_names(names: &[impl AsRef<str>]) -> String {
    one_or_array(&names.iter().map(|name| syntax::quote(name.as_ref())).collect::<Vec<_>>())
}
