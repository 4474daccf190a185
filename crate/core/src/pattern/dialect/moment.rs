//! The tokens of Moment and Day.js.

use super::local_formats::take_local;
use super::prelude::*;

pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Moment,
    tokens: &[
        ("YYYY", number(Field::Year, 4)),
        ("YY", last_digits(Field::Year, 2)),
        ("Y", number(Field::Year, 4)),
        ("YYYYY", number(Field::Year, 5)),
        ("y", number(Field::Year, 1)),
        ("yy", number(Field::Year, 2)),
        ("yyy", number(Field::Year, 3)),
        ("yyyy", number(Field::Year, 4)),
        ("N", name(Named::Era, Short)),
        ("NN", name(Named::Era, Short)),
        ("NNN", name(Named::Era, Short)),
        ("NNNN", name(Named::Era, Full)),
        ("NNNNN", name(Named::Era, Short)),
        ("Q", number(Field::Quarter, 1)),
        ("MM", number(Field::Month, 2)),
        ("M", number(Field::Month, 1)),
        ("MMM", name(Named::Month, Short)),
        ("MMMM", name(Named::Month, Full)),
        ("DD", number(Field::Day, 2)),
        ("D", number(Field::Day, 1)),
        ("DDDD", number(Field::DayOfYear, 3)),
        ("DDD", number(Field::DayOfYear, 1)),
        ("d", number(Field::Weekday(7, 0), 1)),
        ("E", number(Field::Weekday(1, 1), 1)),
        ("ddd", name(Named::Weekday, Short)),
        ("dddd", name(Named::Weekday, Full)),
        ("dd", name(Named::Weekday, Shortest)),
        ("gggg", number(Field::WeekYear(WeekRule::US), 4)),
        ("ggggg", number(Field::WeekYear(WeekRule::US), 5)),
        ("gg", last_digits(Field::WeekYear(WeekRule::US), 2)),
        ("ww", number(Field::Week(WeekRule::US), 2)),
        ("w", number(Field::Week(WeekRule::US), 1)),
        ("GGGG", number(Field::WeekYear(WeekRule::ISO), 4)),
        ("GGGGG", number(Field::WeekYear(WeekRule::ISO), 5)),
        ("GG", last_digits(Field::WeekYear(WeekRule::ISO), 2)),
        ("WW", number(Field::Week(WeekRule::ISO), 2)),
        ("W", number(Field::Week(WeekRule::ISO), 1)),
        ("HH", number(Field::Hour, 2)),
        ("H", number(Field::Hour, 1)),
        ("hh", number(Field::Hour12, 2)),
        ("h", number(Field::Hour12, 1)),
        ("kk", number(Field::Hour1To24, 2)),
        ("k", number(Field::Hour1To24, 1)),
        ("A", name(Named::Period, Short)),
        ("a", name(Named::Period, Short).cased(Case::Lower)),
        ("mm", number(Field::Minute, 2)),
        ("m", number(Field::Minute, 1)),
        ("ss", number(Field::Second, 2)),
        ("s", number(Field::Second, 1)),
        ("Z", offset("+HH:MM")),
        ("ZZ", offset("+HHMM")),
        ("z", zone(ZoneName::Abbreviation)),
        ("zz", zone(ZoneName::Long)),
        ("X", number(Field::Unix(0), 1)),
        ("x", number(Field::Unix(3), 1)),
    ],
    derived: "e Do Mo Qo DDDo do wo Wo yo YYYYYY SSS S SS SSSS SSSSS SSSSSS SSSSSSS SSSSSSSS SSSSSSSSS",
    borrowed: &[],
    step,
    quote: |text| {
        let bracketed =
            |part| quote_between(part, |char| char.is_ascii_alphabetic() || char == '\\', |it| format!("[{it}]"));
        text.split('[').map(bracketed).collect::<Vec<_>>().join("\\[")
    },
    spacer: "[]",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    let (rest, run) = (scanner.rest(), scanner.run());
    match scanner.next_char() {
        '[' => match rest[1..].split('[').next().and_then(|inside| inside.rfind(']')) {
            Some(length) => scanner.take(length + 2, rest[1..=length].chars().map(Token::Literal)),
            None => scanner.take_literal(),
        },
        '\\' => match scanner.longest(&rest[1..]) {
            Some((spelling, _)) => scanner.take(1 + spelling.len(), spelling.chars().map(Token::Literal)),
            None => scanner.take_escaped(),
        },
        'L' | 'l' => local_format(scanner),
        'S' => scanner.take(run.len().min(9), [fraction(run.len().min(9) as u8)]),
        'Y' if run.len() >= 6 => scanner.take(6, [Token::Literal('+'), number(Field::Year, 6)]),
        'e' => scanner.take(1, [number(Field::Weekday(scanner.week_rule().first_day, 0), 1)]),
        _ => {
            let Some((spelling, mut token)) = scanner.longest(rest) else {
                return scanner.take_literal_unless_foreign();
            };
            if let Token::Number(NumberToken { field: Field::Week(rule) | Field::WeekYear(rule), .. }) = &mut token
                && *rule == WeekRule::US
            {
                *rule = scanner.week_rule();
            }
            if rest[spelling.len()..].starts_with('o') && ["M", "Q", "D", "DDD", "d", "w", "W", "y"].contains(&spelling)
            {
                return scanner.take(spelling.len() + 1, [token, Token::Ordinal(Case::Lower)]);
            }
            scanner.take(spelling.len(), [token])
        }
    }
}

/// `LT`, `LTS`, `L` to `LLLL`, and their shorter forms in lower case.
fn local_format(scanner: &mut Scanner) -> Result<(), PatternError> {
    const ENGLISH: [(&str, &str, Option<Style>, Option<bool>); 10] = [
        ("LTS", "h:mm:ss A", None, Some(true)),
        ("LT", "h:mm A", None, Some(false)),
        ("LLLL", "dddd, MMMM D, YYYY h:mm A", Some(Style::Full), Some(false)),
        ("LLL", "MMMM D, YYYY h:mm A", Some(Style::Long), Some(false)),
        ("LL", "MMMM D, YYYY", Some(Style::Long), None),
        ("L", "MM/DD/YYYY", Some(Style::Short), None),
        ("llll", "ddd, MMM D, YYYY h:mm A", Some(Style::Full), Some(false)),
        ("lll", "MMM D, YYYY h:mm A", Some(Style::Long), Some(false)),
        ("ll", "MMM D, YYYY", Some(Style::Long), None),
        ("l", "M/D/YYYY", Some(Style::Short), None),
    ];
    let Some(&(spelling, english, date, seconds)) = ENGLISH.iter().find(|it| scanner.rest().starts_with(it.0)) else {
        return scanner.take_literal();
    };
    let Some(locale) = scanner.locale.filter(|locale| !["en", "en-US"].contains(&locale.tag())) else {
        return scanner.take_shorthand(spelling.len(), english);
    };
    let date = date.map(|style| {
        let pattern = locale.date_pattern(style);
        let unpadded = || pattern.replace("dd", "d").replace("MM", "M");
        match spelling {
            "l" => unpadded(),
            "L" => unpadded().replace('d', "dd").replace('M', "MM"),
            _ if spelling.starts_with('l') => pattern.replace("MMMM", "MMM").replace("EEEE", "EEE"),
            _ => pattern.to_owned(),
        }
    });
    let parts = [date.as_deref(), seconds.map(|seconds| locale.time_pattern(seconds))];
    take_local(scanner, spelling.len(), &parts.into_iter().flatten().collect::<Vec<_>>())
}
