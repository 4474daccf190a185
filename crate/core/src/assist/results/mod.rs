//! What the results pane shows, and the fixes that it offers.

pub(crate) mod evidence;
mod exporting;
mod findings;
mod lane;
pub(crate) mod report;
pub(crate) mod timeline;
pub(crate) mod trace;
pub(crate) mod view;
mod writer;

pub use evidence::{ColumnEvidence, DateColumn, FormatUse, Proof, date_columns};
pub use exporting::{ExportAccount, ExportFormat, ExportRequest, as_file};
pub use lane::Counts;
pub use report::{CellDetail, ColumnReport};
pub use trace::{Run, Trace};
pub use view::{Filter, Row, TableInfo, View};
