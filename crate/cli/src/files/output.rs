//! Where a run's result goes: standard output, or a file that is written whole or not at all.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use datewright_core::assist::suggest::TableFormat;
use datewright_core::formats::encoding::{Encoding, encode};
use datewright_core::formats::kind::is_workbook_name;
use datewright_core::run::Outcome;
use datewright_core::table::Sink;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::draft::Draft;
use crate::report::{Result, wrong_usage};

/// The format that a file's name calls for, behind any `.gz`.
pub fn format_of(path: &Path) -> Option<TableFormat> {
    let name = path.to_string_lossy().to_lowercase();
    Some(match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
        "csv" => TableFormat::Csv,
        "tsv" | "tab" => TableFormat::Tsv,
        "json" => TableFormat::Json,
        "jsonl" | "ndjson" => TableFormat::JsonLines,
        "md" => TableFormat::Markdown,
        "xlsx" => TableFormat::Workbook,
        _ if is_workbook_name(&name) => wrong_usage("only xlsx workbooks can be written, so end the name with .xlsx"),
        _ => return None,
    })
}

enum Target {
    Stdout,
    File(Draft),
    Gzip(Box<GzEncoder<Draft>>),
}

pub struct Destination<'a> {
    path: Option<&'a Path>,
    /// Or else the first failure to write.
    target: Arc<Mutex<io::Result<Target>>>,
}

impl<'a> Destination<'a> {
    /// The file at `path`, or else standard output.
    pub fn new(path: Option<&'a Path>) -> Result<Self> {
        let target =
            match path.map(|path| Draft::new(path).map_err(|error| cannot_write(Some(path), &error))).transpose()? {
                None => Target::Stdout,
                Some(draft) if path.and_then(Path::extension).is_some_and(|it| it == "gz") => {
                    Target::Gzip(Box::new(GzEncoder::new(draft, Compression::default())))
                }
                Some(draft) => Target::File(draft),
            };
        Ok(Self { path, target: Arc::new(Mutex::new(Ok(target))) })
    }

    fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    /// Lets a large table be written as it is made. On a terminal, its rows would be mixed up with the progress bar.
    pub fn sink(&self) -> Option<Sink> {
        let target = self.target.clone();
        (!self.is_terminal()).then(|| Arc::new(move |bytes: &[u8]| write(&target, bytes)) as Sink)
    }

    /// Writes the rest of a run's output. A file is kept only if the run succeeded.
    pub fn finish(self, outcome: &Outcome) -> Result<()> {
        if self.path.is_some() && !outcome.is_ok() {
            return Ok(());
        }
        let format = self.path.and_then(format_of);
        match &outcome.bytes {
            Some(_) if self.is_terminal() => return Err("the result is a workbook; name its file with -o".into()),
            Some(_) if format.is_some_and(|format| format != TableFormat::Workbook) => {
                return Err("the result is a workbook, so its name must end with .xlsx".into());
            }
            Some(bytes) => {
                // Printed lines have no place in a workbook.
                outcome.output.iter().for_each(|part| drop(io::stderr().write_all(part.as_bytes())));
                write(&self.target, bytes);
            }
            None if format == Some(TableFormat::Workbook) => {
                return Err("the result is text, not a workbook; end the script with ToExcel".into());
            }
            None if self.path.is_some() && outcome.output.is_empty() => {
                return Err("the script gives nothing for -o to write".into());
            }
            None => match outcome
                .output
                .first()
                .and_then(|first| Encoding::named(first.encoding?))
                .filter(|_| !self.is_terminal())
            {
                Some(encoding) => {
                    let text: String = outcome.output.iter().map(|part| &**part).collect();
                    write(&self.target, &encode(&text, encoding).map_err(|error| error.message)?);
                }
                None => outcome.output.iter().for_each(|part| write(&self.target, part.as_bytes())),
            },
        }
        let target = std::mem::replace(&mut *self.target.lock().expect("no writer panics"), Ok(Target::Stdout));
        let finished = target.and_then(|target| match target {
            Target::Stdout => io::stdout().flush(),
            Target::File(draft) => draft.finish(),
            Target::Gzip(packer) => packer.finish()?.finish(),
        });
        unless_closed(finished).map_err(|error| cannot_write(self.path, &error))
    }
}

fn write(target: &Mutex<io::Result<Target>>, bytes: &[u8]) {
    let mut target = target.lock().expect("no writer panics");
    let written = match &mut *target {
        Ok(Target::Stdout) => io::stdout().write_all(bytes),
        Ok(Target::File(draft)) => draft.write_all(bytes),
        Ok(Target::Gzip(packer)) => packer.write_all(bytes),
        Err(_) => return,
    };
    if let Err(error) = written {
        *target = Err(error);
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn print(text: &str) -> Result<()> {
    unless_closed(io::stdout().write_all(text.as_bytes())).map_err(|error| cannot_write(None, &error))
}

pub fn cannot_write(path: Option<&Path>, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.map_or("the output".into(), Path::to_string_lossy))
}
