//! The editor's helpers, which need no data.

use datewright_core::assist;
use datewright_core::time::{Locale, Zone};
use wasm_bindgen::prelude::*;

use crate::to_js;

#[wasm_bindgen(unchecked_return_type = "Highlight[]")]
pub fn highlight(script: &str) -> JsValue {
    to_js(&assist::editor::highlight(script))
}

#[wasm_bindgen(unchecked_return_type = "ScriptProblem[]")]
pub fn check(script: &str) -> JsValue {
    to_js(&assist::editor::check(script))
}

#[wasm_bindgen(unchecked_return_type = "Completions | undefined")]
pub fn complete(script: &str, at: usize, columns: Vec<String>) -> JsValue {
    to_js(&assist::editor::complete(script, at, &columns))
}

#[wasm_bindgen(unchecked_return_type = "Hover | undefined")]
pub fn hover(script: &str, at: usize) -> JsValue {
    to_js(&assist::editor::hover(script, at))
}

#[wasm_bindgen(js_name = setDelimiter, unchecked_return_type = "Edit[]")]
pub fn set_delimiter(script: &str, delimiter: Option<String>) -> JsValue {
    to_js(&assist::suggest::set_delimiter(script, delimiter.as_deref()))
}

#[wasm_bindgen(js_name = setHeader, unchecked_return_type = "Edit[]")]
pub fn set_header(script: &str, header: Option<bool>) -> JsValue {
    to_js(&assist::suggest::set_header(script, header))
}

#[wasm_bindgen(unchecked_return_type = "StepDoc[]")]
pub fn reference() -> JsValue {
    to_js(&assist::editor::reference())
}

#[wasm_bindgen(unchecked_return_type = "string[]")]
pub fn zones() -> JsValue {
    to_js(&Zone::names().collect::<Vec<_>>())
}

#[wasm_bindgen(unchecked_return_type = "string[]")]
pub fn locales() -> JsValue {
    to_js(&Locale::tags().collect::<Vec<_>>())
}

#[wasm_bindgen(js_name = setSheet, unchecked_return_type = "Edit[]")]
pub fn set_sheet(script: &str, sheet: &str) -> JsValue {
    to_js(&assist::suggest::set_sheet(script, sheet))
}

#[wasm_bindgen(js_name = readsFile)]
pub fn reads_file(script: &str, name: &str) -> bool {
    assist::suggest::reads_file(script, name)
}
