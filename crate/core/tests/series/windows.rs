use proptest::prelude::*;

use crate::rows::{Row, at, last_numbers, rows, run, seeded, span};

const SUMMARIES: [&str; 9] = ["Sum", "Mean", "Median", "Min", "Max", "First", "Last", "Count", "CountDistinct"];

fn summary<'a>(name: &str, rows: impl IntoIterator<Item = &'a Row>) -> Option<f64> {
    let cents: Vec<i64> = rows.into_iter().filter_map(|row| row.cents).collect();
    let (mut sorted, count) = (cents.clone(), cents.len());
    sorted.sort_unstable();
    let (sum, parts) = match name {
        "Count" => return Some(count as f64),
        "CountDistinct" => return Some(sorted.chunk_by(i64::eq).count() as f64),
        _ if count == 0 => return None,
        "Sum" => (cents.iter().sum(), 1),
        "Mean" => (cents.iter().sum(), count),
        "Median" => (sorted[(count - 1) / 2] + sorted[count / 2], 2),
        "Min" => (sorted[0], 1),
        "Max" => (sorted[count - 1], 1),
        "First" => (cents[0], 1),
        _ => (cents[count - 1], 1),
    };
    Some(sum as f64 / (100 * parts) as f64)
}

/// What `look` makes of each dated row's series, in order of time, and its own place in it.
fn by_series(rows: &[Row], look: impl Fn(&[&Row], usize) -> Option<f64>) -> Vec<Option<f64>> {
    let one = |own: &Row| {
        let mut series: Vec<&Row> = rows.iter().filter(|row| row.key == own.key && row.at.is_some()).collect();
        series.sort_by_key(|row| row.at.clone());
        look(&series, series.iter().position(|row| std::ptr::eq(*row, own))?)
    };
    rows.iter().map(one).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn windows_of_time(rows in rows(), name in prop::sample::select(&SUMMARIES[..]), (over, span) in span()) {
        let expected = by_series(&rows, |series, own| {
            let (end, start) = (&series[own].at, series[own].at.as_ref().map(|end| end - span));
            summary(name, series.iter().copied().filter(|row| start < row.at && row.at <= *end))
        });
        let steps = format!("<rows> | AddRolling 'x' '{name}' Over: '{over}' On: 'at' By: 'k'");
        prop_assert_eq!(last_numbers(&rows, &steps), expected);
    }

    #[test]
    fn sums_are_the_same_beside_a_number_that_is_no_decimal(rows in rows(), is_mean: bool, (over, _) in span()) {
        let rolling = format!("AddRolling 'x' '{}' Over: '{over}' On: 'at' By: 'k'", if is_mean { "Mean" } else { "Sum" });
        let with_a_third = format!("ArrayConcat [[(id: 0 k: 'z' at: null x: (1.0 / 3))], <rows>] | {rolling} | Skip 1");
        prop_assert_eq!(last_numbers(&rows, &with_a_third), last_numbers(&rows, &format!("<rows> | {rolling}")));
    }

    #[test]
    fn windows_of_rows(rows in rows(), name in prop::sample::select(&SUMMARIES[..]), over in 1..9usize) {
        let expected = by_series(&rows, |series, own| summary(name, series[(own + 1).saturating_sub(over)..=own].iter().copied()));
        let steps = format!("<rows> | AddRolling 'x' '{name}' Over: {over} On: 'at' By: 'k'");
        prop_assert_eq!(last_numbers(&rows, &steps), expected);
    }

    #[test]
    fn running_totals_and_neighbours(rows in rows(), offset in -2..3isize) {
        let added = |step: &str| last_numbers(&rows, &format!("<rows> | {step} On: 'at' By: 'k'"));
        let totals = by_series(&rows, |series, own| summary("Sum", series[..=own].iter().copied()));
        prop_assert_eq!(added("AddRunningTotal 'x'"), totals);
        prop_assert_eq!(added("AddRowNumber"), by_series(&rows, |_, own| Some(own as f64 + 1.0)));
        let neighbours = by_series(&rows, |series, own| summary("First", [*series.get(own.checked_add_signed(-offset)?)?]));
        prop_assert_eq!(added(&format!("AddPrevious 'x' Offset: {offset}")), neighbours);
    }

    #[test]
    fn sessions(rows in rows(), (gap, span) in span()) {
        let is_apart = |pair: &&[&Row]| pair[0].at.as_ref().map(|at| at + span) < pair[1].at;
        let expected = by_series(&rows, |series, own| Some(1.0 + series[..=own].windows(2).filter(is_apart).count() as f64));
        prop_assert_eq!(last_numbers(&rows, &format!("<rows> | AddSessions 'at' '{gap}' By: 'k'")), expected);
    }

    #[test]
    fn summaries_and_grids(rows in rows(), name in prop::sample::select(&SUMMARIES[..])) {
        let (mut keys, mut times) = (Vec::new(), Vec::new());
        for row in &rows {
            keys.extend((!keys.contains(&row.key)).then_some(row.key));
            times.extend((!times.contains(&&row.at)).then_some(&row.at));
        }
        if name != "Count" {
            let expected: Vec<_> = keys.iter().map(|key| summary(name, rows.iter().filter(|row| row.key == *key))).collect();
            prop_assert_eq!(last_numbers(&rows, &format!("<rows> | Summarize 'k' {name}: 'x'")), expected);
        }
        let cell = |time, key| summary(name, rows.iter().filter(|row| row.key == key && row.at == time));
        let expected: Vec<Vec<_>> = times.iter().map(|time| keys.iter().map(|key| cell((*time).clone(), *key)).collect()).collect();
        let grid = run(&rows, &format!("<rows> | Pivot Rows: 'at' Columns: 'k' Values: 'x' Summary: '{name}'"));
        let grid: Vec<Vec<_>> = grid.iter().map(|cells| cells[1..].iter().map(|cell| cell.parse().ok()).collect()).collect();
        prop_assert_eq!(grid, expected);
    }
}

/// Long columns are worked on in shares, each of which starts in the middle of a window.
#[test]
fn windows_span_the_shares_of_a_long_series() {
    const LEN: i64 = 70_001;
    let (start, minute_of) = (at(1_700_000_000), |id: i64| id * 7919 % LEN);
    let row = |minute: i64| Row {
        key: ["a", "b"][minute as usize % 2],
        at: Some(&start + jiff::SignedDuration::from_mins(minute)),
        cents: Some(minute),
    };
    let rows: Vec<Row> = (0..LEN).map(minute_of).map(row).collect();
    let in_window = |minute: i64| (0..=minute).rev().step_by(2).take(30);
    let sum = |minute| Some(in_window(minute).sum::<i64>() as f64 / 100.0);
    let sums = last_numbers(&rows, "<rows> | AddRolling 'x' 'Sum' Over: '1h' On: 'at' By: 'k'");
    assert!(sums.into_iter().eq((0..LEN).map(minute_of).map(sum)));
}

#[test]
fn extremes_span_the_shares_of_a_long_table() {
    let run = |last: &str| {
        let amount = |row: usize| match row {
            10 => "7.0",
            69_000 => "7",
            69_500 => "-2",
            69_999 => last,
            _ => ["N/A", "3"][row / 2 % 2],
        };
        let data: String = (0..70_000).map(|row| format!("{},{}\n", row % 2, amount(row))).collect();
        let script = "<data> | FromCSV | Summarize By: 'k' Min: (low: 'x') Max: (high: 'x') | ToCSV";
        crate::common::run(script, Some(format!("k,x\n{data}").as_bytes()), None, None)
    };
    assert_eq!(run("9").take_output().trim_end(), "k,low,high\n0,-2,7.0\n1,3,9");
    assert!(run("soon").diagnostics[0].message.contains("line 70001"));
}
