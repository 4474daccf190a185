//! The host for a call that is cut out of its script and run again.

use crate::run::Host;

/// The clock is in the settings, and no file is to be touched twice.
pub(super) struct NoFiles;

impl Host for NoFiles {
    fn unix_millis(&self) -> i64 {
        0
    }

    /// Only a writer's failure is ever shown.
    fn read_file(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("a writer's settings cannot come from a file here; use the output text".into())
    }

    fn write_file(&self, path: &str, _: Vec<u8>) -> Result<(), String> {
        self.read_file(path).map(drop)
    }
}
