//! Reads an object of options, with errors that name the one that is wrong.

use datewright_core::run::Settings;
use datewright_core::spelling::nearest;
use datewright_core::time::UnknownName;
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::host::Sandbox;

pub const SETTINGS: [&str; 3] = ["now", "zone", "locale"];

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn wrong(name: &str, expected: &str) -> JsError {
    JsError::new(&format!("{name} must be {expected}"))
}

/// Looks up a name with `parse`. `what` is the option or argument that gave it.
pub fn named<T>(what: &str, text: &str, parse: fn(&str) -> std::result::Result<T, UnknownName>) -> Result<T> {
    parse(text).map_err(|error| {
        let suggestion = error.suggestion().map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        JsError::new(&format!("{what}: {error}{suggestion}"))
    })
}

pub struct Options(JsValue);

impl Options {
    /// A misspelt option is refused, as passing over it would change a result in silence.
    pub fn new(object: JsValue, known: &[&[&str]]) -> Result<Self> {
        if object.is_null_or_undefined() {
            return Ok(Self(object));
        }
        if !object.is_object() || Array::is_array(&object) {
            return Err(wrong("options", "an object"));
        }
        let (options, known) = (Self(object), known.concat());
        let keys = Object::keys(options.0.unchecked_ref::<Object>());
        let Some(key) = keys
            .iter()
            .filter_map(|key| key.as_string())
            .find(|key| !known.contains(&key.as_str()) && options.get(key).is_some())
        else {
            return Ok(options);
        };
        let hint = nearest(&key, known.iter().copied())
            .map_or_else(|| format!("there are {}", known.join(", ")), |near| format!("did you mean {near}?"));
        Err(JsError::new(&format!("no option named {key}; {hint}")))
    }

    /// An option, unless it is null or undefined.
    pub fn get(&self, name: &str) -> Option<JsValue> {
        self.0.is_object().then(|| property(&self.0, name)).filter(|value| !value.is_null_or_undefined())
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.get(name).map(|value| value.as_string().ok_or_else(|| wrong(name, "a string"))).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        self.get(name).map_or(Ok(false), |value| value.as_bool().ok_or_else(|| wrong(name, "true or false")))
    }

    pub fn named<T>(&self, name: &str, parse: fn(&str) -> std::result::Result<T, UnknownName>) -> Result<Option<T>> {
        self.text(name)?.map(|text| named(name, &text, parse)).transpose()
    }

    pub fn settings(&self) -> Result<Settings> {
        let [now, zone, locale] = SETTINGS.map(|name| self.text(name));
        Settings::parse(now?.as_deref(), zone?.as_deref(), locale?.as_deref(), &Sandbox::default())
            .map_err(|message| JsError::new(&message))
    }
}

pub fn settings(object: JsValue) -> Result<Settings> {
    Options::new(object, &[&SETTINGS])?.settings()
}
