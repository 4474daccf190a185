//! The host that gives a script the disk.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use datewright_core::run::Host;
use datewright_core::table::Sink;

use super::draft::Draft;
use super::identity::Outputs;
use crate::progress::Progress;
use crate::report::Result;

pub struct Disk<'a> {
    progress: Option<Progress>,
    outputs: &'a Outputs,
    sink: Option<Sink>,
}

impl<'a> Disk<'a> {
    pub fn new(outputs: &'a Outputs, sink: Option<Sink>) -> Self {
        Self { progress: Progress::on_terminal(), outputs, sink }
    }
}

impl Host for Disk<'_> {
    fn unix_millis(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>> {
        self.outputs.refuse(Path::new(path))?;
        fs::read(path).map_err(|error| error.to_string())
    }

    fn list_files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.filter(|entry| !entry.path().is_dir()).map(|entry| entry.file_name().to_string_lossy().into()).collect()
    }

    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        self.outputs.refuse(Path::new(path))?;
        let write = |mut draft: Draft| draft.write_all(&bytes).and_then(|()| draft.finish());
        Draft::new(Path::new(path)).and_then(write).map_err(|error| error.to_string())
    }

    fn output(&self) -> Option<Sink> {
        self.sink.clone()
    }

    fn max_data_bytes(&self) -> u64 {
        u64::MAX
    }

    fn progress(&self, step: &str, done: usize, total: usize) {
        self.progress.iter().for_each(|progress| progress.show(step, done, total));
    }
}
