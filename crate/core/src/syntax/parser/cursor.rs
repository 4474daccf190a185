//! The parser's place among the tokens, and its errors. The other files here add the grammar to [`Parser`].

use crate::syntax::{
    Argument, Diagnostic, Expr, ExprKind, Identifier, Lexeme, MAX_DEPTH, MAX_DIAGNOSTICS, MAX_SCRIPT_BYTES, Span,
    TokenKind as Kind, lex, unquote,
};

/// A script's tree, which has [`ExprKind::Error`] wherever the text made no sense.
pub struct Parsed {
    pub root: Expr,
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses `script`. `has_parameter(step, name)` tells which of two nested calls a named argument is for.
pub fn parse(script: &str, has_parameter: &dyn Fn(&str, &str) -> bool) -> Parsed {
    let refuse = |diagnostic| Parsed {
        root: Expr { kind: ExprKind::Error, span: Span::default() },
        diagnostics: vec![diagnostic],
    };
    if script.len() > MAX_SCRIPT_BYTES {
        let error = Diagnostic::error(Span::default(), "the script is longer than the limit of 1 MB");
        return refuse(error.hint("pass data as <data> or as a file, not inside the script"));
    }
    let (mut tokens, diagnostics) = lex(script);
    tokens.retain(|token| token.kind != Kind::Comment);
    if tokens.len() == 1 && diagnostics.is_empty() {
        let error = Diagnostic::error(Span::default(), "the script is empty");
        return refuse(error.hint("try <data> | FromCSV | ParseDates | ToCSV"));
    }
    let mut parser =
        Parser { script, tokens, at: 0, depth: 0, gave_up: false, handed_out: Vec::new(), diagnostics, has_parameter };
    let root = parser.block(Kind::End);
    match parser.diagnostics.pop_if(|_| parser.gave_up) {
        Some(too_deep) => refuse(too_deep),
        None => Parsed { root, diagnostics: parser.diagnostics },
    }
}

/// What a term stands directly inside, which decides who owns a comma or a `name:` after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    Step,
    Call,
    Array,
    Entity,
}

pub(super) struct Parser<'a> {
    pub script: &'a str,
    pub tokens: Vec<Lexeme>,
    pub at: usize,
    pub depth: usize,
    pub gave_up: bool,
    /// Named arguments that an inner call had no parameter for.
    pub handed_out: Vec<Argument>,
    pub diagnostics: Vec<Diagnostic>,
    pub has_parameter: &'a dyn Fn(&str, &str) -> bool,
}

impl<'a> Parser<'a> {
    pub(super) fn token(&self, ahead: usize) -> Lexeme {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    pub(super) fn text(&self, token: Lexeme) -> &'a str {
        &self.script[token.span.range()]
    }

    pub(super) fn bump(&mut self) -> Lexeme {
        let token = self.token(0);
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        token
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek(0) == kind;
        if found {
            self.bump();
        }
        found
    }

    pub(super) fn name(&mut self) -> Identifier {
        let token = self.bump();
        let text = match token.kind {
            Kind::String => unquote(self.text(token)),
            _ => self.text(token).trim_matches(['<', '>']).to_owned(),
        };
        Identifier { text, span: token.span }
    }

    pub(super) fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    pub(super) fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.last_span()) }
    }

    /// Records an error, unless it only follows from the one before.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        let repeats = self.diagnostics.last().is_some_and(|last| last.span == diagnostic.span);
        if !self.gave_up && self.diagnostics.len() < MAX_DIAGNOSTICS && !repeats && self.peek(0) != Kind::Unknown {
            self.diagnostics.push(diagnostic);
        }
    }

    pub(super) fn expected(&mut self, what: &str) -> Expr {
        let (token, last) = (self.token(0), self.last_span());
        self.report(match token.kind {
            Kind::End | Kind::Dash => Diagnostic::error(last, format!("expected {what} after this")),
            _ => Diagnostic::error(token.span, format!("expected {what}, found {}", self.text(token))),
        });
        Expr { kind: ExprKind::Error, span: Span::new(last.end, last.end) }
    }

    /// Goes one level deeper, or abandons the rest of the script.
    pub(super) fn descend(&mut self) -> bool {
        self.depth += 1;
        if self.depth > MAX_DEPTH && !self.gave_up {
            let message = format!("the script is nested deeper than the limit of {MAX_DEPTH}");
            self.diagnostics.push(Diagnostic::error(self.token(0).span, message).hint("keep inner parts in variables"));
            self.gave_up = true;
            self.at = self.tokens.len() - 1;
        }
        !self.gave_up
    }

    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let expr = if self.descend() { parse(self) } else { self.expected("less nesting") };
        self.depth -= 1;
        expr
    }
}

pub(super) fn keyword(name: &str) -> Option<ExprKind> {
    [("true", ExprKind::Bool(true)), ("false", ExprKind::Bool(false)), ("null", ExprKind::Null)]
        .into_iter()
        .find_map(|(word, kind)| word.eq_ignore_ascii_case(name).then_some(kind))
}
