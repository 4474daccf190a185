//! Each doubt that only a whole column can raise names its cause, and has a fix that is right for that column.

use datewright_core::assist::results::date_columns;

use crate::{edited, run, shown};

const SCRIPT: &str = "<data> | FromCSV | ParseDates 'when' | ToCSV Header: false";

/// `cells` are separated by bars.
fn column(cells: &str) -> String {
    format!("when\n{}\n", cells.replace('|', "\n"))
}

fn titles(script: &str, cells: &str) -> Vec<String> {
    shown(&run(script, &column(cells))).report(0).fixes.into_iter().map(|fix| fix.title).collect()
}

const MONTHLY: &str = "01/02/2024|01/03/2024|01/04/2024|01/21/2024|01/06/2024|01/07/2024";

#[test]
fn one_click_settles_each() {
    for (cells, cause, title, expected) in [
        (
            MONTHLY,
            "too little proof",
            "Day first, and leave row 4 blank",
            "2024-02-01|2024-03-01|2024-04-01||2024-06-01|2024-07-01",
        ),
        ("18/9/2563|19/9/2563", "Buddhist", "Buddhist calendar", "2020-09-18|2020-09-19"),
        ("1402/05/12|1402/05/13", "Persian", "Persian calendar", "2023-08-03|2023-08-04"),
        ("2024-03-14 14:00-15:30", "two dates or times", "Keep the first", "2024-03-14T14:00:00"),
        ("Mar-21|Apr-21", "no year", "Month and year", "2021-03-01|2021-04-01"),
        ("2024-01-15|0224-01-16|2024-01-17", "far from", "Leave bad cells blank", "2024-01-15||2024-01-17"),
        ("2024-01-15|0224-01-16|2024-01-17", "far from", "Accept any year", "2024-01-15|0224-01-16|2024-01-17"),
        (
            "2024-01-03|2024-02-03|2024-11-03|13/03/2024|14/03/2024",
            "swapped",
            "Swap day and month back",
            "2024-03-01|2024-03-02|2024-03-11|2024-03-13|2024-03-14",
        ),
    ] {
        let report = shown(&run(SCRIPT, &column(cells))).report(0);
        assert!(report.causes[0].reason.contains(cause), "{report:?}");
        let fix = report.fixes.iter().find(|fix| fix.title == title).unwrap_or_else(|| panic!("{:?}", report.fixes));
        let output = run(&edited(SCRIPT, &fix.edits), &column(cells)).output;
        assert_eq!(output.trim_end().replace('\n', "|"), expected);
    }
}

#[test]
fn thin_proof_leads_to_its_row() {
    let cause = shown(&run(SCRIPT, &column(MONTHLY))).report(0).causes.remove(0);
    assert_eq!((cause.row, cause.behind), (0, vec![3]));
}

#[test]
fn a_typo_is_not_first_offered_a_reading_of_its_own() {
    assert_eq!(titles(&SCRIPT.replace("'when'", "'when' Order: 'DMY'"), MONTHLY)[0], "Leave bad cells blank");
}

#[test]
fn a_fix_says_that_it_changes_dates_which_were_read() {
    let titles = titles(SCRIPT, "2021-03-25 10:00 IST|2021-03-25 11:00|2021-03-25 12:00");
    assert_eq!(titles[0], "Asia/Kolkata (changes 2 other dates)");
}

#[test]
fn placeholders_and_outliers_are_named_and_blanked_one_after_the_other() {
    let days: Vec<_> = (10..22).map(|day| format!("2024-03-{day}")).collect();
    let data = column(&format!("{}|1900-01-01|1942-03-05|1900-01-01", days.join("|")));
    let sorted = run("<data> | FromCSV | ParseDates | Sort (<>.when)", &data);
    let named =
        shown(&sorted).report(0).outliers.into_iter().map(|odd| (odd.day, odd.is_placeholder, odd.count, odd.row));
    assert_eq!(named.collect::<Vec<_>>(), [("1900-01-01".into(), true, 2, 0), ("1942-03-05".into(), false, 1, 2)]);
    assert_eq!(
        date_columns(&sorted.outcome)[0].notes,
        ["Common placeholders for no date: 1900-01-01 (2).", "Far from the other dates: 1942-03-05 (1)."]
    );
    let mut script = SCRIPT.to_owned();
    for title in ["Blank 1942-03-05", "Blank 1900-01-01"] {
        let fix = shown(&run(&script, &data)).info().columns.remove(0).remarks.remove(0).fixes.remove(0);
        assert_eq!(fix.title, title);
        script = edited(&script, &fix.edits);
    }
    assert_eq!(*run(&script, &data).output, days.join("\n") + "\n\n\n\n");
}
