//! Variables and lambdas: from names to slots.

use foldhash::{HashMap, HashSet};

use super::hoist::hoist;
use super::node::{Lambda, Literal, Node};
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
    pub lambdas: Vec<OpenLambda>,
    /// The slots whose values come from data.
    pub data_slots: HashSet<usize>,
    /// The texts so far in the innermost lambda.
    pub literals: Vec<Literal>,
}

pub(super) struct OpenLambda {
    pub element: usize,
    /// Whether it makes a value for each item, rather than doing something.
    pub gives_values: bool,
    uses_element: bool,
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
        Self {
            slots: vec![("data".to_owned(), Type::Any)],
            visible,
            assignments,
            lambdas: Vec::new(),
            data_slots: [0].into_iter().collect(),
            literals: Vec::new(),
        }
    }

    pub fn add_slot(&mut self, name: &str, kind: Type) -> usize {
        self.slots.push((name.to_owned(), kind));
        self.slots.len() - 1
    }

    pub fn note_literal(&mut self, text: &str, span: Span) {
        if self.lambdas.last().is_some_and(|lambda| lambda.gives_values) {
            self.literals.push(Literal { text: text.to_owned(), span, is_compared_with_constant: false });
        }
    }

    pub fn into_names(self) -> Vec<String> {
        self.slots.into_iter().map(|(name, _)| name).collect()
    }
}

impl Compiler<'_> {
    fn slot(&mut self, slot: usize, span: Span) -> Typed {
        self.scope.lambdas.iter_mut().for_each(|lambda| lambda.uses_element |= lambda.element == slot);
        let is_data = self.scope.data_slots.contains(&slot);
        Typed { node: Node::Variable { slot, span }, kind: self.scope.slots[slot].1, span, depth: 0, is_data }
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
        if value.is_data {
            self.scope.data_slots.insert(slot);
        } else if self.deferred == 0 {
            self.scope.data_slots.remove(&slot);
        }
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
    pub(super) fn lambda(&mut self, expr: &Expr, gives_values: bool, is_on_data: bool) -> Typed {
        let (name, body) = match &expr.kind {
            ExprKind::Lambda { parameter, body } => (parameter.as_ref().map_or("item", |name| &name.text), &**body),
            _ => ("item", expr),
        };
        let element = self.scope.add_slot(name, Type::Any);
        let shadowed = self.scope.visible.insert(name.to_lowercase(), element);
        self.scope.data_slots.extend(is_on_data.then_some(element));
        self.scope.lambdas.push(OpenLambda { element, gives_values, uses_element: false, assigned: Vec::new() });
        let outer_literals = std::mem::take(&mut self.scope.literals);
        let body = self.expr(body);
        let OpenLambda { assigned, uses_element, .. } = self.scope.lambdas.pop().expect("it was pushed above");
        let mut literals = std::mem::replace(&mut self.scope.literals, outer_literals);
        literals.retain(|literal| !uses_element || literal.is_compared_with_constant);
        for slot in assigned.iter().filter(|slot| **slot > element).chain([&element]) {
            self.scope.visible.remove(&self.scope.slots[*slot].0.to_lowercase());
        }
        self.scope.visible.extend(shadowed.map(|slot| (name.to_lowercase(), slot)));
        let mut lambda = Lambda { element, assigned, body: body.node, literals, uses_element, kept: Vec::new() };
        hoist(&mut lambda, !gives_values, &mut || self.scope.add_slot("", Type::Any));
        Typed { node: Node::Lambda(Box::new(lambda)), span: expr.span, ..body }
    }
}
