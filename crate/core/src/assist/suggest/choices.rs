//! What a person has chosen, which every later suggestion keeps.

use serde::Deserialize;

use super::reader_call::literal_texts;
use crate::assist::editor::{Script, for_column};

/// Marks a script whose owner turned down a join.
pub(super) const KEPT_APART: &str = "# Date and time columns are kept apart.";

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct SuggestRequest {
    /// The script that this data has now, whose choices are kept. Empty for new data.
    pub script: String,
    /// Whether the data was pasted, and so may be pasted back.
    pub is_pasted: bool,
    /// Several files to stack in place of the data. The host has them.
    pub files: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableFormat {
    Csv,
    Tsv,
    Json,
    JsonLines,
    Markdown,
    Workbook,
}

impl TableFormat {
    /// The step that writes it.
    pub fn writer(self) -> &'static str {
        match self {
            Self::Csv | Self::Tsv => "ToCSV",
            Self::Json => "ToJsonArray",
            Self::JsonLines => "ToJsonLines",
            Self::Markdown => "ToMarkdown",
            Self::Workbook => "ToExcel",
        }
    }
}

/// An argument is its parameter's name and its value as a script spells it.
#[derive(Clone, Debug, Default)]
pub struct SuggestChoices {
    pub is_pasted: bool,
    pub files: Vec<String>,
    /// Arguments for the step that reads the data. Those that it does not take are passed over.
    pub reader: Vec<(String, String)>,
    /// Arguments for ParseDates.
    pub dates: Vec<(String, String)>,
    /// Columns to read whatever they look like, each with any format that was chosen for it.
    pub columns: Vec<(String, Option<String>)>,
    /// Whether to join dates from their parts. Left open, only those that surely belong together are.
    pub join: Option<bool>,
    pub unpivot: bool,
    /// What to write, if not the form that came in.
    pub output: Option<TableFormat>,
    /// Whether a workbook is to come out as CSV, as on standard output.
    pub wants_text: bool,
    pub escape_formulas: Option<bool>,
    /// The pattern to write dates in.
    pub date_pattern: Option<String>,
    /// The steps that the script has now, among which are the joins that were accepted.
    pub script: String,
}

impl SuggestChoices {
    pub fn from_request(request: &SuggestRequest) -> Self {
        let script = Script::new(&request.script);
        let given = script.data_reader().into_iter().flat_map(|site| site.arguments());
        let arguments = given.filter(|(param, _)| !["Stream", "Pattern"].contains(&param.name()));
        let spelled =
            arguments.map(|(param, argument)| (param.name().to_owned(), script.source(argument.value.span).to_owned()));
        // What a suggestion found it also says in a comment. That is found anew, as the data may have changed.
        let is_chosen = |(name, literal): &(String, String)| !script.text.contains(&format!("# {name}: {literal} "));
        let mut columns = Vec::new();
        for site in script.calls_of("ParseDates") {
            for name in site.argument("Columns").map(literal_texts).unwrap_or_default() {
                let format = site.argument("Formats").and_then(|formats| for_column(formats, name));
                columns.push((name.to_owned(), format.map(|format| script.source(format.span).to_owned())));
            }
        }
        Self {
            is_pasted: request.is_pasted,
            files: request.files.clone(),
            reader: spelled.filter(is_chosen).collect(),
            columns,
            join: script.text.contains(KEPT_APART).then_some(false),
            unpivot: script.calls_of("Unpivot").next().is_some(),
            script: request.script.clone(),
            ..Self::default()
        }
    }
}
