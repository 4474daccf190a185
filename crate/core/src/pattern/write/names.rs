//! The words that a pattern writes: names in a locale, and ordinal suffixes.

use crate::pattern::dialect::Dialect;
use crate::pattern::field::Field;
use crate::pattern::token::{Case, Length, NameToken, Named, Token};
use crate::time::{Locale, Names};

pub const ROMAN_MONTHS: [&str; 12] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];

/// What decides, besides its token, the form of a name.
pub struct Wording {
    locale: Locale,
    /// Most dialects have one month token, and inflect it only beside a day: `7 мая`, but `май 2024`.
    month_is_alone: bool,
    weekday_is_alone: bool,
    capitalizes: bool,
}

impl Wording {
    pub fn new(tokens: &[Token], dialect: Dialect, locale: Option<Locale>) -> Self {
        let has_day = tokens.iter().any(|token| token.field() == Some(Field::Day));
        // .NET's `R` is the mail format, which is English everywhere.
        let is_mail = tokens.first() == Some(&Token::InUtc) && tokens.last() == Some(&Token::Literal('T'));
        Self {
            locale: locale.filter(|_| !is_mail).unwrap_or(Locale::ENGLISH),
            month_is_alone: dialect != Dialect::Java && !has_day,
            weekday_is_alone: dialect != Dialect::Java,
            capitalizes: dialect == Dialect::Postgres,
        }
    }

    /// The names, and the field that picks one: by its value if it is the hour, else by its value less one.
    ///
    /// The 24 hours may be followed by words for the very minutes of midnight and noon.
    pub fn list(&self, name: NameToken) -> (Field, Vec<String>) {
        let local = |list| self.locale.names(list).collect::<Vec<_>>();
        let (month_alone, weekday_alone) = (name.alone || self.month_is_alone, name.alone || self.weekday_is_alone);
        let weekday = Field::Weekday(1, 1);
        let (field, names) = match (name.of, name.length) {
            (Named::Month, Length::Narrow) => (Field::Month, local(Names::NarrowMonths)),
            (Named::Month, Length::Full) if month_alone => (Field::Month, local(Names::MonthsAlone)),
            (Named::Month, Length::Full) => (Field::Month, local(Names::Months)),
            (Named::Month, _) if month_alone => (Field::Month, local(Names::ShortMonthsAlone)),
            (Named::Month, _) => (Field::Month, local(Names::ShortMonths)),
            (Named::RomanMonth, _) => (Field::Month, ROMAN_MONTHS.to_vec()),
            (Named::Weekday, Length::Narrow) => (weekday, local(Names::NarrowWeekdays)),
            (Named::Weekday, Length::Shortest) => (weekday, local(Names::ShortestWeekdays)),
            (Named::Weekday, Length::Full) if weekday_alone => (weekday, local(Names::WeekdaysAlone)),
            (Named::Weekday, Length::Full) => (weekday, local(Names::Weekdays)),
            (Named::Weekday, _) if weekday_alone => (weekday, local(Names::ShortWeekdaysAlone)),
            (Named::Weekday, _) => (weekday, local(Names::ShortWeekdays)),
            (Named::Quarter, Length::Full) => (Field::Quarter, local(Names::Quarters)),
            (Named::Quarter, _) => (Field::Quarter, local(Names::ShortQuarters)),
            (Named::Period, length) => {
                let exact = if length == Length::Full && self.locale.language() == "en" {
                    &["midnight", "noon"][..]
                } else {
                    &[]
                };
                (Field::Hour, (0..24).map(|hour| self.period(hour, length)).chain(exact.iter().copied()).collect())
            }
            (Named::Era | Named::Reign, Length::Dotted) if self.locale.language() == "en" => {
                (Field::Year, vec!["A.D."])
            }
            (Named::Era | Named::Reign, length) => {
                let place = [Length::Full, Length::Narrow].iter().position(|&it| it == length).map_or(0, |it| it + 1);
                (Field::Year, vec![local(Names::Era)[place]])
            }
        };
        (field, names.into_iter().map(|text| self.dress(text, name)).collect())
    }

    fn period(&self, hour: usize, length: Length) -> &'static str {
        let plain = self.locale.names(Names::DayPeriods).nth(hour / 12).unwrap_or_default();
        match (length, hour) {
            (Length::Narrow, _) => &plain[..plain.ceil_char_boundary(1)],
            (Length::Dotted, _) => ["A.M.", "P.M."][hour / 12],
            (Length::Full, _) if self.locale.language() != "en" => plain,
            (Length::Full, 6..12) => "in the morning",
            (Length::Full, 12..18) => "in the afternoon",
            (Length::Full, 18..21) => "in the evening",
            (Length::Full, _) => "at night",
            _ => plain,
        }
    }

    fn dress(&self, text: &str, name: NameToken) -> String {
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        let text = if self.capitalizes && name.case == Case::Usual {
            first.to_uppercase() + rest
        } else {
            name.case.apply(text)
        };
        let spaces = " ".repeat(usize::from(name.width.unsigned_abs()).saturating_sub(text.chars().count()));
        if name.width > 0 { spaces + &text } else { text + &spaces }
    }
}

pub fn ordinal_suffix(number: i64, field: Field, language: &str) -> &'static str {
    let last = if (11..=13).contains(&(number % 100)) { 0 } else { number % 10 };
    match (language, last) {
        ("en", 1) => "st",
        ("en", 2) => "nd",
        ("en", 3) => "rd",
        ("en", _) => "th",
        ("fr", _) if number == 1 => "er",
        ("fr", _) if field == Field::Day => "",
        ("fr", _) => "e",
        ("es" | "it" | "pt", _) => "º",
        ("nl", _) if number == 1 || number == 8 || number >= 20 => "ste",
        ("nl", _) => "de",
        ("sv", 1 | 2) => ":a",
        ("sv", _) => ":e",
        ("el", _) => "η",
        ("ru" | "uk", _) if field == Field::Day => "-го",
        ("ru" | "uk", _) => "-й",
        ("ja" | "zh", _) if field == Field::Day => "日",
        ("ko", _) if field == Field::Day => "일",
        ("ja" | "zh" | "ko" | "id" | "ro" | "tr", _) => "",
        _ => ".",
    }
}
