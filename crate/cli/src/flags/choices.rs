//! The choices that the page has buttons for.

use std::path::PathBuf;

use clap::Args;
use datewright_core::assist::suggest::SuggestChoices;
use datewright_core::syntax::quote;
use datewright_core::table::Value;

use super::read_options::ReadFlags;
use crate::files::input::{Input, is_standard_input};
use crate::report::{Result, wrong_usage};

#[derive(Args)]
pub struct Data {
    /// The data's files, or - for standard input. Several are stacked
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    read_options: ReadFlags,
    #[command(flatten)]
    dates: Dates,
}

#[derive(Args)]
#[command(next_help_heading = "Finding the table")]
struct Layout {
    /// The encoding of a file that is not UTF-8, such as windows-1252 or Shift_JIS
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// A workbook's sheet, by its name or its number from 1
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What separates fields, or '' for one column
    #[arg(long, value_name = "TEXT")]
    delimiter: Option<String>,
    /// What surrounds a field that holds the delimiter, or '' for nothing
    #[arg(long, value_name = "CHARACTER")]
    quote_character: Option<String>,
    /// Whether the first row names the columns
    #[arg(long, value_name = "BOOL")]
    header: Option<bool>,
    /// How many lines stand above the table
    #[arg(long, value_name = "N")]
    skip_lines: Option<u32>,
    /// How many lines of units or labels stand under the header
    #[arg(long, value_name = "N")]
    skip_after_header: Option<u32>,
    /// How many lines of totals or notes stand at the end
    #[arg(long, value_name = "N")]
    skip_footer: Option<u32>,
    /// Read every line as a row, blank ones too
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    keep_rows: Option<bool>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the dates")]
struct Dates {
    /// What to do with a bad cell: fail, blank it, drop its row (error, skip) or keep it (warning, ignore)
    #[arg(long, ignore_case = true, value_name = "ACTION", value_parser = ["fail", "blank", "error", "skip", "warning", "ignore"])]
    on_error: Option<String>,
    /// Read this column too. Repeat it for several
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    /// Whether to join a date with its time, or its year, month and day [default: where their names show it]
    #[arg(long, value_name = "BOOL")]
    join: Option<bool>,
    /// Turn headers that are dates into a column
    #[arg(long)]
    unpivot: bool,
}

fn text(value: &Option<String>) -> Option<String> {
    value.as_deref().map(quote)
}

fn plain(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn given<const N: usize>(arguments: [(&str, Option<String>); N]) -> Vec<(String, String)> {
    arguments.into_iter().filter_map(|(name, literal)| Some((name.to_owned(), literal?))).collect()
}

impl Data {
    /// The one file, or `None` for several, which the script reads itself.
    pub fn read(&self) -> Result<Option<Input>> {
        match &self.files[..] {
            [only] => Input::read(only).map(Some),
            several if several.iter().any(|path| is_standard_input(path)) => {
                wrong_usage("standard input cannot be stacked with files")
            }
            _ => Ok(None),
        }
    }

    pub fn choices(&self) -> SuggestChoices {
        let Self { files, layout, read_options, dates } = self;
        SuggestChoices {
            files: files.iter().filter(|_| files.len() > 1).map(|path| path.to_string_lossy().into()).collect(),
            reader: given([
                ("Encoding", text(&layout.encoding)),
                ("Sheet", text(&layout.sheet)),
                ("Delimiter", text(&layout.delimiter)),
                ("QuoteCharacter", text(&layout.quote_character)),
                ("Header", plain(layout.header)),
                ("SkipLines", plain(layout.skip_lines)),
                ("SkipAfterHeader", plain(layout.skip_after_header)),
                ("SkipFooter", plain(layout.skip_footer)),
                ("KeepRows", plain(layout.keep_rows)),
            ]),
            dates: [read_options.0.clone(), given([("ErrorBehavior", text(&dates.on_error))])].concat(),
            columns: dates.column.iter().map(|name| (name.clone(), None)).collect(),
            join: dates.join,
            unpivot: dates.unpivot,
            ..SuggestChoices::default()
        }
    }
}

/// The script's `<data>`, which is empty when it stacks files.
pub fn value_of(input: &Option<Input>) -> Value {
    input.as_ref().map_or("".into(), |input| input.value.clone())
}
