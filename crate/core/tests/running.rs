//! Quick paths against plain ones, tables larger than a chunk, and the limits on scripts.

mod common;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// All that a run shows: its output if it succeeds, and each warning and error.
fn result(script: &str, data: &str) -> (Option<String>, Vec<String>) {
    let mut outcome = common::run(script, Some(data.as_bytes()), None, None);
    let mut messages: Vec<String> = outcome.diagnostics.iter().map(|it| it.full_message()).collect();
    messages.sort();
    messages.dedup();
    (outcome.is_ok().then(|| outcome.take_output().to_string()), messages)
}

fn output(script: &str, data: &str) -> String {
    let (output, messages) = result(script, data);
    output.unwrap_or_else(|| panic!("{script}: {messages:?}"))
}

fn error(script: &str) -> String {
    common::run(script, None, None, None).diagnostics.iter().find(|it| it.is_error()).unwrap().full_message()
}

fn table() -> impl Strategy<Value = String> {
    let row = (
        "-?[0-9]{1,2}(\\.5)?|",
        r#"[a-cA-C ]{0,3}|"[a,]{0,2}("")?"|[a-z]{30,34}"#,
        "20[0-2][0-9]-0[1-9]-[12][0-8](T1[0-9]:30(Z|\\+05:00)?)?|",
    );
    prop::collection::vec(row, 1..12).prop_map(|rows| {
        rows.iter().fold("id,n,t,d\n".to_owned(), |text, (n, t, d)| text + &format!("x,{n},{t},{d}\n"))
    })
}

fn number() -> BoxedStrategy<String> {
    let leaf = prop::sample::select(vec![
        "<>['n']",
        "<>.N",
        "<k>",
        "2",
        "0.5",
        "(Sum (Map <all> (<> * <k>)))",
        "null",
        "(StringLength <>['t'])",
        "(DatePart <>['d'] 'Day')",
    ]);
    let grow = |inner: BoxedStrategy<String>| {
        (inner.clone(), "[-+*/%]", inner).prop_map(|(left, operator, right)| format!("({left} {operator} {right})"))
    };
    leaf.prop_map(String::from).prop_recursive(2, 6, 2, grow).boxed()
}

fn expression() -> impl Strategy<Value = String> {
    let forms = vec![
        "A",
        "$\"{A}-{<>['t']} {<>['d']}\"",
        "$\"{<>['t']}{<>['n']}, and then {<>['id']}é\"",
        "(A < B || <>['t'] == 'a')",
        "(If (A >= B && (Not (IsNull <>['d']))) <>['t'] B)",
        "(DateAdd <>['d'] A 'Month')",
        "(DateDiff <>['d'] (Now) 'Hour')",
        "(DateToString <>['d'] (If (A > 0) 'yyyy' 'MMM d'))",
        "(<>['t'] + (StringToCase <>['t'] 'Upper'))",
        "(In (Remove <> Property: 't') Set: 'N' To: A)",
        "(<> + (t: A new: B))",
        "(EntityCombine [(first: <k>), <>, (n: A ), (fixed: 1)])",
        "(Try (StringToInt <>['n']) OnError: A)",
        "(Try (Try (6 / A) OnError: (1 / B)) OnError: -1)",
        "(Try ([<k>] + [1])[<>['n']] OnError: 0)",
        "(StringSplit <>['t'] 'a')[1]",
        "(Last (StringSplit <>['t'] ', '))",
        "(Try (ElementAtIndex (StringSplit $\"{<>['d']}\" '-') 2) OnError: <>['t'])",
        "(StringJoin [<>['t'], <>['d'], A ] ', ')",
        "(ArrayFind <all> A)",
        "(StringReplace <>['t'] 'a' <>['n'])",
        "(Coalesce <>['t'] <>['d'] A)",
        "(Length (Filter <all> (<x> => <x> > (Max <all>) - <k>))) + A",
    ];
    (prop::sample::select(forms), number(), number()).prop_map(|(form, a, b)| {
        let swap = |word: &str| {
            word.replacen('A', &a, usize::from(word.trim_matches(['(', ')']) == "A" || word.contains("{A}")))
                .replacen('B', &b, 1)
        };
        form.split(' ').map(swap).collect::<Vec<_>>().join(" ")
    })
}

const WORDS: &[&str] = &[
    "<data>",
    "|",
    "FromCSV",
    "ParseDates",
    "ArrayMap",
    "If",
    "Sum",
    "(",
    ")",
    "[",
    "]",
    "<>",
    "<x>",
    "=",
    "=>",
    "\n- ",
    "'é'",
    "$\"",
    "{",
    "}",
    "\"",
    "1",
    "-",
    "+",
    "2024-01-31",
    "a:",
    ".",
    ",",
    "null",
    "Order:",
    "DateAdd",
    "'Day'",
    "Try",
    "#",
    "🙂",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn a_lambda_gives_the_same_by_columns_as_by_rows(data in table(), body in expression()) {
        let start = "- <k> = 3\n- <all> = [0, 1, 2, 3, 4, 5, 6, 7.5, 8, 9]\n- <data> | FromCSV | ParseDates 'd'";
        let quick = format!("{start} | ArrayMap ({body})");
        // A block is never run by columns, and what follows from a variable that it assigns is never worked out once.
        let plain = format!("{start} | ArrayMap (- <j> = <k>\n- <own> = <all>\n- {})", body.replace("<k>", "<j>").replace("<all>", "<own>"));
        prop_assert!(datewright_core::steps::LIBRARY.check(&quick).is_empty(), "{}", body);
        let (quick, plain) = (result(&quick, &data), result(&plain, &data));
        if quick.0.is_some() || plain.0.is_some() {
            prop_assert_eq!(quick, plain);
        } else {
            // A table is built a column at a time, so another row's error may come first.
            let is_by_columns = body.starts_with("(<> +") || body.starts_with("(EntityCombine");
            let error = |messages: &[String]| messages.iter().find(|message| message.starts_with("line ")).cloned();
            prop_assert!(error(&plain.1).is_some() || plain.1 == quick.1, "{:?}", plain);
            prop_assert!(is_by_columns || error(&quick.1) == error(&plain.1), "{:?} {:?}", quick, plain);
        }
    }

    #[test]
    fn an_index_finds_what_comparing_each_item_does(
        items in prop::collection::vec("[0-3](\\.0)?|'[23ab]'|null|true", 9..20),
        days in prop::collection::vec("'?2024-01-0[12](T0[01]:00(Z|\\+01:00)?)?", 9..20),
    ) {
        let closed = |day: &String| if day.starts_with('\'') { format!("(StringToDate {day}')") } else { day.clone() };
        for list in [items.join(", "), days.iter().map(closed).collect::<Vec<_>>().join(", ")] {
            let scanned = "(<x> => - <at> = 0\n- While (<list>[<at>] != <x>) (Increment <at>)\n- <at>)";
            let script = |lambda: &str| format!("- <list> = [{list}]\n- <list> | Map {lambda}");
            let expected = result(&script(scanned), "");
            prop_assert!(expected.0.is_some(), "{:?}", expected);
            prop_assert_eq!(result(&script("(ArrayFind <list> <>)"), ""), expected);
        }
    }

    #[test]
    fn growing_a_value_in_place_gives_what_copying_does(
        (start, grown) in prop::sample::select(vec![
            ("[]", "<x> + [<i>, [<i>]]"),
            ("[1]", "ArrayConcat [<x>, [<i>]]"),
            ("[1]", "<x> + [<x>[0] / (7 - <i>)]"),
            ("''", "<x> + 'twenty characters...'"),
            ("''", "$\"{<x>}{<i>} of twenty characters\""),
            ("()", "In <x> Set: $\"K{<i> % 3}\" To: [<i>]"),
            ("(k: 0)", "<x> + (K: <i> b: 1)"),
            ("(k: 0)", "EntityCombine [<x>, (j: <x>.k)]"),
        ]),
        turns in 0..12,
    ) {
        let script = |first: &str| {
            let turn = format!("(- <held> = {first}\n- Try (<x> = {})\n- Increment <i>)", grown.replacen("<x>", if first == "0" { "<x>" } else { "<held>" }, 1));
            format!("- <x> = {start}\n- <before> = <x>\n- <i> = 0\n- While (<i> < {turns}) {turn}\n- [<before>, <x>]")
        };
        let in_place = result(&script("0"), "");
        prop_assert!(in_place.0.is_some(), "{:?}", in_place);
        prop_assert_eq!(in_place, result(&script("<x>"), ""));
    }

    #[test]
    fn plain_text_is_replaced_as_the_regex_engine_would(text in "[abA é]{0,8}", plain in "[ab é]{1,2}", new in "[ab]{0,2}") {
        let replaced = |pattern: &str| output(&format!("$\"[{{StringReplace '{text}' '{pattern}' '{new}'}}]\""), "");
        prop_assert_eq!(replaced(&plain), replaced(&format!("(?:{plain})")));
    }

    #[test]
    fn a_double_prints_as_the_standard_library_has_it(digits: i64, exponent in -22..3) {
        let number = digits as f64 * 10f64.powi(exponent);
        prop_assume!((1e-7..1e21).contains(&number.abs()));
        prop_assert_eq!(datewright_core::table::Cell::Float(number).to_string().parse::<f64>(), Ok(number));
        prop_assert_eq!(datewright_core::table::Cell::Float(number).to_string().len(), number.to_string().len());
    }

    #[test]
    fn one_key_sorts_as_an_array_of_it_does(data in table(), key in "[nd]") {
        let script = |key| format!("<data> | FromCSV | ParseDates 'd' | ArraySort Using: {key} | ToCSV");
        let sort = |key: String| output(&script(key), &data);
        prop_assert_eq!(sort(format!("<>.{key}")), sort(format!("[<>.{key}]")));
    }

    #[test]
    fn a_column_of_dates_is_formatted_as_each_of_them_is(
        data in table(),
        pattern in prop::sample::select(vec!["yyyy-MM-dd HH:mm", "dddd, MMMM d", "=yy", "zzz"]),
        then in prop::sample::select(vec!["", "| Sort <>.n", "| Sort <>.d", "| Filter (<>.n > 0)", "| Distinct <>.d"]),
        writer in prop::sample::select(vec!["ToCSV", "ToJsonLines", "ToMarkdown"]),
    ) {
        let script = |step: String| format!("<data> | FromCSV | ParseDates 'd' | {step} {then} | {writer}");
        let whole = script(format!("FormatDates '{pattern}'"));
        prop_assert!(datewright_core::steps::LIBRARY.check(&whole).iter().all(|it| !it.is_error()), "{}", whole);
        let each = script(format!("ArrayMap (In <> Set: 'd' To: (DateToString <>.d '{pattern}'))"));
        let (whole, each) = (result(&whole, &data), result(&each, &data));
        // Only an offset can be impossible to write. The two steps word that differently.
        let lacks_offset = |messages: &[String]| messages.iter().any(|message| message.contains("offset"));
        prop_assert!(whole.0.is_some() || (pattern == "zzz" && lacks_offset(&whole.1) && lacks_offset(&each.1)), "{:?}", whole);
        prop_assert_eq!(whole.0, each.0);
    }

    #[test]
    fn no_script_panics(words in prop::collection::vec(prop::sample::select(WORDS), 0..14)) {
        let script = words.join(" ");
        for diagnostic in common::run(&script, Some(b"a,b\n1,2"), None, None).diagnostics {
            prop_assert!(script.get(diagnostic.span.range()).is_some());
        }
    }
}

#[test]
fn steps_agree_across_chunks() {
    const ROWS: usize = 70_000;
    let line = |row: usize| format!("{},{:02}/{:02}/2020,\"k\n{}\"\n", ROWS - row, row % 28 + 1, row % 12 + 1, row % 3);
    let data = (0..ROWS).fold("id,day,key\n".to_owned(), |text, row| text + &line(row));
    let sorted =
        output("<data> | FromCSV | ParseDates | ArraySort <>['id'] | ToCSV DateTimeFormat: 'dd/MM/yyyy'", &data);
    assert!(sorted == (0..ROWS).rev().fold("id,day,key\n".to_owned(), |text, row| text + &line(row)));

    let formatted = "<data> | FromCSV | ParseDates | FormatDates 'dd/MM/yyyy' | ArraySort <>['id']";
    for script in [format!("{formatted} | ToCSV"), format!("{formatted} | AddColumn 'day' (<>.day + '') | ToCSV")] {
        assert!(output(&script, &data) == sorted, "{script}");
    }

    let summary = output(
        "<data> | FromCSV | AddColumn 'k' (CharAtIndex <>['key'] 2) | Summarize 'k' Count: true Sum: 'id' | ToCSV",
        &data,
    );
    let group = |key| {
        format!(
            "{key},{},{}\n",
            (key..ROWS).step_by(3).count(),
            (key..ROWS).step_by(3).map(|row| ROWS - row).sum::<usize>()
        )
    };
    assert_eq!(summary, format!("k,Count,id\n{}{}{}", group(0), group(1), group(2)));

    let outcome =
        common::run("<data> | FromCSV | AddColumn 'x' (1 / (<>['id'] - 2))", Some(data.as_bytes()), None, None);
    assert_eq!(outcome.diagnostics[0].message, format!("line {}: division by zero", 2 * (ROWS - 1)));
}

#[test]
fn a_date_that_cannot_be_written_stops_the_step_that_formats_it() {
    assert!(error("[(d: 2024-01-01)] | FormatDates 'TZM' Dialect: 'postgres' | Length").contains("needs an offset"));
    for date in ["0001-01-01T00:00+05:00", "9999-12-31T23:00-05:00"] {
        assert!(error(&format!("[(d: {date})] | FormatDates 'u' | Length")).contains("outside the years"), "{date}");
    }
}

#[test]
fn scripts_at_the_limits_run_and_those_past_them_are_refused() {
    // An unoptimized build has far larger stack frames than a release has.
    let deep = std::thread::Builder::new().stack_size(64 << 20).spawn(|| {
        let nested = |depth| format!("{}1{}", "(1 + ".repeat(depth), ")".repeat(depth));
        assert_eq!(output(&nested(200), ""), "201\n");
        for script in [
            nested(201),
            "[".repeat(100_000),
            "Not ".repeat(100_000),
            format!("[1]{}", "[0]".repeat(300)),
            "<a> = ".repeat(300),
        ] {
            assert!(error(&script).contains("limit of 200"), "{}", &script[..20]);
        }
        assert_eq!(output(&format!("true{}", " | Not".repeat(1001)), ""), "False\n");
    });
    deep.unwrap().join().unwrap();
    assert!(error(&"1 ".repeat(600_000)).contains("limit of 1 MB"));
}

/// The output after each fix of the script's first problem.
fn outputs_after_fixes(script: &str, data: &str) -> Vec<String> {
    let fixes = common::run(script, Some(data.as_bytes()), None, None).diagnostics.remove(0).fixes;
    let run_fixed = |fix: &datewright_core::syntax::QuickFix| {
        let mut fixed = script.to_owned();
        fix.edits.iter().rev().for_each(|edit| fixed.replace_range(edit.span.range(), &edit.text));
        let mut outcome = common::run(&fixed, Some(data.as_bytes()), None, None);
        assert_eq!(outcome.diagnostics, [], "{fixed}");
        outcome.take_output().trim_end().to_owned()
    };
    fixes.iter().map(run_fixed).collect()
}

#[test]
fn each_offered_fix_gives_what_it_promises() {
    let data = "a;b;d;m;w\n12.8;5.0;25/01/2020;$5;1,234\n1;2;17/03/2021;€6;2,345";
    for (steps, expected) in [
        ("Map (<>.a + <>.b)", &["[17.8, 3]", r#"["12.85.0", "12"]"#][..]),
        ("Map ((Max [<>.a]) + <>.b)", &["[17.8, 3]", r#"["12.85.0", "12"]"#]),
        ("Map ((StringLength <>.d) / 4)", &["[2.5, 2.5]", "[2, 2]"]),
        ("Sort <>.d | Map <>.a", &[r#"["12.8", "1"]"#]),
        ("Filter (<>.d > '31/12/2020') | Length", &["1"]),
        ("Filter ('a' == '1') | Length", &["1"]),
        ("Distinct 'd' | Length", &["2"]),
        ("AddColumn 'x' 'a' | Map <>.x", &[r#"["12.8", "1"]"#, r#"["a", "a"]"#]),
        ("ParseNumbers 'w' | Map <>.w", &["[1234, 2345]", "[1.234, 2.345]"]),
        ("ParseNumbers 'm' | Map [<>.m, <>.m_currency]", &[r#"[[5, "$"], [6, "€"]]"#]),
    ] {
        assert_eq!(outputs_after_fixes(&format!("<data>\n| FromCSV\n| {steps}"), data), expected, "{steps}");
    }
    assert_eq!(outputs_after_fixes("Map (Sort (FromCSV <data>) <>.d) <>.a", data), [r#"["12.8", "1"]"#]);
}

#[test]
fn a_column_that_repeats_the_whole_data_is_refused() {
    let data = "a,b\n".to_owned() + &"1234567890,1234567890\n".repeat(12_000);
    for value in ["<data>", "$\"{<>.a}{<data>}\"", "(- <row> = <>\n- <data>)"] {
        let (_, messages) = result(&format!("<data> | FromCSV | AddColumn 'x' {value} | Length"), &data);
        assert!(messages[0].contains("longer than the limit of 257 MB"), "{messages:?}");
    }
}
