//! What could be typed at the cursor. The editor filters and ranks it.

use foldhash::HashSet;
use serde::Serialize;

use super::script::{self, Script, accessor};
use crate::pattern::NamedFormat;
use crate::run::{Mode, Param, Step, Type};
use crate::steps::LIBRARY;
use crate::syntax::{Lexeme, Span, TokenKind as Kind, lex, quote};
use crate::time::{Locale, Zone};

/// The chosen item's `insert` replaces `from..to`. Its `label` is to be matched with the text from `from` on.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completions {
    pub from: usize,
    pub to: usize,
    pub items: Vec<Completion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Completion {
    pub label: String,
    pub insert: String,
    pub kind: &'static str,
    pub detail: Option<String>,
    pub help: Option<&'static str>,
}

impl Completion {
    fn plain(text: String, kind: &'static str) -> Self {
        Self { label: text.clone(), insert: text, kind, detail: None, help: None }
    }
}

pub fn complete(script: &str, at: usize, columns: &[String]) -> Option<Completions> {
    let script = Script::new(script);
    let request = Request { tokens: lex(&script.text).0, cursor: script.cursor(at), script: &script, columns };
    let (span, items) = request.answer().filter(|(_, items)| !items.is_empty())?;
    let script::Utf16Span { from, to } = script.offsets.span(span);
    Some(Completions { from, to, items })
}

struct Request<'a> {
    script: &'a Script,
    tokens: Vec<Lexeme>,
    cursor: usize,
    columns: &'a [String],
}

impl Request<'_> {
    /// The code tokens that end at or before `offset`, the nearest first.
    fn before(&self, offset: usize) -> impl Iterator<Item = Lexeme> {
        let tokens = self.tokens.iter().rev().copied();
        tokens.filter(move |token| token.span.end <= offset && !matches!(token.kind, Kind::Comment | Kind::End))
    }

    fn answer(&self) -> Option<(Span, Vec<Completion>)> {
        let here = Span::new(self.cursor, self.cursor);
        let touched = self.tokens.iter().find(|token| token.span.start < self.cursor && self.cursor <= token.span.end);
        let word = match touched.map(|token| (token.kind, token.span)) {
            Some((Kind::String, span)) => return self.in_string(span),
            Some((Kind::Variable | Kind::Element, span)) if self.cursor < span.end => {
                return Some((span, self.variables(span)));
            }
            Some((Kind::Name, span)) => span,
            Some((Kind::Comment | Kind::TemplateStart | Kind::TemplateText | Kind::Number | Kind::Date, _)) => {
                return None;
            }
            _ => here,
        };
        let Some(previous) = self.before(word.start).next() else { return Some((word, steps(&|_| true))) };
        let with_previous = previous.span.to(word);
        Some(match previous.kind {
            Kind::Dot => self.after_dot(previous, word),
            _ if previous.span.end == word.start && self.script.source(previous.span) == "<" => {
                (with_previous, self.variables(with_previous))
            }
            Kind::Pipe => (word, steps(&|step| step.params.first().is_some_and(|first| first.mode != Mode::Variable))),
            Kind::Dash | Kind::Assign | Kind::Arrow | Kind::OpenParen | Kind::HoleStart => (word, steps(&|_| true)),
            Kind::Colon | Kind::Comma | Kind::OpenBracket => (word, self.values(word)),
            Kind::Operator(_) => (word, self.variables(word)),
            _ => (word, self.parameters(word).into_iter().chain(self.values(word)).collect()),
        })
    }

    fn in_string(&self, span: Span) -> Option<(Span, Vec<Completion>)> {
        let text = self.script.source(span);
        let mark = &text[..1];
        let is_closed = text.len() > 1 && text.ends_with(mark) && !text.contains('\n');
        if is_closed && self.cursor == span.end {
            return None;
        }
        // An unclosed string runs on over text that is not its own.
        let span = if is_closed { span } else { Span::new(span.start, self.cursor) };
        let relabel = |item: Completion| Completion { label: format!("{mark}{}{mark}", item.label), ..item };
        Some((span, self.values(span).into_iter().filter(|item| item.kind != "keyword").map(relabel).collect()))
    }

    fn after_dot(&self, dot: Lexeme, word: Span) -> (Span, Vec<Completion>) {
        let owner = self.before(dot.span.start).next().map_or("", |token| self.script.source(token.span));
        let mut params = LIBRARY.steps().flat_map(|step| step.params);
        let group =
            params.find_map(|param| param.kind.choices().filter(|group| group.name.eq_ignore_ascii_case(owner)));
        let property =
            |name: &String| Completion { insert: accessor(name), ..Completion::plain(format!(".{name}"), "column") };
        match group {
            Some(group) => {
                (word, group.values.iter().map(|value| Completion::plain(value.to_string(), "enum")).collect())
            }
            None => (dot.span.to(word), self.columns.iter().map(property).collect()),
        }
    }

    fn variables(&self, typed: Span) -> Vec<Completion> {
        let others = self.tokens.iter().filter(|token| token.kind == Kind::Variable && token.span != typed);
        let (names, mut seen) =
            (others.map(|token| self.script.source(token.span)).chain(["<data>", "<>"]), HashSet::default());
        names.filter(|name| seen.insert(*name)).map(|name| Completion::plain(name.to_owned(), "variable")).collect()
    }

    /// The script with `filler` in place of half-typed text, so that the parser can say what belongs there.
    fn filled(&self, typed: Span, filler: &str) -> (Script, Span) {
        let text = &self.script.text;
        let filled = Script::new(&format!("{}{filler}{}", &text[..typed.start], &text[typed.end..]));
        (filled, Span::new(typed.start, typed.start + filler.len()))
    }

    fn parameters(&self, word: Span) -> Vec<Completion> {
        let has_colon = self.script.text[word.end..].starts_with(':');
        let (script, filler) = self.filled(word, if has_colon { "_" } else { " _: 0 " });
        let Some(site) = script.site_around(Span::new(filler.start + 1, filler.start + 1)) else { return Vec::new() };
        let open =
            site.step.params.iter().skip(site.is_piped.into()).filter(|param| site.argument(param.name()).is_none());
        open.map(|param| Completion {
            insert: format!("{}{}", param.name(), if has_colon { "" } else { ": " }),
            detail: Some(param.kind.describe()),
            help: Some(param.help),
            ..Completion::plain(param.name().to_owned(), "parameter")
        })
        .collect()
    }

    fn values(&self, typed: Span) -> Vec<Completion> {
        let mut before = self.before(typed.start).map(|token| token.kind);
        let (previous, earlier) = (before.next(), before.next());
        if previous == Some(Kind::OpenBracket) && matches!(earlier, Some(Kind::Element | Kind::Variable)) {
            return self.column_names();
        }
        let (script, filler) = self.filled(typed, "''");
        let param = script
            .site_around(filler)
            .and_then(|site| site.arguments().find(|(_, argument)| argument.value.span.contains(filler)));
        let is_key = previous == Some(Kind::OpenParen) || self.script.text[typed.end..].starts_with(':');
        match param {
            Some((param, _)) if is_key && matches!(param.kind, Type::ByColumn(_) | Type::Entity) => self.column_names(),
            Some((param, _)) => self.values_of(param),
            None => Vec::new(),
        }
    }

    fn values_of(&self, param: &Param) -> Vec<Completion> {
        match param.kind.item() {
            Type::Column => self.column_names(),
            Type::Zone => quoted(&mut Zone::names(), "zone"),
            Type::Locale => quoted(&mut Locale::tags(), "locale"),
            Type::Choice(group) | Type::TextOr(group) => quoted(&mut group.values.iter().copied(), "enum"),
            Type::Bool | Type::BoolOr(_) => {
                ["true", "false"].map(|word| Completion::plain(word.into(), "keyword")).into()
            }
            Type::Text if param.names().any(|name| name == "Formats") => quoted(&mut NamedFormat::names(), "enum"),
            _ => Vec::new(),
        }
    }

    fn column_names(&self) -> Vec<Completion> {
        quoted(&mut self.columns.iter().map(String::as_str), "column")
    }
}

fn quoted(texts: &mut dyn Iterator<Item = &str>, kind: &'static str) -> Vec<Completion> {
    texts.map(|text| Completion { insert: quote(text), ..Completion::plain(text.to_owned(), kind) }).collect()
}

/// Each step that fits, under its own name and under each alias that is not already part of that name.
fn steps(fits: &dyn Fn(&Step) -> bool) -> Vec<Completion> {
    let items = LIBRARY.steps().filter(|step| fits(step)).flat_map(|step| {
        let names = step.names().filter(|name| *name == step.name() || !step.name().contains(name));
        names.map(|name| Completion {
            detail: (name != step.name()).then(|| step.name().to_owned()),
            help: Some(step.help),
            ..Completion::plain(name.to_owned(), "step")
        })
    });
    items.collect()
}
