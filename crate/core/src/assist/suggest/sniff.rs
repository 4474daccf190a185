//! What kind of data this is, from its first lines.

use serde::Serialize;

use crate::assist::editor::problem::Edit;
use crate::assist::editor::script::{Script, Site};
use crate::formats::csv::{CsvLayout, CsvOptions};
use crate::formats::encoding::Encoding;
use crate::formats::json;
use crate::syntax::{ExprKind, quote};
use crate::table::{Array, Cell, Name, Text, Value, unique_names};

const PREVIEW_BYTES: usize = 20_000;
const PREVIEW_LINES: usize = 200;
/// Unlike CSV, JSON must be read to its end before it gives any names.
const QUICK_JSON_BYTES: usize = 1 << 20;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sniff {
    pub preview: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csv: Option<SniffedCsv>,
    pub columns: Vec<String>,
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Csv,
    JsonArray,
    JsonLines,
    JsonObject,
}

impl Format {
    /// A bracket alone proves nothing, as many logs start each line with one.
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        let mut marks = text.chars().filter(|character| !character.is_whitespace());
        match (marks.next(), marks.next()) {
            (Some('['), Some('{' | '"')) => Self::JsonArray,
            (Some('{'), Some('"'))
                if text.split_once('\n').is_some_and(|(first, _)| first.trim_end().ends_with('}')) =>
            {
                Self::JsonLines
            }
            (Some('{'), Some('"')) => Self::JsonObject,
            _ => Self::Csv,
        }
    }
}

/// The data as text, and whether that took Windows-1252, in which spreadsheets save CSV unless told otherwise.
pub(crate) fn decode(data: &Value) -> Option<(Text, bool)> {
    let as_windows = || data.decode(Some(Encoding::Windows1252)).map(|text| (text, true));
    data.decode(None).map(|text| (text, false)).or_else(|_| as_windows()).ok()
}

/// The array of records inside a JSON object, with its key.
pub(crate) fn records_in(value: &Value) -> Option<(&Name, &Array)> {
    let Value::Entity(entity) = value else { return None };
    entity.properties().find_map(|(name, cell)| match cell {
        Cell::Array(array) if !array.is_empty() && matches!(array.get(0), Value::Entity(_)) => Some((name, array)),
        _ => None,
    })
}

/// Looks at the head of `data`. What `script` tells FromCSV wins over what is detected.
pub fn sniff(data: &Value, script: &str) -> Sniff {
    let head = match data {
        Value::Bytes(bytes) => &Value::Bytes(bytes[..bytes.len().min(QUICK_JSON_BYTES)].to_vec().into()),
        _ => data,
    };
    let Some((text, _)) = decode(head).filter(|(text, _)| !text.trim().is_empty()) else { return Sniff::default() };
    let preview: String =
        text[..text.floor_char_boundary(PREVIEW_BYTES)].split_inclusive('\n').take(PREVIEW_LINES).collect();
    let (csv, names) = match Format::of(&text) {
        Format::Csv => csv_layout(&text, &Script::new(script)).unzip(),
        Format::JsonLines => (None, preview.trim_start().lines().next().and_then(json_names)),
        _ => (None, Some(&*text).filter(|text| text.len() <= QUICK_JSON_BYTES).and_then(json_names)),
    };
    Sniff { preview, csv, columns: names.iter().flatten().map(|name| name.to_string()).collect() }
}

fn json_names(text: &str) -> Option<Vec<Name>> {
    let value = json::read(text).ok()?;
    match (&value, records_in(&value)) {
        (Value::Array(array), _) | (_, Some((_, array))) => Some(array.to_table().ok()?.names().to_vec()),
        (Value::Entity(entity), None) => Some(entity.names().to_vec()),
        _ => None,
    }
}

fn csv_layout(text: &str, script: &Script) -> Option<(SniffedCsv, Vec<Name>)> {
    let mut options = CsvOptions::default();
    for (param, argument) in script.data_reader().into_iter().flat_map(Site::arguments) {
        match (param.name(), &argument.value.kind) {
            ("Delimiter", ExprKind::Text(delimiter)) => options.delimiter = Some(delimiter.replace("\\t", "\t")),
            ("QuoteCharacter", ExprKind::Text(mark)) => options.quote = mark.bytes().next().filter(u8::is_ascii),
            ("CommentCharacter", ExprKind::Text(mark)) => options.comment = mark.bytes().next().filter(u8::is_ascii),
            ("Header", ExprKind::Bool(header)) => options.header = Some(*header),
            ("SkipLines", ExprKind::Int(count)) => options.skip_lines = usize::try_from(*count).ok(),
            _ => {}
        }
    }
    let CsvLayout { syntax, has_header, header, .. } = CsvLayout::detect(text, &options).ok()?;
    let (delimiter_stated, header_stated) = (options.delimiter.is_some(), options.header.is_some());
    Some((
        SniffedCsv { delimiter: syntax.delimiter, header: has_header, delimiter_stated, header_stated },
        unique_names(&header),
    ))
}

impl Script {
    /// The FromCSV call that is given `<data>`.
    fn data_reader(&self) -> Option<Site<'_>> {
        let is_data =
            |kind: &ExprKind| matches!(kind, ExprKind::Variable(name) if name.text.eq_ignore_ascii_case("data"));
        let mut given_data = Vec::new();
        self.root.walk(&mut |expr| match &expr.kind {
            ExprKind::Pipeline { source, stages } if is_data(&source.kind) => given_data.push(stages[0].span),
            ExprKind::Call(call) if call.arguments.iter().any(|argument| is_data(&argument.value.kind)) => {
                given_data.push(call.span)
            }
            _ => {}
        });
        self.sites().into_iter().find(|site| site.step.name() == "FromCSV" && given_data.contains(&site.call.span))
    }
}

/// Edits that tell FromCSV the data's delimiter, or leave it to be detected.
pub fn set_delimiter(script: &str, delimiter: Option<&str>) -> Vec<Edit> {
    set_reader_argument(script, "Delimiter", delimiter.map(quote))
}

/// Edits that tell FromCSV whether the data has a header, or leave that to be detected.
pub fn set_header(script: &str, header: Option<bool>) -> Vec<Edit> {
    set_reader_argument(script, "Header", header.map(|header| header.to_string()))
}

fn set_reader_argument(script: &str, name: &str, literal: Option<String>) -> Vec<Edit> {
    let script = Script::new(script);
    match (script.data_reader(), literal) {
        (Some(site), Some(literal)) => script.set_argument(site, name, &literal).into_iter().collect(),
        (Some(site), None) => script.remove_argument(site, name),
        (None, _) => Vec::new(),
    }
}
