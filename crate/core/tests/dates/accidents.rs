//! The promise, on columns whose true dates are known: clean or with one damaged cell, nothing is read wrong.

use datewright_core::pattern::{Dialect, Pattern};
use datewright_core::read::DateReader;
use datewright_core::time::{DateTime, Zone};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::options;

/// With days from all over the month, these need no help.
const EVERYDAY: &[&str] = &[
    "uuuu-MM-dd",
    "uuuu-MM-dd'T'HH:mm:ssXXX",
    "uuuu/M/d",
    "dd/MM/uuuu",
    "MM-dd-uuuu",
    "d.M.uuuu HH:mm",
    "M/d/uu h:mm a",
    "dd.MM.uu",
    "dd-MMM-uu",
    "EEE, d MMM uuuu",
    "MMMM d, uuuu",
    "uuuuMMdd",
    "uuuuMMddHHmm",
    "MMdduuuu",
];
const RARE: &[&str] = &["uu/MM/dd HH:mm:ss", "uu.MM.dd", "uu-MM-dd", "dd-MM-uu", "MM/dd/uu"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Series {
    Scattered,
    Daily,
    Weekly,
    FirstOfMonth,
    EndOfMonth,
    EarlyDays,
    OneDay,
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Dropped,
    Doubled,
    Transposed,
    Cut,
    OtherOrder,
}

fn dates(series: Series, picks: &[u32]) -> Vec<DateTime> {
    let start = 17_000 + i64::from(picks[0] % 1000);
    let date = |(row, pick): (u32, &u32)| {
        let first_of =
            |month: u32| DateTime::from_ymd(2017 + month as i32 / 12, month % 12 + 1, 1).unwrap().unix_days();
        let day = match series {
            Series::Scattered => 17_000 + i64::from(pick % 3000),
            Series::Daily => start + i64::from(row),
            Series::Weekly => start + 7 * i64::from(row),
            Series::FirstOfMonth => first_of(row),
            Series::EndOfMonth => first_of(row + 1) - 1,
            Series::EarlyDays => first_of(pick % 60) + i64::from(pick / 60 % 12),
            Series::OneDay => start,
        };
        DateTime::from_unix(day * 86_400 + i64::from(pick % 86_400), 0, Zone::UTC).unwrap()
    };
    (0..).zip(picks).map(date).collect()
}

fn written(pattern: &str, date: DateTime) -> String {
    Pattern::compile(pattern, Dialect::Java, None).unwrap().format(date).unwrap()
}

fn damaged(pattern: &str, date: DateTime, damage: Damage, place: Index) -> String {
    let mut text = written(pattern, date).into_bytes();
    let digits: Vec<usize> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
    let at = *place.get(&digits);
    match damage {
        Damage::Dropped => drop(text.remove(at)),
        Damage::Doubled => text.insert(at, text[at]),
        Damage::Transposed => text.swap(at, at.saturating_sub(1)),
        Damage::Cut => text.truncate(text.len() - 1 - place.index(5)),
        Damage::OtherOrder if pattern.contains("MMM") => {}
        Damage::OtherOrder => {
            let other = pattern.replace('M', "_").replace('d', "M").replace('_', "d");
            let later = DateTime::from_ymd(date.year(), date.month(), 13 + place.index(15) as u32).unwrap();
            return written(&other, later.place(Zone::UTC, None).unwrap());
        }
    }
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(1000) })]

    #[test]
    fn one_accident_changes_no_other_cell_and_is_not_read_far_away(
        pattern in select([EVERYDAY, RARE].concat()),
        series in select({ use Series::*; &[Scattered, Daily, Weekly, FirstOfMonth, EndOfMonth, EarlyDays, OneDay][..] }),
        damage in select({ use Damage::*; &[Dropped, Doubled, Transposed, Cut, OtherOrder][..] }),
        picks in prop::collection::vec(any::<u32>(), 40..70),
        (row, place) in any::<(Index, Index)>(),
    ) {
        let (reader, dates) = (DateReader::new(&options()).unwrap(), dates(series, &picks));
        let mut texts: Vec<String> = dates.iter().map(|&date| written(pattern, date)).collect();
        let wrong_rows = |texts: &Vec<String>| {
            let values = reader.read_column(texts).values;
            (0..texts.len()).filter(|&row| values.get(row).is_some_and(|it| it.date() != dates[row].date())).collect::<Vec<_>>()
        };
        prop_assert!(wrong_rows(&texts).is_empty(), "{texts:?}");
        if EVERYDAY.contains(&pattern) && matches!(series, Series::Scattered | Series::Daily) {
            prop_assert_eq!(reader.read_column(&texts).report.ok, texts.len(), "{:?}", texts);
        }

        let row = row.index(texts.len());
        texts[row] = damaged(pattern, dates[row], damage, place);
        prop_assert!(wrong_rows(&texts).iter().all(|&wrong| wrong == row), "{} in {texts:?}", texts[row]);
        // A typo that leaves a likely date in the column's own spelling cannot be seen.
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let is_respelled = digits(&texts[row]) != digits(&written(pattern, dates[row])) && pattern.contains("uuuu");
        let years = if is_respelled { 2015..2027 } else { 1000..3000 };
        let value = reader.read_column(&texts).values.get(row);
        prop_assert!(value.is_none_or(|it| years.contains(&it.year())), "{} gave {value:?}", texts[row]);
    }
}
