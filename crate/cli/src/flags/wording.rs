//! Rewords advice about a script's arguments as advice about flags.

use datewright_core::assist::suggest::Change;
use datewright_core::read::{Naming, READ_OPTIONS};
use datewright_core::syntax::{TokenKind, lex, unquote};

use super::read_options::{falls_back_on_auto, flag_of};

/// The flags other than those of the read options.
const FLAGS: [(&str, &str); 13] = [
    ("Encoding", "--encoding"),
    ("Sheet", "--sheet"),
    ("Delimiter", "--delimiter"),
    ("QuoteCharacter", "--quote-character"),
    ("Header", "--header"),
    ("SkipLines", "--skip-lines"),
    ("SkipAfterHeader", "--skip-after-header"),
    ("SkipFooter", "--skip-footer"),
    ("KeepRows", "--keep-rows"),
    ("ErrorBehavior", "--on-error"),
    ("Zone", "--zone"),
    ("EscapeFormulas", "--escape-formulas"),
    ("ParseDates", "--column"),
];

fn flag_for(parameter: &str) -> Option<String> {
    let option = READ_OPTIONS.iter().find(|option| option.name(Naming::Script) == parameter);
    let other = || FLAGS.iter().find(|(name, _)| *name == parameter).map(|(_, flag)| flag.to_string());
    option.map(|option| format!("--{}", flag_of(option))).or_else(other)
}

/// `add Order: 'DMY'` becomes `add --order DMY`.
pub fn with_flags(advice: &str) -> String {
    let advice =
        advice.replace(" in ParseDates '", " in ParseDates: '").replace("add ParseDates '", "add ParseDates: '");
    let advice = advice.replace(" in ParseDates or FormatDates", "").replace(" in ParseDates,", ",");
    let (mut reworded, mut rest) = (String::new(), advice.strip_suffix(" in ParseDates").unwrap_or(&advice));
    while let Some(start) = rest.find(char::is_alphabetic) {
        let end =
            rest[start..].find(|character: char| !character.is_alphanumeric()).map_or(rest.len(), |end| start + end);
        let (word, after) = (&rest[start..end], &rest[end..]);
        reworded += &rest[..start];
        rest = after;
        // What is in quotes comes from the data.
        let is_quoted = reworded.matches('\'').count() % 2 == 1 && reworded.contains(" '");
        match (flag_for(word).filter(|_| !is_quoted), after.strip_prefix(": ").and_then(literal)) {
            (Some(flag), Some((mut values, after))) => {
                if matches!(&values[..], [auto, name] if auto == "auto" && falls_back_on_auto(name)) {
                    values.remove(0);
                }
                let between = if word == "Years" { ",".into() } else { format!(" {flag} ") };
                (reworded, rest) = (format!("{reworded}{flag} {}", values.join(&between)), after);
            }
            (Some(flag), None) if word != "ParseDates" => reworded += &flag,
            _ => reworded += word,
        }
    }
    reworded + rest
}

/// The values of the literal that `text` starts with, as a shell takes them, and the text after it.
fn literal(text: &str) -> Option<(Vec<String>, &str)> {
    let end = match text.starts_with(['\'', '"']) {
        _ if text.starts_with('[') => text.find(']')? + 1,
        true => lex(text).0.first()?.span.end,
        false => text.find([' ', ',', ';']).unwrap_or(text.len()),
    };
    let (spelled, after) = text.split_at(end);
    let tokens = lex(spelled).0.into_iter().filter(|token| token.kind == TokenKind::String);
    let mut values: Vec<String> = tokens.map(|token| shell_word(&unquote(&spelled[token.span.range()]))).collect();
    if values.is_empty() {
        values = spelled.trim_matches(['[', ']']).split(", ").map(Into::into).collect();
    }
    Some((values, after))
}

fn shell_word(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.chars().all(|character| character.is_alphanumeric() || "-_./:+".contains(character));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The flags that accept an offer.
pub fn flags_for(change: &Change) -> String {
    match change {
        Change::Read(name, None) => format!("--column {}", shell_word(name)),
        Change::Read(name, Some(format)) => {
            format!("--column {} --format {}", shell_word(name), shell_word(&unquote(format)))
        }
        Change::Join(is_joined) => format!("--join {is_joined}"),
        Change::Unpivot => "--unpivot".into(),
        Change::Trim => "--keep-rows false".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_become_flags() {
        assert_eq!(with_flags("add Order: 'DMY' or Order: 'MDY'"), "add --order DMY or --order MDY");
        assert_eq!(with_flags("SkipLines: 3, or Years: [1, 9999]"), "--skip-lines 3, or --years 1,9999");
        assert_eq!(with_flags("Formats: ['auto', 'd M'] reads it"), "--format auto --format 'd M' reads it");
        assert_eq!(with_flags("choose with Sheet: 'Zoë''s Order'"), r"choose with --sheet 'Zoë'\''s Order'");
    }
}
