//! The date masks of DataMapper, in PlanetPress and OL Connect.

use super::prelude::*;

const PERIOD: Token = name(Named::Period, Short);

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Datamapper,
    tokens: &[
        ("yyyy", number(Field::Year, 4)),
        ("yy", last_digits(Field::Year, 2)),
        ("mm", number(Field::Month, 2)),
        ("M", name(Named::Month, Short)),
        ("MM", name(Named::Month, Full)),
        ("dd", number(Field::Day, 2)),
        ("D", name(Named::Weekday, Short)),
        ("DD", name(Named::Weekday, Full)),
        ("hh", number(Field::Hour, 2)),
        ("hh", number(Field::Hour12, 2)),
        ("ap", PERIOD),
        ("nn", number(Field::Minute, 2)),
        ("ss", number(Field::Second, 2)),
        ("ms", fraction(3)),
        ("xxx", offset("+HH:MM")),
        ("xx", offset("+HHMM")),
        ("x", offset("+HHmm")),
    ],
    derived: "",
    borrowed: &[],
    step,
    quote: |text| {
        let escape = |char: char| (char.is_ascii_alphabetic() || char == '\\').then_some('\\');
        text.chars().flat_map(|char| escape(char).into_iter().chain([char])).collect()
    },
    spacer: "",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    match (scanner.next_char(), scanner.longest(scanner.rest())) {
        ('\\', _) => scanner.take_escaped()?,
        ('M' | 'D', _) if scanner.run().len() > 2 => return Err(scanner.unknown(scanner.run().len())),
        (_, Some((spelling, token))) => scanner.take(spelling.len(), [token])?,
        ('y' | 'm' | 'd' | 'h' | 'n' | 's', None) if stands_alone(scanner) => return Err(scanner.unknown(1)),
        (_, None) => scanner.take_literal_unless_foreign()?,
    }
    // What `hh` means is known only at the end of the mask.
    if scanner.rest().is_empty() {
        let hour = if scanner.pieces.iter().any(|piece| piece.token == PERIOD) { Field::Hour12 } else { Field::Hour };
        let hours = scanner.pieces.iter_mut().filter(|piece| piece.token.field().is_some_and(Field::is_hour));
        hours.for_each(|piece| piece.token = number(hour, 2));
    }
    Ok(())
}

/// Half a marker, as in `d/m/yyyy`, rather than a letter of a word.
fn stands_alone(scanner: &Scanner) -> bool {
    let after_letter = scanner.pieces.last().is_some_and(|last| last.token.literal().is_none_or(char::is_alphabetic));
    !after_letter && !scanner.rest()[1..].starts_with(char::is_alphabetic)
}
