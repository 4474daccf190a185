//! Runs a compiled script, one node at a time.

use std::cell::OnceCell;

use bumpalo::Bump;
use foldhash::HashSet;

use super::context::Context;
use super::growth::{grow, growth_of};
use super::index::{index, position};
use crate::formats::kind::is_workbook;
use crate::run::Job;
use crate::run::compile::node::Program;
use crate::run::compile::node::{CallNode, Lambda, Node};
use crate::run::fault::{Fault, Result};
use crate::run::host::Host;
use crate::run::limits::check_length;
use crate::run::operators::operation::{Operation, short_circuit};
use crate::run::outcome::{Outcome, StepRun};
use crate::run::step::args::Args;
use crate::run::step::args::Memo;
use crate::run::step::batch::{Batch, Operands};
use crate::run::step::call::Call;
use crate::run::step::coerce::truth;
use crate::run::step::declaration::{Body, Mode, Type};
use crate::run::step::literals::check_literals;
use crate::syntax::{Diagnostic, MAX_DEPTH, Severity, Span, lex};
use crate::table::{Array, Cell, Entity, MAX_TEXT_BYTES, Text, Value, into_string};

pub(crate) struct Machine<'r> {
    pub program: &'r Program,
    pub context: &'r Context,
    pub host: &'r dyn Host,
    /// [`Value::NOTHING`] until assigned.
    pub variables: Vec<Value>,
    memos: Vec<Memo>,
    /// The arrays that lambdas are going through, each with the property names of all its items.
    pub loops: Vec<(Array, OnceCell<HashSet<String>>)>,
    pub outcome: Outcome,
    printed_bytes: usize,
    /// The size of the data and of the files that have been read.
    data_bytes: usize,
    pub keep_tables: bool,
}

pub(crate) fn run(
    program: &Program,
    job: Job,
    context: &Context,
    host: &dyn Host,
    diagnostics: Vec<Diagnostic>,
) -> Outcome {
    let mut variables = vec![Value::NOTHING; program.variables.len()];
    variables[0] = job.data.unwrap_or(Value::NOTHING);
    let mut machine = Machine {
        program,
        context,
        host,
        data_bytes: size_of_data(&variables[0]),
        variables,
        memos: (0..program.calls).map(|_| Memo::default()).collect(),
        loops: Vec::new(),
        outcome: Outcome { diagnostics, ..Outcome::default() },
        printed_bytes: 0,
        keep_tables: job.keep_tables,
    };
    let result = machine.eval(&program.root).and_then(|value| match &value {
        Value::Array(rows) if host.take_rows(rows) => Ok(()),
        Value::Bytes(bytes) if is_workbook(bytes) => {
            machine.outcome.bytes = Some(bytes.clone());
            Ok(())
        }
        _ if value.is_nothing() => Ok(()),
        _ => machine.print(value),
    });
    let mut outcome = machine.outcome;
    if outcome.output.last().is_some_and(|last| !last.ends_with('\n')) {
        outcome.output.push("\n".into());
    }
    let warnings = context.take_warnings().into_iter().map(|warning| (Severity::Warning, warning));
    let tokens = OnceCell::new();
    for (severity, fault) in warnings.chain(result.err().map(|error| (Severity::Error, error))) {
        outcome.diagnostics.push(fault.into_diagnostic(severity, job.script, tokens.get_or_init(|| lex(job.script).0)));
    }
    outcome
}

impl Machine<'_> {
    /// Adds a line to the output.
    pub fn print(&mut self, value: Value) -> Result<()> {
        const SHORT: usize = 1 << 16;
        let text: Text = match value {
            Value::Text(text) => text,
            Value::Bytes(_) => value.decode(None)?,
            _ => {
                let mut printed = Vec::new();
                value.cell().print(&mut printed);
                check_length(printed.len()).map_err(|fault| fault.hint("write a large table with ToCSV"))?;
                into_string(printed).into()
            }
        };
        // A table's text is as long as its data needs, but a loop must not print without end.
        check_length(self.printed_bytes).map_err(|_| Fault::new("the output is longer than the limit of 512 MB"))?;
        self.printed_bytes = self.printed_bytes.saturating_add(text.len() + 1);
        let output = &mut self.outcome.output;
        match output.last_mut() {
            None => output.push(text),
            Some(last) if last.len() + text.len() < SHORT => {
                ["\n", &text].into_iter().for_each(|part| last.push_str(part))
            }
            Some(_) => output.extend(["\n".into(), text]),
        }
        Ok(())
    }

    pub fn eval(&mut self, node: &Node) -> Result<Value> {
        match node {
            Node::Constant(value) => Ok(value.clone()),
            Node::Variable { slot, span } => self.variable(*slot).cloned().map_err(|fault| fault.at(*span)),
            Node::Assign { slot, value, span } => {
                if self.grow(*slot, value).is_none() {
                    self.variables[*slot] = self.eval_value(value).map_err(|fault| fault.at(*span))?;
                }
                Ok(Value::NOTHING)
            }
            Node::Once { slot, value } => {
                if self.variables[*slot].is_nothing() {
                    self.variables[*slot] = self.eval(value)?;
                }
                Ok(self.variables[*slot].clone())
            }
            Node::Sequence(steps) => self.sequence(steps),
            Node::Array(_, span) | Node::Entity(_, span) | Node::Interpolation(_, span) => {
                self.literal(node).map_err(|fault| fault.at(*span))
            }
            Node::Index { target, key, span } => self.index(target, key).map_err(|fault| fault.at(*span)),
            Node::Chain { operation, operands } => {
                self.chain(operation, operands).map_err(|fault| fault.at(operation.span))
            }
            Node::Branch { parts, span } => {
                let holds = self
                    .eval(&parts[0])
                    .and_then(|condition| truth(condition.cell()))
                    .map_err(|fault| fault.at(*span))?;
                self.eval(&parts[if holds { 1 } else { 2 }])
            }
            Node::Lambda(_) => Ok(Value::NOTHING),
            Node::Call(call) => self.call(call).map_err(|fault| call.locate(fault)),
        }
    }

    /// Extends a variable where it lies. What it adds has no effects, so the plain way can follow if this gives up.
    fn grow(&mut self, slot: usize, value: &Node) -> Option<()> {
        fn has_effects(node: &Node) -> bool {
            let is_itself = matches!(node, Node::Assign { .. })
                || matches!(node, Node::Call(call) if call.step.returns == Type::Nothing || call.is_traced || call.step.reads_data());
            is_itself || node.children().into_iter().any(has_effects)
        }
        let (growth, operands) = growth_of(slot, value)
            .filter(|_| matches!(self.variables[slot], Value::Text(_) | Value::Array(_) | Value::Entity(_)))?;
        let is_plain = !operands.iter().any(has_effects) && !matches!(value, Node::Call(call) if call.is_traced);
        let more = is_plain.then(|| self.eval_all(&operands[1..]))?.ok()?;
        grow(&mut self.variables[slot], growth, &more)
    }

    /// Works out the parts of `node` that are the same for every element. One that fails is left for its turn.
    pub fn eval_constant_parts(&mut self, node: &Node) {
        match node {
            Node::Once { .. } => drop(self.eval(node)),
            // Its parts may need the element at hand, which is not set yet.
            Node::Lambda(_) => {}
            _ => node.children().into_iter().for_each(|child| self.eval_constant_parts(child)),
        }
    }

    /// How many bytes of text a column of `rows` may be given.
    pub fn text_limit(&self, rows: usize) -> usize {
        (MAX_TEXT_BYTES / 2).saturating_add(self.data_bytes.saturating_mul(4)).saturating_add(rows.saturating_mul(64))
    }

    fn eval_value(&mut self, node: &Node) -> Result<Value> {
        Some(self.eval(node)?)
            .filter(|value| !value.is_nothing())
            .ok_or_else(|| Fault::new("expected a value, but this step gives none"))
    }

    fn eval_all<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Result<Vec<Value>> {
        nodes.into_iter().map(|node| self.eval_value(node)).collect()
    }

    pub fn variable(&mut self, slot: usize) -> Result<&mut Value> {
        match &mut self.variables[slot] {
            value if !value.is_nothing() => Ok(value),
            _ if slot == 0 => {
                Err(Fault::new("there is no <data>").hint("give the run some data, or assign <data> in the script"))
            }
            _ => Err(Fault::new(format!("<{}> has no value yet", self.program.variables[slot]))),
        }
    }

    fn sequence(&mut self, steps: &[(Node, Span)]) -> Result<Value> {
        let mut last = (Value::NOTHING, Span::default());
        for (step, span) in steps {
            if !last.0.is_nothing() {
                return Err(unused_value().at(last.1));
            }
            last = (self.eval(step)?, *span);
        }
        Ok(last.0)
    }

    fn literal(&mut self, node: &Node) -> Result<Value> {
        check_depth(match node {
            Node::Array(items, _) => self.eval_all(items)?.into_iter().collect(),
            Node::Entity(properties, _) => {
                let values = self.eval_all(properties.iter().map(|(_, value)| value))?;
                Value::Entity(Entity::new(properties.iter().map(|(name, _)| name.clone()).collect(), values))
            }
            Node::Interpolation(parts, _) => {
                let mut text = Vec::new();
                for part in parts {
                    self.eval(part)?.cell().interpolate(&mut text);
                    check_length(text.len())?;
                }
                into_string(text).into()
            }
            _ => Value::NOTHING,
        })
    }

    fn index(&mut self, target: &Node, key: &Node) -> Result<Value> {
        let (target, key) = (self.eval_value(target)?, self.eval_value(key)?);
        self.look_up(target.cell(), key.cell())
    }

    pub fn look_up(&self, target: Cell, key: Cell) -> Result<Value> {
        let folded = |name: &str| name.trim().to_lowercase();
        let names_in = |array: &Array| {
            let names =
                |item: Value| if let Value::Entity(entity) = item { entity.names().to_vec() } else { Vec::new() };
            array.values().flat_map(names).map(|name| folded(&name)).collect()
        };
        let others_have = |name: &str| {
            let mut lists = self.loops.iter().filter(|(array, _)| matches!(array, Array::Items(_)));
            lists.any(|(array, names)| names.get_or_init(|| names_in(array)).contains(&folded(name)))
        };
        match (target, key) {
            (Cell::Array(array), _) if !key.is_null() => Ok(array.get(position(key, array.len())?)),
            (Cell::Entity(entity), Cell::Text(name)) if entity.get(name).is_none() && others_have(name) => {
                Ok(Value::NULL)
            }
            _ => index(target, key).map(Cell::to_value),
        }
    }

    fn chain(&mut self, operation: &Operation, operands: &[Node]) -> Result<Value> {
        if operation.operators[0].is_logical() {
            return short_circuit(
                operation.operators[0],
                operands.iter().map(|operand| truth(self.eval(operand)?.cell())),
            )
            .map(Value::from);
        }
        let values = self.eval_all(operands)?;
        operation.apply(&values.iter().map(Value::cell).collect::<Vec<_>>(), self.context)
    }

    /// Runs `lambda` on one element. What it assigns stays inside.
    pub fn apply(&mut self, lambda: &Lambda, element: Value) -> Result<Value> {
        let saved: Vec<Value> = lambda.assigned.iter().map(|slot| self.variables[*slot].clone()).collect();
        self.variables[lambda.element] = element;
        let result = self.eval(&lambda.body);
        self.variables[lambda.element] = Value::NOTHING;
        lambda.assigned.iter().zip(saved).for_each(|(slot, value)| self.variables[*slot] = value);
        result
    }

    fn call(&mut self, node: &CallNode) -> Result<Value> {
        let mut values = Vec::with_capacity(node.arguments.len());
        for (param, argument) in node.step.params.iter().zip(&node.arguments) {
            values.push(match argument {
                Node::Constant(value) => value.clone(),
                _ if param.mode == Mode::BeforeTheStep => {
                    self.eval_value(argument).map_err(|fault| fault.about(param.name()))?
                }
                _ => Value::NOTHING,
            });
        }
        if node.is_traced { self.traced(node, &values) } else { self.invoke(node, &values, &mut StepRun::new(node)) }
    }

    #[inline(never)]
    fn traced(&mut self, node: &CallNode, values: &[Value]) -> Result<Value> {
        self.host.progress(node.step.name(), self.outcome.steps.len(), self.program.traced_calls);
        let (mut record, started) = (StepRun::new(node), self.host.stopwatch());
        let result = self.invoke(node, values, &mut record);
        record.millis = self.host.stopwatch() - started;
        record.failed = result.is_err();
        if self.keep_tables
            && let Ok(Value::Array(array)) = &result
        {
            record.table = array.to_table().ok();
        }
        self.outcome.steps.push(record);
        result
    }

    #[inline(never)]
    fn invoke(&mut self, node: &CallNode, values: &[Value], record: &mut StepRun) -> Result<Value> {
        let (arena, step) = (Bump::new(), node.step);
        let mut cells = Vec::with_capacity(values.len());
        for (position, (param, value)) in step.params.iter().zip(values).enumerate() {
            let cell = if param.mode == Mode::BeforeTheStep {
                param.coerce(value.cell(), self.context, &arena)?
            } else {
                Cell::Nothing
            };
            if param.is_voided_by(cell) {
                let passes_null =
                    matches!(node.body(), Body::Cell(_)) || (position == 0 && step.returns != Type::Nothing);
                return if passes_null {
                    Ok(Value::NULL)
                } else {
                    Err(param.mismatch("Null", Type::Any).about(param.name()))
                };
            }
            cells.push(cell);
        }
        for argument in &node.arguments {
            if let (Node::Lambda(lambda), Cell::Array(array)) = (argument, cells[0]) {
                check_literals(lambda, array, step.params[0].kind == Type::Table)?;
            }
        }
        let args = Args { node, cells: &cells, values, prepared: None, arena: &arena, context: self.context };
        let prepared = self.memos[node.site].get(args)?.cloned();
        let args = Args { prepared: prepared.as_ref(), ..args };
        match node.body() {
            Body::Cell(body) => {
                let operands = Operands { cells: cells.clone(), lanes: Vec::new(), rows: 1 };
                Ok(body(Batch { args, operands, is_void: Vec::new() })?[0].to_value())
            }
            Body::Whole(body) => {
                let result = body(&mut Call { args, machine: self, record });
                for argument in &node.arguments {
                    let Node::Lambda(lambda) = argument else { continue };
                    lambda.kept.iter().for_each(|slot| self.variables[*slot] = Value::NOTHING);
                }
                if let (Ok(read), Type::Stream) = (&result, step.returns) {
                    self.data_bytes = self.data_bytes.saturating_add(size_of_data(read));
                }
                check_depth(result?)
            }
            Body::Either(..) | Body::Branch => unreachable!("a body has been chosen, and a branch has its own node"),
        }
    }
}

impl StepRun {
    fn new(node: &CallNode) -> Self {
        Self {
            name: node.step.name(),
            span: node.span,
            millis: 0.0,
            failed: false,
            table: None,
            dates: None,
            bad_cells: None,
        }
    }
}

pub(crate) fn unused_value() -> Fault {
    Fault::new("this step's value is not used")
        .hint("only the last step may give a value: assign this one to a variable, or Print it")
}

fn size_of_data(data: &Value) -> usize {
    match data {
        Value::Text(text) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        _ => 0,
    }
}

fn check_depth(value: Value) -> Result<Value> {
    if value.cell().depth() > MAX_DEPTH {
        Err(Fault::new(format!("this value is nested deeper than the limit of {MAX_DEPTH}")))
    } else {
        Ok(value)
    }
}
