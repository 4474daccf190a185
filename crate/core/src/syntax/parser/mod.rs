//! Recursive descent over the tokens. This file has steps and calls; `value.rs` has what they are given.

mod value;

use super::TokenKind as Kind;
use super::{
    Argument, CallExpr, Diagnostic, Expr, ExprKind, Identifier, Lexeme, MAX_DEPTH, MAX_DIAGNOSTICS, MAX_SCRIPT_BYTES,
    Operator, Span, lex,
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
        return refuse(
            Diagnostic::error(Span::default(), "the script is empty").hint("try <data> | FromCSV | ParseDates | ToCSV"),
        );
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
enum Within {
    Step,
    Call,
    Array,
    Entity,
}

struct Parser<'a> {
    script: &'a str,
    tokens: Vec<Lexeme>,
    at: usize,
    depth: usize,
    gave_up: bool,
    /// Named arguments that an inner call had no parameter for.
    handed_out: Vec<Argument>,
    diagnostics: Vec<Diagnostic>,
    has_parameter: &'a dyn Fn(&str, &str) -> bool,
}

impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> Lexeme {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self, ahead: usize) -> Kind {
        self.token(ahead).kind
    }

    fn text(&self, token: Lexeme) -> &'a str {
        &self.script[token.span.range()]
    }

    fn bump(&mut self) -> Lexeme {
        let token = self.token(0);
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        token
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek(0) == kind;
        if found {
            self.bump();
        }
        found
    }

    fn name(&mut self) -> Identifier {
        let token = self.bump();
        let text = match token.kind {
            Kind::String => super::unquote(self.text(token)),
            _ => self.text(token).trim_matches(['<', '>']).to_owned(),
        };
        Identifier { text, span: token.span }
    }

    fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.last_span()) }
    }

    /// Records an error, unless it only follows from the one before.
    fn report(&mut self, diagnostic: Diagnostic) {
        let repeats = self.diagnostics.last().is_some_and(|last| last.span == diagnostic.span);
        if !self.gave_up && self.diagnostics.len() < MAX_DIAGNOSTICS && !repeats && self.peek(0) != Kind::Unknown {
            self.diagnostics.push(diagnostic);
        }
    }

    fn expected(&mut self, what: &str) -> Expr {
        let (token, last) = (self.token(0), self.last_span());
        self.report(match token.kind {
            Kind::End | Kind::Dash => Diagnostic::error(last, format!("expected {what} after this")),
            _ => Diagnostic::error(token.span, format!("expected {what}, found {}", self.text(token))),
        });
        Expr { kind: ExprKind::Error, span: Span::new(last.end, last.end) }
    }

    /// Goes one level deeper, or abandons the rest of the script.
    fn descend(&mut self) -> bool {
        self.depth += 1;
        if self.depth > MAX_DEPTH && !self.gave_up {
            let message = format!("the script is nested deeper than the limit of {MAX_DEPTH}");
            self.diagnostics.push(Diagnostic::error(self.token(0).span, message).hint("keep inner parts in variables"));
            self.gave_up = true;
            self.at = self.tokens.len() - 1;
        }
        !self.gave_up
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let expr = if self.descend() { parse(self) } else { self.expected("less nesting") };
        self.depth -= 1;
        expr
    }

    /// One step, or several with a dash each, up to `closer`.
    fn block(&mut self, closer: Kind) -> Expr {
        let start = self.token(0).span;
        let dashed = self.eat(Kind::Dash) || self.eat(Kind::Operator(Operator::Subtract));
        let mut steps = Vec::new();
        loop {
            steps.push(self.step());
            self.skip_leftovers(closer);
            // In brackets that began without a dash, one most likely means that they were left open.
            if self.peek(0) != Kind::Dash || (!dashed && closer != Kind::End) {
                break;
            }
            if !dashed && steps.len() == 1 {
                let error = Diagnostic::error(start, "the first step has no dash, but the next one has");
                let first = &self.script[start.range()];
                self.report(error.hint("start every step with -").fix(format!("- {first}")));
            }
            self.bump();
        }
        if steps.len() == 1 { steps.remove(0) } else { self.finish(start, ExprKind::Sequence(steps)) }
    }

    /// Reports whatever follows a finished step, and moves on to where parsing can resume.
    fn skip_leftovers(&mut self, closer: Kind) {
        let ends_block = |kind| kind == closer || kind == Kind::End || (closer != Kind::End && is_closer(kind));
        let token = self.token(0);
        if token.kind == Kind::Dash || ends_block(token.kind) {
            return;
        }
        let text = self.text(token);
        let error = Diagnostic::error(token.span, format!("unexpected {}", text.lines().next().unwrap_or(text)));
        self.report(match token.kind {
            Kind::Number if text.starts_with('-') => {
                error.hint("to subtract, put a space after the minus").fix(format!("- {}", &text[1..]))
            }
            Kind::Assign => error.hint("to compare, write ==").fix("=="),
            Kind::Operator(_) => error.hint("put a step in brackets to use it with an operator"),
            Kind::Name if text.eq_ignore_ascii_case("and") => error.hint("write &&").fix("&&"),
            Kind::Name if text.eq_ignore_ascii_case("or") => error.hint("write ||").fix("||"),
            Kind::Name | Kind::Variable => error.hint("put | before a step that continues, or - before a new one"),
            kind if is_closer(kind) => error.hint("there is no bracket for it to close"),
            _ => error,
        });
        let mut open = 0usize;
        while self.peek(0) != Kind::End && (open > 0 || !(self.peek(0) == Kind::Dash || ends_block(self.peek(0)))) {
            match self.bump().kind {
                Kind::OpenParen | Kind::OpenBracket | Kind::HoleStart => open += 1,
                kind if is_closer(kind) => open = open.saturating_sub(1),
                _ => {}
            }
        }
    }

    fn step(&mut self) -> Expr {
        let start = self.token(0).span;
        if self.peek(0) == Kind::Variable && self.peek(1) == Kind::Assign {
            let variable = self.name();
            self.bump();
            let value = Box::new(self.nested(Self::step));
            return self.finish(start, ExprKind::Assign { variable, value });
        }
        let source = self.term(Within::Step);
        let mut stages = Vec::new();
        while self.eat(Kind::Pipe) {
            if self.peek(0) == Kind::Name {
                stages.push(self.call(Within::Step));
            } else {
                self.expected("the name of a step");
            }
        }
        if stages.is_empty() {
            source
        } else {
            self.finish(start, ExprKind::Pipeline { source: Box::new(source), stages })
        }
    }

    fn at_call(&self) -> bool {
        self.peek(0) == Kind::Name && self.peek(1) != Kind::Dot && value::keyword(self.text(self.token(0))).is_none()
    }

    fn term(&mut self, within: Within) -> Expr {
        let start = self.token(0).span;
        if self.at_call() {
            let call = |parser: &mut Self| {
                let call = parser.call(within);
                Expr { span: call.span, kind: ExprKind::Call(call) }
            };
            return if within == Within::Call { self.nested(call) } else { call(self) };
        }
        let first = self.chain(0);
        if self.peek(0) != Kind::Comma || matches!(within, Within::Array | Within::Entity) {
            return first;
        }
        let mut items = vec![first];
        while self.eat(Kind::Comma) {
            if self.at_key() {
                let error = Diagnostic::error(self.last_span(), "arguments are separated by spaces, not commas");
                self.report(error.fix(" "));
                return items.swap_remove(0);
            }
            items.push(self.chain(0));
        }
        self.finish(start, ExprKind::Array(items))
    }

    fn call(&mut self, within: Within) -> CallExpr {
        let name = self.name();
        let (mut arguments, mut for_outer_call) = (Vec::<Argument>::new(), Vec::new());
        let mut span = name.span;
        // Inside a literal, the commas and keys around this call belong to the literal.
        let inner = if matches!(within, Within::Array | Within::Entity) { within } else { Within::Call };
        loop {
            let parameter = if self.at_key() {
                let is_own = self.peek(0) == Kind::Name && (self.has_parameter)(&name.text, self.text(self.token(0)));
                if self.peek(1) != Kind::Colon || (inner != Within::Call && !is_own) {
                    break;
                }
                let parameter = self.name();
                self.bump();
                Some(parameter)
            } else if self.at_term() {
                None
            } else {
                break;
            };
            let value = match inner {
                _ if self.at_key() => self.expected("a value"),
                Within::Call => self.term(inner),
                _ if self.at_call() => self.nested(|parser| parser.term(inner)),
                _ => self.term(inner),
            };
            if parameter.is_none() && arguments.last().is_some_and(|last| last.name.is_some()) {
                let error = Diagnostic::error(value.span, "an argument without a name follows a named one");
                self.report(error.hint("name it too, or move it before the named arguments"));
                continue;
            }
            for argument in
                [Argument { name: parameter, value }].into_iter().chain(std::mem::take(&mut self.handed_out))
            {
                let is_foreign =
                    argument.name.as_ref().is_some_and(|given| !(self.has_parameter)(&name.text, &given.text));
                if is_foreign && within == Within::Call {
                    for_outer_call.push(argument);
                } else {
                    span = span.to(argument.value.span);
                    arguments.push(argument);
                }
            }
        }
        self.handed_out = for_outer_call;
        CallExpr { name, arguments, span }
    }

    /// The operator that comes next, be it only a word that other languages have for one. `And [...]` is a step.
    fn next_operator(&self) -> Option<Operator> {
        match (self.peek(0), self.text(self.token(0))) {
            (Kind::Operator(operator), _) => Some(operator),
            _ if matches!(self.peek(1), Kind::Colon | Kind::Dot | Kind::OpenBracket) => None,
            (Kind::Name, "and" | "AND") => Some(Operator::And),
            (Kind::Name, "or" | "OR") => Some(Operator::Or),
            _ => None,
        }
    }

    /// Operators that bind at least as tightly as `loosest`, by precedence climbing.
    fn chain(&mut self, loosest: u8) -> Expr {
        let mut first = self.operand();
        while let Some(opening) = self.next_operator()
            && opening.precedence() >= loosest
        {
            let mut rest = Vec::new();
            while let Some(operator) = self.next_operator()
                && operator.precedence() == opening.precedence()
            {
                let token = self.bump();
                if token.kind == Kind::Name {
                    let error = Diagnostic::error(token.span, format!("{} is not an operator", self.text(token)));
                    self.report(error.hint(format!("write {}", operator.symbol())).fix(operator.symbol()));
                }
                rest.push((operator, self.chain(operator.precedence() + 1)));
            }
            first = self.finish(first.span, ExprKind::Chain { first: Box::new(first), rest });
        }
        first
    }
}

fn is_closer(kind: Kind) -> bool {
    matches!(kind, Kind::CloseParen | Kind::CloseBracket | Kind::HoleEnd)
}
