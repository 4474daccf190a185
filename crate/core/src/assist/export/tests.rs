use super::{ShownRun, Snippet, snippets};
use crate::assist::results::Trace;
use crate::run::{Host, Settings};
use crate::table::Value;

struct NoFiles;

impl Host for NoFiles {
    fn unix_millis(&self) -> i64 {
        1_798_761_600_000
    }

    fn read_file(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("no files".into())
    }

    fn write_file(&self, _: &str, _: Vec<u8>) -> Result<(), String> {
        Err("no files".into())
    }
}

const READ: &str = "<data> | FromCSV | ParseDates 'when' | ToCSV";

fn snippet(title: &str, script: &str, file: &[u8]) -> Snippet {
    let data = Value::from_bytes(file.to_vec());
    let trace = Trace::new(script, Some(data.clone()), Settings::parse(None, None, None, &NoFiles).unwrap(), &NoFiles);
    let source = ShownRun {
        trace: &trace,
        data: Some(&data),
        data_name: "a.csv",
        data_start: file,
        files: Vec::new(),
        is_clock_pinned: false,
    };
    snippets(&source).into_iter().find(|snippet| snippet.title == title).unwrap()
}

#[track_caller]
fn assert_has(title: &str, script: &str, file: &str, wanted: &str) {
    let Snippet { code, notes, .. } = snippet(title, script, file.as_bytes());
    assert!(code.as_ref().is_some_and(|code| code.contains(wanted)), "{code:?} {notes:?}");
}

#[track_caller]
fn assert_refused(title: &str, script: &str, file: &[u8], why: &str) {
    let Snippet { code, notes, .. } = snippet(title, script, file);
    assert!(code.is_none() && notes[0].contains(why), "{code:?} {notes:?}");
}

#[test]
fn each_tool_gets_one_pattern_for_cells_that_differ_in_padding() {
    let file = "id;when\n1;25/3/2021 4:05:06.5\n2;\n3;01/12/2021 14:05:06.125\n";
    assert_has("pandas", READ, file, r#"format="%d/%m/%Y %H:%M:%S.%f""#);
    assert_has("pandas", READ, file, r#"sep=";", header=0"#);
    assert_has("Polars", READ, file, r#"to_datetime("%d/%m/%Y %H:%M:%S%.f")"#);
    assert_has("DuckDB", READ, file, "'%d/%m/%Y %H:%M:%S.%f'");
    assert_has("Spark SQL", READ, file, "'d/M/yyyy H:m:s.SSSSSSSSS'");
    assert_has("pandas", READ, "when\n15 May 2021\n16 June 2021\n", "%d %B %Y");
    assert_has("pandas", "<data> | FromCSV | ParseDates", "2021-03-25\n2021-03-26\n", "header=None");
}

#[test]
fn a_tool_that_would_give_other_dates_gets_no_code() {
    for (script, file, why) in [
        (READ, "when\n25/03/2021\n26/03/2021\n27/03/202\n", "flagged cells"),
        (READ, "when\n2021-03-25\n26 March 2021\n", "2 formats"),
        (READ, "when\n2021-03-25\nN/A\n", "'N/A' stands for no date"),
        (READ, "when\n25 März 2021\n", "no plain English name"),
        ("<data> | FromCSV | ParseDates TwoDigitYearMax: 2026", "when\n17-Mar-55\n", "for 2055"),
        ("<data> | FromCSV | ParseDates Zone: 'Asia/Tokyo'", "when\n2021-03-25T10:00Z\n", "a zone is set"),
        ("<data> | FromCSV | ParseDates | ArrayTake 1 | ToCSV", "when\n2021-03-25\n", "it runs ArrayTake"),
        ("<data> | FromCSV SkipLines: 1 | ParseDates", "A title\nwhen\n2021-03-25\n", "not plain"),
        ("<data> | FromCSV | AddColumn 'b' <>.when | ParseDates", "when\n2021-03-25\n", "it runs AddColumn"),
        ("<data> | FromCSV", "when\n2021-03-25\n", "does not run ParseDates"),
    ] {
        assert_refused("pandas", script, file.as_bytes(), why);
    }
    let utf16: Vec<u8> = "\u{feff}when\n2021-03-25\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused("DuckDB", READ, &utf16, "not plain UTF-8");
}

#[test]
fn spark_gets_the_scripts_options_and_says_what_it_leaves_out() {
    let script = "<data> | FromCSV | ParseDates 'when' Order: 'DMY' ErrorBehavior: 'Blank' | ArrayTake 1";
    let Snippet { code, notes, .. } = snippet("Spark", script, b"when\n01/02/2021\nsoon\n");
    assert!(code.unwrap().contains(r#"parse_dates(frame, ["when"], order="DMY", errors="blank")"#));
    assert!(notes[0].ends_with("after that: ArrayTake."), "{notes:?}");
    let assigned = "- <a> = <data> | FromJsonLines | ParseDates\n- <a> | ToCSV";
    assert_has("Spark", assigned, r#"{"when": "2021-03-25"}"#, "| FromJsonLines\n- <a>\n");
    assert_has("Spark", "<data> | FromJsonLines | ParseDates", r#"{"when": "2021-03-25"}"#, "| FromJsonLines\n\"\"\"");
}

#[test]
fn a_column_name_stays_text() {
    let (script, file) = ("<data> | FromCSV Header: true | ParseDates", "\"^a\"\"`'\\${x}$\"\n2021-03-25\n");
    assert_has("pandas", script, file, r#"df["^a\"`'\\${x}$"]"#);
    assert_refused("Polars", script, file.as_bytes(), "a pattern of names");
    assert_has("DuckDB", script, file, r#"AS "^a""`'\${x}$""#);
    assert_has("Spark SQL", script, file, r#"AS `^a"``'\${x}$`"#);
    assert_has("Spark SQL", script, file, "variable.substitute = false");
}
