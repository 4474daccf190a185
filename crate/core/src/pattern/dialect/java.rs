//! Java's `DateTimeFormatter`, whose letters CLDR, Spark and Wrangle share.

use super::prelude::*;

/// Reading tries each choice of sections, so their number must stay small.
const MAX_SECTIONS: usize = 8;

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Java,
    tokens: &[],
    derived: "yyyy yy y yyy yyyyy yyyyyy G GGGG GGGGG Q QQ QQQ QQQQ MM M MMM MMMM MMMMM LLL LLLL dd d ppd DDD DD D pppD \
              EEE EEEE EEEEE ccc cccc e ee YYYY YY Y ww w W F g HH H ppH hh h pph KK K kk k a B mm m ss s \
              SSS S SS SSSS SSSSS SSSSSS SSSSSSS SSSSSSSS SSSSSSSSS n A N XXX XX X XXXX XXXXX xxx xx x xxxx xxxxx \
              O OOOO z zzzz v vvvv VV [ ]",
    borrowed: &[],
    step,
    quote: |text| {
        if text.contains(is_special) {
            // An apostrophe next to the quotes would read as one of them.
            let is_quoted = |char| is_special(char) || char == '\'';
            quote_between(text, is_quoted, |text| format!("'{}'", text.replace('\'', "''")))
        } else {
            text.replace('\'', "''")
        }
    },
    spacer: "",
};

fn is_special(char: char) -> bool {
    char.is_ascii_alphabetic() || "[]{}#".contains(char)
}

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    let count = |wanted| scanner.pieces.iter().filter(|piece| piece.token == wanted).count();
    let run = scanner.run();
    match scanner.next_char() {
        '\'' => quoted(scanner),
        '[' if count(Token::Open) == MAX_SECTIONS => {
            Err(scanner.error(1, &format!("has more than {MAX_SECTIONS} optional sections")))
        }
        '[' => scanner.take(1, [Token::Open]),
        ']' if count(Token::Open) == count(Token::Close) => Err(scanner.error(1, "has a ']' without a '['")),
        ']' => scanner.take(1, [Token::Close]),
        'p' => {
            let (start, unknown) = (scanner.at, scanner.unknown(run.len()));
            scanner.at += run.len();
            let padded = scanner.run();
            scanner.at = start;
            match token(padded, scanner.week_rule()) {
                Some(Token::Number(number)) if number.width > 1 => {
                    let spaces =
                        std::iter::repeat_n(Token::Literal(' '), run.len().saturating_sub(number.width.into()));
                    scanner.take(run.len() + padded.len(), spaces.chain([Token::Number(number)]))
                }
                Some(token @ (Token::Number(_) | Token::Name(_))) if run.len() <= 40 => {
                    scanner.take(run.len() + padded.len(), [token.filled(run.len() as u8, b' ')])
                }
                _ => Err(unknown),
            }
        }
        char if is_special(char) => match token(run, scanner.week_rule()) {
            Some(token) => scanner.take(run.len(), [token]),
            None if char == 'T' => {
                Err(PatternError { hint: Some("write it as 'T', in quotes".into()), ..scanner.unknown(1) })
            }
            None => Err(scanner.unknown(run.len())),
        },
        _ => scanner.take_literal(),
    }
}

fn token(run: &str, weeks: WeekRule) -> Option<Token> {
    let count = u8::try_from(run.len()).ok().filter(|&count| count < 20)?;
    let length = match count {
        ..=3 => Short,
        4 => Full,
        _ => Narrow,
    };
    let text = |of| name(of, length);
    Some(match (*run.as_bytes().first()?, count) {
        (b'G', ..=5) => text(Named::Era),
        (b'y' | b'u', 2) => last_digits(Field::Year, 2),
        (b'y' | b'u', _) => number(Field::Year, count),
        (b'Y', 2) => last_digits(Field::WeekYear(weeks), 2),
        (b'Y', _) => number(Field::WeekYear(weeks), count),
        (b'Q' | b'q', ..=2) => number(Field::Quarter, count),
        (b'Q' | b'q', 3 | 4) => text(Named::Quarter),
        (b'Q' | b'q', 5) => number(Field::Quarter, 1),
        (b'M' | b'L', ..=2) => number(Field::Month, count),
        (b'M', ..=5) => text(Named::Month),
        (b'L', ..=5) => text(Named::Month).alone(),
        (b'w', ..=2) => number(Field::Week(weeks), count),
        (b'W', 1) => number(Field::WeekOfMonth(weeks), 1),
        (b'F', 1) => number(Field::SevenDaysOfMonth, 1),
        (b'd', ..=2) => number(Field::Day, count),
        (b'D', ..=3) => number(Field::DayOfYear, count),
        (b'g', _) => number(Field::ModifiedJulianDay, count),
        (b'e', ..=2) | (b'c', 1) => number(Field::Weekday(weeks.first_day, 1), count),
        (b'E' | b'e', ..=5) => text(Named::Weekday),
        (b'c', 3..=5) => text(Named::Weekday).alone(),
        (b'a', 1) => name(Named::Period, Short),
        (b'B', 1 | 4 | 5) => name(Named::Period, Full),
        (b'H', ..=2) => number(Field::Hour, count),
        (b'h', ..=2) => number(Field::Hour12, count),
        (b'K', ..=2) => number(Field::Hour0To11, count),
        (b'k', ..=2) => number(Field::Hour1To24, count),
        (b'm', ..=2) => number(Field::Minute, count),
        (b's', ..=2) => number(Field::Second, count),
        (b'S', ..=9) => fraction(count),
        (b'n', _) => number(Field::Nanosecond, count),
        (b'A', _) => number(Field::SinceMidnight(3), count),
        (b'N', _) => number(Field::SinceMidnight(9), count),
        (b'V', 2) => zone(ZoneName::Id),
        (b'v', 1) => zone(ZoneName::GenericAbbreviation),
        (b'v', 4) => zone(ZoneName::GenericLong),
        (b'z', ..=3) => zone(ZoneName::Abbreviation),
        (b'z', 4) => zone(ZoneName::Long),
        (b'O', 1) => offset("GH:mm:ss"),
        (b'O' | b'Z', 4) => offset("GHH:MM:ss"),
        (b'Z', ..=3) => offset("+HHMM"),
        (b'Z', 5) => offset("ZHH:MM:ss"),
        (b'X', ..=5) => offset(["ZHHmm", "ZHHMM", "ZHH:MM", "ZHHMMss", "ZHH:MM:ss"][run.len() - 1]),
        (b'x', ..=5) => offset(["+HHmm", "+HHMM", "+HH:MM", "+HHMMss", "+HH:MM:ss"][run.len() - 1]),
        _ => return None,
    })
}

/// Text in apostrophes, where two of them stand for one.
fn quoted(scanner: &mut Scanner) -> Result<(), PatternError> {
    let rest = scanner.rest();
    let mut end = 1;
    loop {
        end += rest[end..].find('\'').ok_or_else(|| scanner.unclosed_quote())? + 1;
        if !rest[end..].starts_with('\'') {
            break;
        }
        end += 1;
    }
    let literal = if end == 2 { "'".to_owned() } else { rest[1..end - 1].replace("''", "'") };
    scanner.take(end, literal.chars().map(Token::Literal))
}
