//! `parse`: a column of texts comes in as a few long strings, and its cells go out as a few flat arrays.

use datewright_core::assist::results::{ColumnEvidence, DateColumn};
use datewright_core::pattern::Dialect;
use datewright_core::read::{self, DateReader, Marks, Naming, ReadOptions, Report, State, Texts, parse_iso};
use datewright_core::table::into_string;
use datewright_core::time::{Disambiguation, Order, Zone};
use foldhash::HashMap;
use js_sys::{Array, Function, Uint32Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::bytes::to_string;
use crate::joined::Joined;
use crate::options::{Options, SETTINGS, wrong};
use crate::patterns::thrown;
use crate::{Result, to_js};

const OPTIONS: [&str; 7] =
    ["formats", "dialect", "order", "sourceZone", "disambiguation", "twoDigitYearMax", "notAfter"];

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

/// All of a cell but its value.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Tsify)]
pub struct CellKind {
    #[tsify(type = "CellState")]
    status: &'static str,
    format: Option<String>,
    reason: Option<String>,
    readings: Vec<String>,
}

fn read_options(options: &Options) -> Result<ReadOptions> {
    let formats = |value: JsValue| {
        let items = value.dyn_into::<Array>().unwrap_or_else(|one| Array::of1(&one));
        items
            .iter()
            .map(|item| item.as_string())
            .collect::<Option<_>>()
            .ok_or_else(|| wrong("formats", "an array of strings"))
    };
    let year = |value: JsValue| {
        let year = value.as_f64().filter(|year| year.fract() == 0.0 && (100.0..=9999.0).contains(year));
        year.map(|year| year as i32).ok_or_else(|| wrong("twoDigitYearMax", "a year from 100 to 9999"))
    };
    let date = |text: String| parse_iso(&text).ok_or_else(|| wrong("notAfter", "an ISO 8601 date"));
    Ok(ReadOptions {
        formats: options.get("formats").map(formats).transpose()?.unwrap_or_default(),
        dialect: options.named("dialect", Dialect::parse)?.unwrap_or_default(),
        order: options.named("order", Order::parse)?,
        source_zone: options.named("sourceZone", Zone::parse)?,
        disambiguation: options.named("disambiguation", Disambiguation::parse)?,
        two_digit_year_max: options.get("twoDigitYearMax").map(year).transpose()?,
        not_after: options.text("notAfter")?.map(date).transpose()?,
        ..options.settings()?.read_options()
    })
}

/// The kinds of a column's cells. Flagged texts often repeat, and wording a reason is slow.
struct Kinds<'a> {
    list: Vec<CellKind>,
    by_text: HashMap<&'a str, usize>,
    by_kind: HashMap<CellKind, usize>,
}

impl<'a> Kinds<'a> {
    /// Each format comes at its place in the report, and then the empty cell.
    fn new(report: &Report) -> Self {
        let kind = |state: State, format| CellKind { status: state.name(), format, ..CellKind::default() };
        let formats = report.formats.iter().map(|used| kind(State::Ok, Some(used.format.clone())));
        let list = formats.chain([kind(State::Empty, None)]).collect();
        Self { list, by_text: HashMap::default(), by_kind: HashMap::default() }
    }

    fn flagged(&mut self, text: &'a str, marks: &Marks) -> usize {
        *self.by_text.entry(text).or_insert_with(|| {
            let flag = marks.explain(text).expect("a flagged cell has a reason");
            let readings = flag.readings.iter().map(|reading| reading.value.to_string()).collect();
            let kind =
                CellKind { status: flag.state.name(), format: None, reason: Some(flag.message(Naming::Api)), readings };
            *self.by_kind.entry(kind).or_insert_with_key(|kind| {
                self.list.push(kind.clone());
                self.list.len() - 1
            })
        })
    }
}

/// `join` gives the texts between two rows, with one character between each and the next.
#[wasm_bindgen(unchecked_return_type = "PackedCells")]
pub fn parse(
    #[wasm_bindgen(unchecked_param_type = "(start: number, end: number) => string")] join: &Function,
    lengths: Vec<u32>,
    options: JsValue,
) -> std::result::Result<JsValue, JsValue> {
    let options = read_options(&Options::new(options, &[&OPTIONS, &SETTINGS])?)?;
    let reader = DateReader::new(&options).map_err(|error| thrown("formats", &error))?;
    let texts = Joined::new(join, lengths)?;
    let read::ReadDates { values, marks, report } = reader.read_column(&texts);

    let mut kinds = Kinds::new(&report);
    let (mut written, mut cells) = (Vec::with_capacity(20 * report.ok + 32), Vec::with_capacity(2 * texts.len()));
    for (row, value) in values.iter().enumerate() {
        value.inspect(|value| value.write_iso(&mut written));
        let kind = match marks.format(row) {
            Some(format) => format,
            None if marks.state(row) == State::Empty => report.formats.len(),
            None => kinds.flagged(texts.get(row), &marks),
        };
        cells.extend([written.len() as u32, kind as u32]);
    }
    Ok(to_js(&PackedCells {
        values: to_string(&into_string(written)),
        cells: Uint32Array::from(cells.as_slice()).into(),
        kinds: kinds.list,
        report: ColumnEvidence { report: &report, marks: &marks, texts: &texts, options: &options }.summary(""),
        warnings: reader.warnings().iter().map(ToString::to_string).collect(),
    }))
}
