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
        return whole_and_decimals(count.strip_prefix('-').unwrap_or(count)).map(|_| Ok(after_at_sign(shape)));
    }
    if let Some(count) = shape.trim_start_matches('\\').strip_prefix("/Date(") {
        return Some(microsoft_json(shape, shape.len() - count.len()));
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

/// `@1700000000`, whose digits tell its unit.
fn after_at_sign(shape: &str) -> ParsedShape {
    let mut cursor = Cursor::new(shape);
    cursor.literal(1);
    // As seconds, 13 digits would be past the year 9999.
    let unit = ((digit_run(cursor.rest().trim_start_matches('-')).max(10) - 10) / 3).min(3);
    push_count(&mut cursor, unit as u8 * 3);
    if !cursor.rest().is_empty() {
        cursor.push(trimmed_fraction(9, Some(b'.')), cursor.rest().len());
    }
    ParsedShape { tokens: cursor.tokens, form: Some(NamedFormat::unix(unit).form), ..ParsedShape::default() }
}

/// Passes a count since 1970, with any minus sign. Its unit has so many decimal `places` of a second.
fn push_count(cursor: &mut Cursor, places: u8) {
    let sign = usize::from(cursor.rest().starts_with('-'));
    cursor.push(number(Field::Unix(places), 1), sign + digit_run(&cursor.rest()[sign..]));
}

/// `/Date(1700000000000+0100)/`, whose count is at `start`.
fn microsoft_json(shape: &str, start: usize) -> Result<ParsedShape, Problem> {
    let mut cursor = Cursor::new(shape);
    cursor.literal(start);
    push_count(&mut cursor, 3);
    zone_text::scan(shape, cursor.at).map(|found| cursor.push(found.token, found.end - cursor.at));
    if !matches!(cursor.rest(), ")/" | ")\\/") {
        return Err(Problem::NotADate);
    }
    cursor.literal(cursor.rest().len());
    Ok(ParsedShape { tokens: cursor.tokens, form: Some(Form::MsJson), ..ParsedShape::default() })
}
