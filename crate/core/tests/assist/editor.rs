use datewright_core::assist::editor::{Edit, check, complete, highlight, hover};
use datewright_core::assist::suggest::{set_delimiter, set_header, sniff};
use datewright_core::steps::LIBRARY;

use crate::edited;

/// The script without its `▌`, and where that was.
fn cursor(marked: &str) -> (String, usize) {
    (marked.replace('▌', ""), marked.split('▌').next().unwrap().encode_utf16().count())
}

/// The script after choosing the completion labelled `label`.
fn choose(marked: &str, label: &str) -> Option<String> {
    let (script, at) = cursor(marked);
    let found = complete(&script, at, &["when".into(), "it's due".into()])?;
    let item = found.items.into_iter().find(|item| item.label == label)?;
    Some(edited(&script, &[Edit { from: found.from, to: found.to, insert: item.insert }]))
}

#[test]
fn names_are_coloured_by_their_part() {
    let script = "# é😀\n<data> | Sort (<>.a) Descending: (true) | Take 2 | ToCase TextCase.Upper (k: 2020-01-01)";
    let units: Vec<u16> = script.encode_utf16().collect();
    let tokens = highlight(script).into_iter().filter(|token| token.kind != "operator");
    let shown: Vec<_> = tokens
        .map(|token| format!("{}={}", String::from_utf16_lossy(&units[token.from..token.to]), token.kind))
        .collect();
    assert_eq!(
        shown.join(" "),
        "# é😀=comment <data>=variable Sort=step <>=variable a=property Descending=parameter true=keyword Take=step \
         2=number ToCase=step TextCase=enum Upper=enum k=property 2020-01-01=date"
    );
}

#[test]
fn completion_follows_the_place() {
    for (marked, label, expected) in [
        ("'😀' | Fro▌", "FromCSV", "'😀' | FromCSV"),
        ("<data> | ParseDates Or▌", "Order", "<data> | ParseDates Order: "),
        ("<data> | ParseDates Or▌: 'DMY'", "Order", "<data> | ParseDates Order: 'DMY'"),
        ("<data> | ParseDates Zone: 'UTC' ▌| ToCSV", "Order", "<data> | ParseDates Zone: 'UTC' Order: | ToCSV"),
        ("<data> | ParseDates Order: ▌", "DMY", "<data> | ParseDates Order: 'DMY'"),
        ("<data> | ParseDates Zone: 'Par▌'", "'Europe/Paris'", "<data> | ParseDates Zone: 'Europe/Paris'"),
        ("<data> | ParseDates Locale: 'd▌\n| ToCSV", "'de'", "<data> | ParseDates Locale: 'de'\n| ToCSV"),
        ("<data> | ParseDates ['when', '▌']", "'it's due'", "<data> | ParseDates ['when', \"it's due\"]"),
        ("<data> | ParseDates Order: ('w▌')", "'when'", "<data> | ParseDates Order: ('when')"),
        ("<data> | ParseDates Order: (when: '▌')", "'MDY'", "<data> | ParseDates Order: (when: 'MDY')"),
        ("<data> | Sort (<>.▌)", ".when", "<data> | Sort (<>.when)"),
        ("<data> | Sort (<>.i▌)", ".it's due", "<data> | Sort (<>[\"it's due\"])"),
        ("<data> | Sort (<>['▌'])", "'when'", "<data> | Sort (<>['when'])"),
        ("DateAdd 2020-01-01 1 '▌'", "'Month'", "DateAdd 2020-01-01 1 'Month'"),
        ("ToCase 'a' TextCase.▌", "Upper", "ToCase 'a' TextCase.Upper"),
        ("- <rows> = 1\n- Print <r▌", "<rows>", "- <rows> = 1\n- Print <rows>"),
    ] {
        assert_eq!(choose(marked, label).as_deref(), Some(expected), "{marked}");
    }
}

#[test]
fn completion_leaves_out_what_cannot_stand_there() {
    assert_eq!(choose("<data> | ParseDates Order: 'DMY' ▌", "Order"), None);
    assert_eq!(choose("<data> | ParseDates ▌", "Entities"), None);
    assert_eq!(choose("# Fro▌", "FromCSV"), None);
}

#[test]
fn hover_explains_steps_and_parameters() {
    let signature = |marked| {
        let (script, at) = cursor(marked);
        hover(&script, at).map(|found| found.signature)
    };
    assert_eq!(signature("'😀😀😀' | Str▌Len").unwrap(), "StringLength String");
    assert_eq!(signature("[] | ToCSV Head▌er: false").unwrap(), "Header: true or false (default true)");
    assert_eq!(signature("Print 'a▌b'"), None);
}

#[test]
fn a_fix_lands_in_its_place_after_emoji() {
    let script = "'é😀' | FromCVS";
    assert_eq!(edited(script, &check(script)[0].fixes[0].edits), "'é😀' | FromCSV");
}

#[test]
fn no_half_typed_script_panics() {
    for step in LIBRARY.steps() {
        let script = format!("é{}", step.example.0);
        for (end, _) in script.char_indices().skip(1) {
            let (typed, at) = (&script["é".len()..end], end);
            assert!(highlight(typed).windows(2).all(|pair| pair[0].to <= pair[1].from), "{typed}");
            assert!(complete(typed, at, &[]).is_none_or(|found| found.from <= found.to), "{typed}");
            hover(&script, at);
        }
    }
}

#[test]
fn the_delimiter_and_header_are_set_on_the_call_that_reads_the_data() {
    let other = "- <a> = 'x' | FromCSV\n- <data> | FromCSV";
    assert_eq!(edited(other, &set_delimiter(other, Some("\t"))), format!("{other} Delimiter: \"\\t\""));
    let stated = "FromCSV <data> ';' '#' Header: true";
    assert_eq!(edited(stated, &set_delimiter(stated, None)), "FromCSV <data> CommentCharacter: '#' Header: true");
    assert_eq!(edited(stated, &set_header(stated, Some(false))), "FromCSV <data> ';' '#' Header: false");
    assert_eq!(edited(stated, &set_header(stated, None)), "FromCSV <data> ';' '#'");
    assert_eq!(set_header("Print 1", Some(true)), []);
}

#[test]
fn sniffing_obeys_the_script() {
    let data = "a;b\n1;2\n".into();
    let detected = sniff(&data, "<data> | FromCSV");
    assert_eq!((detected.csv.unwrap().delimiter, detected.columns), (";".into(), vec!["a".into(), "b".into()]));
    assert_eq!(sniff(&data, "<data> | FromCSV '' Header: false").columns, ["Column1"]);
    assert_eq!(sniff(&"{\"a\":1}\n{\"a\":2}".into(), "").columns, ["a"]);
}
