//! An array or object in a table's cell. It takes many times its text's room as values, so it stays text until used.

pub use crate::table::model::Nested;
use crate::table::model::{Cell, Value};
use std::sync::OnceLock;

impl Nested {
    pub(crate) fn new(compact: Box<str>, depth: u8, read: fn(&str) -> Value) -> Self {
        Self { compact, depth, read, value: OnceLock::new() }
    }

    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    #[inline(never)]
    pub fn cell(&self) -> Cell<'_> {
        self.value.get_or_init(|| Box::new((self.read)(&self.compact))).cell()
    }
}
