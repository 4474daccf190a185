//! Conversions between Arrow's arrays and the core's values. The Python files in `datewright/` call these.

mod cells;
mod crossing;
mod dates;
mod host;
mod reader;
mod run;
mod texts;
mod threads;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::crossing::ArrowArray;
    #[pymodule_export]
    use crate::reader::{FlaggedError, Reader};
    #[pymodule_export]
    use crate::run::run;
}
