//! Text that a spreadsheet would run.

/// Whether a cell that starts with `byte` needs a closer look. The full-width signs start with 0xEF.
#[inline(always)]
pub(crate) const fn may_start_formula(byte: u8) -> bool {
    matches!(byte, b'=' | b'@' | b'\t' | b'\r' | b'\n' | b'+' | b'-' | 0xEF)
}

#[inline(always)]
pub(crate) fn is_formula(text: &str) -> bool {
    may_be_formula(text.as_bytes()) && could_run(text)
}

/// False for most text, and for the negative numbers that fill so many columns.
#[inline(always)]
pub(crate) fn may_be_formula(text: &[u8]) -> bool {
    match text {
        [b'-', digits @ ..] => !digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')),
        _ => text.first().is_some_and(|first| may_start_formula(*first)),
    }
}

#[inline(never)]
fn could_run(text: &str) -> bool {
    // Banks put a tab before a long number, to keep it as text.
    let text = text.trim_start_matches('\t');
    match text.strip_prefix(['+', '-', '＋', '－']) {
        Some(rest) => !is_signed_figure(rest) && !is_plain_text(rest),
        None => text.starts_with(['=', '@', ' ', '\r', '\n', '＝', '＠']),
    }
}

/// Whether what follows a sign is no expression, and calls and refers to nothing: `- Gebühr April`, `+++090/9337+++`.
fn is_plain_text(text: &str) -> bool {
    let is_harmless = |character: char| character.is_alphanumeric() || " +-*/.,:%'’?€£".contains(character);
    // `A1` is a cell, and `A:A` a column.
    let is_reference = |word: &str| {
        let row = word.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        (1..=3).contains(&(word.len() - row.len()))
            && row.starts_with(|next: char| next.is_ascii_digit() || next == ':')
    };
    let mut words = text.split(|character: char| !character.is_alphanumeric() && character != ':');
    let starts_with_word = text.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let is_words =
        |(left, right): (&str, &str)| left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric);
    let is_unfinished = text.trim_end().ends_with(['+', '-', '*', '/']);
    text.chars().all(is_harmless)
        && !words.any(is_reference)
        && (starts_with_word || is_unfinished || text.split(' ').zip(text.split(' ').skip(1)).any(is_words))
}

/// What follows the sign of a number, amount, percentage, offset or phone number. It can call and refer to nothing.
fn is_signed_figure(text: &str) -> bool {
    let is_currency_code = |word: &str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_unit = |word: &str| is_currency_code(word) || word.len() <= 3 && word.chars().all(char::is_alphabetic);
    let figure = match (text.rsplit_once(' '), text.split_once(' ')) {
        (Some((figure, unit)), _) if is_unit(unit) && !figure.is_empty() => figure,
        (_, Some((code, figure))) if is_currency_code(code) => figure,
        _ => text,
    };
    let is_currency = |character| matches!(character, '$' | '¢'..='¥' | '₠'..='⃀');
    let is_part = |character| "0123456789.,:%()-'’ \u{a0}\u{202f}".contains(character) || is_currency(character);
    figure.chars().all(is_part) || crate::table::Number::parse(figure).is_some() && !figure.starts_with('+')
}
