use std::ops::Deref;

use super::args::Args;
use super::kinds::{Deferred, Function, Variable};
use crate::run::declare::coerce::truth;
use crate::run::fault::{ParamName, Result};
use crate::run::host::Host;
use crate::run::node::{CallNode, Lambda, Node};
use crate::run::outcome::StepRun;
use crate::run::rejects::BadCells;
use crate::syntax::Span;
use crate::table::{Array, Cell, Column, DateStyle, Sink, Table, Value};

/// What a step may ask of the machine that runs it. [`Call`] says what each of these does.
pub(crate) trait Runner {
    fn run(&mut self, node: &Node) -> Result<Value>;
    fn variable(&mut self, slot: usize) -> Result<&mut Value>;
    fn look_up(&self, target: Cell, key: Cell) -> Result<Value>;
    fn apply(&mut self, lambda: &Lambda, element: Value) -> Result<Value>;
    fn for_each(&mut self, lambda: &Lambda, array: &Array, take: &mut dyn FnMut(Value) -> Result<()>) -> Result<()>;
    fn map(&mut self, lambda: &Lambda, array: &Array) -> Result<Column>;
    fn map_by_batch(&mut self, lambda: &Lambda, part: &Node, array: &Array) -> Result<Option<Column>>;
    fn filter(&mut self, lambda: &Lambda, array: &Array, parameter: ParamName) -> Result<Vec<u32>>;
    fn print(&mut self, value: Value) -> Result<()>;
    fn gives_all_output(&self, call: &CallNode) -> bool;
    fn reject(&mut self, bad: BadCells);
}

/// What a step that works on whole values can ask for: its arguments, its lambdas and the run.
pub struct Call<'s, 'r> {
    pub(crate) args: Args<'s, 's>,
    pub(crate) runner: &'s mut dyn Runner,
    pub(crate) host: &'r dyn Host,
    /// Set if the page is to be shown this step's table.
    pub(crate) record: Option<&'s mut StepRun>,
}

impl<'s> Deref for Call<'s, '_> {
    type Target = Args<'s, 's>;

    fn deref(&self) -> &Self::Target {
        &self.args
    }
}

impl<'s, 'r> Call<'s, 'r> {
    pub fn span(&self) -> Span {
        self.node.span
    }

    pub fn host(&self) -> &'r dyn Host {
        self.host
    }

    /// Adds a line to the output.
    pub fn print(&mut self, value: Value) -> Result<()> {
        self.runner.print(value)
    }

    /// Where this step may send the start of its text, if that text is the whole output. It must then not fail.
    pub fn sink(&self) -> Option<Sink> {
        self.host.output().filter(|_| self.runner.gives_all_output(self.node))
    }

    /// `target[key]`.
    pub fn look_up(&self, target: Cell, key: Cell) -> Result<Value> {
        self.runner.look_up(target, key)
    }

    pub fn eval(&mut self, Deferred(position): Deferred) -> Result<Value> {
        self.runner.run(&self.args.node.arguments[position])
    }

    pub fn holds(&mut self, condition: Deferred) -> Result<bool> {
        truth(self.eval(condition)?.cell()).map_err(|fault| fault.about(self.name(condition.0)))
    }

    pub fn variable(&mut self, Variable(position): Variable) -> Result<&mut Value> {
        let Node::Variable { slot, .. } = self.node.arguments[position] else { unreachable!("checked when compiling") };
        self.runner.variable(slot)
    }

    pub fn name_of(&self, function: Function) -> ParamName {
        self.name(function.0)
    }

    /// A lambda argument, unless it was left out.
    pub fn lambda(&self, Function(position): Function) -> Option<&'s Lambda> {
        if let Node::Lambda(lambda) = &self.args.node.arguments[position] { Some(lambda) } else { None }
    }

    /// Runs a lambda on one element. What it assigns stays inside.
    pub fn apply(&mut self, function: Function, element: Value) -> Result<Value> {
        let Some(lambda) = self.lambda(function) else { return Ok(element) };
        self.runner.apply(lambda, element)
    }

    /// Runs a lambda on each item in turn.
    pub fn for_each(&mut self, function: Function, array: &Array) -> Result<()> {
        self.lambda(function).map_or(Ok(()), |lambda| self.runner.for_each(lambda, array, &mut |_| Ok(())))
    }

    /// A lambda's value for each item.
    pub fn map(&mut self, function: Function, array: &Array) -> Result<Column> {
        self.lambda(function).map_or_else(|| Ok(array.to_column()), |lambda| self.runner.map(lambda, array))
    }

    /// The items for which a lambda holds.
    pub fn filter(&mut self, function: Function, array: &Array) -> Result<Vec<u32>> {
        let (lambda, parameter) = (self.lambda(function).expect("a condition is required"), self.name_of(function));
        self.runner.filter(lambda, array, parameter)
    }

    /// The value of a part of a lambda that does not depend on its element, unless it fails.
    pub fn constant(&mut self, part: &Node) -> Option<Value> {
        self.runner.run(part).ok()
    }

    /// Works out `part` of a lambda for every item, if it is a pure function of single values.
    pub fn map_by_batch(&mut self, lambda: &Lambda, part: &Node, array: &Array) -> Result<Option<Column>> {
        self.runner.map_by_batch(lambda, part, array)
    }

    /// Gives the page a table to show for a step whose value is not one.
    pub fn show(&mut self, table: &Table, dates: Option<&DateStyle>) {
        if let Some(record) = &mut self.record {
            (record.table, record.dates) = (Some(table.clone()), dates.cloned());
        }
    }

    /// Records bad cells for the page.
    pub fn flag(&mut self, bad: BadCells) {
        if let Some(record) = &mut self.record {
            record.bad_cells = Some(bad);
        }
    }

    /// Records cells that the step dropped or blanked.
    pub fn reject(&mut self, bad: BadCells) {
        if !bad.columns.is_empty() {
            self.runner.reject(bad);
        }
    }
}
