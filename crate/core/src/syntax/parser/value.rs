//! Operands: literals, brackets and indexing.

use super::cursor::{Parser, Within, keyword};
use crate::syntax::literal::unescape;
use crate::syntax::{Diagnostic, Expr, ExprKind, Lexeme, Property, Span, TokenKind as Kind, unquote};

impl Parser<'_> {
    pub(super) fn at_term(&self) -> bool {
        use Kind::*;
        matches!(
            self.peek(0),
            Name | Variable | Element | Number | Date | String | TemplateStart | OpenParen | OpenBracket
        )
    }

    /// Whether `name:` or `a.b:` comes next.
    pub(super) fn at_key(&self) -> bool {
        let is_key = |ahead| matches!(self.peek(ahead), Kind::Name | Kind::String | Kind::Number);
        let mut ahead = 0;
        while is_key(ahead) && self.peek(ahead + 1) == Kind::Dot && ahead < 2 * crate::syntax::MAX_DEPTH {
            ahead += 2;
        }
        is_key(ahead) && self.peek(ahead + 1) == Kind::Colon
    }

    pub(super) fn operand(&mut self) -> Expr {
        let mut operand = self.value();
        let depth = self.depth;
        while matches!(self.peek(0), Kind::OpenBracket | Kind::Dot) && self.descend() {
            let opener = self.bump();
            let key = if opener.kind == Kind::OpenBracket {
                self.bracketed_key(opener)
            } else if matches!(self.peek(0), Kind::Name | Kind::Number) {
                let name = self.name();
                Expr { kind: ExprKind::Text(name.text), span: name.span }
            } else {
                self.expected("the name of a property")
            };
            operand = self.finish(operand.span, ExprKind::Index { target: Box::new(operand), key: Box::new(key) });
        }
        self.depth = depth;
        operand
    }

    fn bracketed_key(&mut self, opener: Lexeme) -> Expr {
        let key = self.block(Kind::CloseBracket);
        self.close(opener, Kind::CloseBracket);
        if matches!(key.kind, ExprKind::Array(_)) {
            let error = Diagnostic::error(opener.span.to(self.last_span()), "a [ after a value indexes that value");
            self.report(error.hint("to pass an array here, name the argument or put it in round brackets"));
        }
        key
    }

    fn close(&mut self, opener: Lexeme, closer: Kind) {
        if !self.eat(closer) {
            let symbol = match closer {
                Kind::CloseParen => ')',
                Kind::CloseBracket => ']',
                _ => '}',
            };
            let error = Diagnostic::error(opener.span, format!("this {} is never closed", self.text(opener)));
            let mut error = error.hint(format!("add {symbol}"));
            if self.peek(0) == Kind::Dash {
                error = error.hint("a line that starts with - begins the next step, inside brackets too");
            }
            self.report(error);
        }
    }

    fn value(&mut self) -> Expr {
        let token = self.token(0);
        let text = self.text(token);
        let kind = match token.kind {
            Kind::OpenParen => return self.nested(Self::round_brackets),
            Kind::OpenBracket => return self.nested(Self::array),
            Kind::TemplateStart => return self.nested(Self::template),
            Kind::Name => return self.word(),
            Kind::Variable => return Expr { kind: ExprKind::Variable(self.name()), span: token.span },
            Kind::Element => ExprKind::Element,
            Kind::Date => ExprKind::Date(text.to_owned()),
            Kind::String => ExprKind::Text(unquote(text)),
            Kind::Number => self.number(text, token.span),
            Kind::Unknown => ExprKind::Error,
            _ => return self.expected("a value"),
        };
        self.bump();
        Expr { kind, span: token.span }
    }

    fn number(&mut self, text: &str, span: Span) -> ExprKind {
        match (text.parse(), text.parse::<f64>()) {
            (Ok(whole), _) => ExprKind::Int(whole),
            (_, Ok(number)) if text.contains('.') && number.is_finite() => ExprKind::Float(number),
            _ => {
                self.report(Diagnostic::error(span, "this number does not fit in 64 bits"));
                ExprKind::Error
            }
        }
    }

    /// A keyword, or `Type.Value`.
    fn word(&mut self) -> Expr {
        let name = self.name();
        let start = name.span;
        let kind = if let Some(kind) = keyword(&name.text) {
            kind
        } else if !self.eat(Kind::Dot) {
            let error = Diagnostic::error(start, format!("expected a value, found {}", name.text));
            self.report(error.hint("put a step in brackets, and text in quotes"));
            ExprKind::Error
        } else if self.peek(0) == Kind::Name {
            ExprKind::Choice { group: name, value: self.name() }
        } else {
            self.expected("a name").kind
        };
        self.finish(start, kind)
    }

    fn array(&mut self) -> Expr {
        let opener = self.bump();
        let mut items = Vec::new();
        while self.at_term() {
            items.push(self.term(Within::Array));
            self.eat(Kind::Comma);
        }
        self.skip_leftovers(Kind::CloseBracket);
        self.close(opener, Kind::CloseBracket);
        self.finish(opener.span, ExprKind::Array(items))
    }

    /// An entity, a lambda, or a step in brackets.
    fn round_brackets(&mut self) -> Expr {
        let opener = self.bump();
        let kind = if self.peek(0) == Kind::CloseParen || self.at_key() {
            self.entity()
        } else if matches!(self.peek(0), Kind::Variable | Kind::Element) && self.peek(1) == Kind::Arrow {
            let parameter = Some(self.name()).filter(|name| !name.text.is_empty());
            self.bump();
            ExprKind::Lambda { parameter, body: Box::new(self.block(Kind::CloseParen)) }
        } else {
            self.block(Kind::CloseParen).kind
        };
        self.close(opener, Kind::CloseParen);
        self.finish(opener.span, kind)
    }

    fn entity(&mut self) -> ExprKind {
        let mut properties = Vec::new();
        while self.at_key() {
            let mut path = vec![self.name()];
            while self.eat(Kind::Dot) {
                path.push(self.name());
            }
            self.bump();
            let value = if self.at_key() { self.expected("a value") } else { self.term(Within::Entity) };
            properties.push(Property { path, value });
            self.eat(Kind::Comma);
        }
        self.skip_leftovers(Kind::CloseParen);
        ExprKind::Entity(properties)
    }

    fn template(&mut self) -> Expr {
        let start = self.bump().span;
        let mut parts = Vec::new();
        while matches!(self.peek(0), Kind::TemplateText | Kind::HoleStart) {
            let token = self.bump();
            if token.kind == Kind::TemplateText {
                parts.push(Expr { kind: ExprKind::Text(unescape(self.text(token), true)), span: token.span });
            } else if !self.eat(Kind::HoleEnd) {
                parts.push(self.block(Kind::HoleEnd));
                self.close(token, Kind::HoleEnd);
            }
        }
        self.eat(Kind::TemplateEnd);
        self.finish(start, ExprKind::Interpolation(parts))
    }
}
