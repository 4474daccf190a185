//! Go's layouts, which spell out the time Mon Jan 2 15:04:05 MST 2006.

use super::prelude::*;

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Go,
    tokens: &[
        ("2006", number(Field::Year, 4)),
        ("06", last_digits(Field::Year, 2)),
        ("01", number(Field::Month, 2)),
        ("1", number(Field::Month, 1)),
        ("Jan", name(Named::Month, Short)),
        ("January", name(Named::Month, Full)),
        ("02", number(Field::Day, 2)),
        ("2", number(Field::Day, 1)),
        ("_2", spaced(Field::Day, 2)),
        ("002", number(Field::DayOfYear, 3)),
        ("__2", spaced(Field::DayOfYear, 3)),
        ("Mon", name(Named::Weekday, Short)),
        ("Monday", name(Named::Weekday, Full)),
        ("15", number(Field::Hour, 2)),
        ("03", number(Field::Hour12, 2)),
        ("3", number(Field::Hour12, 1)),
        ("PM", name(Named::Period, Short)),
        ("pm", name(Named::Period, Short).cased(Case::Lower)),
        ("04", number(Field::Minute, 2)),
        ("4", number(Field::Minute, 1)),
        ("05", number(Field::Second, 2)),
        ("5", number(Field::Second, 1)),
        ("Z07:00", offset("ZHH:MM")),
        ("Z0700", offset("ZHHMM")),
        ("Z07", offset("ZHH")),
        ("Z07:00:00", offset("ZHH:MM:SS")),
        ("Z070000", offset("ZHHMMSS")),
        ("-07:00", offset("+HH:MM")),
        ("-0700", offset("+HHMM")),
        ("-07", offset("+HH")),
        ("-07:00:00", offset("+HH:MM:SS")),
        ("-070000", offset("+HHMMSS")),
        ("MST", zone(ZoneName::Abbreviation)),
    ],
    derived: ".0 .00 .000 .0000 .00000 .000000 .0000000 .00000000 .000000000 \
              ,0 ,00 ,000 ,0000 ,00000 ,000000 ,0000000 ,00000000 ,000000000 \
              .9 .99 .999 .9999 .99999 .999999 .9999999 .99999999 .999999999 ,999 ,999999 ,999999999",
    borrowed: &[],
    step,
    // Go has no quotes. Text that would read as a token is caught when a spelling is checked.
    quote: str::to_owned,
    spacer: "",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    let rest = scanner.rest();
    if let [mark @ (b'.' | b','), digit @ (b'0' | b'9'), ..] = *rest.as_bytes() {
        let after = rest[1..].trim_start_matches(char::from(digit));
        let length = rest.len() - after.len();
        let digits = (length - 1).min(9) as u8;
        match (after.starts_with(|char: char| char.is_ascii_digit()), digit) {
            (true, _) => {}
            (false, b'0') => return scanner.take(length, [Token::Literal(mark.into()), fraction(digits)]),
            (false, _) => return scanner.take(length, [trimmed_fraction(digits, Some(mark))]),
        }
    }
    if ["yy", "YY", "%Y", "%d"].iter().any(|foreign| rest.starts_with(foreign)) {
        return Err(scanner.unknown(scanner.run().len().max(2)));
    }
    match scanner.longest(rest) {
        Some(("Jan" | "Mon", _)) if rest[3..].starts_with(|char: char| char.is_ascii_lowercase()) => {
            scanner.take_literal()
        }
        Some((spelling, token)) if !rest.starts_with("_2006") => scanner.take(spelling.len(), [token]),
        _ => scanner.take_literal(),
    }
}
