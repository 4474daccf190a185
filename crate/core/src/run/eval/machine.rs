//! Runs a compiled script, one node at a time. The other files here add to [`Machine`].

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::formats::kind::is_workbook;
use crate::run::compile::compiler::compile;
use crate::run::compile::program::Program;
use crate::run::context::Context;
use crate::run::declare::coerce::truth;
use crate::run::fault::{Result, no_value, unused_value};
use crate::run::host::{Host, Settings};
use crate::run::limits::{check_depth, check_length};
use crate::run::node::Node;
use crate::run::operators::operation::{Operation, short_circuit};
use crate::run::outcome::Outcome;
use crate::run::step::body::Memo;
use crate::run::step::call::Runner;
use crate::run::step::library::Library;
use crate::syntax::{Diagnostic, Severity, Span, lex};
use crate::table::{Array, Entity, Value, into_string};

/// A script, and what it is run on.
pub struct Job<'a> {
    pub script: &'a str,
    /// The script's `<data>`: text, or [`Value::from_bytes`].
    pub data: Option<Value>,
    pub settings: Settings,
    /// Keeps each step's table in [`Outcome::steps`]. Otherwise a table is freed as soon as the script is done with it.
    pub keep_tables: bool,
}

impl Library {
    /// Everything that can be found wrong without running `script`.
    pub fn check(self, script: &str) -> Vec<Diagnostic> {
        compile(script, self, &Context::new(Settings::without_clock())).1
    }

    pub fn run(self, job: Job, host: &dyn Host) -> Outcome {
        let context = Context::new(job.settings);
        let (program, diagnostics) = compile(job.script, self, &context);
        let outcome = Outcome { diagnostics, ..Outcome::default() };
        if let Some(program) = program { run(&program, job, &context, host, outcome) } else { outcome }
    }
}

pub(crate) struct Machine<'r> {
    pub program: &'r Program,
    pub context: &'r Context,
    pub host: &'r dyn Host,
    /// [`Value::NOTHING`] until assigned.
    pub variables: Vec<Value>,
    pub memos: Vec<Memo>,
    /// The arrays that lambdas are going through, each with the property names of all its items.
    pub loops: Vec<(Array, OnceCell<HashSet<String>>)>,
    pub outcome: Outcome,
    pub printed_bytes: usize,
    /// The size of the data and of the files that have been read.
    pub data_bytes: usize,
    pub keep_tables: bool,
}

fn run(program: &Program, job: Job, context: &Context, host: &dyn Host, outcome: Outcome) -> Outcome {
    let mut variables = vec![Value::NOTHING; program.variables.len()];
    variables[0] = job.data.unwrap_or(Value::NOTHING);
    let mut machine = Machine {
        program,
        context,
        host,
        data_bytes: size_of_data(&variables[0]),
        variables,
        memos: program.calls.iter().map(|_| Memo::default()).collect(),
        loops: Vec::new(),
        outcome,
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
                let verdict = self.eval(&parts[0]).and_then(|condition| truth(condition.cell()));
                let holds = verdict.map_err(|fault| fault.at(*span))?;
                self.eval(&parts[if holds { 1 } else { 2 }])
            }
            Node::Lambda(_) => Ok(Value::NOTHING),
            Node::Call(call) => self.call(call).map_err(|fault| call.locate(fault)),
        }
    }

    pub fn eval_value(&mut self, node: &Node) -> Result<Value> {
        Some(self.eval(node)?).filter(|value| !value.is_nothing()).ok_or_else(no_value)
    }

    pub fn eval_all<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Result<Vec<Value>> {
        nodes.into_iter().map(|node| self.eval_value(node)).collect()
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

    fn chain(&mut self, operation: &Operation, operands: &[Node]) -> Result<Value> {
        if operation.operators[0].is_logical() {
            let truths = operands.iter().map(|operand| truth(self.eval(operand)?.cell()));
            return short_circuit(operation.operators[0], truths).map(Value::from);
        }
        let values = self.eval_all(operands)?;
        operation.apply(&values.iter().map(Value::cell).collect::<Vec<_>>(), self.context)
    }
}

pub fn size_of_data(data: &Value) -> usize {
    match data {
        Value::Text(text) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        _ => 0,
    }
}
