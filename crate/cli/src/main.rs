//! The `datewright` command: arguments and files only.

mod detect;
mod disk;
mod memory;
mod progress;
mod report;
mod run;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use datewright_core::run::{Host, Settings};

const EXAMPLES: &str = "\
Examples:
  datewright detect visits.csv                      see its date columns, and a script to start from
  datewright run clean.scl visits.csv > clean.csv   run a script on a file
  gunzip -c log.gz | datewright run gaps.scl -      or on standard input
  datewright run clean.scl visits.csv --zone Europe/Paris --rejects bad.csv

Exit status: 0 ok, 1 the script or its data failed, 2 wrong usage.";

/// Cleans dates in CSV and JSON files. A date is read right, or it is flagged. It is never guessed.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a script, with its output on standard output
    #[command(after_help = EXAMPLES)]
    Run(run::Options),
    /// Report on a file's date columns, and suggest a script
    #[command(after_help = EXAMPLES)]
    Detect(detect::Options),
}

#[derive(Args)]
struct RunSettings {
    /// Pin the clock, as in 2024-01-31T09:00:00Z
    #[arg(long, value_name = "ISO")]
    now: Option<String>,
    /// Show instants in this zone [default: as written]
    #[arg(long, value_name = "IANA", allow_hyphen_values = true)]
    zone: Option<String>,
    /// The language of names, and the order of dates where the data proves none
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
}

impl RunSettings {
    fn resolve(&self, host: &dyn Host) -> Settings {
        Settings::parse(self.now.as_deref(), self.zone.as_deref(), self.locale.as_deref(), host)
            .unwrap_or_else(|message| wrong_usage(&message))
    }
}

fn wrong_usage(message: &str) -> ! {
    Cli::command().error(clap::error::ErrorKind::ValueValidation, message).exit()
}

/// A failure outside the script, as its message.
type Result<T> = std::result::Result<T, String>;

fn main() -> ExitCode {
    datewright_core::chunks::work_on_this_thread();
    let result = match Cli::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Detect(options) => detect::detect(&options),
    };
    result.unwrap_or_else(|message| {
        report::failure(&message);
        ExitCode::FAILURE
    })
}
