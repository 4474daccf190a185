use datewright_core::assist::results::ExportFormat::{self, Csv, Json, Markdown, Tsv};
use datewright_core::assist::results::{ExportAccount, ExportRequest, View};

use crate::{run, shown};

const READ: &str = "<data> | FromCSV | ParseDates";
const CLEAN: &str = "when,note\n25/03/2021,=é\n";
const FLAGGED: &str = "when,note\n25/03/2021,=é\n31/02/2021,b\n";

fn exported(view: &View, format: ExportFormat, is_file: bool) -> (String, ExportAccount) {
    let (bytes, account) = view.export(ExportRequest { format, is_file, header: true }).unwrap();
    (String::from_utf8(bytes).unwrap(), account)
}

fn saved(script: &str, data: &str, format: ExportFormat) -> (String, ExportAccount) {
    exported(&shown(&run(script, data)), format, true)
}

pub fn copied(script: &str, data: &str) -> (String, ExportAccount) {
    exported(&shown(&run(script, data)), Tsv, false)
}

#[test]
fn a_saved_table_is_the_output_of_the_script() {
    for ending in [
        "ToCSV Delimiter: ';' Header: false EscapeFormulas: false",
        "ToCSV AlwaysQuote: true NewLine: \"\\r\\n\" DateTimeFormat: 'd MMMM yyyy' Locale: 'fr' | Print",
        "FormatDates '%d.%m.%y' Dialect: 'strftime' | ToCSV Delimiter: '|'",
    ] {
        let script = format!("{READ} | {ending}");
        assert_eq!(saved(&script, CLEAN, Csv).0, *run(&script, CLEAN).output, "{script}");
    }
}

#[test]
fn a_writer_is_found_around_its_table_and_its_variables_are_known() {
    let script = format!("- <a> = ';'\n- <b> = <a>\n- <t> = {READ}\n- ToCSV <t> Delimiter: <b> Header: false");
    assert_eq!(saved(&script, FLAGGED, Csv).0, "2021-03-25;'=é\n31/02/2021;b\n");
    assert_eq!(saved(&format!("ToCSV ({READ}) Delimiter: ';'"), CLEAN, Csv).0, "when;note\n2021-03-25;'=é\n");
    let inner = format!("{READ} | AddColumn 'note' (ToJson 1 DateTimeFormat: 'yy') | ToCSV Header: false");
    assert!(saved(&inner, FLAGGED, Csv).0.starts_with("2021-03-25,"));
}

#[test]
fn a_file_has_the_encoding_of_the_script_and_the_clipboard_has_none() {
    let trace = run(&format!("{READ} | ToCSV Delimiter: ';' Encoding: 'UTF8BOM'"), CLEAN);
    assert_eq!(exported(&shown(&trace), Csv, true).0, "\u{feff}when;note\n2021-03-25;'=é\n");
    assert_eq!(exported(&shown(&trace), Csv, false).0, "when;note\n2021-03-25;'=é\n");
}

#[test]
fn other_formats_share_the_settings_that_they_have() {
    let script = format!("{READ} | ToCSV Delimiter: '\\t' DateTimeFormat: 'd.M.yyyy' EscapeFormulas: false");
    assert_eq!(saved(&script, CLEAN, Csv).0, "when,note\n25.3.2021,=é\n");
    assert_eq!(copied(&script, CLEAN).0, "when\tnote\n25.3.2021\t=é\n");
    assert!(saved(&script, CLEAN, Json).0.contains("\"when\": \"25.3.2021\""));
    assert!(saved(&script, CLEAN, Markdown).0.contains("| 25.3.2021 |"));
}

#[test]
fn one_flagged_cell_leaves_the_good_dates_their_format() {
    for ending in ["ToCSV DateTimeFormat: 'd.M.yyyy' Delimiter: ';'", "FormatDates 'd.M.yyyy' | ToCSV Delimiter: ';'"] {
        let trace = run(&format!("{READ} | {ending}"), FLAGGED);
        let view = shown(&trace);
        assert_eq!(view.rows(None, 0, 1)[0].cells[0].text, "25.3.2021");
        let (text, account) = exported(&view, Csv, true);
        assert_eq!(text, "when;note\n25.3.2021;'=é\n31/02/2021;b\n");
        assert_eq!((account.flagged, account.blanked, account.after), (1, 0, None));
        assert!(account.warnings[0].contains("apostrophe"), "{account:?}");
    }
}

#[test]
fn the_account_says_what_the_table_is_not() {
    let trace = run(&format!("{READ} | ToCSV"), CLEAN);
    let after = |step| exported(&trace.view(step).unwrap(), Csv, true).1.after;
    assert_eq!([after(0), after(1), after(2)], [Some("FromCSV"), None, None]);
    let stopped = saved(&format!("{READ} | Take 1 | ToCSV"), FLAGGED, Csv).1;
    assert_eq!(stopped.notes, ["The script stopped, so this is without Take."]);
    let blanked = saved(&format!("{READ} ErrorBehavior: 'Blank'"), FLAGGED, Csv).1;
    assert_eq!((blanked.flagged, blanked.blanked), (0, 1));
}

#[test]
fn a_spreadsheet_gets_times_that_it_can_read() {
    let script = format!("{READ} | ToCSV Header: false");
    let local = copied(&script, "when\n2024-03-14T09:15:00\n2024-03-15\n2024-03-14T09:15:00.123456789\n");
    assert_eq!(local.0, "2024-03-14 09:15:00\n2024-03-15\n2024-03-14 09:15:00.123456789\n");
    let (text, account) = copied(&script, "when\n2024-03-14T09:15:00+01:00\n");
    assert_eq!(text, "2024-03-14 09:15:00\n");
    assert!(account.notes[0].contains("+01:00"), "{account:?}");
    // Without their offsets, these would look like one moment.
    let mixed = "2024-03-14T09:15:00+01:00\n2024-03-14T09:15:00Z\n";
    let (text, account) = copied(&script, &format!("when\n{mixed}"));
    assert_eq!(text, mixed);
    assert!(account.notes[0].contains("mixes time zones"));
}
