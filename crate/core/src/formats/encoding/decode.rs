//! A file's bytes as text.

use std::sync::Arc;

use encoding_rs::DecoderResult;

use super::names::Encoding;
use super::previews::offer_encodings;
use crate::compact::require_full_build;
use crate::formats::kind::refuse_known_files;
use crate::formats::problem::FileProblem;
use crate::table::value::text::TextSource;
use crate::table::{DataError, Text, Value, as_text, into_string};

const UTF8_MARK: &str = "\u{feff}";
const UTF32_MARK: &[u8] = b"\xFF\xFE\0\0";

impl Value {
    /// A file's bytes: text if they are UTF-8 or have a byte-order mark. Otherwise they wait for a step's Encoding.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Self {
        if as_text(&bytes).is_none() {
            let marked = is_marked(&bytes).then(|| decode_bytes(&bytes, Encoding::Utf8).ok()).flatten();
            return marked.map_or_else(|| Self::Bytes(Arc::new(bytes)), Self::Text);
        }
        let source = source_of(&bytes);
        if source == TextSource::MarkedFile {
            bytes.drain(..UTF8_MARK.len());
        }
        // SAFETY: validated above, and the mark was a whole character.
        Self::Text(Text::of_file(unsafe { String::from_utf8_unchecked(bytes) }.into(), source))
    }

    /// [`Self::from_bytes`] for bytes that outlive every run, which UTF-8 then needs no copy of.
    pub fn from_lasting_bytes(bytes: &'static [u8]) -> Self {
        match as_text(bytes) {
            Some(text) => Self::Text(Text::of_file(text.trim_start_matches(UTF8_MARK).into(), source_of(bytes))),
            None => Self::from_bytes(bytes.to_vec()),
        }
    }

    /// The bytes of a stream. Those of text are UTF-8.
    pub fn stream_bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Text(text) => text.as_bytes(),
            _ => &[],
        }
    }

    /// The text of a stream, which `encoding` decodes if it is still a file's bytes.
    pub fn decode(&self, encoding: Option<Encoding>) -> Result<Text, FileProblem> {
        refuse_known_files(self.stream_bytes())?;
        let text = match (self, encoding.unwrap_or(Encoding::Utf8)) {
            (Self::Bytes(bytes), encoding) => decode_bytes(bytes, encoding)?,
            (Self::Text(text), encoding @ (Encoding::Standard(_) | Encoding::Utf32))
                if text.source == TextSource::File =>
            {
                decode_bytes(text.as_bytes(), encoding)?
            }
            (Self::Text(text), _) => text.clone(),
            _ => return Err(DataError::new(format!("expected text, found {}", self.cell().describe())).into()),
        };
        if text.bytes().take(1024).any(|byte| byte == 0) {
            let error = DataError::new("the data is binary, not text");
            return Err(offer_encodings(error, self.stream_bytes()));
        }
        Ok(text)
    }
}

fn is_marked(bytes: &[u8]) -> bool {
    [UTF8_MARK.as_bytes(), b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| bytes.starts_with(mark))
}

fn source_of(bytes: &[u8]) -> TextSource {
    if is_marked(bytes) { TextSource::MarkedFile } else { TextSource::File }
}

/// A byte-order mark wins over `encoding`.
fn decode_bytes(bytes: &[u8], encoding: Encoding) -> Result<Text, FileProblem> {
    require_full_build();
    let (name, decoded) = match encoding {
        _ if bytes.starts_with(UTF32_MARK) => ("UTF-32", decode_utf32(&bytes[UTF32_MARK.len()..])),
        Encoding::Utf32 if !is_marked(bytes) => ("UTF-32", decode_utf32(bytes)),
        Encoding::Standard(encoding) => decode_standard(bytes, encoding),
        _ => decode_standard(bytes, encoding_rs::UTF_8),
    };
    match decoded {
        Ok(text) if is_marked(bytes) => Ok(Text::of_file(text.into(), TextSource::MarkedFile)),
        Ok(text) => Ok(text.into()),
        Err(valid) => {
            let error = DataError::at(&valid, valid.len(), format_args!("is not valid {name} text"));
            Err(match is_marked(bytes) {
                true => {
                    error.hint("its byte-order mark rules out another Encoding, so the file is damaged there").into()
                }
                false => offer_encodings(error, bytes),
            })
        }
    }
}

/// The name of the encoding that was used, and the text. The error is the text before the first fault.
fn decode_standard(bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> (&'static str, Result<String, String>) {
    let (mut decoder, mut text, mut rest) = (encoding.new_decoder(), Vec::new(), bytes);
    let mut piece = vec![0; 1 << 16];
    text.reserve(bytes.len());
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(rest, &mut piece, true);
        text.extend_from_slice(&piece[..written]);
        rest = &rest[read..];
        match result {
            DecoderResult::OutputFull => {}
            DecoderResult::InputEmpty => return (decoder.encoding().name(), Ok(into_string(text))),
            DecoderResult::Malformed(..) => return (decoder.encoding().name(), Err(into_string(text))),
        }
    }
}

/// SCL has UTF-32, and the Encoding Standard does not.
fn decode_utf32(bytes: &[u8]) -> Result<String, String> {
    let units = bytes.as_chunks().0.iter();
    let text: String = units.map_while(|unit| char::from_u32(u32::from_le_bytes(*unit))).collect();
    if 4 * text.chars().count() == bytes.len() { Ok(text) } else { Err(text) }
}
