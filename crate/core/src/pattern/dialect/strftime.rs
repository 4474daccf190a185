//! C's `strftime`, with GNU's flags, Python's `%f` and the fractions of chrono, which Polars uses.

use super::local_formats::take_local;
use super::prelude::*;

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Strftime,
    tokens: &[
        ("%Y", number(Field::Year, 4)),
        ("%y", last_digits(Field::Year, 2)),
        ("%C", number(Field::Hundreds, 2)),
        ("%q", number(Field::Quarter, 1)),
        ("%m", number(Field::Month, 2)),
        ("%b", name(Named::Month, Short)),
        ("%h", name(Named::Month, Short)),
        ("%B", name(Named::Month, Full)),
        ("%d", number(Field::Day, 2)),
        ("%e", spaced(Field::Day, 2)),
        ("%j", number(Field::DayOfYear, 3)),
        ("%a", name(Named::Weekday, Short)),
        ("%A", name(Named::Weekday, Full)),
        ("%u", number(Field::Weekday(1, 1), 1)),
        ("%w", number(Field::Weekday(7, 0), 1)),
        ("%G", number(Field::WeekYear(WeekRule::ISO), 4)),
        ("%g", last_digits(Field::WeekYear(WeekRule::ISO), 2)),
        ("%V", number(Field::Week(WeekRule::ISO), 2)),
        ("%U", number(Field::WeekFromFirst(7), 2)),
        ("%W", number(Field::WeekFromFirst(1), 2)),
        ("%H", number(Field::Hour, 2)),
        ("%k", spaced(Field::Hour, 2)),
        ("%I", number(Field::Hour12, 2)),
        ("%l", spaced(Field::Hour12, 2)),
        ("%p", name(Named::Period, Short)),
        ("%P", name(Named::Period, Short).cased(Case::Lower)),
        ("%M", number(Field::Minute, 2)),
        ("%S", number(Field::Second, 2)),
        ("%f", fraction(6)),
        ("%N", fraction(9)),
        ("%.f", Token::Fraction(Fraction { digits: 9, trim: Some(3), mark: Some(b'.') })),
        ("%s", number(Field::Unix(0), 1)),
        ("%z", offset("+HHMM")),
        ("%:z", offset("+HH:MM")),
        ("%::z", offset("+HH:MM:SS")),
        ("%:::z", offset("+HH:mm:ss")),
        ("%Z", zone(ZoneName::Abbreviation)),
    ],
    derived: "%-Y %-y %-m %_m %-d %-j %_j %-V %-U %-W %-H %-I %-M %-S %^b %^B %^a %^A %OB %Ob %#Z \
              %1N %2N %3N %4N %5N %7N %8N %s%3N",
    borrowed: &[],
    step,
    quote: |text| text.replace('%', "%%"),
    spacer: "",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    let Some(mut rest) = scanner.rest().strip_prefix('%') else {
        return scanner.take_literal();
    };
    let mut span_of = |set: &str| {
        let taken = &rest[..rest.find(|char| !set.contains(char)).unwrap_or(rest.len())];
        rest = &rest[taken.len()..];
        taken
    };
    let (flags, dot, width) = (span_of("-_0^#"), span_of("."), span_of("0123456789"));
    let (modifier, colons) = (span_of("EO"), span_of(":"));
    let letter = rest.chars().next();
    let length = scanner.rest().len() - rest.len() + letter.map_or(0, char::len_utf8);
    let unknown = scanner.unknown(length);
    let width = (!width.is_empty()).then(|| width.parse::<u8>().ok().filter(|&width| width <= 40));
    let (Some(letter), None | Some(Some(_))) = (letter, width) else { return Err(unknown) };
    let width = width.flatten();

    match (dot, letter, width) {
        ("", 'f' | 'N', Some(digits @ 1..=9)) => return scanner.take(length, [fraction(digits)]),
        ("", 'L', None) => return scanner.take(length, [fraction(3)]),
        (".", 'f', Some(digits @ 1..=9)) => return scanner.take(length, [Token::Literal('.'), fraction(digits)]),
        (_, 'f' | 'N', Some(_)) => return Err(unknown),
        ("", 's', None) if length == 2 && rest.starts_with("s%3N") => {
            return scanner.take(5, [number(Field::Unix(3), 1)]);
        }
        _ => {}
    }
    match scanner.look_up(&format!("%{dot}{colons}{letter}")) {
        Some(token) if modifier == "O" => scanner.take(length, [flagged(token.alone(), flags, width)]),
        Some(token) => scanner.take(length, [flagged(token, flags, width)]),
        None if dot.is_empty() && colons.is_empty() => {
            let first = scanner.pieces.len();
            shorthand(scanner, letter, length)?;
            if flags.contains('^') {
                scanner.pieces[first..].iter_mut().for_each(|piece| piece.token = piece.token.cased(Case::Upper));
            }
            Ok(())
        }
        None => Err(unknown),
    }
}

fn flagged(token: Token, flags: &str, width: Option<u8>) -> Token {
    let padding = flags.bytes().rfind(|flag| b"-_0".contains(flag));
    let token = match (token, padding) {
        (Token::Offset(style), Some(b'-')) if style.colon => Token::Offset(OffsetStyle { padded: false, ..style }),
        (_, Some(b'-')) => token.unpadded(),
        (Token::Number(number), _) => {
            let fill = padding.map_or(number.fill, |flag| if flag == b'_' { b' ' } else { b'0' });
            token.filled(width.unwrap_or(number.width), fill)
        }
        _ => token.filled(width.unwrap_or(0), b' '),
    };
    let is_usually_upper = token.is_zone() || token.named() == Some(Named::Period);
    match (flags.contains('#'), flags.contains('^')) {
        (true, _) if is_usually_upper => token.cased(Case::Lower),
        (true, _) | (_, true) if !is_usually_upper => token.cased(Case::Upper),
        _ => token,
    }
}

fn shorthand(scanner: &mut Scanner, letter: char, length: usize) -> Result<(), PatternError> {
    if let Some(locale) = scanner.locale {
        let time = locale.time_pattern(true);
        match letter {
            'c' => return take_local(scanner, length, &["EEE", locale.date_pattern(Style::Medium), time]),
            'x' => return take_local(scanner, length, &[locale.date_pattern(Style::Short)]),
            'X' => return take_local(scanner, length, &[time]),
            _ => {}
        }
    }
    let pattern = match letter {
        '%' => return scanner.take(length, [Token::Literal('%')]),
        'n' => "\n",
        't' => "\t",
        'c' => "%a %b %e %H:%M:%S %Y",
        'D' | 'x' => "%m/%d/%y",
        'F' => "%Y-%m-%d",
        'r' => "%I:%M:%S %p",
        'R' => "%H:%M",
        'T' | 'X' => "%H:%M:%S",
        'v' => "%e-%b-%Y",
        '+' => "%Y-%m-%dT%H:%M:%S%.f%:z",
        _ => return Err(scanner.unknown(length)),
    };
    scanner.take_shorthand(length, pattern)
}
