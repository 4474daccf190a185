//! All that a script can reach: the clock, and files that live in memory.

use std::cell::RefCell;

use datewright_core::run::Host;
use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: Performance;
}

pub type Files = Vec<(String, Vec<u8>)>;

#[derive(Default)]
pub struct Sandbox<'a> {
    pub given: &'a [(String, Vec<u8>)],
    pub written: RefCell<Files>,
    pub on_progress: Option<Function>,
}

pub fn store(files: &mut Files, name: &str, bytes: Vec<u8>) {
    files.retain(|(other, _)| other != name);
    files.push((name.to_owned(), bytes));
}

impl Host for Sandbox<'_> {
    fn unix_millis(&self) -> i64 {
        Date::now() as i64
    }

    fn stopwatch(&self) -> f64 {
        PERFORMANCE.with(Performance::now)
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, String> {
        let written = self.written.borrow();
        let files = || written.iter().chain(self.given);
        if let Some((_, bytes)) =
            files().find(|(name, _)| name == path || Some(name.as_str()) == path.strip_prefix("./"))
        {
            return Ok(bytes.clone());
        }
        let names: Vec<&str> = files().take(10).map(|(name, _)| name.as_str()).collect();
        Err(if names.is_empty() {
            "the run was given no files".into()
        } else {
            format!("the run has only {}", names.join(", "))
        })
    }

    fn list_files(&self, folder: &str) -> Vec<String> {
        let (written, folder) = (self.written.borrow(), folder.strip_prefix("./").unwrap_or(folder));
        written.iter().chain(self.given).filter_map(|(name, _)| name.strip_prefix(folder)).map(Into::into).collect()
    }

    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        store(&mut self.written.borrow_mut(), path, bytes);
        Ok(())
    }

    fn progress(&self, step: &str, done: usize, total: usize) {
        if let Some(listener) = &self.on_progress {
            // A listener's failure is no reason to end the run.
            let _ = listener.call3(&JsValue::UNDEFINED, &step.into(), &done.into(), &total.into());
        }
    }
}
