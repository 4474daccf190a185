use std::cell::OnceCell;
use std::ops::Deref;

use super::args::Args;
use super::coerce::truth;
use super::declaration::Step;
use super::kinds::{Deferred, Function, Variable};
use crate::chunks::ROWS;
use crate::run::batch::plan::Scope;
use crate::run::batch::rowwise::{Halt, Rowwise};
use crate::run::compile::node::{Lambda, Node};
use crate::run::eval::machine::Machine;
use crate::run::fault::{Fault, ParamName, Result};
use crate::run::host::Host;
use crate::run::limits::check_column;
use crate::run::outcome::StepRun;
use crate::run::rejects::BadCells;
use crate::syntax::Span;
use crate::table::{Array, Cell, Chunk, Column, DateStyle, Sink, Table, Value};

/// What a step that works on whole values can ask for: its arguments, its lambdas and the run.
pub struct Call<'s, 'r> {
    pub(crate) args: Args<'s, 's>,
    pub(crate) machine: &'s mut Machine<'r>,
    pub(crate) record: &'s mut StepRun,
}

impl<'s> Deref for Call<'s, '_> {
    type Target = Args<'s, 's>;

    fn deref(&self) -> &Self::Target {
        &self.args
    }
}

pub trait Positioned: Copy {
    fn position_in(self, step: &Step) -> usize;
}

impl Positioned for &str {
    fn position_in(self, step: &Step) -> usize {
        step.position(self).expect("the step declares this parameter")
    }
}

impl Positioned for Function {
    fn position_in(self, _: &Step) -> usize {
        self.0
    }
}

impl<'s, 'r> Call<'s, 'r> {
    fn position(&self, name: impl Positioned) -> usize {
        name.position_in(self.node.step)
    }

    /// An argument as it was given, shared rather than copied.
    pub fn value(&self, name: &str) -> &'s Value {
        &self.values[self.position(name)]
    }

    /// The first argument, as a table.
    pub fn table(&self) -> Result<Table> {
        self.cells[0].as_array().to_table().map_err(|error| Fault::from(error).about(self.node.step.params[0].name()))
    }

    /// Where in `table` the column is that the argument for `parameter` calls `name`.
    pub fn column(&self, table: &Table, name: Cell, parameter: &'static str) -> Result<usize> {
        let name = name.to_string();
        table.find(&name).ok_or_else(|| Fault::missing("column", &name, table.names()).about(parameter))
    }

    /// The columns that an argument names, each once. Data with no rows and no header has nothing to get wrong.
    pub fn columns(&self, table: &Table, parameter: &'static str) -> Result<Vec<usize>> {
        let mut positions = Vec::new();
        for name in self.get(parameter).one_or_many().into_iter().filter(|_| !table.is_void()) {
            let position = self.column(table, name, parameter)?;
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
        Ok(positions)
    }

    pub fn span(&self) -> Span {
        self.node.span
    }

    pub fn host(&self) -> &'r dyn Host {
        self.machine.host
    }

    pub fn print(&mut self, value: Value) -> Result<()> {
        self.machine.print(value)
    }

    /// Where this step may send the start of its text, if that text is the whole output. It must then not fail.
    pub fn sink(&self) -> Option<Sink> {
        self.host()
            .output()
            .filter(|_| self.machine.program.ends_with(self.node) && self.machine.outcome.output.is_empty())
    }

    pub fn look_up(&self, target: Cell, key: Cell) -> Result<Value> {
        self.machine.look_up(target, key)
    }

    /// Runs an argument that is worked out on demand.
    pub fn eval(&mut self, Deferred(position): Deferred) -> Result<Value> {
        self.machine.eval(&self.args.node.arguments[position])
    }

    pub fn holds(&mut self, condition: Deferred) -> Result<bool> {
        truth(self.eval(condition)?.cell()).map_err(|fault| fault.about(self.name(condition.0)))
    }

    /// The variable that an argument names.
    pub fn variable(&mut self, Variable(position): Variable) -> Result<&mut Value> {
        let Node::Variable { slot, .. } = self.node.arguments[position] else { unreachable!("checked when compiling") };
        self.machine.variable(slot)
    }

    pub fn name_of(&self, function: Function) -> ParamName {
        self.name(function.0)
    }

    /// A lambda argument, unless it was left out.
    pub fn lambda(&self, name: impl Positioned) -> Option<&'s Lambda> {
        if let Node::Lambda(lambda) = &self.args.node.arguments[self.position(name)] { Some(lambda) } else { None }
    }

    /// Runs a lambda argument on one element. One that was left out gives the element back.
    pub fn apply(&mut self, name: impl Positioned, element: Value) -> Result<Value> {
        match self.lambda(name) {
            Some(lambda) => self.machine.apply(lambda, element),
            None => Ok(element),
        }
    }

    /// Runs a lambda argument on each item in turn, and hands each result to `take`.
    pub fn for_each(
        &mut self,
        name: impl Positioned,
        array: &Array,
        take: &mut dyn FnMut(Value) -> Result<()>,
    ) -> Result<()> {
        let Some(lambda) = self.lambda(name) else { return array.values().try_for_each(take) };
        self.machine.loops.push((array.clone(), OnceCell::new()));
        let mut visit = |index| {
            self.machine
                .apply(lambda, array.get(index))
                .and_then(&mut *take)
                .map_err(|fault| fault.on(|| array.place(index)))
        };
        let result = (0..array.len()).try_for_each(&mut visit);
        self.machine.loops.pop();
        result
    }

    /// A lambda argument's value for each item.
    pub fn map(&mut self, name: impl Positioned, array: &Array) -> Result<Column> {
        let Some(lambda) = self.lambda(name) else { return Ok(array.to_column()) };
        if let Some(column) = self.map_quickly(lambda, &lambda.body, array)? {
            return Ok(column);
        }
        let mut chunks: Vec<Chunk> = Vec::new();
        let (mut count, mut bytes, limit) = (0, 0usize, self.machine.text_limit(array.len()));
        self.for_each(name, array, &mut |value| {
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

    /// The items for which a lambda argument holds.
    pub fn filter(&mut self, name: Function, array: &Array) -> Result<Vec<u32>> {
        if let Some(lambda) = self.lambda(name)
            && let Some(kept) = self.quickly(lambda, &lambda.body, array, |rowwise| rowwise.filter(&lambda.body))?
        {
            return Ok(kept);
        }
        let (mut kept, mut index, parameter) = (Vec::new(), 0, self.name(name.0));
        self.for_each(name, array, &mut |verdict| {
            kept.extend(truth(verdict.cell()).map_err(|fault| fault.about(parameter))?.then_some(index));
            index += 1;
            Ok(())
        })?;
        Ok(kept)
    }

    /// The value of a part of a lambda that does not depend on its element, unless it fails.
    pub fn constant(&mut self, part: &Node) -> Option<Value> {
        self.machine.eval(part).ok()
    }

    /// Works out `part` of a lambda for every item at once, if it is a pure function of single values.
    pub fn map_quickly(&mut self, lambda: &Lambda, part: &Node, array: &Array) -> Result<Option<Column>> {
        self.quickly(lambda, part, array, |rowwise| rowwise.column(part))
    }

    fn quickly<T>(
        &mut self,
        lambda: &Lambda,
        part: &Node,
        array: &Array,
        work: impl FnOnce(&Rowwise) -> std::result::Result<T, Halt>,
    ) -> Result<Option<T>> {
        if !array.is_empty() {
            self.machine.eval_constant_parts(part);
        }
        let machine = &*self.machine;
        let may_lack_properties = [array]
            .into_iter()
            .chain(machine.loops.iter().map(|(array, _)| array))
            .any(|it| matches!(it, Array::Items(_)));
        let scope = Scope { array, element: lambda.element, variables: &machine.variables };
        let rowwise = Rowwise {
            scope,
            context: self.context,
            may_lack_properties,
            text_limit: machine.text_limit(array.len()),
            caught: Default::default(),
        };
        let (result, rows) = match work(&rowwise) {
            Ok(result) => (Some(result), rowwise.caught.into_inner()),
            Err(Halt::Unsupported) => return Ok(None),
            Err(Halt::TooLong(fault)) => return Err(fault),
            Err(Halt::Among(rows)) => (None, rows),
        };
        // The plain path words errors and Try's warnings, or else can do what the quick one could not.
        self.machine.loops.push((array.clone(), OnceCell::new()));
        let retried = rows.into_iter().map(|row| row as usize).try_for_each(|row| {
            self.machine.apply(lambda, array.get(row)).map(drop).map_err(|fault| fault.on(|| array.place(row)))
        });
        self.machine.loops.pop();
        retried.map(|()| result)
    }

    /// Gives the page a table to show for a step whose value is not one.
    pub fn show(&mut self, table: &Table, dates: Option<&DateStyle>) {
        if self.machine.keep_tables {
            (self.record.table, self.record.dates) = (Some(table.clone()), dates.cloned());
        }
    }

    /// Records bad cells for the page.
    pub fn flag(&mut self, bad: BadCells) {
        if self.machine.keep_tables {
            self.record.bad_cells = Some(bad);
        }
    }

    /// Records cells that the step dropped or blanked.
    pub fn reject(&mut self, bad: BadCells) {
        if !bad.columns.is_empty() {
            self.machine.outcome.rejects.0.push(bad);
        }
    }
}
