//! What the data pane shows of some data: its first lines, its columns and how it is read.

use serde::Serialize;

use super::ends::{HEAD_BYTES, rough_text};
use crate::assist::editor::{Script, Site};
use crate::assist::no_files::NoFiles;
use crate::formats::csv::{self, CsvLayout, CsvOptions};
use crate::formats::kind::{TextKind, is_workbook};
use crate::formats::{json, workbook};
use crate::run::{Job, Settings};
use crate::steps::LIBRARY;
use crate::syntax::ExprKind;
use crate::table::{Name, Table, Value, unique_names};

const PREVIEW_BYTES: usize = 20_000;
const PREVIEW_LINES: usize = 200;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sniff {
    /// The first lines. Of a workbook, its sheet's first rows with tabs between the cells.
    pub preview: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csv: Option<SniffedCsv>,
    pub columns: Vec<String>,
    /// A workbook's sheets, and the one that the script reads.
    pub sheets: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SniffedCsv {
    /// Empty for one column.
    pub delimiter: String,
    pub header: bool,
    pub delimiter_stated: bool,
    pub header_stated: bool,
}

/// Looks at the head of `data`, as the reading step in `script` sees it.
pub fn sniff(data: &Value, script: &str) -> Sniff {
    let script = Script::new(script);
    let reader = script.data_reader().filter(|site| site.step.name() != "FromFiles");
    if is_workbook(data.stream_bytes()) {
        return sniff_workbook(data, reader);
    }
    let rough = rough_text(data);
    if rough.trim().is_empty() {
        return Sniff::default();
    }
    let table = reader.and_then(|site| read_head(data, &script, site));
    let source = table.as_ref().and_then(csv::source_of);
    let text = source.as_ref().map_or(&*rough, |source| source.text);
    let preview: String = match text.bytes().take(1024).any(|byte| byte == 0) {
        true => String::new(),
        false => text[..text.floor_char_boundary(PREVIEW_BYTES)].split_inclusive('\n').take(PREVIEW_LINES).collect(),
    };
    let is_stated = |parameter| reader.is_some_and(|site| site.argument(parameter).is_some());
    let (delimiter_stated, header_stated) = (is_stated("Delimiter"), is_stated("Header"));
    let sniffed = |delimiter, header| Some(SniffedCsv { delimiter, header, delimiter_stated, header_stated });
    let (csv, names) = match (&table, TextKind::of(text)) {
        (Some(table), _) => {
            (source.and_then(|it| sniffed(it.delimiter.into(), it.has_header)), Some(table.names().to_vec()))
        }
        (None, TextKind::Csv) => match CsvLayout::detect(text, &CsvOptions::default()) {
            Ok(layout) => {
                (sniffed(layout.syntax.delimiter, layout.header_start.is_some()), Some(unique_names(&layout.header)))
            }
            Err(_) => (None, None),
        },
        (None, TextKind::JsonLines) => (None, preview.trim_start().lines().next().and_then(json_names)),
        // Unlike CSV, JSON must be read to its end before it gives any names.
        (None, _) => (None, Some(text).filter(|text| text.len() <= HEAD_BYTES).and_then(json_names)),
    };
    Sniff { preview, csv, columns: names.iter().flatten().map(|name| name.to_string()).collect(), ..Sniff::default() }
}

fn sniff_workbook(data: &Value, reader: Option<Site>) -> Sniff {
    let stated = reader.and_then(|site| match &site.argument("Sheet")?.kind {
        ExprKind::Text(name) => Some(name.clone()),
        ExprKind::Int(number) => Some(number.to_string()),
        _ => None,
    });
    let Ok(found) = workbook::preview(data.stream_bytes(), stated.as_deref()) else { return Sniff::default() };
    let layout = CsvLayout::detect(&found.text, &CsvOptions { quote: None, ..CsvOptions::default() });
    let columns = layout.iter().flat_map(|layout| unique_names(&layout.header)).map(|name| name.to_string()).collect();
    let preview = found.text.split_inclusive('\n').take(PREVIEW_LINES).collect();
    Sniff { preview, csv: None, columns, sheets: found.sheets, sheet: Some(found.sheet) }
}

/// Runs the script's own call on the first lines, so that its arguments mean here just what they mean there.
fn read_head(data: &Value, script: &Script, site: Site) -> Option<Table> {
    let bytes = data.stream_bytes();
    let head = match bytes.get(..HEAD_BYTES).and_then(|head| memchr::memrchr(b'\n', head)) {
        Some(end) => Value::from_bytes(bytes[..=end].to_vec()),
        None => data.clone(),
    };
    let call = format!("<table> = {}{}", if site.is_piped { "<data> | " } else { "" }, script.source(site.call.span));
    // An argument that is worked out could take for ever.
    site.call.arguments.iter().all(|argument| argument.value.calls().is_empty()).then_some(())?;
    let job = Job { script: &call, data: Some(head), settings: Settings::without_clock(), keep_tables: true };
    LIBRARY.run(job, &NoFiles).steps.pop()?.table
}

fn json_names(text: &str) -> Option<Vec<Name>> {
    let value = json::read(text).ok()?;
    match (json::records(&value), value) {
        (Some((_, records)), _) => Some(records.to_table().ok()?.names().to_vec()),
        (None, Value::Entity(entity)) => Some(entity.names().to_vec()),
        _ => None,
    }
}
