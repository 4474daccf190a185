//! Random choices, one after another, on tables with awkward column names.

use datewright_core::assist::actions::{ColumnMenu, remove_step};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::work::Work;

const NAMES: [&str; 22] = [
    "day",
    "Day",
    "it's",
    "say \"hi\"",
    "a.b",
    "back\\slash",
    "x # y",
    "/* z",
    "a | Take 0",
    "<>",
    "<data>",
    "{x}",
    "null",
    "true",
    "Sum",
    "rows",
    "2024",
    "-1",
    "日付 😀",
    "two\nlines",
    "'",
    "e\u{301}\t",
];
const ROWS: &str =
    "2024-05-31 23:30,2024-06-04,9:30,A,10.10\n2024-04-17 08:00,,17:00,B,5\n2024-06-01 00:00,2024-06-03,8:15,A,7\n";
const SCRIPTS: [&str; 2] = [
    "# Mine\n<data>\n  | FromCSV Header: true # as saved\n  | ParseDates\n  /* out */\n  | ToCSV\n",
    "- <rows> = <data> | FromCSV Header: true | ParseDates # mine\n- <rows>\n| ToCSV",
];

/// An action of one of the kinds that `menu` lists, with its options picked by `dice`.
fn choice(menu: &ColumnMenu, [kind, first, second]: [usize; 3]) -> Value {
    let pick = |items: &[String]| items.get(first % items.len().max(1)).cloned();
    let some = |items: &[String]| pick(items).into_iter().collect::<Vec<_>>();
    let (name, unit, is_set) = (NAMES[second % NAMES.len()], ["Day", "Week", "Month"][second % 3], first % 2 == 0);
    let additions = [
        json!({"kind": "part", "part": (["Year", "WeekdayName"][second % 2])}),
        json!({"kind": "amount", "amount": -3, "unit": (["Month", "Workday"][second % 2])}),
        json!({"kind": "age"}),
        json!({"kind": "between", "end": pick(&menu.dates).unwrap_or_default(), "unit": unit}),
    ];
    // Each kind of action takes the fields that it knows.
    json!({
        "kind": menu.entries[kind % menu.entries.len()].kind,
        "format": menu.has_dates.then(|| if menu.formats.is_empty() { "yy" } else { &menu.formats[second % menu.formats.len()].format }),
        "from": menu.has_times.then_some("Europe/Paris"),
        "to": "Asia/Tokyo",
        "time": pick(&menu.times).unwrap_or_default(),
        "what": additions[first % additions.len()],
        "name": name,
        "descending": is_set,
        "rows": is_set,
        "unit": menu.has_dates.then_some(unit),
        "by": pick(&menu.labels).filter(|_| is_set),
        "zeros": some(&menu.numbers),
        "totals": some(&menu.totals),
        "file": name,
        "reader": "FromCSV",
        "key": "code",
        "columns": ["it's far"],
    })
}

fn fitted(mut choice: Value) -> Value {
    match choice["kind"].as_str().unwrap() {
        "range" => (choice["from"], choice["to"]) = (json!("2024-04-01"), json!("2024-06-03")),
        "readDates" => (choice["order"], choice["format"]) = (json!("YMD"), Value::Null),
        "readDurations" => (choice["unit"], choice["clock"]) = (json!("Minute"), json!("h:mm")),
        _ => {}
    }
    choice
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn scripts_compile_and_keep_their_own_lines(
        names in prop::sample::subsequence(&NAMES[..], 5).prop_shuffle(),
        script in prop::sample::select(&SCRIPTS[..]),
        choices in prop::collection::vec((0..99usize, prop::array::uniform3(0..999usize)), 1..12),
    ) {
        let header: Vec<String> = names.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect();
        let mut work = Work::new(script, &format!("{}\n{ROWS}", header.join(",")));
        for (column, dice) in choices {
            let name = work.view().table.names()[column % work.view().table.names().len()].clone();
            let choice = fitted(choice(&work.menu(&name), dice));
            let next = match work.after(&name, choice.clone()) {
                Ok(next) => next,
                Err(reason) => {
                    // A script that would not compile is refused in the compiler's words, and these are the menu's own.
                    let is_own = ["already a column", "no other column", "the same in every zone", "only column", "as dates first",
                        "type a new name", "has no dates", "is made after", "say where"];
                    prop_assert!(is_own.iter().any(|words| reason.contains(words)), "{reason}\n{choice}\n{}", work.script);
                    continue;
                }
            };
            for comment in ["# Mine", "# as saved", "/* out */", "# mine"] {
                prop_assert_eq!(next.script.contains(comment), script.contains(comment));
            }
            // Cells that cannot be read, and keys that do not match, are the data's affair. The page's preview stops there.
            if let Some(error) = next.trace.outcome.diagnostics.iter().find(|problem| problem.is_error()) {
                let is_about_data = ["bad cell", "line ", "not a ", "is ambiguous", "still text"].iter().any(|words| error.message.contains(words));
                prop_assert!(is_about_data, "{}\n{}", error.message, next.script);
                continue;
            }
            if next.script.lines().count() > work.script.lines().count() && work.script.lines().all(|line| next.script.contains(line)) {
                let steps = next.trace.summary(Vec::new()).steps;
                let mut without_one = steps.iter().filter_map(|step| remove_step(&next.script, step.span).ok());
                prop_assert!(without_one.any(|change| change.script == work.script), "{}\n{}", work.script, next.script);
            }
            work = next;
        }
    }
}
