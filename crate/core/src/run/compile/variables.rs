//! Variables and lambdas.

use super::compiler::{Compiler, Typed};
use super::hoist::hoist;
use super::scope::OpenLambda;
use crate::run::declare::param::Type;
use crate::run::fault::Fault;
use crate::run::node::{Lambda, Node};
use crate::spelling::nearest;
use crate::syntax::{Diagnostic, Expr, ExprKind, Identifier, Severity, Span};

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
        let Some(lambda) = self.scope.lambdas.last() else {
            let fault = Fault::new("<> has no meaning outside a lambda");
            return self.fail(fault.hint("use it in what you give to ArrayMap, ArrayFilter or AddColumn"), span);
        };
        self.slot(lambda.element, span)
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
        self.store(slot, value, span)
    }

    /// The node that gives `slot` its value.
    pub(super) fn store(&mut self, slot: usize, value: Typed, span: Span) -> Typed {
        let assign = |mut value: Vec<Node>| Node::Assign { slot, value: Box::new(value.remove(0)), span };
        self.parent(vec![value], Type::Nothing, span, assign)
    }

    /// Records that the variable in `slot` is changed, which a lambda has to undo.
    pub(super) fn note_change(&mut self, slot: usize, span: Span) {
        let is_new_to = |lambda: &&mut OpenLambda| slot != lambda.element && !lambda.assigned.contains(&slot);
        let Some(lambda) = self.scope.lambdas.last_mut().filter(is_new_to) else { return };
        lambda.assigned.push(slot);
        if slot < lambda.element {
            let warning = Fault::new(format!("this changes <{}> only inside the lambda", self.scope.slots[slot].0));
            let hint = "to keep a running total, use Sum, Summarize or While";
            self.report(Severity::Warning, warning.hint(hint).at(span));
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
