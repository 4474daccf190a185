//! Shows bytes in each common encoding, for a person to choose from.

use encoding_rs::*;

use crate::formats::problem::{FileProblem, ReaderArgument};
use crate::table::DataError;

/// So much of a file is tried in each encoding.
const TRIED_BYTES: usize = 4 << 20;

/// `error`, with a choice for each common encoding in which `bytes` are text.
pub(super) fn offer_encodings(error: DataError, bytes: &[u8]) -> FileProblem {
    crate::compact::require_full_build();
    let narrow = [
        (WINDOWS_1252, "Western European"),
        (WINDOWS_1250, "Central European"),
        (WINDOWS_1251, "Cyrillic"),
        (WINDOWS_1254, "Turkish"),
        (SHIFT_JIS, "Japanese"),
        (GBK, "Simplified Chinese"),
        (BIG5, "Traditional Chinese"),
        (EUC_KR, "Korean"),
        (ISO_8859_2, "Central European"),
        (WINDOWS_1257, "Baltic"),
        (WINDOWS_1253, "Greek"),
        (WINDOWS_1255, "Hebrew"),
        (WINDOWS_1256, "Arabic"),
        (WINDOWS_874, "Thai"),
        (MACINTOSH, "Old Mac"),
    ];
    let wide = [(UTF_16LE, "Unicode"), (UTF_16BE, "Big-endian Unicode")];
    let has_zeros = bytes.iter().take(1024).any(|byte| *byte == 0);
    // The first line in doubt may be far down.
    let valid = if has_zeros { 0 } else { Encoding::utf8_valid_up_to(bytes) };
    let rest = &bytes[memchr::memrchr2(b'\n', b'\r', &bytes[..valid]).map_or(0, |end| end + 1)..];

    let mut readings: Vec<(String, String)> = Vec::new();
    let mut problem = FileProblem::from(error);
    for (encoding, script) in if has_zeros { &wide[..] } else { &narrow } {
        let Some(text) = text_in(encoding, rest).filter(|text| !has_zeros || text.contains(['\n', '\r'])) else {
            continue;
        };
        // Where an earlier encoding shows the first line alike, show a line that tells the two apart.
        let first = preview(&text, text.find(|character: char| !character.is_ascii()).unwrap_or(0));
        let shown = match readings.iter().find(|(earlier, _)| *earlier == first) {
            _ if readings.iter().any(|(_, earlier)| *earlier == text) => continue,
            Some((_, earlier)) => {
                let differing = text.char_indices().zip(earlier.chars()).find(|((_, ours), theirs)| ours != theirs);
                preview(&text, differing.map_or(0, |((at, _), _)| at))
            }
            None => first.clone(),
        };
        let title = format!("{script} ({})", encoding.name());
        problem = problem.offer(title, ReaderArgument::Encoding(encoding.name()), Some(&shown));
        readings.push((first, text));
    }
    problem.error.hint = Some(match problem.choices.first().map(|choice| &choice.argument) {
        Some(ReaderArgument::Encoding(name)) => {
            format!("name the encoding in which it reads right, as in Encoding: '{name}'")
        }
        _ => "save it as CSV in UTF-8, or name its Encoding".into(),
    });
    problem
}

/// The start of `bytes`, if it decodes to something that people write.
fn text_in(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    let (tried, mut decoder) = (&bytes[..bytes.len().min(TRIED_BYTES)], encoding.new_decoder_without_bom_handling());
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(tried.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(tried, &mut text, tried.len() == bytes.len());
    let is_unwritten = |character: char| matches!(character, '\0' | '\u{80}'..='\u{9f}');
    (result == DecoderResult::InputEmpty && !text.contains(is_unwritten)).then_some(text)
}

/// The line around `at`, from a little before it.
fn preview(text: &str, at: usize) -> String {
    const BEFORE: usize = 24;
    let line_start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let start = text.ceil_char_boundary(at.saturating_sub(BEFORE)).max(line_start);
    let shown: String =
        text[start..].chars().take_while(|character| !matches!(character, '\n' | '\r')).take(2 * BEFORE).collect();
    if start > line_start { format!("…{shown}") } else { shown }
}
