//! What the results pane shows, and the fixes that it offers.

pub(crate) mod evidence;
pub(crate) mod report;
pub(crate) mod settle;
pub(crate) mod timeline;
pub(crate) mod trace;
pub(crate) mod view;

pub use evidence::{ColumnEvidence, DateColumn, FormatUse, Proof, date_columns};
pub use report::{CellDetail, ColumnReport};
pub use trace::{Run, Trace};
pub use view::{Counts, ExportFormat, Filter, Row, TableInfo, View};
