//! The column menu. Where there is no answer, these throw the reason.

use datewright_core::assist::actions;
use datewright_core::assist::editor::Utf16Span;
use datewright_core::assist::results::View;
use datewright_core::compact::require_full_build;
use datewright_core::run::Host;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::Sandbox;
use crate::options::{settings, wrong};
use crate::session::Session;
use crate::{Result, to_js};

fn answer(result: std::result::Result<impl Serialize, String>) -> Result<JsValue> {
    result.map(|value| to_js(&value)).map_err(|reason| JsError::new(&reason))
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = columnMenu, unchecked_return_type = "ColumnMenu")]
    pub fn column_menu(&self, step: usize, column: usize) -> Result<JsValue> {
        answer(self.view_with(step, column)?.menu(column))
    }

    #[wasm_bindgen(js_name = formatsLike, unchecked_return_type = "FormatsByExample")]
    pub fn formats_like(&self, step: usize, column: usize, example: &str) -> Result<JsValue> {
        answer(self.view_with(step, column)?.formats_like(column, example))
    }

    #[wasm_bindgen(js_name = applyAction, unchecked_return_type = "ScriptChange")]
    pub fn apply_action(
        &self,
        step: usize,
        column: usize,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
    ) -> Result<JsValue> {
        let view = self.view_with(step, column)?;
        answer(view.apply(column, &serde_wasm_bindgen::from_value(action)?))
    }

    #[wasm_bindgen(js_name = otherFile, unchecked_return_type = "OtherFile")]
    pub fn other_file(
        &self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Settings")] given: JsValue,
    ) -> Result<JsValue> {
        require_full_build();
        answer(actions::other_file(name, settings(given)?, &Sandbox { given: &self.files, ..Sandbox::default() }))
    }

    fn view_with(&self, step: usize, column: usize) -> Result<View<'_>> {
        require_full_build();
        let view = self.view(step)?;
        if column < view.table.names().len() { Ok(view) } else { Err(wrong("column", "one that the table has")) }
    }
}

#[wasm_bindgen(js_name = removeStep, unchecked_return_type = "ScriptChange")]
pub fn remove_step(script: &str, from: usize, to: usize) -> Result<JsValue> {
    require_full_build();
    answer(actions::remove_step(script, Utf16Span { from, to }))
}

#[wasm_bindgen(js_name = findZones, unchecked_return_type = "FoundZone[]")]
pub fn find_zones(query: &str) -> JsValue {
    require_full_build();
    to_js(&actions::find_zones(query, Sandbox::default().unix_millis() / 1000))
}
