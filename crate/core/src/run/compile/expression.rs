//! Literals, blocks and indexing.

use foldhash::HashMap;

use super::compiler::{Compiler, Typed, constant_values};
use crate::run::context::read_iso;
use crate::run::declare::coerce::no_such_choice;
use crate::run::declare::param::Type;
use crate::run::fault::{Fault, no_value, unused_value};
use crate::run::node::Node;
use crate::spelling::nearest;
use crate::syntax::{self, Diagnostic, Expr, ExprKind, Span};
use crate::table::{Cell, Entity, Name, Value};

/// What is left of a property's path, and its value.
type Member<'e> = (&'e [syntax::Identifier], &'e Expr);

impl Compiler<'_> {
    /// Compiles something that has to give a value.
    pub(super) fn value(&mut self, expr: &Expr) -> Typed {
        let typed = self.expr(expr);
        if typed.kind == Type::Nothing { self.fail(no_value(), expr.span) } else { typed }
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Typed {
        let span = expr.span;
        match &expr.kind {
            _ if self.is_full() => Typed::unknown(span),
            ExprKind::Call(call) => self.call(call, None),
            ExprKind::Pipeline { source, stages } => self.pipeline(source, stages),
            ExprKind::Sequence(steps) => self.sequence(steps, span),
            ExprKind::Assign { variable, value } => self.assignment(variable, value, span),
            ExprKind::Array(items) => self.array(items, span),
            ExprKind::Entity(properties) => self.entity(
                &properties.iter().map(|property| (&property.path[..], &property.value)).collect::<Vec<_>>(),
                span,
            ),
            ExprKind::Chain { first, rest } => self.chain(first, rest, span),
            ExprKind::Interpolation(parts) => {
                let mut part = |part: &Expr| match &part.kind {
                    ExprKind::Text(text) => Typed::constant(text.as_str().into(), part.span),
                    _ => self.expr(part),
                };
                let parts = parts.iter().map(&mut part).collect();
                self.parent(parts, Type::Text, span, |parts| Node::Interpolation(parts, span))
            }
            ExprKind::Index { target, key } => {
                let (target, noted) = (self.value(target), self.scope.literals.len());
                let parts = vec![target, Typed { is_data: false, ..self.value(key) }];
                self.scope.literals.truncate(noted);
                self.parent(parts, Type::Any, span, |mut parts| Node::Index {
                    target: Box::new(parts.remove(0)),
                    key: Box::new(parts.remove(0)),
                    span,
                })
            }
            _ => self.leaf(expr),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, expr: &Expr) -> Typed {
        let span = expr.span;
        let cell = match &expr.kind {
            ExprKind::Null => Cell::Null,
            ExprKind::Bool(truth) => Cell::Bool(*truth),
            ExprKind::Int(whole) => Cell::Int(*whole),
            ExprKind::Float(number) => Cell::Float(*number),
            ExprKind::Text(text) => {
                self.scope.note_literal(text, span);
                Cell::Text(text)
            }
            ExprKind::Date(text) => match read_iso(text, self.context) {
                Ok(date) => Cell::Date(date),
                Err(fault) => return self.fail(fault, span),
            },
            ExprKind::Choice { group, value } => return self.choice(group, value, span),
            ExprKind::Variable(name) => return self.variable(name),
            ExprKind::Element => return self.element(span),
            ExprKind::Lambda { .. } => {
                return self
                    .fail(Fault::new("a lambda cannot stand here").hint("give it to a step such as ArrayMap"), span);
            }
            _ => return Typed::unknown(span),
        };
        Typed::constant(cell.to_value(), span)
    }

    fn choice(&mut self, group: &syntax::Identifier, value: &syntax::Identifier, span: Span) -> Typed {
        let library = self.library;
        let groups = || library.steps().flat_map(|step| step.params).filter_map(|param| param.kind.choices());
        let Some(choices) = groups().find(|choices| choices.name.eq_ignore_ascii_case(&group.text)) else {
            let error = Diagnostic::error(group.span, format!("no enum named {}", group.text));
            return self.refuse(error.suggest(nearest(&group.text, groups().map(|choices| choices.name))));
        };
        match choices.find(&value.text) {
            Some(choice) => Typed::constant(Cell::Choice(choice).to_value(), span),
            None => self.fail(no_such_choice(choices, &value.text), value.span),
        }
    }

    fn sequence(&mut self, steps: &[Expr], span: Span) -> Typed {
        let steps: Vec<Typed> = steps.iter().map(|step| self.expr(step)).collect();
        for step in steps.iter().rev().skip(1).filter(|step| !matches!(step.kind, Type::Nothing | Type::Any)) {
            self.fail(unused_value(), step.span);
        }
        let (kind, spans): (_, Vec<Span>) =
            (steps.last().map_or(Type::Nothing, |last| last.kind), steps.iter().map(|step| step.span).collect());
        self.parent(steps, kind, span, |steps| Node::Sequence(steps.into_iter().zip(spans).collect()))
    }

    fn array(&mut self, items: &[Expr], span: Span) -> Typed {
        let items = items.iter().map(|item| self.value(item)).collect();
        self.parent(items, Type::Array, span, |items| match constant_values(items.iter()) {
            Some(values) => Node::Constant(values.into_iter().collect()),
            None => Node::Array(items, span),
        })
    }

    /// Builds an entity, nesting and merging the properties whose paths start alike.
    fn entity(&mut self, properties: &[Member], span: Span) -> Typed {
        let mut positions = HashMap::default();
        let mut groups: Vec<(Name, Vec<Member>)> = Vec::new();
        for (path, value) in properties {
            let position = *positions.entry(path[0].text.to_lowercase()).or_insert(groups.len());
            if position == groups.len() {
                groups.push((path[0].text.as_str().into(), Vec::new()));
            } else if path.len() == 1 || groups[position].1[0].0.is_empty() {
                self.fail(Fault::new(format!("the key '{}' is repeated", path[0].text)), path[0].span);
                continue;
            }
            groups[position].1.push((&path[1..], value));
        }
        let value_of = |(_, members): &(Name, Vec<Member>)| match members[..] {
            [([], value)] => self.value(value),
            _ => self.entity(members, span),
        };
        let values = groups.iter().map(value_of).collect();
        let names = groups.into_iter().map(|(name, _)| name);
        self.parent(values, Type::Entity, span, |nodes| match constant_values(nodes.iter()) {
            Some(values) => Node::Constant(Value::Entity(Entity::new(names.collect(), values))),
            None => Node::Entity(names.zip(nodes).collect(), span),
        })
    }
}
