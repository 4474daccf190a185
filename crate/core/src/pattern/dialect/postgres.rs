//! The templates of PostgreSQL's `to_char`, with the further ones that Oracle has.

use super::prelude::*;

const ISO_YEAR: Field = Field::WeekYear(WeekRule::ISO);

const fn padded(of: Named, width: i8) -> Token {
    Token::Name(NameToken { of, length: Full, alone: false, case: Case::Usual, width: -width })
}

/// Tokens match in any letter case, and a name is written in the case of its token.
pub static SYNTAX: DialectSyntax = DialectSyntax {
    dialect: Dialect::Postgres,
    tokens: &[
        ("YYYY", number(Field::Year, 4)),
        ("YYY", last_digits(Field::Year, 3)),
        ("YY", last_digits(Field::Year, 2)),
        ("Y", last_digits(Field::Year, 1)),
        ("RRRR", number(Field::Year, 4)),
        ("RR", last_digits(Field::Year, 2)),
        ("IYYY", number(ISO_YEAR, 4)),
        ("IYY", last_digits(ISO_YEAR, 3)),
        ("IY", last_digits(ISO_YEAR, 2)),
        ("I", last_digits(ISO_YEAR, 1)),
        ("CC", number(Field::Century, 2)),
        ("AD", name(Named::Era, Short)),
        ("BC", name(Named::Era, Short)),
        ("A.D.", name(Named::Era, Dotted)),
        ("B.C.", name(Named::Era, Dotted)),
        ("Q", number(Field::Quarter, 1)),
        ("MM", number(Field::Month, 2)),
        ("MON", name(Named::Month, Short)),
        ("MONTH", padded(Named::Month, 9)),
        ("RM", padded(Named::RomanMonth, 4)),
        ("DD", number(Field::Day, 2)),
        ("DDD", number(Field::DayOfYear, 3)),
        ("IDDD", number(Field::DayOfIsoYear, 3)),
        ("DY", name(Named::Weekday, Short)),
        ("DAY", padded(Named::Weekday, 9)),
        ("D", number(Field::Weekday(7, 1), 1)),
        ("ID", number(Field::Weekday(1, 1), 1)),
        ("W", number(Field::SevenDaysOfMonth, 1)),
        ("WW", number(Field::SevenDaysOfYear, 2)),
        ("IW", number(Field::Week(WeekRule::ISO), 2)),
        ("J", number(Field::JulianDay, 1)),
        ("HH24", number(Field::Hour, 2)),
        ("HH12", number(Field::Hour12, 2)),
        ("HH", number(Field::Hour12, 2)),
        ("AM", name(Named::Period, Short)),
        ("PM", name(Named::Period, Short)),
        ("A.M.", name(Named::Period, Dotted)),
        ("P.M.", name(Named::Period, Dotted)),
        ("MI", number(Field::Minute, 2)),
        ("SS", number(Field::Second, 2)),
        ("SSSS", number(Field::SinceMidnight(0), 1)),
        ("SSSSS", number(Field::SinceMidnight(0), 1)),
        ("US", fraction(6)),
        ("MS", fraction(3)),
        ("FF", fraction(6)),
        ("TZH:TZM", offset("+HH:MM")),
        ("TZHTZM", offset("+HHMM")),
        ("TZH", offset("+HH")),
        ("TZM", number(Field::OffsetMinutes, 2)),
        ("OF", offset("+HH:mm")),
        ("TZ", zone(ZoneName::Abbreviation)),
        ("TZD", zone(ZoneName::Abbreviation)),
        ("TZR", zone(ZoneName::Id)),
    ],
    derived: "Y,YYY FMYYYY FMYY FMMM FMDD FMDDD FMWW FMIW FMHH24 FMHH12 FMMI FMSS Mon mon Month month FMMonth FMMONTH \
              FMmonth rm FMRM FMrm Dy dy Day day FMDay FMDAY FMday am a.m. ad a.d. tz FF1 FF2 FF4 FF5 FF7 FF8 FF9 \
              FMDDth FMDDTH DDth DDTH FMMMth Qth FMDDDth FMIWth",
    borrowed: &["RRRR", "RR", "FF", "FF7", "FF8", "FF9", "TZD", "TZR"],
    step,
    quote: |text| {
        let is_special = |char: char| char.is_ascii_alphanumeric() || "\"\\".contains(char);
        quote_between(text, is_special, |text| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
    },
    spacer: "\"\"",
};

fn step(scanner: &mut Scanner) -> Result<(), PatternError> {
    let rest = scanner.rest();
    let upper = rest[..rest.floor_char_boundary(12)].to_ascii_uppercase();
    let prefix = if upper.starts_with("FM") || upper.starts_with("TM") { 2 } else { 0 };
    match upper.as_bytes()[prefix..] {
        [b'"', ..] if prefix == 0 => return scanner.take_quoted(),
        [b'\\', b'"', ..] if prefix == 0 => return scanner.take_escaped(),
        [b'F', b'X', ..] => return scanner.take(prefix + 2, []),
        [b'F', b'F', digits @ b'1'..=b'9', ..] => return scanner.take(prefix + 3, [fraction(digits - b'0')]),
        // Oracle's decimal mark, as in `SSXFF`.
        [b'X', b'F', b'F', ..] => return scanner.take(prefix + 1, [Token::Literal('.')]),
        [b'O', b'F', ..] if upper.starts_with("FM") => return scanner.take(4, [offset("+H:mm")]),
        [b'T', b'Z', b'M', ..] => return scanner.take(prefix + 3, scanner.look_up("TZM")),
        [b'Y', b',', b'Y', b'Y', b'Y', ..] => {
            let tokens = [number(Field::Thousands, 1), Token::Literal(','), last_digits(Field::Year, 3)];
            return scanner.take(prefix + 5, tokens);
        }
        _ => {}
    }
    let Some((spelling, token)) = scanner.longest(&upper[prefix..]) else {
        return if prefix > 0 { scanner.take(prefix, []) } else { scanner.take_literal_unless_foreign() };
    };
    let length = prefix + spelling.len();
    let typed = &rest[prefix..length];
    let has_capitals_anyway =
        token.is_zone() || matches!(token.named(), Some(Named::Period | Named::Era | Named::RomanMonth));
    let token = match typed.as_bytes() {
        [b'a'..=b'z', ..] => token.cased(Case::Lower),
        [_, b'A'..=b'Z', ..] if !has_capitals_anyway => token.cased(Case::Upper),
        _ => token,
    };
    let token =
        if upper.starts_with("FM") || (prefix > 0 && token.named().is_some()) { token.unpadded() } else { token };
    match rest.get(length..length + 2).filter(|_| token.field().is_some()) {
        Some("th") => scanner.take(length + 2, [token, Token::Ordinal(Case::Lower)]),
        Some("TH") => scanner.take(length + 2, [token, Token::Ordinal(Case::Upper)]),
        _ => scanner.take(length, [token]),
    }
}
