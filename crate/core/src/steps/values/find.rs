//! ArrayFind, which a lambda often calls for each row with one array.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::run::Context;
use crate::steps::prelude::*;
use crate::table::ops::lookup::Lookup;
use crate::table::value::compare::equal;

pub struct Finder {
    items: Column,
    has_dates: bool,
    /// One search does not repay an index.
    was_used: AtomicBool,
    index: OnceLock<Lookup>,
    /// The items with their texts read as dates.
    as_dates: OnceLock<Result<Lookup>>,
}

impl Finder {
    pub fn new(array: &Array) -> Self {
        let items = array.to_column();
        let has_dates = items.has_dates();
        Self { items, has_dates, was_used: false.into(), index: OnceLock::new(), as_dates: OnceLock::new() }
    }

    /// As with `==`, text that meets a date is read as one.
    pub fn position(&self, wanted: Cell, context: &Context) -> Result<Option<usize>> {
        const FEW: usize = 8;
        let search = |lookup: &Lookup, wanted: Cell| lookup.find(wanted, |item| equal(item, wanted));
        if let Cell::Date(_) = wanted {
            let dates = self.as_dates.get_or_init(|| self.read_dates(context));
            return Ok(search(dates.as_ref().map_err(Fault::clone)?, wanted));
        }
        let is_indexed = self.items.len() > FEW && !matches!(wanted, Cell::Choice(_)) && self.has_been_used();
        let found = if is_indexed {
            search(self.index.get_or_init(|| Lookup::new(self.items.clone())), wanted)
        } else {
            self.items.cells().position(|item| equal(item, wanted))
        };
        match wanted {
            Cell::Text(text) if found.is_none() && self.has_dates => self.position(context.read_date(text)?, context),
            _ => Ok(found),
        }
    }

    fn has_been_used(&self) -> bool {
        // Threads that only read the flag do not slow each other.
        self.was_used.load(Ordering::Relaxed) || self.was_used.swap(true, Ordering::Relaxed)
    }

    fn read_dates(&self, context: &Context) -> Result<Lookup> {
        let read =
            |item| if let Cell::Text(text) = item { context.read_date(text) } else { Ok(item) }.map(Cell::to_value);
        Ok(Lookup::new(self.items.cells().map(read).collect::<Result<Vec<_>>>()?.into()))
    }
}
