//! Text as a literal of each language, so that no script, column or file name can become code.

pub fn shell_word(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-+./:".contains(&byte));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn js_string(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('\r', r"\r");
    if text.contains(['\n', '\'']) {
        format!("`{}`", escaped.replace('`', r"\`").replace("${", r"\${"))
    } else {
        format!("'{escaped}'")
    }
}

fn python_escaped(char: char) -> String {
    match char {
        '"' | '\\' | '\n' | '\r' | '\t' => char.escape_default().to_string(),
        _ if char.is_control() => format!("\\u{:04x}", u32::from(char)),
        _ => char.to_string(),
    }
}

pub fn python_string(text: &str) -> String {
    format!("\"{}\"", text.chars().map(python_escaped).collect::<String>())
}

/// As [`python_string`], with its lines kept as lines.
pub fn python_text(text: &str) -> String {
    let escaped = |char: char| if "\n\"".contains(char) { char.to_string() } else { python_escaped(char) };
    let lines = text.chars().map(escaped).collect::<String>().replace("\"\"\"", r#"\"\"\""#);
    format!("\"\"\"\\\n{lines}\n\"\"\"")
}

pub fn duckdb_string(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn duckdb_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn spark_string(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'").replace('\t', r"\t"))
}

pub fn spark_name(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

/// `items`, each written by `write`, with commas between.
pub fn listed<T: AsRef<str>>(items: &[T], write: impl Fn(&str) -> String) -> String {
    items.iter().map(|item| write(item.as_ref())).collect::<Vec<_>>().join(", ")
}
