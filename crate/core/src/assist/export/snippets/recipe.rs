//! What another tool must do to read a column, and what it cannot do.

use crate::pattern::token::{
    Fraction, Length, NameToken, Named, NumberToken, OffsetStyle, Shown, Token, Zero, fraction, name, offset,
};
use crate::pattern::{Dialect, Field, WeekRule, spell_for_reading};
use crate::read::layout::matcher::variants;
use crate::read::{FormatCount, ReadOptions, Report, is_zone};
use crate::time::Zone;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Pandas,
    Polars,
    DuckDb,
    Spark,
}

pub struct Recipe<'a> {
    pub name: &'a str,
    /// Tried in turn on the trimmed text.
    pub steps: Vec<RecipeStep>,
    pub has_times: bool,
    /// Where the wall-clock times are, if the column is one of instants.
    pub zone: Option<Zone>,
}

#[derive(PartialEq)]
pub struct RecipeStep {
    pub way: Way,
    pub clock: ClockForm,
    pub century: Option<Century>,
}

/// The years to add so that two-digit years fall in the column's century rather than in the tool's own.
#[derive(Clone, Copy, PartialEq)]
pub struct Century {
    pub pivot: i32,
    pub from_pivot: i32,
    pub before_pivot: i32,
}

impl Century {
    fn new(report: &Report, target: Target) -> Option<Self> {
        let (wanted, own) = (report.century_window?.0, [1969, 1970, 1969, 2000][target as usize]);
        let pivot = own + (wanted - own).rem_euclid(100);
        (wanted != own).then_some(Self { pivot, from_pivot: wanted - pivot, before_pivot: wanted - pivot + 100 })
    }
}

#[derive(PartialEq)]
pub enum Way {
    /// Spark cannot read a weekday, so one in front is cut off first.
    Pattern {
        pattern: String,
        cuts_weekday: bool,
    },
    Count(Count),
}

/// A number of days or seconds, in text that matches `regex`.
#[derive(PartialEq)]
pub struct Count {
    pub regex: String,
    /// The number at 1970.
    zero: i64,
    /// The steps in one unit, and the microseconds in one step.
    scale: &'static str,
    step: u32,
}

impl Count {
    /// An expression for the microseconds since 1970.
    pub fn micros(&self, number: &str, round: fn(&str) -> String) -> String {
        let since_1970 = if self.zero == 0 { number.to_owned() } else { format!("({number} - {})", self.zero) };
        let steps = round(&format!("{since_1970} * {}", self.scale));
        if self.step == 1 { steps } else { format!("{steps} * {}", self.step) }
    }
}

/// What a step's text says about its zone.
#[derive(Clone, Copy, PartialEq)]
pub enum ClockForm {
    Wall,
    Utc,
    Offset,
}

impl<'a> Recipe<'a> {
    pub fn new(name: &'a str, report: &Report, options: &ReadOptions, target: Target, notes: &mut Vec<String>) -> Self {
        let mut note = |text: String| notes.push(format!("{name}: {text}"));
        let mut formats: Vec<&FormatCount> = report.formats.iter().collect();
        // These tools take "20" for a whole year and "1030" for 10:03:00, so the stricter formats go first.
        formats.sort_by_key(|used| {
            let has_full_year = used
                .tokens
                .iter()
                .any(|token| matches!(token, Token::Number(NumberToken { field: Field::Year, last: None, .. })));
            (
                options.formats.iter().position(|entry| *entry == used.format || entry == "auto"),
                has_full_year,
                used.tokens.len(),
            )
        });
        let mut steps = Vec::new();
        for used in formats {
            match steps_for(used, report, options, target) {
                Some(more) => more.into_iter().for_each(|step| {
                    if !steps.contains(&step) {
                        steps.push(step)
                    }
                }),
                None => note(format!(
                    "the format {} cannot be said here, so its cells ({}) are not read.",
                    used.format, used.count
                )),
            }
        }
        if report.has_unusual_names {
            note("only plain English month and day names are read here, and some cells have others.".to_owned());
        }
        if report.ambiguous > 0 {
            note(format!(
                "the ambiguous cells ({}) are read by the first format that fits, which is a guess.",
                report.ambiguous
            ));
        }
        if report.instants > 0 && report.locals + report.dates > 0 {
            note("a column has one type here, so values without an offset become instants too.".to_owned());
        }
        if options.source_zone.is_some_and(|zone| zone.name().is_some()) {
            let outcome = if matches!(target, Target::Pandas | Target::Polars) {
                "becomes null"
            } else {
                "is settled without a warning"
            };
            note(format!("a time that a clock change skipped or repeated {outcome}."));
        }
        let zone = (report.instants > 0).then(|| options.source_zone.unwrap_or(Zone::UTC));
        Self { name, steps, has_times: report.locals + report.instants > 0, zone }
    }
}

fn steps_for(used: &FormatCount, report: &Report, options: &ReadOptions, target: Target) -> Option<Vec<RecipeStep>> {
    if let Some(step) = count_step(used, report, options) {
        return Some(vec![step]);
    }
    // What may be absent becomes a format with it and a format without.
    let spelled_out = used.tokens.iter().flat_map(|&token| match token {
        Token::Fraction(Fraction { digits, mark: Some(mark), .. }) => {
            vec![Token::Open, Token::Literal(mark.into()), fraction(digits), Token::Close]
        }
        Token::Offset(style) if style.optional => {
            vec![Token::Open, Token::Offset(OffsetStyle { optional: false, zero: Zero::Z, ..style }), Token::Close]
        }
        Token::InUtc => Vec::new(),
        other => vec![other],
    });
    let tokens: Vec<Token> = spelled_out.collect();
    let has_year = tokens.iter().any(|token| token.field().is_some_and(Field::is_year));
    if !has_year || tokens.iter().filter(|&&token| token == Token::Open).count() > 4 {
        return None;
    }
    let lists = variants(&tokens).into_iter().map(|variant| variant.into_iter().map(|(_, token)| token).collect());
    lists.flat_map(|list| offset_spellings(list, target)).map(|list| pattern_step(&list, report, target)).collect()
}

/// The same tokens with each spelling of their offset that the target needs a pattern of its own for.
fn offset_spellings(tokens: Vec<Token>, target: Target) -> Vec<Vec<Token>> {
    let with = |other: Token| tokens.iter().map(|&token| if token.is_zone() { other } else { token }).collect();
    match (target, tokens.iter().find(|token| token.is_zone())) {
        (Target::DuckDb, Some(Token::Offset(style))) if style.zero == Zero::Z => {
            vec![with(Token::Literal('Z')), tokens]
        }
        (Target::Spark, Some(Token::Offset(style))) if style.minutes == Shown::UnlessZero => {
            vec![with(offset("ZHH:MM")), with(offset("ZHHmm"))]
        }
        _ => vec![tokens],
    }
}

fn count_step(used: &FormatCount, report: &Report, options: &ReadOptions) -> Option<RecipeStep> {
    let is_twelve_digits =
        |used: &FormatCount| used.tokens.len() == 5 && used.tokens.iter().all(|token| token.field().is_some());
    let (digits, zero, scale, step) = match used.format.as_str() {
        "excel" => ("{1,7}", Field::SERIAL_1900_OF_1970, "86400000", 1000),
        "excel1904" => ("{1,7}", Field::SERIAL_1904_OF_1970, "86400000", 1000),
        "unix" => ("{9,10}", 0, "1000000", 1),
        "unixms" if report.formats.iter().any(is_twelve_digits) => ("{13}", 0, "1000", 1),
        "unixms" => ("{12,13}", 0, "1000", 1),
        "unixus" => ("{15,16}", 0, "1", 1),
        "unixns" => ("{18,19}", 0, "0.001", 1),
        _ => return None,
    };
    let digits = if zero == 0 && options.formats == [used.format.as_str()] { "{1,19}" } else { digits };
    let way = Way::Count(Count { regex: format!("^-?[0-9]{digits}([.][0-9]+)?$"), zero, scale, step });
    Some(RecipeStep { way, clock: if zero == 0 { ClockForm::Utc } else { ClockForm::Wall }, century: None })
}

fn pattern_step(tokens: &[Token], report: &Report, target: Target) -> Option<RecipeStep> {
    let literals: String =
        tokens.iter().map(|token| token.literal().filter(char::is_ascii_alphabetic).unwrap_or(' ')).collect();
    let clock = match literals.split(' ').find(|word| is_zone(word)) {
        _ if tokens.iter().any(|token| token.is_zone()) => ClockForm::Offset,
        Some(word) => Zone::parse_offset(word).map(|_| ClockForm::Utc)?,
        None => ClockForm::Wall,
    };
    let has = |test: fn(Field) -> bool| tokens.iter().any(|token| token.field().is_some_and(test));
    let has_period = tokens.iter().any(|token| token.named() == Some(Named::Period));
    if has_period != has(|field| field == Field::Hour12)
        || target == Target::Polars && has(Field::is_hour) != has(|field| field == Field::Minute)
    {
        return None;
    }
    let cuts_weekday = target == Target::Spark && tokens.first()?.named() == Some(Named::Weekday);
    let pattern = match target {
        Target::Spark if cuts_weekday => spark_pattern(
            &tokens[1 + tokens[1..].iter().position(|it| !matches!(it.literal(), Some(' ' | ',' | '.')))?..],
        )?,
        Target::Spark => spark_pattern(tokens)?,
        _ => strptime_pattern(tokens, target)?,
    };
    let is_short_year =
        |token: &Token| matches!(token, Token::Number(NumberToken { field: Field::Year, last: Some(2), .. }));
    let century = Century::new(report, target).filter(|_| tokens.iter().any(is_short_year));
    Some(RecipeStep { way: Way::Pattern { pattern, cuts_weekday }, clock, century })
}

fn strptime_pattern(tokens: &[Token], target: Target) -> Option<String> {
    let mut pattern = String::new();
    for (index, &token) in tokens.iter().enumerate() {
        if let Some(char) = token.literal() {
            pattern.extend((char == '%').then_some('%').into_iter().chain([char]));
            continue;
        }
        let letters = match token {
            Token::Number(NumberToken { field, last, .. }) => match (field, last) {
                (Field::Year, None) => "%Y",
                (Field::Year, Some(2)) => "%y",
                (Field::Month, _) => "%m",
                (Field::Day, _) => "%d",
                (Field::DayOfYear, _) => "%j",
                (Field::WeekYear(WeekRule::ISO), None) => "%G",
                (Field::Week(WeekRule::ISO), _) => "%V",
                (Field::Weekday(1, 1), _) => "%u",
                (Field::Hour, _) => "%H",
                (Field::Hour12, _) => "%I",
                (Field::Minute, _) => "%M",
                (Field::Second, _) => "%S",
                _ => return None,
            },
            Token::Name(NameToken { of, length, .. }) => match (of, length) {
                (Named::Month, Length::Short) => "%b",
                (Named::Month, Length::Full) => "%B",
                (Named::Weekday, Length::Short) => "%a",
                (Named::Weekday, Length::Full) => "%A",
                (Named::Period, Length::Short) => "%p",
                _ => return None,
            },
            // Polars' plain `%f` counts nanoseconds.
            Token::Fraction(Fraction { digits, .. }) if target == Target::Polars => {
                match (tokens[..index].last(), digits) {
                    (Some(Token::Literal('.')), _) => pattern.pop().map(|_| "%.f")?,
                    (_, 3 | 6 | 9) => ["%3f", "%6f", "%9f"][usize::from(digits / 3 - 1)],
                    _ => return None,
                }
            }
            Token::Fraction(Fraction { digits: 7.., .. }) if target == Target::DuckDb => "%n",
            Token::Fraction(_) => "%f",
            Token::Offset(_) if target == Target::Polars => "%#z",
            Token::Offset(_) => "%z",
            _ => return None,
        };
        pattern += letters;
    }
    Some(pattern)
}

fn spark_pattern(tokens: &[Token]) -> Option<String> {
    let is_digits =
        |index: usize| tokens.get(index).is_some_and(|it| it.field().is_some() || matches!(it, Token::Fraction(_)));
    let lenient = |(index, &token): (usize, &Token)| match token {
        Token::Number(NumberToken { field: Field::Year, .. }) => Some(token),
        Token::Number(NumberToken {
            field:
                Field::Month | Field::Day | Field::DayOfYear | Field::Hour | Field::Hour12 | Field::Minute | Field::Second,
            ..
        }) => Some(if is_digits(index.wrapping_sub(1)) || is_digits(index + 1) { token } else { token.unpadded() }),
        Token::Name(NameToken {
            of: of @ (Named::Month | Named::Period),
            length: length @ (Length::Short | Length::Full),
            ..
        }) => Some(name(of, length)),
        Token::Fraction(Fraction { digits, .. }) => Some(fraction(digits)),
        Token::Offset(style) => {
            let minutes = if style.minutes == Shown::Never { Shown::UnlessZero } else { style.minutes };
            Some(Token::Offset(OffsetStyle { zero: Zero::Z, padded: true, minutes, ..style }))
        }
        _ => token.literal().map(Token::Literal),
    };
    spell_for_reading(&tokens.iter().enumerate().map(lenient).collect::<Option<Vec<_>>>()?, Dialect::Java)
}
