//! Cells that are one number: Unix times, spreadsheet serials, and the `/Date(…)/` of Microsoft's JSON.

use super::cursor::Cursor;
use super::parser::{DateForm, ParsedShape};
use crate::pattern::token::{number, trimmed_fraction};
use crate::pattern::{Field, Form, NamedFormat};
use crate::read::flag::problem::Problem;
use crate::read::layout::zone_text;
use crate::read::shape::text::digit_run;

/// `None` leaves the cell to the rest of the grammar, which also knows dates with no separators.
pub fn parse(shape: &str) -> Option<Result<ParsedShape, Problem>> {
    if let Some(count) = shape.strip_prefix('@') {
        return whole_and_decimals(count.strip_prefix('-').unwrap_or(count)).map(|_| marked(shape, 1, true));
    }
    if let Some(start) = shape
        .contains('(')
        .then(|| shape.find("Date("))
        .flatten()
        .filter(|&start| shape[..start].trim_start_matches('\\') == "/")
    {
        return Some(marked(shape, start + "Date(".len(), false));
    }
    let (digits, has_decimals) = whole_and_decimals(shape)?;
    let parsed = |date| Some(Ok(ParsedShape { date, ..ParsedShape::default() }));
    match (digits, has_decimals) {
        (5, _) => parsed(DateForm::Serial),
        (10, false) => {
            let tokens =
                vec![number(Field::Year, 4), number(Field::Month, 2), number(Field::Day, 2), number(Field::Hour, 2)];
            Some(Ok(ParsedShape { tokens, date: DateForm::Unix { digits: 10 }, ..ParsedShape::default() }))
        }
        (9 | 10 | 13 | 15 | 16 | 18 | 19, _) | (12, true) => parsed(DateForm::Unix { digits: digits as u8 }),
        (6..=8 | 12 | 14 | 17, false) | (14, true) => None,
        // File names put a dot between the date and the time.
        (8, true) if shape.len() == 15 => None,
        (4, false) => Some(Err(Problem::NoMonth)),
        _ => Some(Err(Problem::BareNumber)),
    }
}

fn whole_and_decimals(shape: &str) -> Option<(usize, bool)> {
    let digits = digit_run(shape);
    match shape[digits..].strip_prefix('.') {
        Some(decimals) => {
            (digits > 0 && !decimals.is_empty() && digit_run(decimals) == decimals.len()).then_some((digits, true))
        }
        None => (digits == shape.len()).then_some((digits, false)),
    }
}

/// A count since 1970 that says so itself, and starts at `start`.
fn marked(shape: &str, start: usize, is_unix: bool) -> Result<ParsedShape, Problem> {
    let mut cursor = Cursor::new(shape);
    cursor.literal(start);
    let sign = usize::from(cursor.rest().starts_with('-'));
    let digits = digit_run(&cursor.rest()[sign..]);
    if is_unix {
        // As seconds, 13 digits would be past the year 9999.
        let unit = (digits.max(10) - 10).div_euclid(3).min(3);
        cursor.push(number(Field::Unix(unit as u8 * 3), 1), sign + digits);
        if !cursor.rest().is_empty() {
            cursor.push(trimmed_fraction(9, Some(b'.')), cursor.rest().len());
        }
        return Ok(ParsedShape {
            tokens: cursor.tokens,
            form: Some(NamedFormat::unix(unit).form),
            ..ParsedShape::default()
        });
    }
    cursor.push(number(Field::Unix(3), 1), sign + digits);
    zone_text::scan(shape, cursor.at).map(|found| cursor.push(found.token, found.end - cursor.at));
    if !matches!(cursor.rest(), ")/" | ")\\/") {
        return Err(Problem::NotADate);
    }
    cursor.literal(cursor.rest().len());
    Ok(ParsedShape { tokens: cursor.tokens, form: Some(Form::MsJson), ..ParsedShape::default() })
}
