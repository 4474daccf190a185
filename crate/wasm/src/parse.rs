//! `parse` and `parseColumn`: a column of texts comes in as a few long strings, and its cells go out as a few flat arrays.

use datewright_core::api::{CellKind, CellKinds, fullest_kind, milliseconds, read_options};
use datewright_core::assist::results::{ColumnEvidence, DateColumn};
use datewright_core::read::{DateReader, Naming, ReadDates, Texts};
use datewright_core::table::into_string;
use js_sys::{Float64Array, Function, Uint8Array, Uint32Array};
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

#[derive(Serialize, Tsify)]
pub struct PackedTimes {
    /// Each cell's state, by its place in `CellState`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    status: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    time: JsValue,
    #[tsify(type = "'date' | 'local' | 'instant'")]
    kind: &'static str,
    report: DateColumn,
    warnings: Vec<String>,
}

/// A column that has been read, until the package has taken what it wants of it.
#[wasm_bindgen]
pub struct ReadColumn {
    texts: Joined,
    reader: DateReader,
    read: ReadDates,
}

#[wasm_bindgen]
impl ReadColumn {
    /// `join` gives the texts between two rows, with one character between each and the next.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(start: number, end: number) => string")] join: &Function,
        lengths: Vec<u32>,
        options: JsValue,
    ) -> Result<Self, JsValue> {
        datewright_core::compact::require_full_build();
        let options = read_options(plain(&options, &[])?, Naming::Api, &Sandbox::default()).map_err(refused)?;
        let reader = DateReader::new(&options).map_err(|error| thrown("formats", &error))?;
        let texts = Joined::new(join, lengths)?;
        Ok(Self { read: reader.read_column(&texts), reader, texts })
    }

    /// For a column whose values are to share one timeline.
    #[wasm_bindgen(js_name = flagUnplaced)]
    pub fn flag_unplaced(&mut self) {
        datewright_core::compact::require_full_build();
        self.read.flag_unplaced(self.reader.options().source_zone.is_some());
    }

    #[wasm_bindgen(js_name = intoCells, unchecked_return_type = "PackedCells")]
    pub fn into_cells(self) -> JsValue {
        datewright_core::compact::require_full_build();
        let Self { read, texts, .. } = &self;
        let mut kinds = CellKinds::new(read, texts, Naming::Api);
        let (mut written, mut cells) =
            (Vec::with_capacity(20 * read.report.ok + 32), Vec::with_capacity(2 * texts.len()));
        for (row, value) in read.values.iter().enumerate() {
            value.inspect(|value| value.write_iso(&mut written));
            cells.extend([written.len() as u32, kinds.of(row) as u32]);
        }
        to_js(&PackedCells {
            values: to_string(&into_string(written)),
            cells: Uint32Array::from(cells.as_slice()).into(),
            kinds: kinds.list,
            report: self.report(),
            warnings: self.warnings(),
        })
    }

    #[wasm_bindgen(js_name = intoTimes, unchecked_return_type = "PackedTimes")]
    pub fn into_times(self) -> JsValue {
        datewright_core::compact::require_full_build();
        let states: Vec<u8> = self.read.marks.states().map(|state| state as u8).collect();
        to_js(&PackedTimes {
            status: Uint8Array::from(states.as_slice()).into(),
            time: Float64Array::from(milliseconds(&self.read, self.reader.options().source_zone).as_slice()).into(),
            kind: ["date", "local", "instant"][fullest_kind(&self.read) as usize],
            report: self.report(),
            warnings: self.warnings(),
        })
    }

    fn report(&self) -> DateColumn {
        let ReadDates { values, marks, report } = &self.read;
        ColumnEvidence { report, values, marks, texts: &self.texts, options: self.reader.options() }.summary("")
    }

    fn warnings(&self) -> Vec<String> {
        self.reader.warnings().iter().map(ToString::to_string).collect()
    }
}
