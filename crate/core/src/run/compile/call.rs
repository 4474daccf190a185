//! Calls and pipelines.

use bumpalo::Bump;

use super::compiler::{Compiler, Typed};
use crate::run::declare::param::{Mode, Type};
use crate::run::fault::Fault;
use crate::run::node::{CallNode, Node};
use crate::run::step::args::Args;
use crate::run::step::body::{Body, CallCode, Prepared};
use crate::run::step::library::Step;
use crate::spelling::nearest;
use crate::syntax::{CallExpr, Diagnostic, Expr, Span, quote};
use crate::table::Cell;

/// A long pipeline is cut into runs of this many steps, so that its length is not nesting.
const STAGES_IN_A_RUN: usize = 50;

impl Compiler<'_> {
    pub(super) fn pipeline(&mut self, source: &Expr, stages: &[CallExpr]) -> Typed {
        let library = self.library;
        let first_param = |stage: &CallExpr| library.find(&stage.name.text)?.params.first();
        let is_eager = |stage| first_param(stage).is_none_or(|first| first.mode == Mode::BeforeTheStep);
        // What is piped into a step such as Try runs inside that step, and so cannot be run ahead of it.
        let first_cut = stages.iter().rposition(|stage| !is_eager(stage)).map_or(0, |last| last + 1);
        let (mut piped, mut runs) = (self.expr(source), Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            if index % STAGES_IN_A_RUN == STAGES_IN_A_RUN - 1 && index >= first_cut {
                let (slot, span, is_data) = (self.scope.add_slot("", piped.kind), piped.span, piped.is_data);
                runs.push(self.store(slot, piped, span));
                piped = Typed { node: Node::Variable { slot, span }, kind: Type::Any, span, depth: 0, is_data };
            }
            piped = if self.is_full() { piped } else { self.call(stage, Some(piped)) };
        }
        let (kind, span) = (piped.kind, source.span.to(piped.span));
        if runs.is_empty() {
            return Typed { span, ..piped };
        }
        runs.push(piped);
        self.parent(runs, kind, span, |runs| Node::Sequence(runs.into_iter().map(|run| (run, span)).collect()))
    }

    pub(super) fn call(&mut self, call: &CallExpr, piped: Option<Typed>) -> Typed {
        let Some(step) = self.library.find(&call.name.text) else { return self.unknown_step(call) };
        let is_traced = self.deferred == 0
            && (piped.is_some() || matches!(step.body, Body::Whole(_) | Body::Prepared { by_cell: false, .. }));
        let mut given: Vec<Option<Typed>> = step.params.iter().map(|_| None).collect();
        let mut next = usize::from(piped.is_some());
        if let Some(piped) = piped {
            let Some(first) = step.params.first() else {
                let fault = Fault::new(format!("{} takes nothing, so nothing can be piped into it", step.name()));
                return self.fail(fault, call.span);
            };
            given[0] = Some(self.fit(first, piped));
        }
        let mut is_complete =
            !self.syntax_errors.iter().any(|error| error.start <= call.span.end + 1 && call.span.start <= error.end);
        for argument in &call.arguments {
            match self.parameter_for(step, argument, &mut next) {
                Some(position) if given[position].is_none() => {
                    let is_on_data = given.iter().flatten().any(|earlier| earlier.is_data);
                    let typed = self.argument(step, &step.params[position], &argument.value, is_on_data);
                    given[position] = Some(self.fit(&step.params[position], typed));
                }
                Some(position) => {
                    let span = argument.name.as_ref().map_or(argument.value.span, |name| name.span);
                    self.fail(Fault::new(format!("{} is given twice", step.params[position].name())), span);
                }
                None => is_complete = false,
            }
        }
        self.finish_call(step, call, given, is_traced, is_complete)
    }

    #[inline(never)]
    fn unknown_step(&mut self, call: &CallExpr) -> Typed {
        let name = &call.name.text;
        let error = Diagnostic::error(call.name.span, format!("no step named {name}"));
        let choices =
            self.library.steps().flat_map(|step| step.params).filter_map(|param| param.kind.choices()?.find(name));
        let near = nearest(name, self.library.steps().flat_map(|step| step.names()));
        let error = match (near, call.arguments.is_empty() && choices.count() > 0) {
            (Some(near), false) => error.suggest(Some(near)),
            _ if call.arguments.is_empty() => {
                error.hint(format!("if you mean text, write {}", quote(name))).fix(quote(name))
            }
            _ => error,
        };
        self.refuse(error)
    }

    #[inline(never)]
    fn finish_call(
        &mut self,
        step: &'static Step,
        call: &CallExpr,
        given: Vec<Option<Typed>>,
        is_traced: bool,
        is_complete: bool,
    ) -> Typed {
        let spans: Vec<Option<Span>> = given.iter().map(|argument| argument.as_ref().map(|typed| typed.span)).collect();
        let kind = result_type(step, &given);
        let mut arguments = Vec::new();
        for (param, argument) in step.params.iter().zip(given) {
            arguments.push(argument.unwrap_or_else(|| self.left_out(step, param, kind, call, is_complete)));
        }
        let (is_on_data, is_data) = self.trace_data(step, &arguments);
        let before = &self.script[..call.span.start];
        let pipe = before.trim_end().strip_suffix('|').map(|source| before[source.trim_end().len()..].into());
        let (span, site) = (call.span, self.calls.len());
        if matches!(step.body, Body::Branch) {
            let into_parts = |parts: Vec<Node>| {
                parts.into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("a branch has three parameters"))
            };
            let branch = |parts| Node::Branch { parts: into_parts(parts), span: spans[0].unwrap_or(span) };
            return Typed { is_data, ..self.parent(arguments, kind, span, branch) };
        }
        self.traced_calls += usize::from(is_traced);
        let typed = self.parent(arguments, kind, span, |arguments| {
            let is_by_cell = step.body.is_by_cell(&arguments);
            let node = CallNode { step, arguments, spans, span, is_by_cell, site, is_traced, is_on_data, pipe };
            Node::Call(Box::new(node))
        });
        if let Node::Call(node) = &typed.node {
            let prepared = self.prepare(step.body, node);
            self.calls.push(CallCode { body: step.body, prepared });
        }
        Typed { is_data, ..typed }
    }

    /// Whether any argument comes from data, and whether the result does. A count, such as DateDiff's, does not.
    fn trace_data(&mut self, step: &Step, arguments: &[Typed]) -> (bool, bool) {
        let is_on_data = arguments.iter().any(|argument| argument.is_data);
        let pairs = || step.params.iter().zip(arguments);
        let changed = pairs().find(|(param, _)| param.mode == Mode::Variable);
        if let Some((_, Typed { node: Node::Variable { slot, .. }, .. })) = changed {
            self.scope.data_slots.extend(is_on_data.then_some(*slot));
        }
        let is_data = match step.returns {
            Type::Int => false,
            Type::Number if step.params[0].kind == Type::Date => false,
            Type::OfLaterArguments => pairs().any(|(param, it)| param.mode != Mode::BeforeTheStep && it.is_data),
            _ => is_on_data || step.reads_data(),
        };
        (is_on_data, is_data)
    }

    /// Compiles a call's patterns now if its settings are constants, so that their faults show before anything runs.
    fn prepare(&mut self, body: Body, node: &CallNode) -> Option<Prepared> {
        let Body::Prepared { prepare, .. } = body else { return None };
        let arena = Bump::new();
        let known = node.step.params.iter().zip(&node.arguments).map(|(param, argument)| match argument {
            _ if !param.is_setting => Some(Cell::Nothing),
            Node::Constant(value) => {
                param.coerce(value.cell(), self.context, &arena).ok().filter(|cell| !param.is_voided_by(*cell))
            }
            _ => None,
        });
        let cells = known.collect::<Option<Vec<_>>>()?;
        let prepared = prepare(&Args { node, cells: &cells, values: &[], arena: &arena, context: self.context });
        prepared.map_err(|fault| self.fail(node.locate(fault), node.span)).ok()
    }
}

fn result_type(step: &Step, given: &[Option<Typed>]) -> Type {
    if step.returns != Type::OfLaterArguments {
        return step.returns;
    }
    let later = step.params.iter().zip(given).filter(|(param, _)| param.mode != Mode::BeforeTheStep);
    let kinds = later.filter_map(|(_, argument)| Some(argument.as_ref()?.kind));
    kinds.reduce(|left, right| if left == right { left } else { Type::Any }).unwrap_or(Type::Any)
}
