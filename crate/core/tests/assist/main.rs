//! What the editor and the results pane are told.

mod doubts;
mod editor;
mod exporting;
mod pasting;
mod results;
mod suggestions;

use datewright_core::assist::editor::Edit;
use datewright_core::assist::results::{Trace, View};
use datewright_core::run::{Host, Settings};

struct NoFiles;

impl Host for NoFiles {
    fn unix_millis(&self) -> i64 {
        1_798_761_600_000
    }

    fn read_file(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("there are no files".into())
    }

    fn write_file(&self, _: &str, _: Vec<u8>) -> Result<(), String> {
        Err("there are no files".into())
    }
}

fn settings() -> Settings {
    Settings::parse(None, None, None, &NoFiles).unwrap()
}

fn run(script: &str, data: &str) -> Trace {
    Trace::new(script, Some(data.into()), settings(), &NoFiles)
}

fn shown(trace: &Trace) -> View<'_> {
    trace.view(trace.shown().unwrap()).unwrap()
}

/// Applies edits as an editor does, counting in UTF-16.
fn edited(script: &str, edits: &[Edit]) -> String {
    let mut units: Vec<u16> = script.encode_utf16().collect();
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.from);
    for edit in edits.iter().rev() {
        units.splice(edit.from..edit.to, edit.insert.encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}
