//! The tokens that read each named format.

use crate::pattern::token::{Token, last_digits, number, trimmed_fraction};
use crate::pattern::{Dialect, Field, Form, Pattern, WeekRule};

/// Token lists to try in turn, beside whatever the grammar reads of the format.
pub fn tokens_of(form: Form) -> Vec<Vec<Token>> {
    let decimals = |mark| trimmed_fraction(9, Some(mark));
    let serial = |field| [b'.', b','].map(|mark| vec![number(field, 1), decimals(mark)]).into();
    let year_and_day = |digits| vec![last_digits(Field::Year, digits), number(Field::DayOfYear, 3)];
    match form {
        Form::Serial1900 => serial(Field::Serial1900),
        Form::Serial1904 => serial(Field::Serial1904),
        Form::ShortOrdinal => vec![year_and_day(2)],
        Form::Jde => vec![year_and_day(3), year_and_day(2)],
        Form::Count(epoch) => {
            let count = vec![number(Field::Unix(unix_places(epoch.unit_nanos)), 1), decimals(b'.')];
            vec![[&[Token::Literal('@')], &count[..]].concat(), count]
        }
        Form::Month => {
            let numeric = ["yyyyMM", "yyyy'M'M", "yyyy-'M'M", "yyyy 'M'M", "yyyy M", "yyyy_MM"].map(str::to_owned);
            compiled(numeric.into_iter().chain(with_year(&["MMM"], "yy", "yy")))
        }
        Form::Quarter => {
            let spelled = ["yyyy年第Q季度", "yyyy年Q季度", "Q. 'Quartal' yyyy", "QQQQ yyyy"].map(str::to_owned);
            compiled(with_year(&["'Q'Q", "Q'Q'", "'T'Q", "Q'T'", "'K'Q", "'Qtr' Q"], "yyyy", "yy").chain(spelled))
        }
        Form::Week => {
            compiled(with_year(&["'W'w", "'Wk' w", "'Week' w", "'KW' w", "'KW'w", "'CW' w", "'CW'w"], "YYYY", ""))
        }
        _ => Vec::new(),
    }
}

/// The decimal places of a second in the nearest unit of Unix time that is no coarser.
fn unix_places(unit_nanos: i64) -> u8 {
    9 - unit_nanos.ilog10().min(9) as u8 / 3 * 3
}

/// Java patterns for each of `periods` beside a year, either way round, and before a `short_year`.
fn with_year(periods: &'static [&str], year: &'static str, short_year: &'static str) -> impl Iterator<Item = String> {
    periods.iter().flat_map(move |period| {
        ["", " ", "-", "/", ".", "_", ", ", "''", " ''"].into_iter().flat_map(move |gap| {
            // Two quoted words side by side would make one with an apostrophe in it.
            let gap = if period.ends_with('\'') && gap == "''" { "" } else { gap };
            let short = (!short_year.is_empty()).then(|| format!("{period}{gap}{short_year}"));
            [format!("{year}{gap}{period}"), format!("{period}{gap}{year}")].into_iter().chain(short)
        })
    })
}

fn compiled(patterns: impl Iterator<Item = String>) -> Vec<Vec<Token>> {
    let iso_week = |token| match token {
        Token::Number(it) if matches!(it.field, Field::Week(_)) => number(Field::Week(WeekRule::ISO), 1),
        Token::Number(it) if matches!(it.field, Field::WeekYear(_)) => number(Field::WeekYear(WeekRule::ISO), 4),
        other => other,
    };
    let patterns = patterns.filter_map(|text| Pattern::compile(&text, Dialect::Java, None).ok());
    patterns.map(|pattern| pattern.tokens().map(iso_week).collect()).collect()
}
