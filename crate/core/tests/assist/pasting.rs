//! A range that is pasted from a spreadsheet and copied back has the same rows in the same places.

use datewright_core::assist::results::{ExportFormat, ExportRequest};
use datewright_core::assist::suggest::{SuggestRequest, suggest_for};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{NoFiles, run, settings, shown};

/// What was pasted, and what it becomes if it is read as a date.
type Entry = (String, Option<String>);

const WORDS: [&str; 12] = [
    "TBD",
    "17-May",
    "soon",
    "\"Big\" pipe",
    "5\" nail",
    "a, b",
    "x;y",
    "Zoë",
    "two\nlines",
    "#REF!",
    "00123",
    "12.50",
];
const NULL_WORDS: [&str; 2] = ["#N/A", "N/A"];
const HEADERS: [&str; 3] = ["Date", "Note", "Due on"];

fn dates() -> impl Strategy<Value = Entry> {
    (13..=28, 1..=12, 0..3).prop_map(|(day, month, style)| {
        let iso = format!("2024-{month:02}-{day}");
        let written = [iso.clone(), format!("{day}/{month:02}/2024"), format!("{day}.{month}.2024")];
        (written[style as usize].clone(), Some(iso))
    })
}

fn cells(has_dates: bool) -> impl Strategy<Value = Entry> {
    let plain = |text: &str| (text.to_owned(), None);
    prop_oneof![
        if has_dates { 12 } else { 0 } => dates(),
        3 => Just(plain("")),
        if has_dates { 2 } else { 8 } => select(&WORDS[..]).prop_map(plain),
        1 => select(&NULL_WORDS[..]).prop_map(|word| (word.to_owned(), Some(String::new()))),
    ]
}

fn ranges() -> impl Strategy<Value = Vec<Vec<Entry>>> {
    let body = prop::collection::vec(prop::bool::weighted(0.6), 1..=3).prop_flat_map(|kinds| {
        let blank = vec![(String::new(), None); kinds.len()];
        let filled: Vec<_> = kinds.into_iter().map(cells).collect();
        prop::collection::vec(prop_oneof![5 => filled, 1 => Just(blank)], 1..12)
    });
    (body, any::<bool>()).prop_map(|(mut rows, has_header)| {
        if has_header {
            rows.insert(0, HEADERS[..rows[0].len()].iter().map(|name| (name.to_string(), None)).collect());
        }
        rows
    })
}

/// As spreadsheets fill the clipboard: only a cell with a line break is quoted.
fn clipboard(rows: &[Vec<Entry>], line_end: &str) -> String {
    let cell = |(text, _): &Entry| if text.contains('\n') { format!("\"{text}\"") } else { text.clone() };
    rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + line_end).collect()
}

/// As they read it: a cell that starts with a quote runs to the one that closes it.
fn pasted_back(text: &str) -> Vec<Vec<String>> {
    let (mut rows, mut row, mut rest) = (Vec::new(), Vec::new(), text);
    while !rest.is_empty() {
        let mut is_open = false;
        let end = rest.find(|character| {
            is_open ^= character == '"' && rest.starts_with('"');
            !is_open && matches!(character, '\t' | '\n')
        });
        let (cell, after) = rest.split_at(end.expect("each row ends its line"));
        row.push(
            cell.strip_prefix('"').map_or(cell.to_owned(), |inner| inner[..inner.len() - 1].replace("\"\"", "\"")),
        );
        if after.starts_with('\n') {
            rows.push(std::mem::take(&mut row));
        }
        rest = &after[1..];
    }
    rows
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_pasted_range_is_copied_back_in_place(rows in ranges(), line_end in select(&["\n", "\r\n"][..])) {
        let data = clipboard(&rows, line_end);
        // Nothing tells a column from CSV if its first cell has a delimiter, and no other cell has more.
        let first = rows.iter().map(|row| &row[0].0).find(|text| !text.is_empty());
        let is_like_csv = rows[0].len() == 1 && first.is_some_and(|text| text.contains([',', ';']));
        prop_assume!(!data.trim().is_empty() && !is_like_csv);
        let request = SuggestRequest { is_pasted: true, ..SuggestRequest::default() };
        let script = suggest_for(&data.as_str().into(), &request, settings(), &NoFiles).remove(0).script;
        let trace = run(&script, &data);
        prop_assert!(trace.shown().is_some(), "{data:?} gives no table with\n{script}");
        let request = ExportRequest { format: ExportFormat::Tsv, is_file: false, header: true };
        let copied = String::from_utf8(shown(&trace).export(request).unwrap().0).unwrap();
        let back = pasted_back(&copied);
        let is_kept = |((text, date), cell): (&Entry, &String)| cell == text || Some(cell) == date.as_ref();
        let is_same = |(row, back): (&Vec<Entry>, &Vec<String>)| row.len() == back.len() && row.iter().zip(back).all(is_kept);
        prop_assert!(
            rows.len() == back.len() && rows.iter().zip(&back).all(is_same),
            "{data:?} comes back as {copied:?} with\n{script}"
        );
    }
}
