//! Bytes to text and back. Not by encoding_rs, which always links its East Asian tables: 170 KB of WebAssembly.

use std::sync::Arc;

use yore::code_pages::CP1252;

use crate::table::{Cell, DataError, Text, Value};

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

/// UTF-32's comes before UTF-16's, with which it starts.
const MARKS: [(&[u8], Encoding); 4] = [
    (b"\xEF\xBB\xBF", Encoding::Utf8),
    (b"\xFF\xFE\0\0", Encoding::Utf32),
    (b"\xFF\xFE", Encoding::Utf16Le),
    (b"\xFE\xFF", Encoding::Utf16Be),
];

/// How files begin that people take for tables, but that are not text.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a workbook or zip file"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook"),
    (b"%PDF-", "a PDF file"),
    (b"PAR1\x15", "a Parquet file"),
    (b"SQLite format 3\0", "a SQLite database"),
    (b"\x89PNG", "a picture"),
];
const SAVE_AS_CSV: &str = "save it as CSV, or copy its cells and paste them";

impl Value {
    /// A file's bytes: text if they are UTF-8 or have a byte-order mark. Otherwise they wait for a step's Encoding.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        if simdutf8::basic::from_utf8(&bytes).is_err() {
            return decode_bytes(&bytes, Encoding::Utf8).map_or_else(|_| Self::Bytes(Arc::new(bytes)), Self::Text);
        }
        // SAFETY: validated just above.
        let mut string = unsafe { String::from_utf8_unchecked(bytes) };
        let is_marked = string.starts_with('\u{feff}');
        if is_marked {
            string.remove(0);
        }
        let mut text = Text::from(string);
        text.undecoded = !is_marked;
        Self::Text(text)
    }

    /// [`Self::from_bytes`] for bytes that outlive every run, which plain UTF-8 then needs no copy of.
    pub fn from_lasting_bytes(bytes: &'static [u8]) -> Self {
        match simdutf8::basic::from_utf8(bytes) {
            Ok(text) => {
                Self::Text(Text::of_file(text.strip_prefix('\u{feff}').unwrap_or(text), !text.starts_with('\u{feff}')))
            }
            Err(_) => Self::from_bytes(bytes.to_vec()),
        }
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
        refuse_binary(text.as_bytes())?;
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

/// A byte-order mark wins over `encoding`.
fn decode_bytes(bytes: &[u8], encoding: Encoding) -> Result<Text, DataError> {
    refuse_known_files(bytes)?;
    let marked = MARKS.iter().find_map(|(mark, encoding)| Some((bytes.strip_prefix(*mark)?, *encoding)));
    let (bytes, encoding) = marked.unwrap_or((bytes, encoding));
    let mut text = String::with_capacity(bytes.len());
    let take = |character: Option<char>| character.map(|character| text.push(character)).is_some();
    let (name, is_valid) = match encoding {
        Encoding::Windows1252 => return Ok(CP1252.decode(bytes).into_owned().into()),
        Encoding::Utf16Le | Encoding::Utf16Be => {
            let unit = if encoding == Encoding::Utf16Le { u16::from_le_bytes } else { u16::from_be_bytes };
            let (pairs, rest) = bytes.as_chunks();
            ("UTF-16", char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).all(take) && rest.is_empty())
        }
        Encoding::Utf32 => {
            let (units, rest) = bytes.as_chunks();
            ("UTF-32", units.iter().map(|unit| char::from_u32(u32::from_le_bytes(*unit))).all(take) && rest.is_empty())
        }
        _ => {
            text += bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            ("UTF-8", text.len() == bytes.len())
        }
    };
    if is_valid {
        return Ok(text.into());
    }
    if name == "UTF-8" {
        refuse_binary(bytes)?;
    }
    let error = DataError::at(&text, text.len(), format_args!("is not valid {name} text"));
    Err(error.hint("save it as UTF-8, or name its encoding, as in Encoding: 'Windows1252'"))
}

fn refuse_binary(bytes: &[u8]) -> Result<(), DataError> {
    if bytes.iter().take(1024).any(|byte| *byte == 0) {
        let hint = format!("{SAVE_AS_CSV}; if it is UTF-16 text, add Encoding: 'Unicode'");
        return Err(DataError::new("the data is binary, not text").hint(hint));
    }
    Ok(())
}

/// `text` in `encoding`. A character that the encoding lacks is an error, never a question mark.
pub fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, DataError> {
    let marked = || std::iter::once(0xFEFF).chain(text.encode_utf16());
    let narrowed = |byte: fn(char) -> Option<u8>| {
        let lacking = |character: char| {
            let message = format!("{encoding:?} cannot hold {}", Cell::Text(&character.to_string()).describe());
            DataError::new(message).hint("use Encoding: 'UTF8'")
        };
        text.chars().map(|character| byte(character).ok_or_else(|| lacking(character))).collect()
    };
    match encoding {
        Encoding::Ascii => narrowed(|character| u8::try_from(character).ok().filter(u8::is_ascii)),
        Encoding::Utf8 | Encoding::Binary => Ok(text.into()),
        Encoding::Utf8Bom => Ok(["\u{feff}", text].concat().into()),
        Encoding::Utf16Le => Ok(marked().flat_map(u16::to_le_bytes).collect()),
        Encoding::Utf16Be => Ok(marked().flat_map(u16::to_be_bytes).collect()),
        Encoding::Utf32 => Ok(['\u{feff}']
            .into_iter()
            .chain(text.chars())
            .flat_map(|character| u32::from(character).to_le_bytes())
            .collect()),
        Encoding::Windows1252 => {
            narrowed(|character| CP1252.encode(character.encode_utf8(&mut [0; 4])).ok().map(|bytes| bytes[0]))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    #[test]
    fn what_is_encoded_is_decoded() {
        for encoding in [Utf8, Utf8Bom, Utf16Le, Utf16Be, Utf32] {
            let bytes = encode("é€😀", encoding).unwrap();
            assert_eq!(&*Value::from_bytes(bytes).decode(None).unwrap(), "é€😀");
        }
        assert_eq!(encode("aé€Ÿ", Windows1252).unwrap(), b"a\xE9\x80\x9F");
        let every_byte: Vec<u8> = (1..=255).collect();
        assert_eq!(encode(&decode_bytes(&every_byte, Windows1252).unwrap(), Windows1252).unwrap(), every_byte);
    }

    #[test]
    fn what_does_not_fit_is_an_error() {
        assert_eq!(encode("aĀ", Windows1252).unwrap_err().message, "Windows1252 cannot hold 'Ā'");
        let error = decode_bytes(b"\xFF\xFEa\0\n\0\0\xD8", Utf8).unwrap_err();
        assert_eq!(error.message, "line 2 of the data is not valid UTF-16 text");
    }
}
