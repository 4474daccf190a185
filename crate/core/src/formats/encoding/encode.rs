//! Text as a file's bytes.

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::names::Encoding;
use crate::table::{Cell, DataError, Text};

/// `text` in the encoding that the step which wrote it named, or else in UTF-8.
pub fn stored(text: &Text) -> Result<Vec<u8>, DataError> {
    encode(text, text.encoding.and_then(Encoding::named).unwrap_or(Encoding::Utf8))
}

/// `text` in `encoding`. A character that the encoding lacks is an error, never a question mark.
pub fn encode(text: &str, encoding: Encoding) -> Result<Vec<u8>, DataError> {
    match encoding {
        Encoding::Utf8 => Ok(text.into()),
        Encoding::Utf8Bom => Ok(["\u{feff}", text].concat().into()),
        _ => encode_rarely(text, encoding).map_err(|lacking| {
            let message = format!("{} cannot hold {}", encoding.name(), Cell::Text(&lacking.to_string()).describe());
            DataError::new(message).hint("use Encoding: 'UTF8'")
        }),
    }
}

/// The error is the first character that the encoding lacks.
fn encode_rarely(text: &str, encoding: Encoding) -> Result<Vec<u8>, char> {
    crate::compact::require_full_build();
    // encoding_rs writes no UTF-16.
    let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
    match encoding {
        Encoding::Standard(encoding) if encoding == UTF_16LE => Ok(units().flat_map(u16::to_le_bytes).collect()),
        Encoding::Standard(encoding) if encoding == UTF_16BE => Ok(units().flat_map(u16::to_be_bytes).collect()),
        Encoding::Standard(encoding) => match encoding.encode(text) {
            (bytes, _, false) => Ok(bytes.into_owned()),
            _ => Err(text.chars().find(|it| encoding.encode(it.encode_utf8(&mut [0; 4])).2).unwrap_or_default()),
        },
        Encoding::Utf32 => {
            Ok(['\u{feff}'].into_iter().chain(text.chars()).flat_map(|it| u32::from(it).to_le_bytes()).collect())
        }
        _ => text.chars().find(|character| !character.is_ascii()).map_or_else(|| Ok(text.into()), Err),
    }
}
