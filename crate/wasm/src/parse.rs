//! `parse`: a column of texts comes in as a few long strings, and its cells go out as a few flat arrays.

use datewright_core::api::{CellKind, CellKinds, read_options};
use datewright_core::assist::results::{ColumnEvidence, DateColumn};
use datewright_core::read::{DateReader, Naming, Texts};
use datewright_core::table::into_string;
use js_sys::{Function, Uint32Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::bytes::to_string;
use crate::host::Sandbox;
use crate::joined::Joined;
use crate::options::{plain, refused};
use crate::patterns::thrown;
use crate::to_js;

#[derive(Serialize, Tsify)]
pub struct PackedCells {
    /// The value of every cell that is ok, end to end.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "string")]
    values: JsValue,
    /// Two numbers for each cell: where it ends in `values`, and its place in `kinds`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    cells: JsValue,
    kinds: Vec<CellKind>,
    report: DateColumn,
    warnings: Vec<String>,
}

/// `join` gives the texts between two rows, with one character between each and the next.
#[wasm_bindgen(unchecked_return_type = "PackedCells")]
pub fn parse(
    #[wasm_bindgen(unchecked_param_type = "(start: number, end: number) => string")] join: &Function,
    lengths: Vec<u32>,
    options: JsValue,
) -> Result<JsValue, JsValue> {
    datewright_core::compact::require_full_build();
    let options = read_options(plain(&options, &[])?, Naming::Api, &Sandbox::default()).map_err(refused)?;
    let reader = DateReader::new(&options).map_err(|error| thrown("formats", &error))?;
    let texts = Joined::new(join, lengths)?;
    let read = reader.read_column(&texts);
    let (values, marks, report) = (&read.values, &read.marks, &read.report);

    let mut kinds = CellKinds::new(&read, &texts, Naming::Api);
    let (mut written, mut cells) = (Vec::with_capacity(20 * report.ok + 32), Vec::with_capacity(2 * texts.len()));
    for (row, value) in values.iter().enumerate() {
        value.inspect(|value| value.write_iso(&mut written));
        cells.extend([written.len() as u32, kinds.of(row) as u32]);
    }
    Ok(to_js(&PackedCells {
        values: to_string(&into_string(written)),
        cells: Uint32Array::from(cells.as_slice()).into(),
        kinds: kinds.list,
        report: ColumnEvidence { report, values, marks, texts: &texts, options: &options }.summary(""),
        warnings: reader.warnings().iter().map(ToString::to_string).collect(),
    }))
}
