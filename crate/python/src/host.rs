//! The clock and the files that a script sees: the machine's own, as on the command line.

use std::cell::RefCell;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use datewright_core::run::Host;
use datewright_core::table::{Array, Table};

#[derive(Default)]
pub struct Machine {
    /// The table that the script ended in.
    pub table: RefCell<Option<Table>>,
}

impl Host for Machine {
    fn unix_millis(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, String> {
        fs::read(path).map_err(|error| error.to_string())
    }

    fn list_files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.path().is_file())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect()
    }

    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        replace(Path::new(path), &bytes).map_err(|error| error.to_string())
    }

    fn take_rows(&self, rows: &Array) -> bool {
        self.table.replace(rows.to_table().ok());
        self.table.borrow().is_some()
    }

    fn max_data_bytes(&self) -> u64 {
        u64::MAX
    }
}

/// Writes beside `path` and then renames, so that a failure leaves what was there.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, old) = (path.canonicalize().unwrap_or_else(|_| path.to_owned()), fs::metadata(path).ok());
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let draft = target.with_added_extension(format!("{}.draft", std::process::id()));
    let mut file = fs::File::create_new(&draft)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| io::Write::write_all(&mut file, bytes));
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
