//! Operators, and what is known of their operands.

use super::compiler::{Compiler, Typed, constant_values};
use crate::run::declare::param::Type;
use crate::run::fault::Fault;
use crate::run::node::Node;
use crate::run::operators::operation::{Division, Operation};
use crate::syntax::{Expr, Operator, Span};

impl Compiler<'_> {
    pub(super) fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], span: Span) -> Typed {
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
        let is_odd = |operand: &&Typed| needed != Type::Any && ![Type::Any, needed].contains(&family(operand.kind));
        if let Some(odd) = operands.iter().find(is_odd) {
            let symbol = operators[0].symbol();
            let fault = Fault::new(format!("{symbol} needs {} here, not {}", needed.describe(), odd.kind.describe()));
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
