//! Steps, calls and operators.

use super::cursor::{Parser, Within, keyword};
use crate::syntax::{Argument, CallExpr, Diagnostic, Expr, ExprKind, Operator, TokenKind as Kind};

impl Parser<'_> {
    /// One step, or several with a dash each, up to `closer`.
    pub(super) fn block(&mut self, closer: Kind) -> Expr {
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
    pub(super) fn skip_leftovers(&mut self, closer: Kind) {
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
        self.peek(0) == Kind::Name && self.peek(1) != Kind::Dot && keyword(self.text(self.token(0))).is_none()
    }

    pub(super) fn term(&mut self, within: Within) -> Expr {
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
            let handed_out = std::mem::take(&mut self.handed_out);
            for argument in [Argument { name: parameter, value }].into_iter().chain(handed_out) {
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
