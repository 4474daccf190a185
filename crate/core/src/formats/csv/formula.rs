//! Text that a spreadsheet would run.

/// Whether a cell that starts with `byte` needs a closer look.
#[inline(always)]
pub(crate) const fn may_start_formula(byte: u8) -> bool {
    matches!(byte, b'=' | b'@' | b'\t' | b'\r' | b'+' | b'-')
}

#[inline(always)]
pub(crate) fn is_formula(text: &str) -> bool {
    match text.as_bytes().first() {
        Some(b'+' | b'-') => !is_signed_figure(&text[1..]),
        first => first.is_some_and(|byte| may_start_formula(*byte)),
    }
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
