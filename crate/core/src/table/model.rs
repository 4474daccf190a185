//! The data of values, tables and columns. Each can hold the others, so they are defined together.
//!
//! What they do is in `value/`, `frame.rs`, `origin.rs` and `columns/`, in a file named for each.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::columns::grid::Grid;
use super::columns::rows::Rows;
use super::date_style::DateStyle;
use super::value::choice::Choice;
use super::value::names::Names;
use super::value::text::Text;
use crate::read::{Marks, Outlier, ReadOptions, Report, Values};
use crate::time::{DateTime, DateTimes, Zone};

/// A value that borrows what it holds. Work on each cell uses these, so it never allocates or counts references.
#[derive(Clone, Copy, Debug)]
// With a one-byte tag, a move copies pieces that straddle the fields, and the processor stalls on reading them.
#[repr(u64)]
pub enum Cell<'a> {
    /// No value at all: what Print gives, an argument left out, or a property that this row lacks.
    Nothing,
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A number kept as it was spelled, because a double would change it (`10.50`, twenty digits).
    Digits(&'a str),
    Text(&'a str),
    Date(DateTime),
    Choice(Choice),
    /// An argument that has been checked to name a zone.
    Zone(Zone),
    Array(&'a Array),
    Entity(&'a Entity),
    /// Input that is not text in the encoding that was assumed.
    Bytes(&'a Arc<Vec<u8>>),
}

/// A value that owns what it holds. Clones share it.
#[derive(Clone, Debug)]
pub enum Value {
    /// A cell with nothing to own.
    Plain(Cell<'static>),
    Digits(Text),
    Text(Text),
    Array(Array),
    Entity(Entity),
    Bytes(Arc<Vec<u8>>),
}

/// What a script calls an array: any items, or the rows of a table.
#[derive(Clone, Debug)]
pub enum Array {
    Items(Column),
    Table(Table),
}

/// Ordered, named values.
#[derive(Clone, Debug)]
pub struct Entity(pub(super) Repr);

#[derive(Clone, Debug)]
pub(super) enum Repr {
    Own(Arc<Own>),
    /// A view, so that handing a row to a lambda copies nothing.
    Row(Table, usize),
}

#[derive(Debug)]
pub(super) struct Own {
    pub(super) names: Names,
    pub(super) values: Vec<Value>,
    pub(super) depth: usize,
}

/// Named columns of one length. To a script, it is an array of entities.
#[derive(Clone, Debug)]
pub struct Table(pub(super) Arc<Parts>);

#[derive(Clone, Debug)]
pub(super) struct Parts {
    pub(super) names: Names,
    pub(super) columns: Vec<Column>,
    pub(super) len: usize,
    pub(super) origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) rows: Rows,
}

#[derive(Debug)]
pub(super) struct Source {
    pub(super) table: Table,
    pub(super) places: Arc<dyn Places>,
}

/// Where each row of a table was when it was read.
pub trait Places: Send + Sync + fmt::Debug {
    /// From 1.
    fn line(&self, row: usize) -> usize;

    /// The row's file, if the table was stacked from several.
    fn file(&self, _row: usize) -> Option<&str> {
        None
    }
}

/// A run of cells. Clones share them, so a step pays nothing for the columns that it leaves alone.
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) store: Arc<Store>,
    pub(crate) rows: Rows,
    pub(super) is_dense: bool,
    pub(super) depth: usize,
}

#[derive(Debug)]
pub(crate) enum Store {
    /// Ranges of the CSV text.
    Fields(Fields),
    /// Dates, with how each was read. The rows marked in `kept` show what they were read from.
    Dates {
        reading: Arc<ParsedColumn>,
        kept: Option<Arc<Vec<bool>>>,
    },
    Computed(Vec<Chunk>),
    Formatted(Box<Formatted>),
    /// The items of an array that a script put together.
    Values(Vec<Value>),
}

/// One column of a [`Grid`].
#[derive(Debug)]
pub struct Fields {
    pub(crate) grid: Arc<Grid>,
    pub(crate) index: usize,
    pub(super) attributes: u8,
    /// The text of a column that needs unescaping is not a range of the input, so it is made when first needed.
    pub(super) unquoted: OnceLock<Column>,
}

/// Rows here are those of the column as it was read. [`Column::reading`] gives the way to them from a later table.
pub struct ParsedColumn {
    pub values: Values,
    pub marks: Marks,
    pub report: Report,
    /// What each cell was read from.
    pub texts: TextColumn,
    pub options: ReadOptions,
    /// The zone that instants were moved to.
    pub zone: Option<Zone>,
    /// The bytes of the script's call that read the column.
    pub call: Range<usize>,
    pub(crate) source: Column,
    pub(super) outliers: OnceLock<Vec<Outlier>>,
}

/// A column in which every cell is text or null.
#[derive(Clone, Debug)]
pub struct TextColumn(pub(super) Column);

pub(crate) struct Formatted {
    pub(super) dates: Column,
    pub(super) style: DateStyle,
    pub(super) zone: Option<Zone>,
    pub is_all_text: bool,
    pub(super) chunks: Vec<OnceLock<Chunk>>,
}

/// Up to [`crate::chunks::ROWS`] cells of a computed column, packed so that adding one does not allocate.
#[derive(Debug, Default)]
pub struct Chunk {
    pub(super) tags: Vec<Tag>,
    pub(super) slots: Vec<u32>,
    pub(super) text: String,
    pub(super) wide: Vec<u64>,
    pub(super) dates: DateTimes,
    pub(super) nested: Vec<Nested>,
    pub(super) others: Vec<Value>,
}

/// What a cell is, and so what its slot means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tag {
    Nothing,
    Null,
    Bool,
    /// The slot is the integer.
    SmallInt,
    /// For these three the slot is a place in `wide`.
    Int,
    Float,
    LongText,
    /// For these two the slot is a start in `text`, above [`LENGTH_BITS`] of length.
    Text,
    Digits,
    Date,
    Nested,
    Other,
}

#[derive(Debug)]
pub struct Nested {
    /// As the writer would write it.
    pub(crate) compact: Box<str>,
    pub(super) depth: u8,
    pub(super) read: fn(&str) -> Value,
    pub(super) value: OnceLock<Box<Value>>,
}
