use serde::Serialize;

use super::script::{Script, Utf16Span};
use crate::syntax::{ExprKind, Lexeme, TokenKind, lex};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Highlight {
    pub from: usize,
    pub to: usize,
    pub kind: &'static str,
}

/// The parts of `script` that have a colour, in order.
pub fn highlight(script: &str) -> Vec<Highlight> {
    let (tokens, script) = (lex(script).0, Script::new(script));
    let mut kinds: Vec<_> = tokens.iter().map(|token| lexical_kind(token.kind)).collect();
    // Only the tree knows what a name is for.
    let mut mark = |start: usize, kind| {
        if let Some(slot) = kinds.get_mut(tokens.partition_point(|token| token.span.end <= start)) {
            *slot = Some(kind);
        }
    };
    for (call, _) in script.root.calls() {
        mark(call.name.span.start, "step");
        call.arguments.iter().flat_map(|argument| &argument.name).for_each(|name| mark(name.span.start, "parameter"));
    }
    script.root.walk(&mut |expr| match &expr.kind {
        ExprKind::Null | ExprKind::Bool(_) => {
            let text = script.source(expr.span);
            mark(expr.span.start + text.find(char::is_alphabetic).unwrap_or(0), "keyword");
        }
        ExprKind::Choice { group, value } => [group, value].into_iter().for_each(|name| mark(name.span.start, "enum")),
        ExprKind::Entity(properties) => {
            properties.iter().flat_map(|property| &property.path).for_each(|name| mark(name.span.start, "property"));
        }
        _ => {}
    });
    let coloured = |(token, kind): (&Lexeme, Option<_>)| {
        let Utf16Span { from, to } = script.offsets.span(token.span);
        Some(Highlight { from, to, kind: kind? })
    };
    tokens.iter().zip(kinds).filter(|(token, _)| token.span.start < token.span.end).filter_map(coloured).collect()
}

fn lexical_kind(kind: TokenKind) -> Option<&'static str> {
    use TokenKind::*;
    Some(match kind {
        Name => "property",
        Variable | Element => "variable",
        Number => "number",
        Date => "date",
        String | TemplateStart | TemplateText | TemplateEnd => "string",
        Comment => "comment",
        Dash | Operator(_) | Pipe | Assign | Arrow | HoleStart | HoleEnd => "operator",
        _ => return None,
    })
}
