//! Variables and lambdas: from names to slots.

use foldhash::HashMap;

use super::node::{Lambda, Node};
use super::{Compiler, Typed};
use crate::run::fault::Fault;
use crate::run::step::declaration::Type;
use crate::spelling::nearest;
use crate::syntax::{Diagnostic, Expr, ExprKind, Identifier, Lexeme, Severity, Span, TokenKind};

pub(super) struct Scope {
    /// Each slot's name and type.
    slots: Vec<(String, Type)>,
    /// The slots of the names that can be read here, in lower case.
    visible: HashMap<String, usize>,
    /// How often the script assigns each name. Only one that is assigned once is sure of its type.
    assignments: HashMap<String, usize>,
    lambdas: Vec<OpenLambda>,
}

struct OpenLambda {
    element: usize,
    assigned: Vec<usize>,
}

impl Scope {
    pub fn new(script: &str, tokens: &[Lexeme]) -> Self {
        let mut assignments = HashMap::default();
        for pair in
            tokens.windows(2).filter(|pair| pair[0].kind == TokenKind::Variable && pair[1].kind == TokenKind::Assign)
        {
            *assignments.entry(script[pair[0].span.range()].trim_matches(['<', '>']).to_lowercase()).or_insert(0) += 1;
        }
        let visible = [("data".to_owned(), 0)].into_iter().collect();
        Self { slots: vec![("data".to_owned(), Type::Any)], visible, assignments, lambdas: Vec::new() }
    }

    pub fn add_slot(&mut self, name: &str, kind: Type) -> usize {
        self.slots.push((name.to_owned(), kind));
        self.slots.len() - 1
    }

    pub fn into_names(self) -> Vec<String> {
        self.slots.into_iter().map(|(name, _)| name).collect()
    }
}

impl Compiler<'_> {
    fn slot(&self, slot: usize, span: Span) -> Typed {
        Typed { node: Node::Variable { slot, span }, kind: self.scope.slots[slot].1, span, depth: 0 }
    }

    pub(super) fn variable(&mut self, name: &Identifier) -> Typed {
        if let Some(slot) = self.scope.visible.get(&name.text.to_lowercase()) {
            return self.slot(*slot, name.span);
        }
        let error = Diagnostic::error(name.span, format!("no variable named <{}>", name.text));
        let slots = self.scope.slots.iter().enumerate();
        let known = slots.filter(|(slot, (name, _))| self.scope.visible.get(&name.to_lowercase()) == Some(slot));
        let error = match nearest(&name.text, known.map(|(_, (name, _))| name.as_str())) {
            Some(near) => error.suggest(Some(format!("<{near}>"))),
            None => error.hint(format!("assign it first, outside any lambda, with - <{}> = ...", name.text)),
        };
        self.refuse(error)
    }

    pub(super) fn element(&mut self, span: Span) -> Typed {
        match self.scope.lambdas.last() {
            Some(lambda) => self.slot(lambda.element, span),
            None => self.fail(
                Fault::new("<> has no meaning outside a lambda")
                    .hint("use it in what you give to ArrayMap, ArrayFilter or AddColumn"),
                span,
            ),
        }
    }

    pub(super) fn assignment(&mut self, variable: &Identifier, value: &Expr, span: Span) -> Typed {
        let (value, key) = (self.value(value), variable.text.to_lowercase());
        let slot = match self.scope.visible.get(&key) {
            Some(slot) => *slot,
            None => {
                let kind = if self.scope.assignments.get(&key) == Some(&1) { value.kind } else { Type::Any };
                let slot = self.scope.add_slot(&variable.text, kind);
                self.scope.visible.insert(key, slot);
                slot
            }
        };
        self.note_change(slot, variable.span);
        self.parent(vec![value], Type::Nothing, span, |mut value| Node::Assign {
            slot,
            value: Box::new(value.remove(0)),
            span,
        })
    }

    /// Records that the variable in `slot` is changed, which a lambda has to undo.
    pub(super) fn note_change(&mut self, slot: usize, span: Span) {
        let Some(lambda) =
            self.scope.lambdas.last_mut().filter(|lambda| slot != lambda.element && !lambda.assigned.contains(&slot))
        else {
            return;
        };
        lambda.assigned.push(slot);
        if slot < lambda.element {
            let warning = Fault::new(format!("this changes <{}> only inside the lambda", self.scope.slots[slot].0));
            self.report(
                Severity::Warning,
                warning.hint("to keep a running total, use Sum, Summarize or While").at(span),
            );
        }
    }

    /// Compiles any step as a lambda, whose element is `<>` and `<item>` unless it names that itself.
    pub(super) fn lambda(&mut self, expr: &Expr) -> Typed {
        let (name, body) = match &expr.kind {
            ExprKind::Lambda { parameter, body } => (parameter.as_ref().map_or("item", |name| &name.text), &**body),
            _ => ("item", expr),
        };
        let element = self.scope.add_slot(name, Type::Any);
        let shadowed = self.scope.visible.insert(name.to_lowercase(), element);
        self.scope.lambdas.push(OpenLambda { element, assigned: Vec::new() });
        let body = self.expr(body);
        let assigned = self.scope.lambdas.pop().map(|lambda| lambda.assigned).unwrap_or_default();
        for slot in assigned.iter().filter(|slot| **slot > element).chain([&element]) {
            self.scope.visible.remove(&self.scope.slots[*slot].0.to_lowercase());
        }
        self.scope.visible.extend(shadowed.map(|slot| (name.to_lowercase(), slot)));
        Typed { node: Node::Lambda(Box::new(Lambda { element, assigned, body: body.node })), span: expr.span, ..body }
    }
}
