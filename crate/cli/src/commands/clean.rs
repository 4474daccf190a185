use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use datewright_core::assist::suggest::{SuggestChoices, TableFormat, suggest_with};

use super::execute::Delivery;
use crate::files::disk::Disk;
use crate::files::output::format_of;
use crate::flags::choices::{Data, value_of};
use crate::flags::settings::RunSettings;
use crate::flags::wording::{flags_for, with_flags};
use crate::report::{self, Result};

#[derive(Args)]
pub struct Options {
    /// Print the script that does the work, on standard error
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    delivery: Delivery,
    /// Write dates in this pattern, such as dd.MM.yyyy [default: ISO 8601]
    #[arg(long, value_name = "PATTERN")]
    write_as: Option<String>,
    /// Whether text that a spreadsheet would run gains an apostrophe in CSV [default: true]
    #[arg(long, value_name = "BOOL")]
    escape_formulas: Option<bool>,
    #[command(flatten)]
    settings: RunSettings,
}

pub fn clean(options: &Options) -> Result<ExitCode> {
    let Options { data, delivery, .. } = options;
    let outputs = delivery.outputs(&data.files.iter().map(PathBuf::as_path).collect::<Vec<&Path>>());
    let (settings, input) = (options.settings.resolve(&Disk::new(&outputs, None)), data.read()?);
    if input.as_ref().is_some_and(|input| input.value.stream_bytes().trim_ascii().is_empty()) {
        return Err(format!("{} is empty", data.files[0].display()));
    }
    let output = delivery.path().and_then(format_of);
    let choices = SuggestChoices {
        output,
        wants_text: output != Some(TableFormat::Workbook),
        date_pattern: options.write_as.clone(),
        escape_formulas: options.escape_formulas,
        ..data.choices()
    };
    let suggestions = suggest_with(&value_of(&input), &choices, settings, &Disk::new(&outputs, None));
    let script = &suggestions[0].script;
    if options.explain {
        let _ = std::io::stderr().write_all(script.as_bytes());
    }
    delivery.execute(script, input, settings, &outputs, &|diagnostics| {
        // The script's comments say what it leaves out.
        let comments = script.lines().map_while(|line| line.strip_prefix("# ")).filter(|_| !options.explain);
        comments.for_each(|comment| report::note(&with_flags(comment)));
        report::diagnostics_with_flags(diagnostics);
        for (title, change) in suggestions.iter().filter_map(|offer| Some((&offer.title, offer.change.as_ref()?))) {
            report::note(&format!("{title}, with {}", flags_for(change)));
        }
    })
}
