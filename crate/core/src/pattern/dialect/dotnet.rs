//! .NET's custom and standard date and time format strings.

use super::local_formats::take_local;
use super::prelude::*;

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Dotnet,
    tokens: &[
        ("yyyy", number(Field::Year, 4)),
        ("yyy", number(Field::Year, 3)),
        ("yy", last_digits(Field::Year, 2)),
        ("y", last_digits(Field::Year, 2).unpadded()),
        ("MM", number(Field::Month, 2)),
        ("M", number(Field::Month, 1)),
        ("MMM", name(Named::Month, Short)),
        ("MMMM", name(Named::Month, Full)),
        ("dd", number(Field::Day, 2)),
        ("d", number(Field::Day, 1)),
        ("ddd", name(Named::Weekday, Short)),
        ("dddd", name(Named::Weekday, Full)),
        ("HH", number(Field::Hour, 2)),
        ("H", number(Field::Hour, 1)),
        ("hh", number(Field::Hour12, 2)),
        ("h", number(Field::Hour12, 1)),
        ("mm", number(Field::Minute, 2)),
        ("m", number(Field::Minute, 1)),
        ("ss", number(Field::Second, 2)),
        ("s", number(Field::Second, 1)),
        ("tt", name(Named::Period, Short)),
        ("t", name(Named::Period, Narrow)),
        ("zzz", offset("+HH:MM")),
        ("zz", offset("+HH")),
        ("z", offset("+H")),
        ("K", offset("?HH:MM")),
        ("gg", name(Named::Era, Dotted)),
        ("g", name(Named::Era, Dotted)),
    ],
    derived: "yyyyy yyyyyy fffffff f ff fff ffff fffff ffffff .FFFFFFF .F .FF .FFF .FFFF .FFFFF .FFFFFF \
              FFFFFFF F FF FFF FFFF FFFFF FFFFFF",
    borrowed: &[],
    step,
    quote: |text| {
        let is_special = |char: char| char.is_ascii_alphabetic() || "'\"\\%".contains(char);
        quote_between(text, is_special, |text| format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'")))
    },
    spacer: "''",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    if scanner.text.len() == 1 {
        return standard(scanner);
    }
    let (char, run) = (scanner.next_char(), scanner.run());
    let after = &scanner.rest()[char.len_utf8()..];
    match char {
        '\'' | '"' => scanner.take_quoted(),
        '\\' => scanner.take_escaped(),
        // `%` lets one letter be a whole pattern. Anywhere else, it is a strftime pattern in the wrong dialect.
        '%' if scanner.text.len() == 2 && scanner.at == 0 && after.starts_with(is_token_letter) => scanner.take(1, []),
        '%' => Err(scanner.unknown(1 + after.chars().next().map_or(0, char::len_utf8))),
        '/' | ':' => {
            let local =
                scanner.locale.map_or(char, |it| if char == '/' { it.date_separator() } else { it.time_separator() });
            let is_spaced =
                char == '/' && scanner.locale.is_some_and(|it| it.date_pattern(Style::Short).contains(". "));
            let separator = Token::Separator { plain: char as u8, local: local as u8, is_spaced };
            scanner.take(1, [if local == char { Token::Literal(char) } else { separator }])
        }
        'f' | 'F' if run.len() > 7 => Err(scanner.unknown(run.len())),
        'f' => scanner.take(run.len(), [fraction(run.len() as u8)]),
        'F' => {
            // A dot before it goes when the digits do.
            let dot = scanner.pieces.pop_if(|piece| piece.token == Token::Literal('.'));
            let bare_dot = usize::from(dot.is_some() && scanner.text[..scanner.at].ends_with('.'));
            scanner.at -= bare_dot;
            scanner.take(bare_dot + run.len(), [trimmed_fraction(run.len() as u8, dot.map(|_| b'.'))])
        }
        'K' => scanner.take(1, scanner.look_up("K")),
        'y' if run.len() > 4 => scanner.take(run.len(), [number(Field::Year, run.len().min(20) as u8)]),
        // A longer run means the same as the longest that the table has.
        _ => match scanner.longest(run) {
            Some((_, token)) => scanner.take(run.len(), [token]),
            None => scanner.take_literal_unless_foreign(),
        },
    }
}

fn is_token_letter(char: char) -> bool {
    "dfFghHKmMstyz".contains(char)
}

/// A pattern of one letter names a whole format.
fn standard(scanner: &mut Scanner) -> Result<(), PatternError> {
    let letter = scanner.next_char();
    if "RrUu".contains(letter) {
        scanner.take(0, [Token::InUtc])?;
    }
    let (invariant, date, seconds) = match letter {
        'O' | 'o' => ("yyyy-MM-ddTHH:mm:ss.fffffffK", None, None),
        'R' | 'r' => ("ddd, dd MMM yyyy HH:mm:ss 'GMT'", None, None),
        's' => ("yyyy-MM-ddTHH:mm:ss", None, None),
        'u' => ("yyyy-MM-dd HH:mm:ssZ", None, None),
        'd' => ("MM/dd/yyyy", Some(Style::Short), None),
        'D' => ("dddd, dd MMMM yyyy", Some(Style::Full), None),
        'f' => ("dddd, dd MMMM yyyy HH:mm", Some(Style::Full), Some(false)),
        'F' | 'U' => ("dddd, dd MMMM yyyy HH:mm:ss", Some(Style::Full), Some(true)),
        'g' => ("MM/dd/yyyy HH:mm", Some(Style::Short), Some(false)),
        'G' => ("MM/dd/yyyy HH:mm:ss", Some(Style::Short), Some(true)),
        'M' | 'm' => ("MMMM dd", Some(Style::MonthAndDay), None),
        'Y' | 'y' => ("yyyy MMMM", Some(Style::YearAndMonth), None),
        't' => ("HH:mm", None, Some(false)),
        'T' => ("HH:mm:ss", None, Some(true)),
        _ => {
            let hint = is_token_letter(letter).then(|| format!("write '%{letter}' for that token alone"));
            return Err(PatternError { hint, ..scanner.unknown(1) });
        }
    };
    match scanner.locale.filter(|_| date.is_some() || seconds.is_some()) {
        Some(locale) => {
            let parts = [date.map(|style| locale.date_pattern(style)), seconds.map(|it| locale.time_pattern(it))];
            take_local(scanner, 1, &parts.into_iter().flatten().collect::<Vec<_>>())
        }
        None => scanner.take_shorthand(1, invariant),
    }
}
