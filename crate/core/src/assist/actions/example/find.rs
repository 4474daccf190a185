use serde::Serialize;

use super::cover::{Cover, Role, covers, named_parts, neutral_parts, plainly_spaced};
use super::doubts::{Doubts, doubts};
use crate::compact::require_full_build;
use crate::pattern::token::{NumberToken, Token};
use crate::pattern::{Dialect, Field, Pattern, WeekRule, spell};
use crate::read::patterns_for_example;
use crate::run::Settings;
use crate::time::{DateTime, Kind, Locale, Numerals, Unit};

const LONGEST_EXAMPLE: usize = 200;
const MOST_FORMATS: usize = 12;
/// The first of these that can say a pattern is used.
const DIALECTS: [Dialect; 5] = [Dialect::Dotnet, Dialect::Java, Dialect::Moment, Dialect::Strftime, Dialect::Postgres];

/// Arguments for FormatDates, and what they write.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DateFormat {
    pub format: String,
    pub dialect: Option<&'static str>,
    pub locale: Option<String>,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FormatsByExample {
    /// The likeliest first. Each text is of `second_date`.
    pub formats: Vec<DateFormat>,
    /// A date that tells them apart.
    pub second_date: Option<String>,
}

struct Candidate {
    pattern: Pattern,
    dialect: Dialect,
    /// `None` where the run's own will do.
    locale: Option<Locale>,
    doubts: Doubts,
    is_unevenly_padded: bool,
}

/// Some formats that many people want, each shown on `date`.
pub(in crate::assist::actions) fn common_formats(date: DateTime, locale: Option<Locale>) -> Vec<DateFormat> {
    const DAYS: [&str; 8] = [
        "yyyy-MM-dd",
        "dd/MM/yyyy",
        "MM/dd/yyyy",
        "dd.MM.yyyy",
        "d MMMM yyyy",
        "MMM d, yyyy",
        "ddd d MMM yyyy",
        "MMMM yyyy",
    ];
    const TIMES: [&str; 4] = ["yyyy-MM-dd HH:mm:ss", "dd/MM/yyyy HH:mm", "MM/dd/yyyy h:mm tt", "d MMM yyyy HH:mm"];
    let timed = match date.kind() {
        Kind::Date => &[][..],
        Kind::Local => &TIMES,
        Kind::Instant => &[&TIMES[..], &["yyyy-MM-dd HH:mm zzz"]].concat(),
    };
    let shown = |format: &&str| {
        let text = Pattern::compile(format, Dialect::Dotnet, locale).ok()?.format(date).ok()?;
        Some(DateFormat { format: (*format).into(), dialect: None, locale: None, text })
    };
    timed.iter().chain(&DAYS).filter_map(shown).collect()
}

/// The formats that write the first of `dates` as `example`, or failing that, the date that the example itself shows.
pub fn formats_by_example(example: &str, dates: &[DateTime], settings: Settings) -> FormatsByExample {
    require_full_build();
    // The search is made in Latin digits, and what it finds is then given the example's.
    let numerals = Numerals::used_in(example);
    let example = &numerals.convert(example.trim(), Numerals::LATIN);
    let run_locale = settings.locale.map(|locale| locale.with_numerals(Numerals::LATIN));
    let Some(&first) = dates.first().filter(|_| !example.is_empty() && example.len() <= LONGEST_EXAMPLE) else {
        return FormatsByExample::default();
    };
    let mut found = candidates(example, first, run_locale);
    if found.iter().all(|candidate| candidate.doubts.oddities > 0) {
        let shown = patterns_for_example(example, &settings.read_options()).into_iter().map(|(date, _)| date);
        found.extend(shown.flat_map(|date| candidates(example, date, run_locale)));
    }
    let least = found.iter().map(|candidate| candidate.doubts).min();
    found.retain(|candidate| Some(candidate.doubts) == least && candidate.pattern.format(first).is_ok());
    found.sort_by_key(|candidate| candidate.is_unevenly_padded);

    // Two patterns that write a year of dates alike are one choice.
    let probes = probes_like(first);
    let mut seen = Vec::new();
    found.retain(|candidate| {
        let texts: Vec<_> = probes.iter().map(|date| candidate.pattern.format(*date).ok()).collect();
        !seen.contains(&texts) && {
            seen.push(texts);
            true
        }
    });
    found.truncate(MOST_FORMATS);
    let different_texts = |date: &DateTime| {
        found.iter().map(|candidate| candidate.pattern.format(*date).ok()).collect::<foldhash::HashSet<_>>().len()
    };
    // The last of equals is taken, and the column's own dates are to be preferred.
    let second = dates[1..].iter().chain(&probes).rev().copied().max_by_key(different_texts).unwrap_or(first);
    let own = settings.locale.unwrap_or(Locale::ENGLISH);
    let argument = |locale: Option<Locale>| Some(locale.unwrap_or(own).with_numerals(numerals)).filter(|it| *it != own);
    let format = |Candidate { pattern, dialect, locale, .. }: &Candidate| DateFormat {
        format: pattern.text().into(),
        dialect: (*dialect != Dialect::Dotnet).then(|| dialect.name()),
        locale: argument(*locale).map(|locale| locale.to_string()),
        text: Numerals::LATIN.convert(&pattern.format(second).unwrap_or_default(), numerals),
    };
    FormatsByExample { formats: found.iter().map(format).collect(), second_date: Some(second.to_string()) }
}

/// Dates of the kind of `like`, in every month, with small days and hours, and on both sides of noon.
fn probes_like(like: DateTime) -> Vec<DateTime> {
    let probe = |month: u32| {
        let day = DateTime::from_ymd(like.year(), month, month % 9 + 1)?;
        let timed = day.at(if month.is_multiple_of(2) { 16 } else { 7 }, 8, 9, 0)?;
        let placed = like.zone().map_or(Some(timed), |zone| timed.assume_in(zone));
        if like.kind() == Kind::Date { Some(day) } else { placed }
    };
    (1..=12).filter_map(probe).chain(like.plus(1, Unit::Year)).collect()
}

fn candidates(example: &str, date: DateTime, run_locale: Option<Locale>) -> Vec<Candidate> {
    let neutral = neutral_parts(date);
    let spelled = |cover: &Cover, locale| candidate(example, date, cover, locale, run_locale);
    let mut found: Vec<Candidate> = covers(example, &neutral).iter().filter_map(|cover| spelled(cover, None)).collect();
    // Regions of a language that have the same words for this date are taken to be the same.
    let mut tried = Vec::new();
    for locale in run_locale.into_iter().chain(Locale::all()).filter(|_| example.contains(char::is_alphabetic)) {
        let mut parts = named_parts(date, locale);
        parts.retain(|part| plainly_spaced(example).contains(&plainly_spaced(&part.text)));
        let mut words: Vec<String> = parts.iter().map(|part| part.text.clone()).collect();
        words.retain(|word| !tried.contains(&(locale.language(), word.clone())));
        let tried_in_language = tried.iter().filter(|(language, _)| *language == locale.language());
        if words.is_empty() && tried_in_language.count() >= parts.len() {
            continue;
        }
        tried.extend(words.into_iter().map(|word| (locale.language(), word)));
        let has_words =
            |cover: &&Cover| cover.tokens.iter().any(|token| matches!(token, Token::Name(_) | Token::Ordinal(_)));
        let argument = Some(locale).filter(|locale| *locale != run_locale.unwrap_or(Locale::ENGLISH));
        let covered = covers(example, &[parts, neutral.clone()].concat());
        found.extend(covered.iter().filter(has_words).filter_map(|cover| spelled(cover, argument)));
    }
    found
}

fn candidate(
    example: &str,
    date: DateTime,
    cover: &Cover,
    locale: Option<Locale>,
    run_locale: Option<Locale>,
) -> Option<Candidate> {
    let mut doubts = doubts(cover)?;
    // A week's year is not always that of its days.
    let in_week_year = |token: &Token| match *token {
        Token::Number(year @ NumberToken { field: Field::Year, .. })
            if cover.has(Role::Week) && !cover.has(Role::Month) =>
        {
            Token::Number(NumberToken { field: Field::WeekYear(WeekRule::ISO), ..year })
        }
        other => other,
    };
    let tokens: Vec<Token> = cover.tokens.iter().map(in_week_year).collect();
    let numbers = || tokens.iter().filter_map(|token| if let Token::Number(it) = token { Some(it) } else { None });
    let width = |field| numbers().find(|number| number.field == field).map(|number| number.width);
    // In `2024-05-17 14:05`, nobody means the day or the hour to go without the zero that the month has.
    let differs_from_month = |field| width(field).zip(width(Field::Month)).is_some_and(|(own, month)| own != month);
    doubts.mixed_paddings = usize::from(differs_from_month(Field::Day))
        + usize::from(width(Field::Hour) == Some(1) && differs_from_month(Field::Hour));
    let is_unevenly_padded = width(Field::Day).is_some_and(|day| day != width(Field::Month).unwrap_or(1))
        || width(Field::Hour) == Some(1)
        || width(Field::Hour12) == Some(2);
    DIALECTS.into_iter().find_map(|dialect| {
        let pattern = Pattern::compile(&spell(&tokens, dialect).ok()?, dialect, locale.or(run_locale)).ok()?;
        let writes_example = plainly_spaced(&pattern.format(date).ok()?) == plainly_spaced(example);
        writes_example.then_some(Candidate { pattern, dialect, locale, doubts, is_unevenly_padded })
    })
}
