//! `transform`: one script, from its data to its output.

use datewright_core::api::Options;
use datewright_core::assist::results::{DateColumn, date_columns};
use datewright_core::run::{Job, Outcome};
use datewright_core::steps::LIBRARY;
use datewright_core::syntax::{self, Span, line_and_column};
use js_sys::{Array, JsString, Object, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::bytes::{Allowance, TooLarge, is_text_or_bytes, to_string};
use crate::host::{Files, Sandbox};
use crate::options::{SETTINGS, plain, property, refused, wrong};
use crate::{Result, rejects, to_js};

/// V8's limit, which is the lowest of any engine's.
const MAX_STRING_UNITS: usize = (1 << 29) - 24;

#[derive(Serialize, Tsify)]
pub struct Transformed {
    ok: bool,
    /// A line for each Print or Log, and then the last step's value if it has one.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "string")]
    output: JsValue,
    /// The last step's value, if that is a workbook from ToExcel.
    #[serde(with = "serde_wasm_bindgen::preserve", skip_serializing_if = "JsValue::is_undefined")]
    #[tsify(type = "Uint8Array", optional)]
    bytes: JsValue,
    diagnostics: Vec<Diagnostic>,
    /// What FileWrite wrote, by name.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Record<string, Uint8Array>")]
    files: JsValue,
    /// With the option `rejects`.
    #[serde(skip_serializing_if = "JsValue::is_undefined", with = "serde_wasm_bindgen::preserve")]
    #[tsify(optional, type = "Reject[]")]
    rejects: JsValue,
    /// With the option `report`.
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<Vec<DateColumn>>,
}

#[derive(Serialize, Tsify)]
pub struct Diagnostic {
    #[tsify(type = "'error' | 'warning'")]
    severity: &'static str,
    message: String,
    /// The place in the script, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

/// `Object.fromEntries`, which unlike assignment takes `__proto__` as a name like any other.
fn record(entries: &mut dyn Iterator<Item = (&str, JsValue)>) -> JsValue {
    let pairs: Array = entries.map(|(name, value)| Array::of2(&name.into(), &value)).collect();
    Object::from_entries(&pairs).map(JsValue::from).unwrap_or_default()
}

fn refusal(message: &str) -> Outcome {
    Outcome { diagnostics: vec![syntax::Diagnostic::error(Span::default(), message)], ..Outcome::default() }
}

fn file_sources(files: Option<JsValue>) -> Result<Vec<(String, JsValue)>> {
    let Some(files) = files else { return Ok(Vec::new()) };
    let entries = Object::entries(files.unchecked_ref::<Object>());
    let source = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        Some((entry.get(0).as_string()?, Some(entry.get(1)).filter(is_text_or_bytes)?))
    };
    let sources = entries.iter().map(source).collect::<Option<_>>().filter(|_| files.is_object());
    sources.ok_or_else(|| wrong("files", "an object of strings or Uint8Arrays"))
}

#[wasm_bindgen(unchecked_return_type = "Transformed")]
pub fn transform(script: &JsString, options: JsValue) -> Result<JsValue> {
    datewright_core::compact::require_full_build();
    let known = [&SETTINGS[..], &["data", "files", "rejects", "report"]].concat();
    let small = Options::new(plain(&options, &["data", "files"])?, &known).map_err(refused)?;
    let settings = small.settings(&Sandbox::default()).map_err(refused)?;
    let (with_rejects, with_report) = (small.flag("rejects").map_err(refused)?, small.flag("report").map_err(refused)?);
    let large = |name| options.is_object().then(|| property(&options, name)).filter(|it| !it.is_null_or_undefined());
    let (data, sources) = (large("data"), file_sources(large("files"))?);
    if !data.iter().all(is_text_or_bytes) {
        return Err(wrong("data", "a string or a Uint8Array"));
    }
    // One unit more than a script may have is enough for the parser to refuse it.
    let script = String::from(script.slice(0, syntax::MAX_SCRIPT_BYTES as u32 + 1));
    let run = || {
        let mut allowance = Allowance::new();
        let data = data.map(|data| allowance.data(&data)).transpose()?;
        let given = sources.into_iter().map(|(name, source)| allowance.bytes(&source).map(|bytes| (name, bytes)));
        let host = Sandbox { given: &given.collect::<std::result::Result<Files, _>>()?, ..Sandbox::default() };
        Ok((LIBRARY.run(Job { script: &script, data, settings, keep_tables: with_report }, &host), host.written.take()))
    };
    let (mut outcome, written) = run().unwrap_or_else(|TooLarge| (refusal(TooLarge::MESSAGE), Files::new()));

    let mut output = outcome.take_output();
    if output.len() > MAX_STRING_UNITS {
        (outcome, output) =
            (refusal("the output is longer than the limit of 512 MB for a string; write it with FileWrite"), "".into());
    }
    let diagnostic = |found: &syntax::Diagnostic| {
        let (line, column) =
            (found.span != Span::default()).then(|| line_and_column(&script, found.span.start)).unzip();
        Diagnostic {
            severity: if found.is_error() { "error" } else { "warning" },
            message: found.full_message(),
            line,
            column,
        }
    };
    Ok(to_js(&Transformed {
        ok: outcome.is_ok(),
        output: to_string(&output),
        bytes: outcome.bytes.as_ref().map(|bytes| Uint8Array::from(bytes.as_slice()).into()).unwrap_or_default(),
        diagnostics: outcome.diagnostics.iter().map(diagnostic).collect(),
        files: record(
            &mut written.iter().map(|(name, bytes)| (name.as_str(), Uint8Array::from(bytes.as_slice()).into())),
        ),
        rejects: if with_rejects { rejects::to_array(&outcome.rejects) } else { JsValue::UNDEFINED },
        report: with_report.then(|| date_columns(&outcome)),
    }))
}
