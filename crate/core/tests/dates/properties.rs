//! What must hold for every value, pattern and text.

use datewright_core::pattern::Dialect::{self, *};
use datewright_core::pattern::{Pattern, translate};
use datewright_core::read::{DateReader, Flag, ReadOptions, outliers};
use datewright_core::time::{Calendar, DateTime, Locale, Zone};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::options;

/// Each has a date, a time to the millisecond and an offset.
const COMPLETE: &[(Dialect, &str)] = &[
    (Dotnet, "O"),
    (Dotnet, "dddd, d MMMM yyyy g h:m:s.FFF tt zzz"),
    (Dotnet, "yyyyMMddHHmmssfffK"),
    (Strftime, "%a %e %b %C%y %l:%M:%S%.f %P %z"),
    (Strftime, "%G-W%V-%u %k:%M:%S.%N %:::z"),
    (Strftime, "%Y %U %w %T.%f %Z"),
    (Strftime, "%Y/%j %s.%3N %z"),
    (Java, "YYYY-ww-e K:mm:ss.SSS a O"),
    (Java, "QQQQ yyyy-D kk:mm:ss n VV"),
    (Java, "g A X"),
    (Java, "EEEE d LLLL uuuu h:mm:ss.SSS B ZZZZ"),
    (Moment, "dd Do MMM YYYYYY hh:mm:ss.SSS A ZZ"),
    (Moment, "x Z"),
    (Postgres, "Day, DDth Month Y,YYY HH:MI:SS.MS a.m. OF"),
    (Postgres, "J SSSS.US TZH:TZM"),
    (Postgres, "IYYY-IDDD RM HH24MISS.FF3 TZHTZM"),
    (Go, "Mon Jan _2 3:04:05.999999999PM Z07:00 2006"),
    (Go, "2006 __2 15:04:05,000 -070000"),
    (Datamapper, "DD dd MM yyyy hh:nn:ss.ms ap x"),
];

fn instants() -> impl Strategy<Value = DateTime> {
    let seconds = prop_oneof![-30_000_000_000..253_000_000_000i64, 0..2_000_000_000i64];
    (seconds, prop_oneof![Just(0), 0..1000u32], -48..=56).prop_map(|(seconds, millis, quarters)| {
        DateTime::from_unix(seconds, millis * 1_000_000, Zone::fixed(quarters * 900).unwrap()).unwrap()
    })
}

/// Patterns made of the tokens that a dialect's own implementation was asked to print.
fn patterns() -> impl Strategy<Value = (Dialect, String)> {
    let rows = || include_str!("printed.tsv").lines().filter_map(|line| line.split_once('\t'));
    select(&Dialect::ALL[..6]).prop_flat_map(move |dialect| {
        let tokens: Vec<_> =
            rows().filter(|row| row.0 == dialect.name()).filter_map(|row| row.1.split('\t').next()).collect();
        let parts = prop::collection::vec((select(tokens), select(&["", " ", "-", ":", ".", "年", ", "][..])), 1..4);
        parts.prop_map(move |parts| (dialect, parts.into_iter().flat_map(|(token, gap)| [token, gap]).collect()))
    })
}

const CELL: &str = "(Mon |mar )?([0-3]?[0-9][/.-][01]?[0-9][/.-](19|20)?[0-9]{2}|[0-9]{8,10}\
    |[12][0-9] (May|listopada|ožujka|lutego) [0-9]{2})( 1[0-9]:30)?";
const SPACED: &str = "(Jan 1|1 Jan|1\\. 2\\.|2020 01|2020-01-02),?( 20| 2020)? (T |at )?\
    (12:17:01|1217|10 p\\. m\\.|14 h 40)( GMT \\+1| Eastern Standard Time| 2020)?";
const PIECES: &str = "([0-9]{1,4}|[ :./,+'()@\\[\\]-]|T|Z|W|GMT|pm|de|Mar|h|年|月|日|令和|１|\\PC){0,14}";

fn languages() -> impl Strategy<Value = Locale> {
    select(Locale::all().filter(|it| it.tag().len() == 2).collect::<Vec<_>>())
}

/// Cells, and their rows in another order.
fn shuffled_cells() -> impl Strategy<Value = (Vec<String>, Vec<usize>)> {
    let places = |len| Just((0..len).collect::<Vec<_>>()).prop_shuffle();
    prop::collection::vec(CELL, 1..8).prop_flat_map(move |texts| (Just(texts.clone()), places(texts.len())))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn writing_then_reading_gives_the_value_back(
        (dialect, text) in select(COMPLETE),
        values in prop::collection::vec(instants(), 8),
        locale in prop::option::weighted(0.3, languages()),
    ) {
        let pattern = Pattern::compile(text, dialect, locale).unwrap();
        let texts: Vec<String> = values.iter().map(|&value| pattern.format(value).unwrap()).collect();
        let options = ReadOptions { formats: vec![text.to_owned()], dialect, locale, calendar: Some(Calendar::Gregorian), ..options() };
        let reader = DateReader::new(&options).unwrap();
        for (text, value) in texts.iter().zip(values) {
            prop_assert_eq!(reader.read_one(text), Ok(Some(value)), "{}", text);
        }
    }

    #[test]
    fn a_translated_pattern_writes_the_same_text((from, text) in patterns(), value in instants()) {
        let Ok(pattern) = Pattern::compile(&text, from, None) else { return Ok(()) };
        // Dialects differ in what they print as the name of a bare offset, so the zone has one.
        let value = value.in_zone(Zone::parse("Etc/GMT+3").unwrap()).unwrap();
        for to in Dialect::ALL {
            if let Ok(translated) = translate(&text, from, to) {
                let written = Pattern::compile(&translated, to, None).unwrap().format(value);
                prop_assert_eq!(written, pattern.format(value), "{}", translated);
            }
        }
    }

    #[test]
    fn a_much_used_pattern_writes_what_a_fresh_one_does(
        (dialect, text) in patterns(),
        value in instants(),
        locale in select(&["", "el", "ru"][..]),
    ) {
        let Ok(pattern) = Pattern::compile(&text, dialect, Locale::parse(locale).ok()) else { return Ok(()) };
        let written: Vec<_> = (0..100).map(|_| pattern.format(value)).collect();
        prop_assert_eq!(&written[99], &written[0]);
    }

    #[test]
    fn a_column_that_is_spared_the_search_has_no_outliers(
        (first, span, rows) in (prop_oneof![1890..2060, 1968..1972], 1..40, 20..1500), others in prop::collection::vec(1800..2250, 0..3),
    ) {
        let years = (0..rows).map(|row| first + row % span).chain(others);
        let column = DateReader::new(&options()).unwrap().read_column(&years.map(|it| format!("{it}-01-01")).collect::<Vec<_>>());
        prop_assert!(column.report.may_have_outliers || outliers(&column.values).is_empty());
    }

    #[test]
    fn shuffling_rows_changes_no_cell((texts, places) in shuffled_cells()) {
        let read = |texts: &Vec<String>| DateReader::new(&options()).unwrap().read_column(texts);
        let (column, shuffled) = (read(&texts), read(&places.iter().map(|&row| texts[row].clone()).collect()));
        for (place, &row) in places.iter().enumerate() {
            prop_assert_eq!(shuffled.values.get(place), column.values.get(row));
            let readings = |it: Option<Flag>| it.map(|flag| (flag.state, flag.readings));
            prop_assert_eq!(readings(shuffled.marks.explain(place, &texts[row])), readings(column.marks.explain(row, &texts[row])));
            prop_assert_eq!(shuffled.marks.format(place), column.marks.format(row));
        }
    }

    #[test]
    fn any_text_is_read_alone_as_in_a_column_of_one_and_its_format_reads_it_back(
        texts in prop::collection::vec(prop_oneof![CELL, PIECES], 8),
        dialect in select(&Dialect::ALL[..]),
    ) {
        let options = ReadOptions { dialect, ..options() };
        let reader = DateReader::new(&options).unwrap();
        for text in texts {
            let column = reader.read_column(&vec![&text]);
            let in_column = column.marks.explain(0, &text).map_or(Ok(column.values.get(0)), Err);
            prop_assert_eq!(reader.read_one(&text), in_column, "{}", text);
            for used in column.report.formats {
                let again = DateReader::new(&ReadOptions { formats: vec![used.format], ..options.clone() }).unwrap();
                prop_assert_eq!(again.read_one(&text), Ok(column.values.get(0)), "{}", text);
            }
        }
    }

    #[test]
    fn the_kind_and_number_of_spaces_change_nothing(
        text in prop_oneof![CELL, SPACED],
        space in select(&["  ", "\u{a0}", "\u{202f}", "\t"][..]),
    ) {
        let reader = DateReader::new(&options()).unwrap();
        let read = |text: &str| reader.read_one(text).map_err(|flag| (flag.state, flag.readings));
        prop_assert_eq!(read(&format!("{space}{}{space}", text.replace(' ', space))), read(&text), "{}", text);
    }

    #[test]
    fn no_pattern_panics(
        text in "([%'\"\\\\\\[\\].:_-]|[A-Za-z]{1,2}|[0-9]|\\PC){0,8}",
        dialect in select(&Dialect::ALL[..]),
        cell in PIECES,
        value in instants(),
    ) {
        match Pattern::compile(&text, dialect, None) {
            Ok(pattern) => prop_assert!(pattern.format(value).is_ok()),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
        let reader = DateReader::new(&ReadOptions { formats: vec![text], dialect, ..options() });
        let _ = reader.map(|reader| reader.read_one(&cell));
    }
}
