//! Arrays cross by Arrow's C interface, which copies no cell.

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi, to_ffi};
use arrow_array::{ArrayRef, make_array};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

type Capsules<'py> = (Bound<'py, PyCapsule>, Bound<'py, PyCapsule>);

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An array on its way in or out. `pyarrow.array` takes it.
#[pyclass(frozen)]
pub struct ArrowArray(pub ArrayRef);

#[pymethods]
impl ArrowArray {
    /// The protocol lets the consumer ask for a type, and lets the producer pass over that.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(&self, py: Python<'py>, requested_schema: Option<Py<PyAny>>) -> PyResult<Capsules<'py>> {
        drop(requested_schema);
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(value_error)?;
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, array, c"arrow_array")?,
        ))
    }
}

/// The chunks of a column.
pub fn import(chunks: &[Bound<PyAny>]) -> PyResult<Vec<ArrayRef>> {
    chunks.iter().map(import_chunk).collect()
}

fn import_chunk(chunk: &Bound<PyAny>) -> PyResult<ArrayRef> {
    let (schema, array): Capsules = chunk.call_method0("__arrow_c_array__")?.extract()?;
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: capsules of these names hold these structs, and live until this returns. The array is moved out of its.
    let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
    data.map(make_array).map_err(value_error)
}
