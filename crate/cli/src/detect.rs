use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use datewright_core::assist;
use datewright_core::assist::results::{Counts, DateColumn};
use datewright_core::run::Job;
use datewright_core::steps::LIBRARY;
use datewright_core::table::Cell;

use crate::disk::{self, Disk};
use crate::{Result, RunSettings, report};

#[derive(Args)]
pub struct Options {
    /// The data's file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    settings: RunSettings,
}

pub fn detect(options: &Options) -> Result<ExitCode> {
    let host = Disk::new(None);
    let (settings, data) = (options.settings.resolve(&host), disk::read_data(&options.file)?);
    let script = assist::suggest::suggest(&data, settings, &host).swap_remove(0).script;
    let outcome = LIBRARY.run(Job { script: &script, data: Some(data), settings, keep_tables: true }, &host);
    drop(host);
    let columns = assist::results::date_columns(&outcome);
    if let Some(error) = outcome.diagnostics.iter().find(|diagnostic| diagnostic.is_error() && columns.is_empty()) {
        return Err(error.full_message());
    }
    let mut lines: Vec<String> = columns.iter().flat_map(describe).collect();
    if columns.is_empty() {
        lines.extend(["No column is mostly dates.".into(), String::new()]);
    }
    lines.extend(outcome.diagnostics.iter().map(|diagnostic| diagnostic.full_message()));
    // Every line is a comment, whatever the data holds, so that the whole output is a script.
    let comment = |line: &String| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n";
    report::output((lines.iter().map(comment).collect::<String>() + script.trim_end() + "\n").as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn describe(column: &DateColumn) -> Vec<String> {
    const FORMATS: usize = 10;
    let Counts { ok, empty, ambiguous, invalid } = column.counts;
    let mut lines = vec![format!("{}: {ok} ok, {empty} empty, {ambiguous} ambiguous, {invalid} invalid", column.name)];
    lines.extend(column.formats.iter().take(FORMATS).map(|format| format!("  {} as {}", format.count, format.pattern)));
    if column.formats.len() > FORMATS {
        lines.push(format!("  and {} more formats", column.formats.len() - FORMATS));
    }
    lines.extend(column.proofs.iter().map(|proof| {
        format!("  row {} proves {}: {}", proof.row + 1, proof.claim, Cell::Text(&proof.text).describe())
    }));
    lines.extend(column.notes.iter().map(|note| format!("  {note}")));
    lines.push(String::new());
    lines
}
