//! `translate` and the pattern lab.

use datewright_core::assist;
use datewright_core::pattern::{self, Dialect, PatternError};
use wasm_bindgen::prelude::*;

use crate::options::{named, settings};
use crate::{Result, to_js};

/// `what` is the option or argument that held the pattern.
pub fn thrown(what: &str, error: &PatternError) -> JsError {
    JsError::new(&error.hint.iter().fold(format!("{what}: {}", error.message), |message, hint| message + "; " + hint))
}

#[wasm_bindgen]
pub fn translate(pattern: &str, from: &str, to: &str) -> Result<String> {
    let (from, to) = (named("from", from, Dialect::parse)?, named("to", to, Dialect::parse)?);
    pattern::translate(pattern, from, to).map_err(|error| thrown("pattern", &error))
}

#[wasm_bindgen(js_name = patternsFor, unchecked_return_type = "Patterns")]
pub fn patterns_for(
    sample: &str,
    #[wasm_bindgen(unchecked_param_type = "Dialect")] dialect: &str,
    #[wasm_bindgen(unchecked_param_type = "Settings")] given: JsValue,
) -> Result<JsValue> {
    Ok(to_js(&assist::lab::patterns_for(
        sample,
        named("dialect", dialect, Dialect::parse)?,
        &settings(given)?.read_options(),
    )))
}

#[wasm_bindgen(js_name = explainPattern, unchecked_return_type = "PatternExplanation")]
pub fn explain_pattern(
    pattern: &str,
    #[wasm_bindgen(unchecked_param_type = "Dialect")] dialect: &str,
    sample: &str,
    #[wasm_bindgen(unchecked_param_type = "Settings")] given: JsValue,
) -> Result<JsValue> {
    Ok(to_js(&assist::lab::explain_pattern(
        pattern,
        named("dialect", dialect, Dialect::parse)?,
        sample,
        &settings(given)?.read_options(),
    )))
}
