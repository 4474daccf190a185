//! The cells that a run dropped or blanked. They cross as JSON, which an engine reads far quicker than it is handed values.

use datewright_core::run::Rejects;
use datewright_core::table::{Entity, into_string};
use js_sys::{Array, JSON};
use serde::{Serialize, Serializer};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A string has a limit, so the JSON crosses in parts of about this size.
const PART_BYTES: usize = 1 << 20;

/// A cell for which a row was dropped, or which was left blank.
#[derive(Serialize, Tsify)]
pub struct Reject {
    /// Its line in the data, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    column: String,
    text: String,
    reason: String,
    /// The whole row, as it was read.
    #[serde(serialize_with = "as_texts")]
    #[tsify(type = "Record<string, string>")]
    fields: Entity,
}

fn as_texts<S: Serializer>(fields: &Entity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.properties().map(|(name, cell)| (&**name, cell.to_string())))
}

pub fn to_array(rejects: &Rejects) -> JsValue {
    let (parts, mut rest) = (Array::new(), rejects.iter().peekable());
    while rest.peek().is_some() {
        let mut json = Vec::new();
        while let Some(found) = rest.next_if(|_| json.len() < PART_BYTES) {
            json.push(if json.is_empty() { b'[' } else { b',' });
            let datewright_core::run::Reject { line, column, text, reason, fields, .. } = found;
            let reject = Reject { line, column: column.to_string(), text, reason, fields };
            serde_json::to_writer(&mut json, &reject).expect("plain data always converts");
        }
        json.push(b']');
        parts.push(&JSON::parse(&into_string(json)).unwrap_throw());
    }
    parts.flat(1).into()
}
