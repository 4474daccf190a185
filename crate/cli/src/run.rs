use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use clap::Args;
use datewright_core::formats::csv;
use datewright_core::run::{Job, Rejects};
use datewright_core::steps::LIBRARY;
use datewright_core::table::Sink;

use crate::disk::{self, Disk};
use crate::{Result, RunSettings, report, wrong_usage};

#[derive(Args)]
pub struct Options {
    /// The script's file, or - for standard input
    script: PathBuf,
    /// The script's <data>: a file, or - for standard input
    data: Option<PathBuf>,
    #[command(flatten)]
    settings: RunSettings,
    /// Write each dropped or blanked row to this CSV file, with its line, column, text and reason
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let inputs = || [&options.script].into_iter().chain(&options.data);
    if inputs().filter(|path| disk::is_standard_input(path)).count() > 1 {
        wrong_usage("the script and the data cannot both come from standard input");
    }
    if options.rejects.as_ref().is_some_and(|rejects| inputs().any(|input| disk::is_same_file(input, rejects))) {
        wrong_usage("--rejects names one of the inputs, which it would overwrite");
    }
    let output_error = Arc::new(OnceLock::new());
    let host = Disk::new(early_output(output_error.clone()));
    let settings = options.settings.resolve(&host);
    let script = disk::read_script(&options.script)?;
    let data = options.data.as_deref().map(disk::read_data).transpose()?;
    let outcome = LIBRARY.run(Job { script: &script, data, settings, keep_tables: false }, &host);
    drop(host);
    output_error.get().cloned().map_or(Ok(()), Err)?;
    outcome.output.iter().try_for_each(|part| report::output(part.as_bytes()))?;

    report::diagnostics(&outcome.diagnostics, &script, &options.script);
    match &options.rejects {
        Some(path) if outcome.is_ok() => {
            disk::write_whole(path, rejects_as_csv(&outcome.rejects)?.as_bytes())
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        None if outcome.is_ok() && outcome.rejects.count() > 0 && !outcome.diagnostics.is_empty() => {
            report::note("--rejects FILE saves every dropped or blanked row, with its reason");
        }
        _ => {}
    }

    Ok(if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Lets a large table be written as it is made, keeping the first failure in `error`.
fn early_output(error: Arc<OnceLock<String>>) -> Option<Sink> {
    let write = move |bytes: &[u8]| {
        if let Err(message) = report::output(bytes) {
            error.get_or_init(|| message);
        }
    };
    // On a terminal, rows would be mixed up with the progress bar.
    (!io::stdout().is_terminal()).then(|| Arc::new(write) as Sink)
}

fn rejects_as_csv(rejects: &Rejects) -> Result<String> {
    let written = rejects.to_table().and_then(|table| csv::write(&table, &csv::WriteOptions::default()));
    written.map(|written| written.text).map_err(|error| error.message)
}
