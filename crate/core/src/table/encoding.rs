//! Bytes to text and back.

use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Cell, DataError, Text, Value};

/// SCL's encodings, in the order of their names in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
    Utf32,
    Ascii,
    Windows1252,
    Binary,
}

/// How files begin that people take for tables, but that are not text.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a workbook or zip file"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook"),
    (b"%PDF-", "a PDF file"),
    (b"PAR1\x15", "a Parquet file"),
    (b"SQLite format 3\0", "a SQLite database"),
    (b"\x89PNG", "a picture"),
];
/// It begins with UTF-16's mark, so it must not be decoded as that.
const UTF32_MARK: &[u8] = b"\xFF\xFE\0\0";
const SAVE_AS_CSV: &str = "save it as CSV, or copy its cells and paste them";

impl Value {
    /// A file's bytes: text if they are UTF-8 or have a byte-order mark. Otherwise they wait for a step's Encoding.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        if bytes.starts_with(UTF32_MARK) {
            return Self::Bytes(Arc::new(bytes));
        }
        if bytes.starts_with(b"\xEF\xBB\xBF") || simdutf8::basic::from_utf8(&bytes).is_err() {
            return decode_bytes(&bytes, Encoding::Utf8).map_or_else(|_| Self::Bytes(Arc::new(bytes)), Self::Text);
        }
        // SAFETY: validated just above.
        let mut text = Text::from(unsafe { String::from_utf8_unchecked(bytes) });
        text.undecoded = true;
        Self::Text(text)
    }

    /// The text of a stream, which `encoding` decodes if it is still a file's bytes.
    pub fn decode(&self, encoding: Option<Encoding>) -> Result<Text, DataError> {
        let encoding = encoding.filter(|given| !matches!(given, Encoding::Utf8 | Encoding::Utf8Bom | Encoding::Binary));
        let text = match (self, encoding) {
            (Self::Bytes(bytes), _) => decode_bytes(bytes, encoding.unwrap_or(Encoding::Utf8))?,
            (Self::Text(text), Some(encoding)) if text.undecoded => decode_bytes(text.as_bytes(), encoding)?,
            (Self::Text(text), _) => text.clone(),
            _ => return Err(DataError::new(format!("expected text, found {}", self.cell().describe()))),
        };
        refuse_known_files(text.as_bytes())?;
        if text.bytes().take(1024).any(|byte| byte == 0) {
            let hint = format!("{SAVE_AS_CSV}; if it is UTF-16 text, add Encoding: 'Unicode'");
            return Err(DataError::new("the data is binary, not text").hint(hint));
        }
        Ok(text)
    }
}

fn refuse_known_files(bytes: &[u8]) -> Result<(), DataError> {
    if bytes.starts_with(b"\x1F\x8B") {
        return Err(
            DataError::new("the data is compressed with gzip").hint("unpack it, or use FileRead with Decompress: true")
        );
    }
    match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some((_, kind)) => Err(DataError::new(format!("the data is {kind}, not text")).hint(SAVE_AS_CSV)),
        None => Ok(()),
    }
}

fn decode_bytes(bytes: &[u8], encoding: Encoding) -> Result<Text, DataError> {
    refuse_known_files(bytes)?;
    let (text, used, malformed) = match encoding {
        Encoding::Utf32 => return decode_utf32(bytes),
        Encoding::Utf16Le => UTF_16LE.decode(bytes),
        Encoding::Utf16Be => UTF_16BE.decode(bytes),
        Encoding::Windows1252 => WINDOWS_1252.decode(bytes),
        _ => UTF_8.decode(bytes),
    };
    if !malformed {
        return Ok(text.into_owned().into());
    }
    if text.bytes().take(1024).any(|byte| byte == 0) {
        return Value::from(&text[..text.floor_char_boundary(1024)]).decode(None);
    }
    let error =
        DataError::at(&text, text.find('\u{fffd}').unwrap_or(0), format_args!("is not valid {} text", used.name()));
    Err(error.hint("save it as UTF-8, or name its encoding, as in Encoding: 'Windows1252'"))
}

fn decode_utf32(bytes: &[u8]) -> Result<Text, DataError> {
    let mut text = String::new();
    for unit in bytes.strip_prefix(UTF32_MARK).unwrap_or(bytes).chunks(4) {
        let character = unit.try_into().ok().map(u32::from_le_bytes).and_then(char::from_u32);
        text.push(
            character
                .ok_or_else(|| DataError::at(&text, text.len(), "is not valid UTF-32 text").hint("check Encoding"))?,
        );
    }
    Ok(text.into())
}

/// `text` in `encoding`. A character that the encoding lacks is an error, never a question mark.
pub fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, DataError> {
    let marked = || std::iter::once(0xFEFF).chain(text.encode_utf16());
    let lacking = |lacks: &dyn Fn(&str) -> bool| {
        let character = text.split_inclusive(|_| true).find(|character| lacks(character)).unwrap_or_default();
        DataError::new(format!("{encoding:?} cannot hold {}", Cell::Text(character).describe()))
            .hint("use Encoding: 'UTF8'")
    };
    match encoding {
        Encoding::Ascii if !text.is_ascii() => Err(lacking(&|character| !character.is_ascii())),
        Encoding::Utf8 | Encoding::Ascii | Encoding::Binary => Ok(text.into()),
        Encoding::Utf8Bom => Ok(["\u{feff}", text].concat().into()),
        Encoding::Utf16Le => Ok(marked().flat_map(u16::to_le_bytes).collect()),
        Encoding::Utf16Be => Ok(marked().flat_map(u16::to_be_bytes).collect()),
        Encoding::Utf32 => Ok(['\u{feff}']
            .into_iter()
            .chain(text.chars())
            .flat_map(|character| u32::from(character).to_le_bytes())
            .collect()),
        Encoding::Windows1252 => match WINDOWS_1252.encode(text) {
            (_, _, true) => Err(lacking(&|character| WINDOWS_1252.encode(character).2)),
            (bytes, ..) => Ok(bytes.into_owned()),
        },
    }
}
