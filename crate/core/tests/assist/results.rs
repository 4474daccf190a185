use datewright_core::assist::results::{Counts, Filter, Trace, date_columns};
use datewright_core::read::State;
use datewright_core::run::Settings;

use crate::{NoFiles, edited, run, shown};

const READ: &str = "<data> | FromCSV | ParseDates";

/// The script after clicking the fix with that title on the first column.
fn click(script: &str, data: &str, title: &str) -> String {
    let fixes = shown(&run(script, data)).report(0).fixes;
    let fix = fixes.iter().find(|fix| fix.title == title).unwrap_or_else(|| panic!("no {title} in {fixes:?}"));
    edited(script, &fix.edits)
}

#[test]
fn bad_cells_stop_the_run_but_show_in_its_table() {
    let trace = run(READ, "when,n\n25/03/2021,1\n31/02/2021,2\n,3\n");
    let (summary, view) = (trace.summary(Vec::new()), shown(&trace));
    assert!(!summary.ok && summary.steps[1].failed);
    assert_eq!(view.info().columns[0].counts, Some(Counts { ok: 1, empty: 1, ambiguous: 0, invalid: 1 }));
    let rows = view.rows(Some(Filter { column: 0, state: State::Invalid }), 0, 10);
    assert_eq!((rows.len(), rows[0].index, rows[0].cells[0].text.as_str()), (1, 1, "31/02/2021"));
    assert_eq!(view.cell(1, 0).reason.unwrap(), "February 2021 has 28 days");
    assert_eq!(view.cell(0, 0).format.unwrap(), "dd/MM/yyyy");
}

#[test]
fn one_click_settles_a_doubt() {
    for (cells, title, expected) in [
        ("01/02/2021", "Day first", "2021-02-01"),
        ("01/02/2021", "Month first", "2021-01-02"),
        ("44280", "Excel 1900", "2021-03-25"),
        ("44280\n20210326", "Excel 1904", "2025-03-26\n2021-03-26"),
        ("2021032510\n20210326", "Unix seconds", "2034-01-16T13:55:10Z\n2021-03-26"),
        ("2021-03-25 10:00 IST", "Asia/Kolkata", "2021-03-25T10:00:00+05:30"),
        ("soon\n25 Mar 2021", "Leave bad cells blank", "\n2021-03-25"),
    ] {
        let data = format!("é😀\n{cells}\n");
        let script = click("<data> | FromCSV | ParseDates 'é😀' | ToCSV Header: false", &data, title);
        assert_eq!(run(&script, &data).output.trim_end(), expected, "{script}");
    }
}

#[test]
fn each_cause_is_named_once_with_its_first_row() {
    let trace = run(&format!("{READ} 'when'"), "when\nsoon\n01/02/2021\n03/04/2021\nlater\n30 Feb 2021\n");
    let causes = shown(&trace).report(0).causes;
    let firsts: Vec<_> = causes.iter().map(|cause| (cause.row, cause.text.as_str())).collect();
    assert_eq!(firsts, [(1, "01/02/2021"), (0, "soon"), (4, "30 Feb 2021")]);
    assert_eq!(causes[2].reason, "February 2021 has 28 days");
}

#[test]
fn the_likeliest_fix_comes_first() {
    assert_eq!(shown(&run(&format!("{READ} 'n'"), "n\n44280\n")).report(0).fixes[0].title, "Excel 1900");
}

#[test]
fn a_choice_for_one_column_leaves_the_others_alone() {
    let data = "a,b\n01/02/2021,03/04/2021\n";
    assert_eq!(click(READ, data, "Day first"), format!("{READ} Order: ('a': 'DMY')"));
    assert_eq!(
        click(&format!("{READ} Order: (b: 'MDY')"), data, "Day first"),
        format!("{READ} Order: (b: 'MDY', 'a': 'DMY')")
    );
    let contradicted = click(&format!("{READ} ['a', 'b'] Order: 'MDY'"), "a,b\n25/02/2021,03/04/2021\n", "Day first");
    assert_eq!(contradicted, format!("{READ} ['a', 'b'] Order: ('b': 'MDY', 'a': 'DMY')"));
}

#[test]
fn each_reading_of_a_cell_has_a_fix_that_gives_it() {
    let script = "<data> | FromCSV | Transform (properties: (when: (type: 'string' format: 'date'))) | ToCSV";
    for data in ["when\n01/02/45\n", "when\n44280\n"] {
        let readings = shown(&run(script, data)).cell(0, 0).readings;
        assert!(readings.len() > 1);
        for reading in readings {
            let script = edited(script, &reading.fix.unwrap().edits);
            assert_eq!(*run(&script, data).output, format!("when\n{}\n", reading.value), "{script}");
        }
    }
}

#[test]
fn a_report_follows_its_rows_through_a_sort() {
    let trace = run(&format!("{READ} | Sort (<>.when)"), "when\n25/03/2021\n01/02/2021\n1 Jan 2021\n");
    let report = shown(&trace).report(0);
    assert_eq!(report.formats.iter().map(|format| (format.count, format.row)).collect::<Vec<_>>(), [(2, 1), (1, 0)]);
    assert_eq!((report.proofs[0].claim, report.proofs[0].row), ("day first", 2));
    assert_eq!(date_columns(&trace.outcome)[0].proofs[0].row, 0);
}

#[test]
fn a_mistyped_year_stands_out_on_the_timeline() {
    let days: String = (1..=20).map(|day| format!("2021-03-{day:02}\n")).collect();
    let timeline = |data: &str| shown(&run(READ, data)).report(0).timeline;
    let outliers: Vec<_> = timeline(&format!("{days}2012-03-05\n")).into_iter().filter(|bin| bin.outlier).collect();
    assert_eq!((outliers.len(), outliers[0].from.as_str(), outliers[0].row), (1, "2012-03-05", Some(20)));
    assert_eq!(timeline(&days).iter().map(|bin| (bin.count, bin.outlier)).collect::<Vec<_>>(), [(1, false); 20]);
}

#[test]
fn blanking_touches_its_own_column_alone_and_says_when_it_takes_ambiguous_dates() {
    let (script, data) = (format!("{READ} | ToCSV"), "ordered,paid\n13/04/2024,03/04/2024\n31/02/2024,05/06/2024\n");
    let script = click(&script, data, "Leave bad cells blank");
    let trace = run(&script, data);
    let view = shown(&trace);
    let texts: Vec<_> = view.rows(None, 0, 2).into_iter().flat_map(|row| row.cells).map(|cell| cell.text).collect();
    assert_eq!(texts, ["2024-04-13", "03/04/2024", "", "05/06/2024"]);
    assert_eq!(view.info().columns.iter().map(|column| column.blanked).collect::<Vec<_>>(), [1, 0]);
    assert!(view.report(0).fixes.is_empty());
    let last = view.report(1).fixes.pop().unwrap();
    assert_eq!(last.title, "Leave 2 ambiguous dates blank");
    assert_eq!(&*run(&edited(&script, &last.edits), data).output, "ordered,paid\n2024-04-13,\n,\n");
}

#[test]
fn times_that_the_zone_cannot_move_are_remarked_on() {
    let (script, data) = (format!("{READ} | ToCSV Header: false"), "when\n2024-03-14 09:15\n");
    assert!(shown(&run(&script, data)).info().columns[0].remarks.is_empty());
    let in_tokyo = |script: &str| {
        let settings = Settings::parse(None, Some("Asia/Tokyo"), None, &NoFiles).unwrap();
        Trace::new(script, Some(data.into()), settings, &NoFiles)
    };
    let remark = shown(&in_tokyo(&script)).info().columns.remove(0).remarks.remove(0);
    let fixed = remark.fixes.iter().map(|fix| in_tokyo(&edited(&script, &fix.edits)).output.to_string());
    assert_eq!(fixed.collect::<Vec<_>>(), ["2024-03-14T18:15:00+09:00\n", "2024-03-14T09:15:00+09:00\n"]);
}
