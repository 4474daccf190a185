//! Conversions between JavaScript's values and the core's. `web/package` and the page call these.

mod actions;
mod bytes;
mod editor;
mod format;
mod host;
mod joined;
mod options;
mod parse;
mod patterns;
mod rejects;
mod session;
mod transform;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use datewright_core::compact::NEEDS_FULL_BUILD;
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type CellState = 'ok' | 'empty' | 'ambiguous' | 'invalid';
export type ExportFormat = 'csv' | 'tsv' | 'markdown' | 'json' | 'xlsx';
export interface Filter { column: number; state: CellState }
export interface Settings { zone?: string; locale?: string; now?: string }
";

static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);
static IS_OUTGROWN: AtomicBool = AtomicBool::new(false);

#[wasm_bindgen(start, private)]
fn start() {
    std::panic::set_hook(Box::new(|info| {
        // No bug: the page repeats the call on the full build.
        if cfg!(feature = "compact") && info.payload_as_str() == Some(NEEDS_FULL_BUILD) {
            return IS_OUTGROWN.store(true, Relaxed);
        }
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = Some(info.to_string());
        }
        console_error_panic_hook::hook(info);
    }));
}

/// After a trap, the bug behind it. There is none if memory or the stack ran out.
#[wasm_bindgen(js_name = lastPanic)]
pub fn last_panic() -> Option<String> {
    LAST_PANIC.lock().ok()?.take()
}

/// After a trap, whether the compact build stopped at code that it leaves out.
#[wasm_bindgen(js_name = needsFullBuild)]
pub fn needs_full_build() -> bool {
    IS_OUTGROWN.load(Relaxed)
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data always converts")
}
