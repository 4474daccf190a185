//! A cell's text, made plain and reduced to its shape.

/// The longest text that can be a date, in bytes.
pub const MAX_TEXT: usize = 240;

/// `text` with every digit made `0`, and every byte of any kind of space made a plain one.
pub fn shape_of(text: &str, shape: &mut String) {
    shape.clear();
    for char in text.chars() {
        match char {
            '0'..='9' => shape.push('0'),
            _ if char.is_whitespace() => shape.extend(std::iter::repeat_n(' ', char.len_utf8())),
            _ => shape.push(char),
        }
    }
}

/// What a character stands for in a date: full-width and other digits and signs become ASCII, invisible marks nothing.
#[inline]
pub fn plain_char(char: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(char as u32 - zero as u32, 10);
    match char {
        ..'\u{ad}' => Some(char),
        '\u{ad}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        '！'..='～' => char::from_u32(char as u32 - 0xfee0),
        '\u{660}'..='\u{669}' => digit('\u{660}'),
        '\u{6f0}'..='\u{6f9}' => digit('\u{6f0}'),
        '\u{966}'..='\u{96f}' => digit('\u{966}'),
        '\u{e50}'..='\u{e59}' => digit('\u{e50}'),
        '،' => Some(','),
        '॰' => Some('.'),
        '\u{2010}'..='\u{2014}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{2236}' => Some(':'),
        other => Some(other),
    }
}

/// The bytes at the start of `text` that pass `test`.
pub fn run_length(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|char| !test(char)).unwrap_or(text.len())
}

pub fn digit_run(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `text` as the grammar and the patterns see it.
pub fn tidy(text: &str, tidied: &mut String) {
    tidied.clear();
    tidied.extend(tidy_chars(text.trim()).take(MAX_TEXT + 1));
}

pub fn needs_tidying(text: &str) -> bool {
    text.len() > MAX_TEXT || !text.is_ascii() && !tidy_chars(text).eq(text.chars())
}

/// An en dash stays one after a time, where it ends a range and is no offset's sign.
fn tidy_chars(text: &str) -> impl Iterator<Item = char> {
    let follows_time = |before: &str| {
        before.contains([':', '：']) && before.trim_end().ends_with(|it: char| it.is_numeric() || "mM.h".contains(it))
    };
    text.char_indices().filter_map(move |(at, char)| match char {
        '–' | '—' if follows_time(&text[..at]) => Some('–'),
        _ => plain_char(char),
    })
}
