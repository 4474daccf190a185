//! The steps at both ends of a suggested script: they read the data, and write it back in the form that it came in.

use std::borrow::Cow;

use super::choices::{SuggestChoices, TableFormat};
use crate::assist::editor::quote_names;
use crate::formats::csv::{self, CsvLayout, CsvOptions};
use crate::formats::kind::{TextKind, is_workbook};
use crate::formats::{json, log, workbook};
use crate::run::{Host, Job, Settings};
use crate::steps::LIBRARY;
use crate::syntax::{Diagnostic, quote};
use crate::table::value::text::TextSource;
use crate::table::{Table, Value};

/// Enough of some data to tell what it is.
pub(super) const HEAD_BYTES: usize = 1 << 20;
/// How many sheets are tried for dates.
const TRIED_SHEETS: usize = 6;

#[derive(Clone, Default)]
pub(super) struct Ends {
    /// What the reader's arguments leave out, and why.
    pub comments: Vec<String>,
    reader: &'static str,
    arguments: Vec<(String, String)>,
    /// The steps from what the reader gives to a table.
    unwrapping: Vec<String>,
    /// `None` if the data cannot be read. Running the script then shows why.
    pub table: Option<Table>,
    /// Whether the data is cells that were pasted from a spreadsheet.
    pub is_range: bool,
    diagnostics: Vec<Diagnostic>,
    pub writer: String,
}

pub(super) struct Trial<'a> {
    pub data: &'a Value,
    pub settings: Settings,
    pub host: &'a dyn Host,
}

/// The data as text. Of bytes that wait for an encoding, the ASCII in their head.
pub(super) fn rough_text(data: &Value) -> Cow<'_, str> {
    match data {
        Value::Text(text) => Cow::Borrowed(text),
        _ => String::from_utf8_lossy(&data.stream_bytes()[..data.stream_bytes().len().min(HEAD_BYTES)]),
    }
}

impl Ends {
    /// `dated_rows` tells how many rows of a sheet's table have dates.
    pub fn find(trial: &Trial, choices: &SuggestChoices, dated_rows: &dyn Fn(&Table) -> usize) -> Self {
        // Stacked files go back in the form of the first.
        let first_file =
            choices.files.iter().min().map(|name| Value::from_bytes(trial.host.read_file(name).unwrap_or_default()));
        let data = first_file.as_ref().unwrap_or(trial.data);
        let (reader, unwrapping, format) = reader_for(data, choices);
        let (reader, unwrapping) = if first_file.is_some() { ("FromFiles", Vec::new()) } else { (reader, unwrapping) };
        let step = LIBRARY.find(reader).expect("each reader is a step");
        let arguments = choices.reader.iter().filter(|(name, _)| step.position(name).is_some()).cloned().collect();
        let mut ends = Self { reader, arguments, unwrapping, ..Self::default() };
        if first_file.is_some() {
            ends.arguments.insert(0, (String::new(), quote_names(&choices.files)));
            ends.name_files(trial);
        } else {
            ends.read(trial);
            ends.choose_sheet(trial, dated_rows);
            ends.is_range = choices.is_pasted && ends.keep_pasted_rows(trial);
            if !ends.is_range {
                ends.leave_out_margins(trial);
            }
        }
        let format = if choices.wants_text && format == TableFormat::Workbook { TableFormat::Csv } else { format };
        ends.writer = ends.writer_for(data, choices.output.unwrap_or(format), choices);
        ends
    }

    /// The steps that give the table.
    pub fn reading(&self) -> Vec<String> {
        let argument = |(name, literal): &(String, String)| {
            if name.is_empty() { format!(" {literal}") } else { format!(" {name}: {literal}") }
        };
        let call = self.reader.to_owned() + &self.arguments.iter().map(argument).collect::<String>();
        let source = (self.reader != "FromFiles").then(|| "<data>".to_owned());
        source.into_iter().chain([call]).chain(self.unwrapping.clone()).collect()
    }

    pub fn has(&self, parameter: &str) -> bool {
        self.arguments.iter().any(|(name, _)| name == parameter)
    }

    fn read(&mut self, trial: &Trial) {
        // Assigned, as a script's last value would be printed.
        let script = format!("<table> = {}", self.reading().join("\n| "));
        let job = Job { script: &script, data: Some(trial.data.clone()), settings: trial.settings, keep_tables: true };
        let mut outcome = LIBRARY.run(job, trial.host);
        self.table = outcome.steps.pop().and_then(|step| step.table).filter(|_| outcome.is_ok());
        self.diagnostics = outcome.diagnostics;
    }

    /// These ends, with one more argument for the reader.
    fn with(&self, trial: &Trial, parameter: &str, literal: String) -> Self {
        let mut changed = self.clone();
        changed.arguments.push((parameter.to_owned(), literal));
        changed.read(trial);
        changed
    }

    fn name_files(&mut self, trial: &Trial) {
        if self.has("NameColumn") {
            return self.read(trial);
        }
        let mut named = ["file", "source file"].into_iter().map(|name| self.with(trial, "NameColumn", quote(name)));
        let first = named.next().expect("there are two names");
        *self = if first.table.is_some() { first } else { named.find(|ends| ends.table.is_some()).unwrap_or(first) };
    }

    /// Many workbooks start with a sheet of notes or contents, which may have a few dates.
    fn choose_sheet(&mut self, trial: &Trial, dated_rows: &dyn Fn(&Table) -> usize) {
        let is_open = self.reader == "FromExcel" && !self.has("Sheet");
        let Some(own) = self.table.as_ref().filter(|_| is_open).map(dated_rows).filter(|rows| *rows < 20) else {
            return;
        };
        let enough = if own < 3 { own + 1 } else { 100 };
        let Ok(preview) = workbook::preview(trial.data.stream_bytes(), None) else { return };
        let others = preview.sheets.iter().filter(|sheet| **sheet != preview.sheet).take(TRIED_SHEETS);
        let mut tried = others.map(|sheet| (sheet, self.with(trial, "Sheet", quote(sheet))));
        let has_enough = |ends: &Self| ends.table.as_ref().is_some_and(|table| dated_rows(table) >= enough);
        if let Some((sheet, ends)) = tried.find(|(_, ends)| has_enough(ends)) {
            *self = ends;
            let (count, name) = (preview.sheets.len(), quote(sheet));
            self.comments.push(format!("Of the {count} sheets, {name} is the first with a table of dates."));
        }
    }

    /// Keeps every row of a spreadsheet's range in its place, and tells whether the data is one.
    fn keep_pasted_rows(&mut self, trial: &Trial) -> bool {
        if self.reader != "FromCSV" || self.has("KeepRows") {
            return false;
        }
        let kept = self.with(trial, "KeepRows", "true".into());
        let source = kept.table.as_ref().and_then(csv::source_of);
        let is_range = source.is_some_and(|source| matches!(source.delimiter, "" | "\t"));
        let shape = |ends: &Self| ends.table.as_ref().map(|table| (table.len(), table.names().to_vec()));
        if is_range && (shape(&kept) != shape(self) || !self.diagnostics.is_empty()) {
            let would_trim = !self.diagnostics.is_empty();
            *self = kept;
            self.comments
                .extend(would_trim.then(|| "KeepRows: true keeps titles and totals too, in their places.".into()));
        }
        is_range
    }

    /// Takes the reader's own offers to leave out units and totals.
    fn leave_out_margins(&mut self, trial: &Trial) {
        // An error in the footer hides the labels until it is gone.
        for parameter in ["SkipFooter", "SkipAfterHeader"] {
            let mut fixes = self.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes);
            let found = fixes.find_map(|fix| {
                let literal = fix.edits.first()?.text.trim().strip_prefix(parameter)?.strip_prefix(": ")?;
                Some((literal.to_owned(), fix.preview.clone()?))
            });
            if let Some((literal, start)) = found {
                let lines = if literal == "1" { "the line" } else { "the lines from" };
                self.comments.push(format!("{parameter}: {literal} leaves out {lines} '{start}'."));
                *self = self.with(trial, parameter, literal);
            }
        }
    }

    fn writer_for(&self, data: &Value, format: TableFormat, choices: &SuggestChoices) -> String {
        let pattern = choices.date_pattern.as_deref().map(quote);
        let mut step = match format {
            TableFormat::Csv | TableFormat::Tsv => self.csv_writer(data, format, choices),
            TableFormat::Json | TableFormat::JsonLines | TableFormat::Markdown => format.writer().into(),
            TableFormat::Workbook => {
                let sheet = self.arguments.iter().find(|(name, literal)| name == "Sheet" && literal.starts_with('\''));
                let sheet = sheet.map(|(_, literal)| format!(" Sheet: {literal}")).unwrap_or_default();
                format!("ToExcel{sheet}{}", pattern.as_ref().map(|it| format!(" DateFormat: {it}")).unwrap_or_default())
            }
        };
        step.extend(pattern.map(|pattern| format!(" DateTimeFormat: {pattern}")));
        step
    }

    fn csv_writer(&self, data: &Value, format: TableFormat, choices: &SuggestChoices) -> String {
        let rough = rough_text(data);
        let is_csv = !is_workbook(data.stream_bytes()) && reader_for(data, choices).0 == "FromCSV";
        let detected = || CsvLayout::detect(&rough, &CsvOptions::default()).ok().filter(|_| is_csv);
        let (text, delimiter, has_header) = match self.table.as_ref().and_then(csv::source_of) {
            Some(source) => (source.text, source.delimiter.to_owned(), source.has_header),
            None => (&*rough, detected().map(|layout| layout.syntax.delimiter).unwrap_or_default(), true),
        };
        let delimiter = match (format, delimiter.as_str()) {
            (TableFormat::Tsv, _) => "\t",
            // A name that ends in .csv is opened as commas or semicolons.
            (_, "\t") if choices.output.is_some() => ",",
            (_, delimiter) => delimiter,
        };
        let mut step = String::from("ToCSV");
        if !matches!(delimiter, "" | ",") {
            step += &format!(" Delimiter: {}", quote(delimiter));
        }
        if !has_header && !choices.unpivot {
            step += " Header: false";
        }
        if is_csv && text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
            step += " NewLine: \"\\r\\n\"";
        }
        // What was not UTF-8 becomes so, with the mark that a spreadsheet needs to see that.
        if is_csv && !matches!(data, Value::Text(text) if text.source != TextSource::MarkedFile) {
            step += " Encoding: 'UTF8BOM'";
        }
        step.extend(choices.escape_formulas.map(|escapes| format!(" EscapeFormulas: {escapes}")));
        step
    }
}

/// The step that reads `data`, the steps that make a table of its result, and the format to go back in.
fn reader_for(data: &Value, choices: &SuggestChoices) -> (&'static str, Vec<String>, TableFormat) {
    if is_workbook(data.stream_bytes()) {
        return ("FromExcel", Vec::new(), TableFormat::Workbook);
    }
    let text = rough_text(data);
    let has_delimiter = choices.reader.iter().any(|(name, _)| name == "Delimiter");
    match TextKind::of(&text) {
        TextKind::Csv if !has_delimiter && log::is_log(&text) => ("FromLog", Vec::new(), TableFormat::Csv),
        TextKind::Csv => ("FromCSV", Vec::new(), TableFormat::Csv),
        TextKind::JsonLines => ("FromJsonLines", Vec::new(), TableFormat::JsonLines),
        TextKind::JsonArray => {
            let is_bare = text.split_once('[').is_some_and(|(_, items)| items.trim_start().starts_with('"'));
            ("FromJsonArray", Vec::from_iter(is_bare.then(|| "ArrayMap (value: <>)".into())), TableFormat::Json)
        }
        TextKind::JsonObject => {
            let path = json::read(&text).ok().and_then(|object| json::records(&object)).map(|(path, _)| path);
            let unwrapping = path.map_or(vec!["Clone".into()], |path| path.iter().map(descend).collect());
            ("FromJson", unwrapping, TableFormat::Json)
        }
    }
}

fn descend(key: &json::PathKey) -> String {
    match key {
        json::PathKey::Property(name) => format!("EntityGetValue {}", quote(name)),
        json::PathKey::OnlyItem => "ArrayFirst".into(),
    }
}
