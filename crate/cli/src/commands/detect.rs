use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use datewright_core::assist::results::{Counts, DateColumn, date_columns};
use datewright_core::assist::suggest::{SuggestChoices, Suggestion, suggest_with};
use datewright_core::run::{Job, Outcome};
use datewright_core::steps::LIBRARY;
use datewright_core::syntax::Diagnostic;
use datewright_core::table::Cell;
use serde_json::json;

use crate::files::disk::Disk;
use crate::files::identity::Outputs;
use crate::files::output::print;
use crate::flags::choices::{Data, value_of};
use crate::flags::settings::RunSettings;
use crate::flags::wording::{flags_for, with_flags};
use crate::report::{self, Result};

#[derive(Args)]
pub struct Options {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    settings: RunSettings,
}

pub fn detect(options: &Options) -> Result<ExitCode> {
    let outputs = Outputs::new(&[], &options.data.files.iter().map(PathBuf::as_path).collect::<Vec<&Path>>());
    let host = Disk::new(&outputs, None);
    let (settings, data) = (options.settings.resolve(&host), value_of(&options.data.read()?));
    let choices = SuggestChoices { wants_text: true, ..options.data.choices() };
    let suggestions = suggest_with(&data, &choices, settings, &host);
    let outcome =
        LIBRARY.run(Job { script: &suggestions[0].script, data: Some(data), settings, keep_tables: true }, &host);
    drop(host);
    let columns = date_columns(&outcome);
    // Bad cells are what the report is for. Only data that gives no report is a failure.
    let is_readable = outcome.is_ok() || !columns.is_empty();
    match (options.json, is_readable) {
        (true, _) => print(&as_json(&columns, &outcome, &suggestions))?,
        (false, true) => print(&as_script(&columns, &outcome, &suggestions))?,
        (false, false) => report::diagnostics_with_flags(&outcome.diagnostics),
    }
    Ok(if is_readable { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn as_json(columns: &[DateColumn], outcome: &Outcome, suggestions: &[Suggestion]) -> String {
    let diagnostic = |found: &Diagnostic| {
        let hints: Vec<String> = found.hints.iter().map(|hint| with_flags(hint)).collect();
        json!({ "severity": if found.is_error() { "error" } else { "warning" }, "message": found.message, "hints": hints })
    };
    let offer = |offer: &Suggestion| json!({ "title": offer.title, "flags": offer.change.as_ref().map(flags_for) });
    let report = json!({
        "ok": outcome.is_ok(),
        "columns": columns,
        "diagnostics": outcome.diagnostics.iter().map(diagnostic).collect::<Vec<_>>(),
        "script": suggestions[0].script,
        "offers": suggestions[1..].iter().map(offer).collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}

/// Every line of the report is a comment, whatever the data holds, so that the whole output is a script.
fn as_script(columns: &[DateColumn], outcome: &Outcome, suggestions: &[Suggestion]) -> String {
    let mut lines: Vec<String> = columns.iter().flat_map(describe).collect();
    for found in &outcome.diagnostics {
        lines.push(found.hints.iter().fold(found.message.clone(), |line, hint| line + "; " + &with_flags(hint)));
    }
    let offers = suggestions
        .iter()
        .filter_map(|offer| Some(format!("{}, with {}", offer.title, flags_for(offer.change.as_ref()?))));
    let comment = |line: String| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n";
    lines.into_iter().chain(offers).map(comment).collect::<String>() + &suggestions[0].script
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
