//! Reads the data and the script.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use datewright_core::syntax::MAX_SCRIPT_BYTES;
use datewright_core::table::{Text, Value};
use flate2::read::MultiGzDecoder;

use super::signals::{self, CUT_SHORT};
use crate::report::Result;

const GZIP: &[u8] = b"\x1F\x8B";

pub struct Input {
    pub value: Value,
    /// A file that is mapped into memory, and its length then.
    mapped: Option<(File, u64)>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

impl Input {
    /// A file, or standard input. Either is unpacked if it is gzipped.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let input =
                if is_standard_input(path) { Self::copied(io::stdin()) } else { Self::file(File::open(path)?) }?;
            let bytes = input.value.stream_bytes();
            if bytes.starts_with(GZIP) { Self::copied(MultiGzDecoder::new(bytes)) } else { Ok(input) }
        };
        read().map_err(cannot_read(path))
    }

    fn copied(source: impl Read) -> io::Result<Self> {
        Ok(Self { value: Value::from_bytes(read_up_to(source, u64::MAX)?), mapped: None })
    }

    /// Maps a large file into memory, as copying it there is a good part of a quick run.
    fn file(file: File) -> io::Result<Self> {
        const LARGE: u64 = 1 << 20;
        if file.metadata()?.len() < LARGE {
            return Self::copied(file);
        }
        signals::watch();
        // SAFETY: this program only ever replaces files, by renaming. If another cuts this one, the run ends with an error.
        let mapped = Box::leak(Box::new(unsafe { memmap2::MmapOptions::new().populate().map(&file) }?));
        Ok(Self { mapped: Some((file, mapped.len() as u64)), value: Value::from_lasting_bytes(mapped) })
    }

    /// A cut within the last page of a mapped file raises no signal, and reads as zeros.
    pub fn check_whole(&self) -> Result<()> {
        match &self.mapped {
            Some((file, len)) if file.metadata().is_ok_and(|now| now.len() < *len) => Err(CUT_SHORT.into()),
            _ => Ok(()),
        }
    }
}

fn read_up_to(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

fn cannot_read(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot read {}: {error}", path.display())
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
