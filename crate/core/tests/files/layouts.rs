//! A table is found whole, whatever stands around it.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::common::run;

const ABOVE: [&[&str]; 6] = [
    &["Statement of account"],
    &["Account", "DE00 1234 5678"],
    &["Owner", "Example Ltd"],
    &["Balance", "1200.50"],
    &["Printed", "28.03.2023"],
    &["Amounts are in euros"],
];

fn row() -> impl Strategy<Value = Vec<String>> {
    let cells = (13..=28u32, select(&["Rent", "Bread", "", "Total Energies", "#17"][..]), -900..900i32);
    cells.prop_map(|(day, text, amount)| vec![format!("{day}.03.2023"), text.into(), format!("{amount}.50")])
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(400) })]

    #[test]
    fn what_stands_above_a_table_changes_none_of_it(
        above in subsequence(&ABOVE[..], 0..=6),
        names in select(&[["Date", "Text", "Amount"], ["Buchung", "Zweck", "Betrag"]][..]),
        rows in prop::collection::vec(row(), 2..40),
        delimiter in select(&[",", ";", "\t"][..]),
        line_end in select(&["\n", "\r\n"][..]),
        is_padded: bool,
        has_gap: bool,
    ) {
        let padded = |cells: &[&str]| cells.join(delimiter) + &delimiter.repeat(if is_padded { 3 - cells.len().max(1) } else { 0 });
        let mut lines: Vec<String> = above.iter().map(|cells| padded(cells)).chain(has_gap.then(|| padded(&[]))).collect();
        lines.extend([names.join(delimiter)].into_iter().chain(rows.iter().map(|row| row.join(delimiter))));
        let mut outcome = run("<data> | FromCSV | ToCSV", Some(lines.join(line_end).as_bytes()), None, None);
        let expected: String = [names.join(",")].into_iter().chain(rows.iter().map(|row| row.join(","))).map(|line| line + "\n").collect();
        prop_assert_eq!(&*outcome.take_output(), expected);
        prop_assert_eq!(outcome.diagnostics.len(), usize::from(!above.is_empty()));
    }
}
