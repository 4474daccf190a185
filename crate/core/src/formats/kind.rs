//! What kind of file some data is.

use super::lines::content;
use crate::table::DataError;

/// How the containers of workbooks begin: a zip file, and the compound file of older and of encrypted ones.
pub(crate) const ZIP: &[u8] = b"PK\x03\x04";
pub(crate) const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

const SAVE_AS_CSV: &str = "save it as CSV, or copy its cells and paste them";
/// How files begin that people take for tables, but that are not text.
const SIGNATURES: [(&[u8], &str, &str); 7] = [
    (ZIP, "a workbook or zip file", "read a workbook with FromExcel, and unpack a zip file first"),
    (COMPOUND_FILE, "an Excel workbook", "read it with FromExcel"),
    (b"\x1F\x8B", "compressed with gzip", "unpack it, or use FileRead with Decompress: true"),
    (b"%PDF-", "a PDF file", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", SAVE_AS_CSV),
    (b"SQLite format 3\0", "a SQLite database", SAVE_AS_CSV),
    (b"\x89PNG", "a picture", SAVE_AS_CSV),
];

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// Whether a file of this name is taken for a workbook by spreadsheets.
pub fn is_workbook_name(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["xlsx", "xlsm", "xlsb", "xls", "ods"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

pub(crate) fn refuse_known_files(bytes: &[u8]) -> Result<(), DataError> {
    match SIGNATURES.iter().find(|(signature, ..)| bytes.starts_with(signature)) {
        Some((_, kind, hint)) => Err(DataError::new(format!("the data is {kind}, not text")).hint(*hint)),
        None => Ok(()),
    }
}

/// Many programs export a web page or XML under the name of a workbook.
pub(crate) fn refuse_markup(text: &str) -> Result<(), DataError> {
    let start = text.trim_start().as_bytes();
    let starts_with = |tag: &&str| start.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
    if !["<?xml", "<!doctype", "<html", "<table", "<meta"].iter().any(starts_with) {
        return Ok(());
    }
    Err(DataError::new("the data is a web page or XML").hint(format!("open it in a spreadsheet and {SAVE_AS_CSV}")))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Csv,
    JsonArray,
    JsonLines,
    JsonObject,
}

impl TextKind {
    /// A bracket alone proves nothing, as many logs start each line with one.
    pub fn of(text: &str) -> Self {
        let text = text[content(text)].trim();
        let mut marks = text.chars().filter(|character| !character.is_whitespace());
        let has_whole_first_line = || {
            let lines = text.split_once('\n');
            lines.is_some_and(|(first, rest)| first.trim_end().ends_with('}') && rest.trim_start().starts_with('{'))
        };
        match (marks.next(), marks.next()) {
            (Some('['), Some('{' | '"')) => Self::JsonArray,
            (Some('{'), Some('"')) if has_whole_first_line() => Self::JsonLines,
            (Some('{'), Some('"')) => Self::JsonObject,
            _ => Self::Csv,
        }
    }
}
