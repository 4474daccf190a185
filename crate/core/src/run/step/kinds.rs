//! The Rust types that an argument can be read as.

use super::args::Args;
use crate::run::declare::param::{Mode, Type};
use crate::run::fault::{Fault, ParamName, Result};
use crate::run::operators::arithmetic::Amount;
use crate::table::{Array, Cell, Entity, Name, Number, Table, Value, same_name};
use crate::time::{DateTime, Locale, Zone};

/// A Rust type that stands for a type of the script language.
pub trait FromArgument {
    /// This type, borrowing from the argument.
    type Read<'a>;
    const TYPE: Type;
    const MODE: Mode = Mode::BeforeTheStep;

    /// `cell` is the argument at `position`, or a part of it, and has been coerced to [`Self::TYPE`].
    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self::Read<'a>>;
}

/// A Rust type that holds an argument of any script type, or one that was left out.
pub trait Untyped {}

/// A name that a script gives for a column or property.
#[derive(Clone, Copy)]
pub struct ColumnName<'a> {
    pub text: &'a str,
    pub parameter: ParamName,
}

/// A lambda, which [`super::call::Call`] runs. One that was left out gives its element back.
#[derive(Clone, Copy)]
pub struct Function(pub(crate) usize);

/// An argument that is worked out whenever the step asks.
#[derive(Clone, Copy)]
pub struct Deferred(pub(crate) usize);

/// A variable for the step to change.
#[derive(Clone, Copy)]
pub struct Variable(pub(crate) usize);

macro_rules! kinds {
    ($($rust:ty as $read:ty: $kind:ident $($mode:ident)?, |$cell:pat_param, $args:pat_param, $at:pat_param| $value:expr;)*) => {$(
        impl FromArgument for $rust {
            type Read<'a> = $read;
            const TYPE: Type = Type::$kind;
            $(const MODE: Mode = Mode::$mode;)?

            #[inline]
            fn read<'a>($cell: Cell<'a>, $args: &Args<'_, 'a>, $at: usize) -> Result<$read> {
                Ok($value)
            }
        }
    )*};
}

kinds! {
    bool as bool: Bool, |cell, _, _| cell.as_bool();
    i64 as i64: Int, |cell, _, _| cell.as_int();
    Number as Number: Number, |cell, _, _| cell.as_number();
    Amount as Amount: Number, |cell, _, _| Amount::of(cell).expect("coercion has checked the number");
    &str as &'a str: Text, |cell, _, _| cell.as_text();
    DateTime as DateTime: Date, |cell, _, _| cell.as_date();
    Zone as Zone: Zone, |cell, _, _| cell.as_zone();
    Locale as Locale: Locale, |cell, _, _| Locale::parse(cell.as_text()).expect("coercion has checked the tag");
    &Array as &'a Array: Array, |cell, _, _| cell.as_array();
    &Entity as &'a Entity: Entity, |cell, _, _| cell.as_entity();
    Table as Table: Table, |cell, args, at| cell.as_array().to_table().map_err(|error| Fault::from(error).about(args.name(at)))?;
    ColumnName<'_> as ColumnName<'a>: Column, |cell, args, at| ColumnName { text: cell.as_text(), parameter: args.name(at) };
    Cell<'_> as Cell<'a>: Any, |cell, _, _| cell;
    // Shared with the caller, where a `Cell` would have to be copied.
    Value as Value: Any, |cell, args, at| args.values.get(at).map_or_else(|| cell.to_value(), Value::clone);
    Function as Function: Any Lambda, |_, _, at| Function(at);
    Deferred as Deferred: Any OnDemand, |_, _, at| Deferred(at);
    Variable as Variable: Any Variable, |_, _, at| Variable(at);
}

impl Untyped for Cell<'_> {}
impl Untyped for Value {}
impl Untyped for Function {}
impl Untyped for Deferred {}

impl<T: FromArgument> FromArgument for Option<T> {
    type Read<'a> = Option<T::Read<'a>>;
    const TYPE: Type = T::TYPE;

    #[inline]
    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self::Read<'a>> {
        cell.given().map(|cell| T::read(cell, args, position)).transpose()
    }
}

/// One value or an array of them. A `Null` among them is left out.
impl<T: FromArgument> FromArgument for Vec<T> {
    type Read<'a> = Vec<T::Read<'a>>;
    const TYPE: Type = Type::Several(&T::TYPE);

    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self::Read<'a>> {
        cell.one_or_many().into_iter().filter_map(|item| read_part::<T>(item, args, position).transpose()).collect()
    }
}

/// One value for every column, or an entity of them by column.
#[derive(Clone, Debug)]
pub enum ByColumn<T> {
    All(T),
    Each(Vec<(Name, T)>),
}

impl<T> ByColumn<T> {
    pub fn get(&self, column: &str) -> Option<&T> {
        match self {
            Self::All(value) => Some(value),
            Self::Each(values) => values.iter().find(|(name, _)| same_name(name, column)).map(|(_, value)| value),
        }
    }
}

impl<T: FromArgument> FromArgument for ByColumn<T> {
    type Read<'a> = ByColumn<T::Read<'a>>;
    const TYPE: Type = Type::ByColumn(&T::TYPE);

    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self::Read<'a>> {
        let Cell::Entity(entity) = cell else { return T::read(cell, args, position).map(ByColumn::All) };
        let mut values = Vec::new();
        for (name, part) in entity.properties() {
            values.extend(read_part::<T>(part, args, position)?.map(|value| (name.clone(), value)));
        }
        Ok(ByColumn::Each(values))
    }
}

/// The parts of an array or entity have been checked, but are still as they were written.
fn read_part<'a, T: FromArgument>(part: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Option<T::Read<'a>>> {
    Option::<T>::read(args.coerce(part, T::TYPE, position)?, args, position)
}

/// An argument with its parameter's name.
#[derive(Clone, Copy)]
pub struct Located<T> {
    pub value: T,
    pub parameter: ParamName,
}

impl<T: FromArgument> FromArgument for Located<T> {
    type Read<'a> = Located<T::Read<'a>>;
    const TYPE: Type = T::TYPE;

    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self::Read<'a>> {
        Ok(Located { value: T::read(cell, args, position)?, parameter: args.name(position) })
    }
}

impl ColumnName<'_> {
    /// Where this column is in `table`.
    pub fn position(self, table: &Table) -> Result<usize> {
        table.find(self.text).ok_or_else(|| Fault::missing("column", self.text, table.names()).about(self.parameter))
    }
}

/// Where the named columns are, each once. Data with no rows and no header has nothing to get wrong.
pub fn positions(table: &Table, names: &[ColumnName]) -> Result<Vec<usize>> {
    let (mut positions, mut is_taken) = (Vec::new(), vec![false; table.names().len()]);
    for name in names.iter().filter(|_| !table.is_void()) {
        let position = name.position(table)?;
        if !std::mem::replace(&mut is_taken[position], true) {
            positions.push(position);
        }
    }
    Ok(positions)
}
