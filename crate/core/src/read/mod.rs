//! Reads cells and columns of dates, with patterns or without, and flags what it cannot be sure of.
//!
//! A cell's shape leads to a plan (`shapes`, `planner`, `grammar`), the column's evidence picks one of the plan's
//! layouts (`evidence`, `choose`), and the cell's digits in that layout give the value (`resolve`).

mod column;
mod flag;
mod grammar;
pub(crate) mod layout;
mod options;
pub(crate) mod plan;
pub(crate) mod shape;
mod value;
pub(crate) mod words;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

pub use column::passes::{Marks, OrderProof, ReadDates, Report};
pub use column::single::Cells;
pub use column::survey::{Look, is_zone};
pub use column::values::Values;
pub use flag::fixes::{Flag, Reading, State};
pub use flag::problem::Reason;
pub use options::{Naming, ReadOptions, Setting};
pub use plan::formats::{FORMAT_NAMES, FormatCount};
pub use words::lookup::{month_number, weekday_number};

use crate::pattern::{PatternError, Slip};
use crate::time::DateTime;

/// A column of text.
pub trait Texts: Sync {
    fn len(&self) -> usize;

    fn get(&self, row: usize) -> &str;

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends some rows, which spares a dynamic call for each.
    fn fill<'a>(&'a self, rows: std::ops::Range<usize>, batch: &mut Vec<&'a str>) {
        batch.extend(rows.map(|row| self.get(row)));
    }
}

impl<S: AsRef<str> + Sync> Texts for Vec<S> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn get(&self, row: usize) -> &str {
        self[row].as_ref()
    }
}

/// Options, compiled, with all that has been worked out about shapes so far. Clones share that work.
#[derive(Clone)]
pub struct DateReader(Arc<Shared>);

struct Shared {
    planner: plan::planner::Planner,
    rules: value::rules::Rules,
    /// A cache for each thread that has read at the same time.
    #[expect(clippy::vec_box, reason = "a workspace is kilobytes, and moves in and out for each `cells`")]
    idle: Mutex<Vec<Box<value::workspace::Workspace>>>,
}

impl DateReader {
    pub fn new(options: &ReadOptions) -> Result<Self, PatternError> {
        let (planner, rules) = (plan::planner::Planner::new(options)?, value::rules::Rules::new(options));
        Ok(Self(Arc::new(Shared { planner, rules, idle: Mutex::default() })))
    }

    /// For one of the [`FORMAT_NAMES`], where no result hangs on the century of a two-digit year.
    pub fn without_clock(format: &'static str) -> Self {
        let options = ReadOptions::new(DateTime::from_unix_days(0).expect("1970 is in range"));
        Self::new(&ReadOptions { formats: vec![format.to_owned()], ..options }).expect("a name is no wrong pattern")
    }

    /// The likely slips in the patterns.
    pub fn warnings(&self) -> &[Slip] {
        &self.0.planner.warnings
    }

    /// Reads a cell that has no column to lean on. `None` is an empty cell.
    pub fn read_one(&self, text: &str) -> Result<Option<DateTime>, Flag> {
        self.cells().read(text)
    }
}

impl std::fmt::Debug for DateReader {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("DateReader")
    }
}

/// Whether `text` is blank, or one of the words that stand for a missing value.
pub fn is_null_word(text: &str) -> bool {
    let text = text.trim();
    text.len() <= 4 && ["", "-", "NA", "N/A", "NULL", "NaT", "None"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The reader of ISO 8601 dates, local date-times and instants.
pub fn iso_reader() -> &'static DateReader {
    static READER: LazyLock<DateReader> = LazyLock::new(|| DateReader::without_clock("iso"));
    &READER
}

pub fn parse_iso(text: &str) -> Option<DateTime> {
    iso_reader().read_one(text).ok()?
}

/// Our locks guard only caches, which a panic cannot leave half made.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
