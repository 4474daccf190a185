//! String literals, read and written.

/// A literal that stands for exactly `text`, so that users' text stays text in a generated script.
pub fn quote(text: &str) -> String {
    if !text.contains(['\'', '\t', '\r', '\n']) {
        return format!("'{text}'");
    }
    let escaped =
        ESCAPES.iter().fold(text.to_owned(), |text, (letter, meaning)| text.replace(*meaning, &format!("\\{letter}")));
    format!("\"{escaped}\"")
}

/// The text of a string token, which may be unclosed.
pub fn unquote(token: &str) -> String {
    if let Some(raw) = token.strip_prefix("\"\"\"") {
        let raw = raw.strip_suffix("\"\"\"").unwrap_or(raw);
        return raw.strip_prefix("\r\n").or_else(|| raw.strip_prefix('\n')).unwrap_or(raw).to_owned();
    }
    match token.split_at_checked(1) {
        Some(("'", inner)) => inner.strip_suffix('\'').unwrap_or(inner).replace("''", "'"),
        Some((_, inner)) => unescape(inner.strip_suffix('"').unwrap_or(inner), false),
        None => String::new(),
    }
}

/// The backslash comes first, so that `quote` does not escape its own escapes.
pub(super) const ESCAPES: [(char, char); 5] = [('\\', '\\'), ('"', '"'), ('r', '\r'), ('n', '\n'), ('t', '\t')];

pub(super) fn unescape(text: &str, doubled_braces: bool) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                let letter = characters.next();
                plain.extend(ESCAPES.iter().find(|escape| Some(escape.0) == letter).map(|escape| escape.1));
            }
            '{' | '}' if doubled_braces && characters.as_str().starts_with(character) => {
                plain.extend(characters.next())
            }
            _ => plain.push(character),
        }
    }
    plain
}
