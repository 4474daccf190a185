//! One script, from its data to its output or its table.

use std::sync::Arc;

use arrow_array::Int64Array;
use arrow_array::builder::{ArrayBuilder, Int64Builder, LargeStringBuilder};
use datewright_core::api::{Options, SETTINGS, untouched_source};
use datewright_core::run::{Job, Reject, Rejects};
use datewright_core::steps::LIBRARY;
use datewright_core::syntax::{Diagnostic, Span, line_and_column};
use datewright_core::table::{Table, Value};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::cells::{array_of, column_of};
use crate::crossing::{ArrowArray, import, value_error};
use crate::host::Machine;
use crate::reader::from_json;
use crate::threads::detached;

#[derive(FromPyObject)]
pub enum Data<'py> {
    Text(String),
    Bytes(Bound<'py, PyBytes>),
    /// The number of rows, and each column's name and chunks.
    Frame(usize, Vec<(String, Vec<Bound<'py, PyAny>>)>),
}

/// A name and cells. For a column that the script left alone: its place in the data, and its rows there for cells.
type ColumnOut = (String, Option<usize>, ArrowArray);

#[derive(IntoPyObject)]
pub struct Ran {
    output: String,
    table: Option<Vec<ColumnOut>>,
    rejects: Option<Vec<ColumnOut>>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

#[pyfunction]
pub fn run(py: Python, script: &str, data: Option<Data>, settings: &str, with_rejects: bool) -> PyResult<Ran> {
    let settings = Options::new(from_json(settings)?, &SETTINGS).and_then(|it| it.settings(&Machine::default()));
    let settings = settings.map_err(value_error)?;
    let (data, frame) = match data {
        None => (None, None),
        Some(Data::Text(text)) => (Some(Value::from(text.strip_prefix('\u{feff}').unwrap_or(&text))), None),
        Some(Data::Bytes(bytes)) => (Some(Value::from_bytes(bytes.as_bytes().to_vec())), None),
        Some(Data::Frame(len, columns)) => {
            let table = table_of(py, len, columns)?;
            (Some(table.clone().into()), Some(table))
        }
    };
    detached(py, || {
        let host = Machine::default();
        let mut outcome = LIBRARY.run(Job { script, data, settings, keep_tables: false }, &host);
        let said = |is_error: bool| {
            outcome.diagnostics.iter().filter(|it| it.is_error() == is_error).map(|it| placed(it, script)).collect()
        };
        Ok(Ran {
            errors: said(true),
            warnings: said(false),
            table: host.table.take().map(|table| columns_out(&table, frame.as_ref())).transpose()?,
            rejects: with_rejects.then(|| rejects_out(&outcome.rejects)),
            output: outcome.take_output().to_string(),
        })
    })
}

fn table_of(py: Python, len: usize, columns: Vec<(String, Vec<Bound<PyAny>>)>) -> PyResult<Table> {
    let imported = columns.into_iter().map(|(name, chunks)| Ok((name, import(&chunks)?)));
    let imported = imported.collect::<PyResult<Vec<_>>>()?;
    detached(py, || {
        let columns = imported.into_iter().map(|(name, arrays)| Ok((name.as_str().into(), column_of(&name, arrays)?)));
        Ok(Table::new(len, columns.collect::<Result<Vec<_>, String>>().map_err(value_error)?))
    })
}

fn columns_out(table: &Table, data: Option<&Table>) -> PyResult<Vec<ColumnOut>> {
    let columns = table.named_columns().map(|(name, column)| match data.and_then(|it| untouched_source(&column, it)) {
        Some((place, rows)) => {
            let rows: Int64Array = rows.into_iter().map(|row| row.map(|row| row as i64)).collect();
            Ok((name.to_string(), Some(place), ArrowArray(Arc::new(rows))))
        }
        None => Ok((name.to_string(), None, ArrowArray(array_of(&name, &column).map_err(value_error)?))),
    });
    columns.collect()
}

fn rejects_out(rejects: &Rejects) -> Vec<ColumnOut> {
    let (mut lines, mut texts) = (Int64Builder::new(), [(); 3].map(|()| LargeStringBuilder::new()));
    for Reject { row, line, column, text, reason, .. } in rejects.iter() {
        lines.append_value(line.unwrap_or(row + 1) as i64);
        texts.iter_mut().zip([&*column, &text, &reason]).for_each(|(texts, text)| texts.append_value(text));
    }
    let arrays = [ArrayBuilder::finish(&mut lines)].into_iter().chain(texts.iter_mut().map(ArrayBuilder::finish));
    let names = ["line", "column", "text", "reason"];
    names.into_iter().zip(arrays).map(|(name, array)| (name.to_owned(), None, ArrowArray(array))).collect()
}

fn placed(diagnostic: &Diagnostic, script: &str) -> String {
    if diagnostic.span == Span::default() {
        return diagnostic.full_message();
    }
    let (line, column) = line_and_column(script, diagnostic.span.start);
    format!("line {line}, column {column} of the script: {}", diagnostic.full_message())
}
