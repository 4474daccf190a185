//! Runs one call of a step.

use bumpalo::Bump;

use super::literals::check_literals;
use super::machine::{Machine, size_of_data};
use crate::run::declare::param::{Mode, Type};
use crate::run::fault::Result;
use crate::run::limits::check_depth;
use crate::run::node::{CallNode, Node};
use crate::run::outcome::StepRun;
use crate::run::step::args::Args;
use crate::run::step::batch::{Batch, Operands};
use crate::run::step::body::{Body, Prepared};
use crate::run::step::call::Call;
use crate::table::{Cell, Value};

impl Machine<'_> {
    pub(super) fn call(&mut self, node: &CallNode) -> Result<Value> {
        let mut values = Vec::with_capacity(node.arguments.len());
        for (param, argument) in node.step.params.iter().zip(&node.arguments) {
            values.push(match argument {
                Node::Constant(value) => value.clone(),
                _ if param.mode == Mode::BeforeTheStep => {
                    self.eval_value(argument).map_err(|fault| fault.about(param))?
                }
                _ => Value::NOTHING,
            });
        }
        if node.is_traced { self.traced(node, &values) } else { self.invoke(node, &values, None) }
    }

    #[inline(never)]
    fn traced(&mut self, node: &CallNode, values: &[Value]) -> Result<Value> {
        self.host.progress(node.step.name(), self.outcome.steps.len(), self.program.traced_calls);
        let (name, span, started) = (node.step.name(), node.span, self.host.stopwatch());
        let mut record = StepRun { name, span, ..StepRun::default() };
        let result = self.invoke(node, values, self.keep_tables.then_some(&mut record));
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
    fn invoke(&mut self, node: &CallNode, values: &[Value], record: Option<&mut StepRun>) -> Result<Value> {
        let (arena, step) = (Bump::new(), node.step);
        let mut cells = Vec::with_capacity(values.len());
        for (position, (param, value)) in step.params.iter().zip(values).enumerate() {
            let cell = if param.mode == Mode::BeforeTheStep {
                param.coerce(value.cell(), self.context, &arena)?
            } else {
                Cell::Nothing
            };
            if param.is_voided_by(cell) {
                let passes_null = node.is_by_cell || (position == 0 && step.returns != Type::Nothing);
                return if passes_null { Ok(Value::NULL) } else { Err(param.mismatch("Null", Type::Any).about(param)) };
            }
            cells.push(cell);
        }
        for argument in &node.arguments {
            if let (Node::Lambda(lambda), Cell::Array(array)) = (argument, cells[0]) {
                check_literals(lambda, array, step.params[0].kind == Type::Table)?;
            }
        }
        let args = Args { node, cells: &cells, values, arena: &arena, context: self.context };
        let (code, host) = (&self.program.calls[node.site], self.host);
        let result = match (code.body, self.memos[node.site].get(code, &args)?.cloned()) {
            (_, Some(Prepared::Cell(body))) => return body(&args).map(Cell::to_value),
            (Body::Cell(body), _) => {
                let operands = Operands { cells: cells.clone(), lanes: Vec::new(), rows: 1, failures: None };
                return Ok(body(Batch { args, operands, is_void: Vec::new() })?[0].to_value());
            }
            (_, Some(Prepared::Whole(body))) => body(&mut Call { args, runner: self, host, record }),
            (Body::Whole(body), _) => body(&mut Call { args, runner: self, host, record }),
            _ => unreachable!("a prepared body has been made, and a branch has its own node"),
        };
        for argument in &node.arguments {
            let Node::Lambda(lambda) = argument else { continue };
            lambda.kept.iter().for_each(|slot| self.variables[*slot] = Value::NOTHING);
        }
        if let (Ok(read), Type::Stream) = (&result, step.returns) {
            self.data_bytes = self.data_bytes.saturating_add(size_of_data(read));
        }
        check_depth(result?)
    }
}
