//! What an editor or a results pane shows, as plain data. Every offset into a script is in UTF-16 units.

mod arguments;
mod candidates;
mod complete;
mod evidence;
mod formatter;
mod highlight;
mod invocation;
mod join;
mod lab;
mod names;
mod problem;
mod reference;
mod report;
mod script;
mod settle;
mod sniff;
mod snippets;
mod suggest;
mod timeline;
mod trace;
mod view;

pub use complete::{Completion, Completions, complete};
pub use evidence::{DateColumn, Evidence, FormatUse, Proof, date_columns};
pub use formatter::Formatter;
pub use highlight::{Token, highlight};
pub use invocation::Invocation;
pub use lab::{Explanation, Patterns, explain_pattern, patterns_for};
pub use problem::{Edit, Fix, Problem, check};
pub use reference::{Hover, StepDoc, hover, reference};
pub use report::{CellDetail, ColumnReport};
pub use script::Span;
pub use sniff::{Sniff, set_delimiter, set_header, sniff};
pub use snippets::snippets;
pub use suggest::{Suggestion, suggest};
pub use trace::{Run, Trace};
pub use view::{Counts, ExportFormat, Filter, Row, TableInfo, View};
