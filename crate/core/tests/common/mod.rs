use std::cell::RefCell;
use std::collections::HashMap;

use datewright_core::run::{Host, Job, Outcome, Settings};
use datewright_core::steps::LIBRARY;
use datewright_core::table::Value;

/// A host whose files are in memory, and whose clock stands at 2027-01-01T00:00:00Z.
#[derive(Default)]
struct Memory(RefCell<HashMap<String, Vec<u8>>>);

impl Host for Memory {
    fn unix_millis(&self) -> i64 {
        1_798_761_600_000
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.borrow().get(path).cloned().ok_or_else(|| "there is no such file".into())
    }

    fn list_files(&self, folder: &str) -> Vec<String> {
        let files = self.0.borrow();
        let split = files.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        split.filter(|(parent, _)| *parent == folder.trim_end_matches('/')).map(|(_, name)| name.to_owned()).collect()
    }

    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.0.borrow_mut().insert(path.into(), bytes);
        Ok(())
    }
}

pub fn run(script: &str, data: Option<&[u8]>, zone: Option<&str>, locale: Option<&str>) -> Outcome {
    let host = Memory::default();
    let settings = Settings::parse(None, zone, locale, &host).unwrap();
    let data = data.map(|bytes| Value::from_bytes(bytes.to_vec()));
    LIBRARY.run(Job { script, data, settings, keep_tables: false }, &host)
}
