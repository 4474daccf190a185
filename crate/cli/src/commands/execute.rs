//! Runs a script and delivers its result, for `run` and `clean` alike.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use datewright_core::run::{Job, Rejects, Settings};
use datewright_core::steps::LIBRARY;
use datewright_core::syntax::Diagnostic;

use crate::files::disk::Disk;
use crate::files::draft::Draft;
use crate::files::identity::Outputs;
use crate::files::input::{Input, is_standard_input};
use crate::files::output::{Destination, cannot_write};
use crate::report::{self, Result};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Delivery {
    /// Write to this file, whole or not at all, in the format of its extension: csv, tsv, json, jsonl, md or xlsx
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write each dropped or blanked row to this CSV file, with its line, column, text and reason
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
}

impl Delivery {
    /// `None` is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_input(path))
    }

    pub fn outputs(&self, inputs: &[&Path]) -> Outputs {
        Outputs::new(&[("-o", self.path()), ("--rejects", self.rejects.as_deref())], inputs)
    }

    pub fn execute(
        &self,
        script: &str,
        input: Option<Input>,
        settings: Settings,
        outputs: &Outputs,
        report: &dyn Fn(&[Diagnostic]),
    ) -> Result<ExitCode> {
        let destination = Destination::new(self.path())?;
        let job = Job { script, data: input.as_ref().map(|input| input.value.clone()), settings, keep_tables: false };
        let outcome = LIBRARY.run(job, &Disk::new(outputs, destination.sink()));
        input.iter().try_for_each(Input::check_whole)?;
        // The rejects come first, so that no result stands without the rows that it lacks.
        if let Some(path) = self.rejects.as_deref().filter(|_| outcome.is_ok()) {
            save(&outcome.rejects, path).map_err(|error| cannot_write(Some(path), &error))?;
        }
        let delivered = destination.finish(&outcome);
        report(&outcome.diagnostics);
        if self.rejects.is_none() && outcome.is_ok() && outcome.rejects.count() > 0 && !outcome.diagnostics.is_empty() {
            report::note("--rejects FILE saves every dropped or blanked row, with its reason");
        }
        delivered.map(|()| if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn save(rejects: &Rejects, path: &Path) -> std::io::Result<()> {
    let mut draft = Draft::new(path)?;
    rejects.write_csv(BufWriter::new(&mut draft))?;
    draft.finish()
}
