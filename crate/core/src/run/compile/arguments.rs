//! Matching arguments to parameters, and checking them.

use bumpalo::Bump;

use super::compiler::{Compiler, Typed};
use crate::run::declare::param::{Mode, Need, Param, Type};
use crate::run::fault::Fault;
use crate::run::node::{Lambda, Node};
use crate::run::step::library::Step;
use crate::spelling::nearest;
use crate::syntax::{Argument, CallExpr, Diagnostic, Expr, ExprKind};
use crate::table::{Cell, Entity, Value};

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn parameter_for(&mut self, step: &Step, argument: &Argument, next: &mut usize) -> Option<usize> {
        let Some(name) = &argument.name else {
            *next += 1;
            if step.params.get(*next - 1).is_some_and(|param| !param.by_name_only) {
                return Some(*next - 1);
            }
            let fault = Fault::new(format!("{} takes no more arguments without a name", step.name()));
            self.fail(fault.hint(format!("it is written {}", step.signature())), argument.value.span);
            return None;
        };
        step.position(&name.text).or_else(|| {
            let error = Diagnostic::error(name.span, format!("{} has no parameter named {}", step.name(), name.text));
            self.refuse(match nearest(&name.text, step.params.iter().flat_map(Param::names)) {
                None => error.hint(format!("it is written {}", step.signature())),
                near => error.suggest(near),
            });
            None
        })
    }

    pub(super) fn argument(&mut self, step: &Step, param: &Param, expr: &Expr, is_on_data: bool) -> Typed {
        let defers = usize::from(param.mode != Mode::BeforeTheStep);
        self.deferred += defers;
        let noted = self.scope.literals.len();
        let typed = if param.mode == Mode::Lambda {
            self.lambda(expr, param.kind != Type::Nothing, is_on_data)
        } else {
            self.expr(expr)
        };
        // Names, patterns and options are meant as they are written.
        let takes_values = matches!(
            param.kind,
            Type::Any | Type::Bool | Type::Int | Type::Number | Type::Text | Type::Date | Type::Array
        );
        if !takes_values || param.is_setting || param.by_name_only || step.params[0].kind == Type::Table {
            self.scope.literals.truncate(noted);
        }
        self.deferred -= defers;
        typed
    }

    /// Checks an argument against its parameter. A constant is converted now, once.
    #[inline(never)]
    pub(super) fn fit(&mut self, param: &Param, typed: Typed) -> Typed {
        let (span, may_be_nothing) = (typed.span, param.mode != Mode::BeforeTheStep && param.kind == Type::Any);
        match (&typed.node, param.mode) {
            (Node::Variable { slot, .. }, Mode::Variable) => self.note_change(*slot, span),
            (Node::Sequence(steps), _) if steps.is_empty() => return typed,
            (_, Mode::Variable) => {
                return self.fail(Fault::new(format!("{} must be a variable, such as <count>", param.name())), span);
            }
            _ => {}
        }
        if !may_be_nothing && !param.kind.admits(typed.kind) {
            let found =
                if let Node::Constant(value) = &typed.node { value.cell().describe() } else { typed.kind.describe() };
            return self.fail(param.mismatch(&found, typed.kind), span);
        }
        // Text is read as a date only when the run's clock is known.
        let (Node::Constant(value), false) = (&typed.node, param.kind.item() == Type::Date) else { return typed };
        match param.coerce(value.cell(), self.context, &Bump::new()) {
            Ok(Cell::Text(_) | Cell::Array(_) | Cell::Entity(_)) => typed,
            Ok(cell) => Typed { node: Node::Constant(cell.to_value()), ..typed },
            Err(fault) => self.fail(fault, span),
        }
    }

    pub(super) fn left_out(
        &mut self,
        step: &Step,
        param: &Param,
        result: Type,
        call: &CallExpr,
        is_complete: bool,
    ) -> Typed {
        let value = match param.need {
            Need::Required if !is_complete => return Typed::unknown(call.span),
            Need::Required => {
                let fault = Fault::new(format!("{} needs {}", step.name(), param.name()));
                return self.fail(fault.hint(format!("it is written {}", step.signature())), call.span);
            }
            Need::Optional => return Typed::constant(Value::NOTHING, call.span),
            Need::Default(text) => {
                let default = self.library.parse(text).root;
                let is_parsed = !matches!(default.kind, ExprKind::Error);
                debug_assert!(is_parsed, "the default of {} does not parse", param.name());
                let noted = self.scope.literals.len();
                let typed = self.expr(&default);
                self.scope.literals.truncate(noted);
                return self.fit(param, typed);
            }
            Need::Empty => empty_value(result),
        };
        let typed = Typed::constant(value, call.span);
        if param.mode != Mode::Lambda {
            return typed;
        }
        let element = self.scope.add_slot("item", Type::Any);
        let lambda = Lambda {
            element,
            assigned: Vec::new(),
            body: typed.node,
            literals: Vec::new(),
            kept: Vec::new(),
            uses_element: false,
        };
        Typed { node: Node::Lambda(Box::new(lambda)), ..typed }
    }
}

fn empty_value(kind: Type) -> Value {
    match kind {
        Type::Nothing => Value::NOTHING,
        Type::Bool => false.into(),
        Type::Int | Type::Number => 0.into(),
        Type::Text | Type::Stream => "".into(),
        Type::Array | Type::Table => Value::from_iter([]),
        Type::Entity => Value::Entity(Entity::from_iter([])),
        _ => Value::NULL,
    }
}
