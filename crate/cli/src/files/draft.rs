//! Writes beside a file and then renames, so that a failure leaves whatever was there before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::signals::Leftover;

/// Dropped unfinished, it leaves nothing behind.
pub struct Draft {
    file: File,
    /// `None` for a pipe or a device, which cannot be replaced, only written to.
    renaming: Option<(TempPath, PathBuf, Leftover)>,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::create(path)?, renaming: None });
        }
        let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        // Created as any new file is, rather than with a temporary file's private permissions.
        let create = |path: &Path| {
            let leftover = Leftover::new(path);
            File::create_new(path).map(|file| (file, leftover))
        };
        let draft =
            tempfile::Builder::new().prefix(".datewright").make_in(target.parent().unwrap_or(&target), create)?;
        let ((file, leftover), draft_path) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, renaming: Some((draft_path, target, leftover)) })
    }

    pub fn finish(self) -> io::Result<()> {
        drop(self.file);
        self.renaming
            .map_or(Ok(()), |(draft, target, _leftover)| draft.persist(target).map_err(|failure| failure.error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
