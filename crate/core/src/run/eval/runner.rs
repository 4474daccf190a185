//! What the machine does for a step: above all, running its lambdas.

use std::cell::OnceCell;

use super::machine::Machine;
use crate::chunks::ROWS;
use crate::run::batch::planner::Planner;
use crate::run::batch::rowwise::{Halt, Rowwise};
use crate::run::declare::coerce::truth;
use crate::run::fault::{Fault, ParamName, Result};
use crate::run::limits::{check_column, check_length};
use crate::run::node::{CallNode, Lambda, Node};
use crate::run::operators::index::{index, position};
use crate::run::rejects::BadCells;
use crate::run::step::call::Runner;
use crate::table::{Array, Cell, Chunk, Column, MAX_TEXT_BYTES, Text, Value, into_string};

impl Runner for Machine<'_> {
    fn run(&mut self, node: &Node) -> Result<Value> {
        self.eval(node)
    }

    fn variable(&mut self, slot: usize) -> Result<&mut Value> {
        match &mut self.variables[slot] {
            value if !value.is_nothing() => Ok(value),
            _ if slot == 0 => {
                Err(Fault::new("there is no <data>").hint("give the run some data, or assign <data> in the script"))
            }
            _ => Err(Fault::new(format!("<{}> has no value yet", self.program.variables[slot]))),
        }
    }

    fn look_up(&self, target: Cell, key: Cell) -> Result<Value> {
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

    fn apply(&mut self, lambda: &Lambda, element: Value) -> Result<Value> {
        let saved: Vec<Value> = lambda.assigned.iter().map(|slot| self.variables[*slot].clone()).collect();
        self.variables[lambda.element] = element;
        let result = self.eval(&lambda.body);
        self.variables[lambda.element] = Value::NOTHING;
        lambda.assigned.iter().zip(saved).for_each(|(slot, value)| self.variables[*slot] = value);
        result
    }

    fn for_each(&mut self, lambda: &Lambda, array: &Array, take: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
        self.apply_to_rows(lambda, array, &mut (0..array.len()), take)
    }

    fn map(&mut self, lambda: &Lambda, array: &Array) -> Result<Column> {
        if let Some(column) = self.map_by_batch(lambda, &lambda.body, array)? {
            return Ok(column);
        }
        let mut chunks: Vec<Chunk> = Vec::new();
        let (mut count, mut bytes, limit) = (0, 0usize, self.text_limit(array.len()));
        self.for_each(lambda, array, &mut |value| {
            if value.is_nothing() {
                return Err(Fault::new("the lambda gives no value").hint("to run a step for each item, use ForEach"));
            }
            if let Value::Text(text) = &value {
                bytes = bytes.saturating_add(text.len());
                check_column(bytes, limit)?;
            }
            if count % ROWS == 0 {
                chunks.push(Chunk::default());
            }
            chunks[count / ROWS].push(value.cell());
            count += 1;
            Ok(())
        })?;
        Ok(Column::from_chunks(chunks, count))
    }

    fn map_by_batch(&mut self, lambda: &Lambda, part: &Node, array: &Array) -> Result<Option<Column>> {
        self.by_batch(lambda, part, array, |rowwise| rowwise.column(part))
    }

    fn filter(&mut self, lambda: &Lambda, array: &Array, parameter: ParamName) -> Result<Vec<u32>> {
        if let Some(kept) = self.by_batch(lambda, &lambda.body, array, |rowwise| rowwise.filter(&lambda.body))? {
            return Ok(kept);
        }
        let (mut kept, mut index) = (Vec::new(), 0);
        self.for_each(lambda, array, &mut |verdict| {
            kept.extend(truth(verdict.cell()).map_err(|fault| fault.about(parameter))?.then_some(index));
            index += 1;
            Ok(())
        })?;
        Ok(kept)
    }

    fn print(&mut self, value: Value) -> Result<()> {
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

    fn gives_all_output(&self, call: &CallNode) -> bool {
        self.program.ends_with(call) && self.outcome.output.is_empty()
    }

    fn reject(&mut self, bad: BadCells) {
        self.outcome.rejects.0.push(bad);
    }
}

impl Machine<'_> {
    fn apply_to_rows(
        &mut self,
        lambda: &Lambda,
        array: &Array,
        mut rows: &mut dyn Iterator<Item = usize>,
        take: &mut dyn FnMut(Value) -> Result<()>,
    ) -> Result<()> {
        self.loops.push((array.clone(), OnceCell::new()));
        let result = (&mut rows).try_for_each(|row| {
            self.apply(lambda, array.get(row)).and_then(&mut *take).map_err(|fault| fault.on(|| array.place(row)))
        });
        self.loops.pop();
        result
    }

    /// `None` if `part` has to be run a row at a time.
    fn by_batch<T>(
        &mut self,
        lambda: &Lambda,
        part: &Node,
        array: &Array,
        work: impl FnOnce(&Rowwise) -> std::result::Result<T, Halt>,
    ) -> Result<Option<T>> {
        if !array.is_empty() {
            self.eval_constant_parts(part);
        }
        let may_lack_properties =
            self.loops.iter().map(|(array, _)| array).chain([array]).any(|array| matches!(array, Array::Items(_)));
        let rowwise = Rowwise {
            planner: Planner { array, element: lambda.element, variables: &self.variables, calls: &self.program.calls },
            context: self.context,
            may_lack_properties,
            text_limit: self.text_limit(array.len()),
            caught: Default::default(),
        };
        let (result, rows) = match work(&rowwise) {
            Ok(result) => (Some(result), rowwise.caught.into_inner()),
            Err(Halt::Unsupported) => return Ok(None),
            Err(Halt::TooLong(fault)) => return Err(fault),
            Err(Halt::Among(rows)) => (None, rows),
        };
        // The machine words errors and Try's warnings, or else can do what a batch could not.
        self.apply_to_rows(lambda, array, &mut rows.into_iter().map(|row| row as usize), &mut |_| Ok(()))?;
        Ok(result)
    }

    /// Works out the parts of `node` that are the same for every element. One that fails is left for its turn.
    fn eval_constant_parts(&mut self, node: &Node) {
        match node {
            Node::Once { .. } => drop(self.eval(node)),
            // Its parts may need the element at hand, which is not set yet.
            Node::Lambda(_) => {}
            _ => node.children().into_iter().for_each(|child| self.eval_constant_parts(child)),
        }
    }

    /// How many bytes of text a column of `rows` may be given.
    fn text_limit(&self, rows: usize) -> usize {
        (MAX_TEXT_BYTES / 2).saturating_add(self.data_bytes.saturating_mul(4)).saturating_add(rows.saturating_mul(64))
    }
}
