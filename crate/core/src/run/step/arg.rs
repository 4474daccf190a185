//! A parameter together with the Rust type that a step's body gets for it.

use std::marker::PhantomData;

use super::args::Args;
use super::kinds::{FromArgument, Located, Untyped};
use crate::run::declare::param::{Need, Param, Type};
use crate::run::fault::{ParamName, Result};
use crate::table::Cell;

/// A parameter whose argument reaches the body as a `T`.
pub struct Arg<T> {
    pub param: Param,
    read_as: PhantomData<fn() -> T>,
}

/// `names` are the name and then its aliases, between slashes.
pub const fn arg<T: FromArgument>(names: &'static str, help: &'static str) -> Arg<T> {
    Arg::of_param(Param::new(names, T::TYPE, help).mode(T::MODE))
}

impl<T> Arg<T> {
    const fn of_param(param: Param) -> Self {
        Self { param, read_as: PhantomData }
    }

    pub const fn optional(self) -> Arg<Option<T>> {
        Arg::of_param(self.param.optional())
    }

    /// Gives it a default, written as in a script.
    pub const fn or(self, default: &'static str) -> Self {
        Self::of_param(self.param.or(default))
    }

    /// It must be given by name.
    pub const fn named(self) -> Self {
        Self::of_param(self.param.named())
    }

    /// The body also gets the parameter's name, for a helper that reports faults in several parameters.
    pub const fn located(self) -> Arg<Located<T>> {
        Arg::of_param(self.param)
    }

    pub const fn params(&self) -> &[Param] {
        std::slice::from_ref(&self.param)
    }

    pub const fn at(self, position: usize) -> Reader<T> {
        Reader(position, PhantomData)
    }
}

impl<T: Untyped> Arg<T> {
    /// Narrows what a script may give.
    pub const fn of(mut self, kind: Type) -> Self {
        self.param.kind = kind;
        self
    }

    /// Sets what happens when it is left out, for an argument whose Rust type can say so itself.
    pub const fn need(mut self, need: Need) -> Self {
        self.param.need = need;
        self
    }
}

impl<T> From<Arg<T>> for ParamName {
    fn from(arg: Arg<T>) -> Self {
        Self::from(&arg.param)
    }
}

/// Parameters that are made from a table, and that several steps share. The body gets one cell for each, in order.
#[derive(Clone, Copy)]
pub struct ArgGroup(pub &'static [Param]);

impl ArgGroup {
    pub const fn params(&self) -> &[Param] {
        self.0
    }

    pub const fn at(self, position: usize) -> GroupReader {
        GroupReader(position, position + self.0.len())
    }
}

/// Reads the argument at one position.
pub struct Reader<T>(usize, PhantomData<fn() -> T>);

impl<T: FromArgument> Reader<T> {
    #[inline]
    pub fn read<'a>(self, args: &Args<'_, 'a>) -> Result<T::Read<'a>> {
        T::read(args.cells[self.0], args, self.0)
    }
}

/// Reads the arguments between two positions.
pub struct GroupReader(usize, usize);

impl GroupReader {
    pub fn read<'a>(self, args: &Args<'_, 'a>) -> Result<Vec<Cell<'a>>> {
        Ok(args.cells[self.0..self.1].to_vec())
    }
}

/// Stands in a body for an argument that only `prepare` reads.
pub struct SeenOnlyByPrepare;

impl SeenOnlyByPrepare {
    pub fn read(self, _: &Args) -> Result<Self> {
        Ok(self)
    }
}

/// How many parameters come before the entry `index` of a step's list.
pub const fn count_before(entries: &[&[Param]], index: usize) -> usize {
    if index == 0 { 0 } else { entries[index - 1].len() + count_before(entries, index - 1) }
}

/// A step's list with its groups spliced in. `settings` has a bit for each entry that `prepare` reads.
pub const fn splice<const N: usize>(entries: &[&[Param]], settings: u64) -> [Param; N] {
    let mut params = [Param::new("", Type::Any, ""); N];
    let (mut position, mut entry) = (0, 0);
    while position < N {
        while position >= count_before(entries, entry + 1) {
            entry += 1;
        }
        params[position] = entries[entry][position - count_before(entries, entry)];
        params[position].is_setting |= settings >> entry & 1 == 1;
        position += 1;
    }
    params
}
