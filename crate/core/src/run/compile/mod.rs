//! From the tree to a program, finding every mistake that needs no data.

mod call;
mod hoist;
pub mod node;
mod scope;

use foldhash::HashMap;
use scope::Scope;

use super::eval::context::Context;
use super::eval::context::read_iso;
use super::eval::machine::unused_value;
use super::fault::Fault;
use super::operators::operation::{Division, Operation};
use super::step::coerce::{kind_of, no_such_choice};
use super::step::declaration::{Library, Type};
use crate::spelling::nearest;
use crate::syntax::{
    self, Diagnostic, Expr, ExprKind, Lexeme, MAX_DEPTH, MAX_DIAGNOSTICS, Operator, Severity, Span, lex,
};
use crate::table::{Cell, Entity, Name, Value};
use node::Node;
use node::Program;

/// The program, unless there are errors, and all that was found.
pub(super) fn compile(script: &str, library: Library, context: &Context) -> (Option<Program>, Vec<Diagnostic>) {
    let parsed = library.parse(script);
    let tokens = if matches!(parsed.root.kind, ExprKind::Error) { Vec::new() } else { lex(script).0 };
    let mut compiler = Compiler {
        script,
        library,
        context,
        scope: Scope::new(script, &tokens),
        tokens,
        syntax_errors: parsed.diagnostics.iter().map(|error| error.span).collect(),
        diagnostics: parsed.diagnostics,
        calls: 0,
        traced_calls: 0,
        deferred: 0,
    };
    let root = compiler.expr(&parsed.root).node;
    context.take_warnings().into_iter().for_each(|warning| compiler.report(Severity::Warning, warning));
    let Compiler { scope, mut diagnostics, calls, traced_calls, .. } = compiler;
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.truncate(MAX_DIAGNOSTICS);
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.span.start);
    (is_sound.then(|| Program { root, variables: scope.into_names(), calls, traced_calls }), diagnostics)
}

struct Compiler<'a> {
    script: &'a str,
    tokens: Vec<Lexeme>,
    library: Library,
    context: &'a Context,
    scope: Scope,
    syntax_errors: Vec<Span>,
    diagnostics: Vec<Diagnostic>,
    calls: usize,
    traced_calls: usize,
    /// How many lambdas, loops and branches are around the current node.
    deferred: usize,
}

/// A node, with what is known of its value.
struct Typed {
    node: Node,
    kind: Type,
    span: Span,
    depth: usize,
    /// Whether it comes from data that was read, in which whole numbers and fractions mix.
    is_data: bool,
}

impl Typed {
    fn constant(value: Value, span: Span) -> Self {
        Self { kind: kind_of(value.cell()), node: Node::Constant(value), span, depth: 0, is_data: false }
    }

    /// Stands where there is an error. It is neither a constant nor of any type, so no more errors follow from it.
    fn unknown(span: Span) -> Self {
        Self { node: Node::Sequence(Vec::new()), kind: Type::Any, span, depth: 0, is_data: false }
    }
}

/// What is left of a property's path, and its value.
type Member<'e> = (&'e [syntax::Identifier], &'e Expr);

fn constant_values<'n>(nodes: impl Iterator<Item = &'n Node>) -> Option<Vec<Value>> {
    nodes.map(|node| if let Node::Constant(value) = node { Some(value.clone()) } else { None }).collect()
}

impl Compiler<'_> {
    fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_DIAGNOSTICS && self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn report(&mut self, severity: Severity, fault: Fault) {
        let has_room =
            if severity == Severity::Error { !self.is_full() } else { self.diagnostics.len() < MAX_DIAGNOSTICS / 2 };
        if has_room {
            self.diagnostics.push(fault.into_diagnostic(severity, self.script, &self.tokens));
        }
    }

    fn fail(&mut self, fault: Fault, span: Span) -> Typed {
        self.report(Severity::Error, fault.at(span));
        Typed::unknown(span)
    }

    fn refuse(&mut self, error: Diagnostic) -> Typed {
        let span = error.span;
        self.diagnostics.push(error);
        Typed::unknown(span)
    }

    /// Builds a node over `children`, unless that nests too deeply.
    fn parent(&mut self, children: Vec<Typed>, kind: Type, span: Span, build: impl FnOnce(Vec<Node>) -> Node) -> Typed {
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        // A pipeline and an operator add levels that the parser does not count.
        if depth > 2 * MAX_DEPTH {
            return self.fail(
                Fault::new(format!("the script is nested deeper than the limit of {MAX_DEPTH}"))
                    .hint("keep inner parts in variables"),
                span,
            );
        }
        let is_data = children.iter().any(|child| child.is_data);
        Typed { is_data, node: build(children.into_iter().map(|child| child.node).collect()), kind, span, depth }
    }

    /// Compiles something that has to give a value.
    fn value(&mut self, expr: &Expr) -> Typed {
        let typed = self.expr(expr);
        if typed.kind == Type::Nothing {
            self.fail(Fault::new("expected a value, but this step gives none"), expr.span)
        } else {
            typed
        }
    }

    fn expr(&mut self, expr: &Expr) -> Typed {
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
        let values = groups
            .iter()
            .map(
                |(_, members)| {
                    if let [([], value)] = members[..] { self.value(value) } else { self.entity(members, span) }
                },
            )
            .collect();
        let names = groups.into_iter().map(|(name, _)| name);
        self.parent(values, Type::Entity, span, |nodes| match constant_values(nodes.iter()) {
            Some(values) => Node::Constant(Value::Entity(Entity::new(names.collect(), values))),
            None => Node::Entity(names.zip(nodes).collect(), span),
        })
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], span: Span) -> Typed {
        let noted = self.scope.literals.len();
        let operands: Vec<Typed> = [first]
            .into_iter()
            .chain(rest.iter().map(|(_, operand)| operand))
            // With any brackets, so that a fix can put text beside it.
            .map(|operand| Typed { span: operand.span, ..self.value(operand) })
            .collect();
        let operators: Vec<Operator> = rest.iter().map(|(operator, _)| *operator).collect();
        let family = |kind| match kind {
            Type::Int => Type::Number,
            Type::Table => Type::Array,
            Type::Stream => Type::Text,
            other => other,
        };
        let leading = operands.iter().map(|operand| family(operand.kind)).find(|kind| *kind != Type::Any);
        let can_join = operators.iter().all(|operator| *operator == Operator::Add);
        let needed = match leading {
            _ if operators[0].is_logical() => Type::Bool,
            _ if operators[0].is_comparison() => Type::Any,
            Some(kind @ (Type::Text | Type::Array | Type::Entity)) if can_join => kind,
            _ => Type::Number,
        };
        if let Some(odd) =
            operands.iter().find(|operand| needed != Type::Any && ![Type::Any, needed].contains(&family(operand.kind)))
        {
            let fault = Fault::new(format!(
                "{} needs {} here, not {}",
                operators[0].symbol(),
                needed.describe(),
                odd.kind.describe()
            ));
            let fault = match (family(odd.kind), needed) {
                (Type::Date, Type::Number) => fault.hint("use DateAdd or DateDiff"),
                (Type::Text, Type::Number) | (_, Type::Text) => {
                    fault.hint("join text and other values with $\"{a} {b}\", or read a number with StringToInt")
                }
                _ => fault,
            };
            return self.fail(fault, odd.span);
        }
        let kind = match needed {
            Type::Any | Type::Bool => Type::Bool,
            _ if leading.is_none() => Type::Any,
            _ => needed,
        };
        if operators[0].is_comparison() && constant_values(operands.iter().map(|operand| &operand.node)).is_some() {
            self.scope.literals[noted..].iter_mut().for_each(|literal| literal.is_compared_with_constant = true);
        }
        let operation = Box::new(self.operation(operators, &operands, span));
        self.parent(operands, kind, span, |operands| Node::Chain { operation, operands })
    }

    fn operation(&self, operators: Vec<Operator>, operands: &[Typed], span: Span) -> Operation {
        let lambda = self.scope.lambdas.last();
        let is_constant = operands.iter().all(|operand| matches!(operand.node, Node::Constant(_)));
        let division = match lambda {
            _ if operands.iter().any(|operand| operand.is_data) => Division::Exact,
            Some(lambda) if lambda.gives_values && !is_constant => Division::TruncatingWithWarning,
            _ => Division::Truncating,
        };
        Operation {
            operators,
            division,
            span,
            operands: operands.iter().map(|operand| operand.span).collect(),
            columns: operands.iter().filter_map(|operand| operand.node.column_of(lambda?.element)).collect(),
            has_only_cells: operands.iter().all(|operand| {
                operand.kind == Type::Any && (operand.is_data || matches!(operand.node, Node::Index { .. }))
            }),
        }
    }
}
