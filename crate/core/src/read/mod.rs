//! Reads cells and columns of dates, with patterns or without, and flags what it cannot be sure of.
//!
//! The folders, in the order of the work:
//!
//! 1. `shape`: a cell's text with all digits alike, which is the key to its plan.
//! 2. `words`, `grammar`, `layout`, `plan`: once for each shape, the ways of reading it.
//! 3. `value`: a cell's digits, by that plan, give its value.
//! 4. `evidence`: what the cells show about each other, the verdict that follows, and the readings that it withdraws.
//! 5. `column`: the passes over a whole column, and its report.
//! 6. `flag`: why a cell has no value, and what would settle it.

mod column;
mod evidence;
mod example;
mod flag;
mod grammar;
pub(crate) mod layout;
mod option_value;
mod options;
pub(crate) mod plan;
mod reader;
pub(crate) mod shape;
mod texts;
mod value;
pub(crate) mod words;

pub use column::header::{names_a_date, words_of_name};
pub use column::marks::Marks;
pub use column::outliers::{DATES_FOR_EACH_OUTLIER, Outlier, outliers};
pub use column::passes::ReadDates;
pub use column::report::Report;
pub use column::single::{Cells, iso_reader, parse_iso};
pub use column::survey::{Look, is_zone};
pub use column::values::Values;
pub use evidence::gathered::Evidence;
pub use evidence::order::OrderProof;
pub use example::{pattern_for_writing, patterns_for_example, ways_to_read};
pub use flag::fixes::{Flag, Reading};
pub use flag::problem::State;
pub use flag::reason::Reason;
pub use option_value::{OptionError, OptionKind, RangePart};
pub use options::{Naming, READ_OPTIONS, READ_OPTIONS_TYPESCRIPT, ReadOption, ReadOptions, Setting};
pub use plan::formats::FormatCount;
pub use reader::DateReader;
pub use texts::{Texts, is_null_word};
pub use words::lookup::{month_number, weekday_number};
