//! Shortcuts for whole columns of CSV text, each against the plain way to the same result.

mod common;

use std::collections::HashMap;

use datewright_core::formats::csv::{self, CsvOptions, WriteOptions};
use datewright_core::table::ops::group::{Groups, Sameness};
use datewright_core::table::{Cell, Column, Table, Value, same_name};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// CSV with the columns `id`, `a` and `b`.
fn text_of<'a>(rows: impl IntoIterator<Item = &'a (String, String)>) -> String {
    rows.into_iter().fold("id,a,b\n".to_owned(), |text, (a, b)| text + &format!("x,{a},{b}\n"))
}

fn read(rows: &[(String, String)]) -> Table {
    let options = CsvOptions { header: Some(true), delimiter: Some(",".into()), keep_rows: true, ..Default::default() };
    csv::read(&text_of(rows).into(), &options).unwrap().0
}

/// The lines that a script gives under its header, and the row and reason of each cell that it rejects.
fn run(script: &str, data: &str) -> (Vec<String>, Vec<(usize, String)>) {
    let script = format!("<data> | FromCSV Header: true Delimiter: ',' KeepRows: true | {script} | ToCSV");
    let mut outcome = common::run(&script, Some(data.as_bytes()), None, None);
    assert!(outcome.is_ok(), "{script}: {:?}", outcome.diagnostics);
    let rejects = outcome.rejects.iter().map(|reject| (reject.row, reject.reason)).collect();
    (outcome.take_output().lines().skip(1).map(String::from).collect(), rejects)
}

const NUMBER: &str = r#"[-+ ]?[0-9]{0,10}|-?[0-9]{1,3}[./:eé ]?[0-9]?|"-?[0-9]{1,9}"|--1"#;
const KEY: &str = r#"[ab ]{0,2}|[ é]?a{7,13}[ab\x00]?|"[ab,]{0,2}"|\u{a0}"#;
const DATE: &str = "(0[1-3]|30|13)/(0[12]|13)/2024|2024-02-[23][09]|soon|";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn integers_are_written_as_they_print(
        numbers in prop::collection::vec(prop::option::of((-999..999i64, 0..7u32, -1..2i64)), 1..30), delimiter in "[,1-]",
    ) {
        let numbers = numbers.iter().map(|it| it.map(|(start, zeros, more)| start * 10i64.pow(zeros) + more));
        let cells: Vec<Value> = numbers.clone().map(|number| number.map_or(Value::NULL, Value::from)).collect();
        let texts = numbers.map(|number| number.map_or(Value::NULL, |number| number.to_string().into())).collect();
        let [cells, texts] = [cells, texts].map(|values: Vec<Value>| {
            let table = Table::new(values.len(), [("a".into(), Column::from(values))]);
            csv::write(&table, &WriteOptions { delimiter: delimiter.clone(), ..Default::default() }).unwrap().text
        });
        prop_assert_eq!(cells, texts);
    }

    #[test]
    fn a_repeated_bad_text_has_the_reason_that_it_would_be_given_anew(
        rows in prop::collection::vec((DATE, DATE), 1..30), options in "|Order: 'DMY'|Years: \\[1990, 2000\\]",
    ) {
        // Transform keeps no reasons.
        let schema = "Schema: (properties: (a: (type: 'string', format: 'date')))";
        let [kept, anew] = ["ParseDates 'a'".to_owned(), format!("Transform {schema}")]
            .map(|step| run(&format!("{step} {options} ErrorBehavior: 'Skip'"), &text_of(&rows)).1);
        prop_assert_eq!(kept, anew);
    }

    #[test]
    fn integers_that_are_text_compare_and_count_as_those_that_were_read(
        rows in prop::collection::vec(("[-+]?[0-9]{1,4}", "-?[0-9]{1,12}(\\.5)?"), 1..30), sign in "<|<=|>|>=", bound in -99..99,
    ) {
        let on = |a: &str| format!("AddColumn 'x' $\"{{{a} {sign} {bound}}} {{DateAdd 2024-01-01 {a} 'Day'}}\"");
        prop_assert_eq!(run(&on("<>.a"), &text_of(&rows)), run(&on("(StringToInt <>.a)"), &text_of(&rows)));
        let sum: f64 = rows.iter().map(|(_, b)| b.parse::<f64>().unwrap()).sum();
        prop_assert_eq!(run("Summarize Sum: 'b'", &text_of(&rows)).0[0].parse(), Ok(sum));
    }

    #[test]
    fn a_row_is_on_the_line_that_counting_gives(text in "(title\n\n)?id,a(\n|\r\n)((x[0-9],(1|\"\n\")|)(\n|\r\n)){1,4}x,1\n?") {
        let table = csv::read(&text.as_str().into(), &CsvOptions { header: Some(true), ..Default::default() }).unwrap().0;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with('x')).map(|(number, _)| Some(number));
        prop_assert_eq!((0..table.len()).map(|row| table.line(row)).collect::<Vec<_>>(), lines.collect::<Vec<_>>());
    }

    #[test]
    fn rows_that_are_shown_many_times_are_written_as_their_texts_are(
        rows in prop::collection::vec((KEY, "[a-z]{0,3}|[a-z]{12,30}"), 1..6), picks in prop::collection::vec(0..60u32, 1..40),
    ) {
        let table = read(&rows).pick(picks.iter().map(|pick| pick % rows.len() as u32).collect());
        let copy = |column: Column| Column::from(column.cells().map(Cell::to_value).collect::<Vec<_>>());
        let texts = table.with_columns(table.named_columns().map(|(name, column)| (name, copy(column))));
        let [table, texts] = [table, texts].map(|it| csv::write(&it, &WriteOptions::default()).unwrap().text);
        prop_assert_eq!(table, texts);
    }

    #[test]
    fn ascii_names_match_as_all_others_do(left in "[aAzZ@`\\[{ \t\x0b]{0,3}", right in "[aAzZ@`\\[{ \t\x0b]{0,3}") {
        prop_assert_eq!(same_name(&left, &right), same_name(&format!("{left}\u{a0}"), &right));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn groups_are_those_of_a_plain_map(
        keys in prop::collection::vec((KEY, KEY), 1..60), len in 1..70_000usize, spread in 1..50_000usize, by_text: bool,
    ) {
        let row = |row: usize| {
            let (a, b) = &keys[row * row % keys.len()];
            (if row.is_multiple_of(3) { a.clone() } else { format!("k{}", row * 7 % spread) }, b.clone())
        };
        let table = read(&(0..len).map(row).collect::<Vec<_>>());
        let (columns, mut numbers) = (&table.columns()[1..], HashMap::new());
        let key = |cell: Cell| if cell.is_blank() && !by_text { String::new() } else { cell.to_string() };
        let number = |row| {
            let next = numbers.len() as u32;
            *numbers.entry([key(columns[0].cell(row)), key(columns[1].cell(row))]).or_insert(next)
        };
        let groups = Groups::by(columns, len, if by_text { Sameness::Text } else { Sameness::Value });
        prop_assert!(groups.of_row.iter().copied().eq((0..len).map(number)));
        prop_assert_eq!(groups.count(), numbers.len());
    }

    #[test]
    fn a_long_column_of_few_values_is_transformed_as_a_short_one_is(
        rows in prop::collection::vec((NUMBER, "true|NO|Yes|1| |maybe"), 5..40),
        rule in "type: 'integer', minimum: 0|type: \\['number', 'null'\\]|maxLength: 3",
        behavior in "Skip|Blank|Ignore",
    ) {
        let schema = format!("(required: ['b'], properties: (a: ({rule}), b: (type: 'boolean')))");
        let script = format!("Transform Schema: {schema} ErrorBehavior: '{behavior}'");
        let times = 9000 / rows.len();
        let (lines, rejects) = run(&script, &text_of(&rows));
        let long = run(&script, &text_of(rows.iter().cycle().take(times * rows.len())));
        prop_assert!(long.0.iter().eq(lines.iter().cycle().take(times * lines.len())));
        let repeated = (0..times).flat_map(|time| rejects.iter().map(move |(row, reason)| (time, row, reason)));
        prop_assert!(long.1.into_iter().eq(repeated.map(|(time, row, reason)| (time * rows.len() + row, reason.clone()))));
    }
}
