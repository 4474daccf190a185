//! `parse`: a column of texts comes in as one string, and its cells go out as a few flat arrays.

use datewright_core::assist::{DateColumn, Evidence};
use datewright_core::detect::{self, DateReader, Naming, ReadOptions, State, Texts, parse_iso};
use datewright_core::pattern::Dialect;
use datewright_core::table::into_string;
use datewright_core::time::{Disambiguation, Order, Zone};
use js_sys::{Array, JsString, Uint32Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::bytes::{Allowance, to_string};
use crate::options::{Options, SETTINGS, wrong};
use crate::patterns::thrown;
use crate::{Result, to_js};

const OPTIONS: [&str; 7] =
    ["formats", "dialect", "order", "sourceZone", "disambiguation", "twoDigitYearMax", "notAfter"];

#[derive(Serialize, Tsify)]
pub struct PackedCells {
    /// Every cell's value, or its readings with a space between them, end to end.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "string")]
    values: JsValue,
    /// Two numbers for each cell: where it ends in `values`, and its place in `kinds`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    cells: JsValue,
    kinds: Vec<CellKind>,
    /// One for each flagged cell.
    reasons: Vec<String>,
    report: DateColumn,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct CellKind {
    #[tsify(type = "CellState")]
    status: &'static str,
    format: Option<String>,
}

/// Texts with one character between each and the next.
struct Joined {
    text: String,
    ends: Vec<u32>,
}

impl Joined {
    /// `lengths` are in UTF-16 units. They are needed because any separator might be inside a text too.
    fn new(joined: &JsString, mut lengths: Vec<u32>) -> Result<Self> {
        let text = Allowance::new().text(joined)?;
        let (is_ascii, mut start) = (text.len() == joined.length() as usize, 0);
        for length in &mut lengths {
            let mut units = *length as usize;
            let mut end = start + if is_ascii { units } else { 0 };
            while !is_ascii && units > 0 {
                let character = text[end..].chars().next().ok_or_else(|| wrong("lengths", "those of the texts"))?;
                end += character.len_utf8();
                units = units.saturating_sub(character.len_utf16());
            }
            (*length, start) = (end as u32, end + 1);
        }
        Ok(Self { text, ends: lengths })
    }
}

impl Texts for Joined {
    fn len(&self) -> usize {
        self.ends.len()
    }

    fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        &self.text[start as usize..self.ends[row] as usize]
    }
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

#[wasm_bindgen(unchecked_return_type = "PackedCells")]
pub fn parse(joined: &JsString, lengths: Vec<u32>, options: JsValue) -> Result<JsValue> {
    let options = read_options(&Options::new(options, &[&OPTIONS, &SETTINGS])?)?;
    let reader = DateReader::new(&options).map_err(|error| thrown("formats", &error))?;
    let texts = Joined::new(joined, lengths)?;
    let detect::DateColumn { values, marks, report } = reader.read_column(&texts);

    const OTHERS: [State; 3] = [State::Empty, State::Ambiguous, State::Invalid];
    let others = OTHERS.iter().map(|state| CellKind { status: state.name(), format: None });
    let oks =
        report.formats.iter().map(|used| CellKind { status: State::Ok.name(), format: Some(used.format.clone()) });
    let (mut written, mut cells, mut reasons) =
        (Vec::with_capacity(20 * texts.len()), Vec::with_capacity(2 * texts.len()), Vec::new());
    for (row, value) in values.iter().enumerate() {
        let state = marks.state(row);
        if let Some(value) = value {
            value.write_iso(&mut written);
        } else if state != State::Empty {
            let flag = marks.explain(texts.get(row)).expect("a flagged cell has a reason");
            let readings: Vec<String> = flag.readings.iter().map(|reading| reading.value.to_string()).collect();
            written.extend_from_slice(readings.join(" ").as_bytes());
            reasons.push(flag.message(Naming::Api));
        }
        let kind = OTHERS.iter().position(|other| *other == state).or_else(|| Some(OTHERS.len() + marks.format(row)?));
        cells.extend([written.len() as u32, kind.expect("an ok cell has a format") as u32]);
    }
    Ok(to_js(&PackedCells {
        values: to_string(&into_string(written)),
        cells: Uint32Array::from(cells.as_slice()).into(),
        kinds: others.chain(oks).collect(),
        reasons,
        report: Evidence { report: &report, marks: &marks, texts: &texts, options: &options }.summary(""),
        warnings: reader.warnings().iter().map(ToString::to_string).collect(),
    }))
}
