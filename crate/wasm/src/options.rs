//! Hands an object of options to the core, which checks them.

pub use datewright_core::api::SETTINGS;
use datewright_core::api::{self, Plain};
use datewright_core::read::OptionError;
use datewright_core::run::Settings;
use datewright_core::time::UnknownName;
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::host::Sandbox;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = datewright_core::read::READ_OPTIONS_TYPESCRIPT;

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn wrong(name: &str, expected: &str) -> JsError {
    JsError::new(&format!("{name} must be {expected}"))
}

pub fn refused(message: String) -> JsError {
    JsError::new(&message)
}

/// Looks up a name with `parse`. `what` is the argument that gave it.
pub fn named<T>(what: &str, text: &str, parse: fn(&str) -> std::result::Result<T, UnknownName>) -> Result<T> {
    parse(text).map_err(|error| refused(OptionError::Unknown(error).message(what)))
}

/// The object's properties, other than those that are left to the caller because they may be large.
pub fn plain(object: &JsValue, left: &[&str]) -> Result<Vec<(String, Plain)>> {
    if object.is_null_or_undefined() {
        return Ok(Vec::new());
    }
    if !object.is_object() || Array::is_array(object) {
        return Err(wrong("options", "an object"));
    }
    let value = |name: String| match serde_wasm_bindgen::from_value(property(object, &name)) {
        Ok(value) => Ok((name, value)),
        Err(error) => Err(refused(format!("{name}: {error}"))),
    };
    let names = Object::keys(object.unchecked_ref::<Object>());
    names.iter().filter_map(|name| name.as_string()).filter(|name| !left.contains(&name.as_str())).map(value).collect()
}

pub fn settings(object: JsValue) -> Result<Settings> {
    let options = api::Options::new(plain(&object, &[])?, &SETTINGS).map_err(refused)?;
    options.settings(&Sandbox::default()).map_err(refused)
}
