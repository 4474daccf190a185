//! The `datewright` command: arguments and files only.

mod commands;
mod files;
mod flags;
mod memory;
mod progress;
mod report;
mod script;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{clean, detect, run};

const EXAMPLES: &str = "\
Examples:
  datewright clean visits.csv -o clean.csv          find its dates, and write them as ISO 8601
  datewright clean *.xlsx --order DMY -o all.xlsx   stack several files, and say how to read 03/04
  datewright detect visits.csv > clean.scl          see its date columns, and a script to start from
  datewright run clean.scl visits.csv -o clean.csv  run a script on a file
  datewright run -e '<data> | FromLog' app.log.gz -o app.csv

Exit status: 0 ok, 1 the script or its data failed, 2 wrong usage.";

/// Cleans dates in CSV, JSON, workbooks and logs. A date is read right, or it is flagged. It is never guessed.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the dates in some files, and write the table back with them clean
    #[command(after_help = EXAMPLES)]
    Clean(clean::Options),
    /// Report on the date columns of some files, and suggest a script
    #[command(after_help = EXAMPLES)]
    Detect(detect::Options),
    /// Run a script
    #[command(after_help = EXAMPLES)]
    Run(run::Options),
}

fn main() -> ExitCode {
    datewright_core::chunks::work_on_this_thread();
    let result = match Cli::parse().command {
        Command::Clean(options) => clean::clean(&options),
        Command::Detect(options) => detect::detect(&options),
        Command::Run(options) => run::run(&options),
    };
    result.unwrap_or_else(|message| {
        report::failure(&message);
        ExitCode::FAILURE
    })
}
