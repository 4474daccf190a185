//! Files, and the host that gives a script the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use datewright_core::run::Host;
use datewright_core::syntax::MAX_SCRIPT_BYTES;
use datewright_core::table::{Sink, Text, Value};

use crate::Result;
use crate::progress::Progress;

pub struct Disk {
    progress: Option<Progress>,
    output: Option<Sink>,
}

impl Disk {
    pub fn new(output: Option<Sink>) -> Self {
        Self { progress: Progress::on_terminal(), output }
    }
}

impl Host for Disk {
    fn unix_millis(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>> {
        fs::read(path).map_err(|error| error.to_string())
    }

    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        write_whole(Path::new(path), &bytes).map_err(|error| error.to_string())
    }

    fn output(&self) -> Option<Sink> {
        self.output.clone()
    }

    fn max_data_bytes(&self) -> u64 {
        u64::MAX
    }

    fn progress(&self, step: &str, done: usize, total: usize) {
        self.progress.iter().for_each(|progress| progress.show(step, done, total));
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_same_file(left: &Path, right: &Path) -> bool {
    left.canonicalize().is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}

/// Maps a large file into memory, as copying it there is a good part of a quick run.
fn read_file(path: &Path) -> io::Result<Value> {
    const LARGE: u64 = 1 << 20;
    let file = File::open(path)?;
    if file.metadata()?.len() < LARGE {
        return read_up_to(file, u64::MAX).map(Value::from_bytes);
    }
    // SAFETY: this program only ever replaces files, by renaming. The manual says that no other may rewrite this one.
    let mapped = unsafe { memmap2::MmapOptions::new().populate().map(&file) }?;
    Ok(Value::from_lasting_bytes(Box::leak(Box::new(mapped))))
}

fn read_up_to(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

fn cannot_read(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot read {}: {error}", path.display())
}

pub fn read_data(path: &Path) -> Result<Value> {
    let data = if is_standard_input(path) {
        read_up_to(io::stdin(), u64::MAX).map(Value::from_bytes)
    } else {
        read_file(path)
    };
    data.map_err(cannot_read(path))
}

pub fn read_script(path: &Path) -> Result<Text> {
    let limit = MAX_SCRIPT_BYTES as u64 + 1;
    let bytes = if is_standard_input(path) {
        read_up_to(io::stdin(), limit)
    } else {
        File::open(path).and_then(|file| read_up_to(file, limit))
    };
    let bytes = bytes.map_err(cannot_read(path))?;
    if bytes.len() > MAX_SCRIPT_BYTES {
        return Err(format!(
            "the script {} is longer than the limit of 1 MB; the script comes first, and then the data",
            path.display()
        ));
    }
    Value::from_bytes(bytes).decode(None).map_err(|_| format!("the script {} is not UTF-8 text", path.display()))
}

/// Writes beside `path` and then renames, so that a failure leaves whatever was there before.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device cannot be replaced, only written to.
        return fs::write(path, bytes);
    }
    let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    // Created as any new file is, rather than with a temporary file's private permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(".datewright")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
