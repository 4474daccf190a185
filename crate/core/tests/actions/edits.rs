use datewright_core::assist::actions::{find_zones, other_file, remove_step};
use serde_json::json;

use crate::work::{Machine, Work, action, settings};

const ORDERS: &str = "id,ordered,shipped,at,shop,total
1,2024-05-31 23:30,2024-06-04,9:30,A,10.10
2,2024-04-17 08:00,2024-04-19,17:00,B,5
3,2024-06-01 00:00,2024-06-03,8:15,A,7
";
const SCRIPT: &str = "<data>\n| FromCSV\n| ParseDates ['ordered', 'shipped']\n| ToCSV\n";

fn orders() -> Work {
    Work::new(SCRIPT, ORDERS)
}

/// The lines between the reading of the dates and the writer.
fn middle(work: &Work) -> Vec<&str> {
    work.script.lines().skip(3).take_while(|line| *line != "| ToCSV").collect()
}

#[test]
fn steps_go_before_formats_and_choosing_again_rewrites_them() {
    let mut work = orders();
    for (format, zone, last_day, descending) in
        [("dd/MM/yy", "Asia/Tokyo", "2024-04-30", false), ("d MMM yyyy", "UTC", "2024-05-31", true)]
    {
        work = work
            .then("ordered", json!({"kind": "write", "format": format}))
            .then("ordered", json!({"kind": "zone", "from": "Europe/Paris", "to": zone}))
            .then("ordered", json!({"kind": "add", "what": {"kind": "between", "end": "shipped", "unit": "Day"}}))
            .then("ordered", json!({"kind": "range", "from": "2024-04-01", "to": last_day}))
            .then("total", json!({"kind": "sort", "descending": descending}));
    }
    let lines = [
        "| AddColumn 'ordered' (DateToZone <>.ordered 'UTC' SourceZone: 'Europe/Paris')",
        "| AddColumn 'days_to_shipped' (DateDiff (DateOnly <>.ordered) <>.shipped 'Day')",
        "| Filter (<>.ordered >= 2024-04-01 && <>.ordered < 2024-06-01)",
        "| Sort <>.total Descending: true",
        "| FormatDates 'd MMM yyyy' Columns: 'ordered'",
    ];
    assert_eq!(middle(&work), lines);
    let grouped = work
        .then("ordered", json!({"kind": "group", "unit": "Week", "totals": []}))
        .then("ordered", json!({"kind": "group", "unit": "Month", "totals": ["total"]}));
    assert_eq!(&*grouped.trace.output, "ordered,rows,total\n1 Apr 2024,1,5\n1 May 2024,2,17.1\n");
}

#[test]
fn a_range_keeps_the_whole_of_its_last_day() {
    let kept = |column, to| orders().then(column, json!({"kind": "range", "to": to})).view().table.len();
    assert_eq!(
        [kept("ordered", "2024-05-31"), kept("shipped", "2024-06-03"), kept("ordered", "2024-05-31T23:30")],
        [2, 2, 2]
    );
}

#[test]
fn comments_and_layout_stay() {
    let sorted = |script| Work::new(script, ORDERS).then("id", json!({"kind": "sort", "descending": false})).script;
    for (before, after) in [
        ("<data> | FromCSV | ToCSV # done", "<data> | FromCSV\n| Sort <>.id\n| ToCSV # done"),
        ("<data>\n  | FromCSV # é\n  # out\n  | ToCSV", "<data>\n  | FromCSV # é\n  | Sort <>.id\n  # out\n  | ToCSV"),
        ("<data>\r\n| FromCSV # a\r\n| ToCSV", "<data>\r\n| FromCSV # a\r\n| Sort <>.id\r\n| ToCSV"),
        ("Print (<data> | FromCSV)", "Print (<data> | FromCSV | Sort <>.id)"),
        ("FromCSV <data> | ToCSV", "FromCSV <data>\n| Sort <>.id\n| ToCSV"),
        ("- <t> = <data> | FromCSV\n- <t> | ToCSV", "- <t> = <data> | FromCSV\n- <t>\n| Sort <>.id\n| ToCSV"),
    ] {
        assert_eq!(sorted(before), after);
    }
}

#[test]
fn a_step_goes_after_the_one_in_view() {
    let work = orders().then("shop", json!({"kind": "group", "totals": ["total"]}));
    let change = work.trace.view(1).unwrap().apply(2, &action(json!({"kind": "range", "from": "2024-06-01"}))).unwrap();
    assert_eq!(Work::new(&change.script, ORDERS).trace.output.to_string(), "shop,rows,total\nA,2,17.1\n");
    assert_eq!(change.added, ["| Filter (<>.shipped >= 2024-06-01)"]);
}

#[test]
fn formats_follow_their_columns() {
    let both = Work::new(
        &SCRIPT.replace("| ToCSV", "| FormatDates 'yy' Columns: ['ordered', 'shipped'] # mine\n| ToCSV"),
        ORDERS,
    );
    let work = both
        .then("shipped", json!({"kind": "write", "format": "MMMM", "locale": "fr"}))
        .then("shipped", json!({"kind": "rename", "name": "sent"}))
        .then("sent", json!({"kind": "rename", "name": "sent on"}))
        .then("ordered", json!({"kind": "remove"}))
        .then("at", json!({"kind": "remove"}));
    let lines = [
        "| RenameColumns ('sent on': 'shipped')",
        "| RemoveColumns ['ordered', 'at']",
        "# mine",
        "| FormatDates 'MMMM' Columns: 'sent on' Locale: 'fr'",
    ];
    assert_eq!(middle(&work), lines);
}

#[test]
fn one_column_is_read_again_without_the_others() {
    let work = Work::new("<data> | FromCSV | ParseDates ['a', 'b'] | ToCSV", "a,b\n01/02/2024,13/02/2024\n");
    let refusal = work.after("b", json!({"kind": "sort", "descending": true})).err().unwrap();
    assert_eq!(refusal, "the script stops at ParseDates, so settle its flagged cells first");
    let read = work
        .then("a", json!({"kind": "readDates", "order": "DMY"}))
        .then("a", json!({"kind": "readDates", "order": "MDY"}));
    assert_eq!(&*read.trace.output, "a,b\n2024-01-02,2024-02-13\n");
    assert!(!read.after("a", json!({"kind": "readDates"})).unwrap().trace.outcome.is_ok());
}

#[test]
fn text_is_read_one_way_at_a_time() {
    let work = orders()
        .then("at", json!({"kind": "readDurations", "unit": "Hour", "clock": "m:ss"}))
        .then("at", json!({"kind": "readDurations", "unit": "Minute", "clock": "h:mm"}));
    assert_eq!(middle(&work), ["| ParseDurations 'at' 'Minute' Clock: 'h:mm'"]);
}

#[test]
fn an_action_that_cannot_apply_says_why() {
    for (column, action, reason) in [
        ("shipped", json!({"kind": "zone", "to": "UTC"}), "dates without a time are the same in every zone"),
        ("ordered", json!({"kind": "zone", "to": "UTC"}), "these times have no offset, so say where they were written"),
        (
            "ordered",
            json!({"kind": "range", "from": "2024-02-02", "to": "2024-02-01"}),
            "the range ends before it starts",
        ),
        (
            "ordered",
            json!({"kind": "add", "what": {"kind": "age"}, "name": "Total"}),
            "there is already a column named 'total'",
        ),
        ("shop", json!({"kind": "rename", "name": " "}), "the column needs a name"),
        ("shop", json!({"kind": "write", "format": "yyyy"}), "this does not suit what the column holds"),
    ] {
        assert_eq!(orders().after(column, action).err().as_deref(), Some(reason));
    }
}

#[test]
fn the_menu_knows_what_the_other_columns_hold() {
    let menu = orders().menu("shipped");
    assert_eq!([menu.dates, menu.times, menu.totals], [vec!["ordered"], vec!["at"], vec!["id", "total"]]);
    assert_eq!(menu.days, Some(("2024-04-19".into(), "2024-06-04".into())));
}

#[test]
fn another_file_is_read_as_it_would_be_on_its_own() {
    let other = other_file("shops.csv", settings(None), &Machine).unwrap();
    let look_up = json!({"kind": "lookUp", "file": "shops.csv", "reader": other.reader, "key": other.columns[0], "columns": [other.columns[1]]});
    let work = orders().then("shop", look_up.clone()).then("shop", look_up);
    assert_eq!(middle(&work), ["| Join (FileRead 'shops.csv' | FromCSV) On: (shop: 'code') Columns: \"it's far\""]);
}

#[test]
fn another_file_may_have_its_records_inside_an_array_of_one() {
    assert_eq!(other_file("pages.json", settings(None), &Machine).unwrap().columns, ["id", "day"]);
}

#[test]
fn a_step_that_the_script_needs_is_not_removed() {
    let steps = orders().trace.summary(Vec::new()).steps;
    assert_eq!(remove_step(SCRIPT, steps[1].span).unwrap().script, "<data>\n| FromCSV\n| ToCSV\n");
    let script = "'a,b' | FromCSV | ToCSV";
    let reader = Work::new(script, "").trace.summary(Vec::new()).steps[0].span;
    assert!(remove_step(script, reader).unwrap_err().starts_with("the script needs FromCSV"));
}

#[test]
fn zones_are_found_by_city_country_and_abbreviation() {
    let found = |query| find_zones(query, 0).into_iter().map(|found| found.zone).collect::<Vec<_>>();
    for (query, zone) in [
        ("new york", "America/New_York"),
        ("Mumbai", "Asia/Kolkata"),
        ("india", "Asia/Kolkata"),
        ("germany", "Europe/Berlin"),
        ("UK", "Europe/London"),
        ("est", "America/New_York"),
        ("Europe/Pa", "Europe/Paris"),
        ("utc", "UTC"),
        ("+5:30", "+05:30"),
    ] {
        assert_eq!(found(query)[0], zone, "{query}");
    }
    assert_eq!(found("IST")[..3], ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]);
}
