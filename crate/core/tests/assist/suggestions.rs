use datewright_core::assist::results::Trace;
use datewright_core::assist::suggest::{SuggestRequest, Suggestion, reads_file, set_header, suggest, suggest_for};
use datewright_core::formats::encoding::stored;
use datewright_core::table::Value;

use crate::{NoFiles, edited, run, settings};

fn offers(data: &str) -> Vec<Suggestion> {
    suggest(&data.into(), settings(), &NoFiles)
}

fn titles(data: &str) -> Vec<String> {
    offers(data).into_iter().map(|offer| offer.title).collect()
}

#[test]
fn a_script_has_a_line_for_each_step() {
    let script = &offers("id;from;to\n1;25/03/2021;1 May 2021\n")[0].script;
    assert_eq!(script, "<data>\n| FromCSV\n| ParseDates ['from', 'to']\n| ToCSV Delimiter: ';'\n");
}

#[test]
fn the_first_script_gives_clean_dates_in_the_form_that_came_in() {
    for (data, expected) in [
        ("Mar 25, 2021\nApr 1, 2021", "2021-03-25\n2021-04-01"),
        ("20210325\n20210401", "2021-03-25\n2021-04-01"),
        ("March 2021\nApril 2021", "2021-03\n2021-04"),
        ("month,q,season\nMar-21,Q2 2021,2011-12", "month,q,season\n2021-03,2021-Q2,2011-12"),
        ("Year,Month,Day\n2021,3,25", "Year,Month,Day,date\n2021,3,25,2021-03-25"),
        (
            "25/03/2021,10:00,+01:00\n26/03/2021,11:00,+02:00",
            "2021-03-25T10:00:00+01:00,10:00,+01:00\n2021-03-26T11:00:00+02:00,11:00,+02:00",
        ),
        ("Jahr;Monat;Tag;Stunde\n2021;3;25;17", "Jahr;Monat;Tag;Stunde;date\n2021;3;25;17;2021-03-25T17:00:00"),
        ("when,rain\nUTC,mm\n17/03/2023,4\nwhen,rain\n18/03/2023,5\nTotal,9", "when,rain\n2023-03-17,4\n2023-03-18,5"),
        ("[17/Mar/2023:10:00:00 +0000] disk full", "time,text\n2023-03-17T10:00:00Z,disk full"),
        ("```json\n{\"a\":{\"b\":[{\"at\":\"25/03/2021\"}]}}\n```", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("a,b\n1,x", "a,b\n1,x"),
        ("id,created_at\n1616630400,1616630400", "id,created_at\n1616630400,2021-03-25T00:00:00Z"),
        ("{\"at\":\"25/03/2021\"}\n{\"at\":null}", "{\"at\":\"2021-03-25\"}\n{\"at\":null}"),
        ("[{\"at\":\"25/03/2021\"}]", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("{\"n\":1,\"rows\":[{\"at\":\"25/03/2021\"}]}", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("{\"at\":\"25/03/2021\"}", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("[\"25/03/2021\"]", "[\n  {\n    \"value\": \"2021-03-25\"\n  }\n]"),
        (
            "Date,Time,TimeZone,Place\n25/03/2021,17:05,+05:30,Pune",
            "Date,Time,TimeZone,Place\n2021-03-25T17:05:00+05:30,17:05,+05:30,Pune",
        ),
        ("when,tz\n2021-07-25 17:05,Europe/Paris", "when,tz\n2021-07-25T17:05:00+02:00,Europe/Paris"),
        (
            "StartDate,EndDate,StartTime,EndTime\n25/03/2021,26/03/2021,9:00 AM,5:00 PM",
            "StartDate,EndDate,StartTime,EndTime\n2021-03-25T09:00:00,2021-03-26T17:00:00,9:00 AM,5:00 PM",
        ),
    ] {
        let script = &offers(data)[0].script;
        assert_eq!(run(script, data).output.trim_end(), expected, "{script}");
    }
}

#[test]
fn odd_names_survive() {
    for stem in ["it's", "a\"b", "{x}", "a.b", "😀", "back\\slash", "$a", "') | Print ('", "two\nlines"] {
        let [date, time] = ["date", "time"].map(|role| format!("\"{} {role}\"", stem.replace('"', "\"\"")));
        let data = format!("{date},{time},n\n25/03/2021,17:05,1\n26/03/2021,17:06,2\n");
        let script = &offers(&data)[0].script;
        let trace = run(script, &data);
        let table = trace.view(trace.shown().expect(script)).unwrap().table;
        assert_eq!(table.row(0).get(&format!("{stem} date")).unwrap().to_string(), "2021-03-25T17:05:00", "{script}");
    }
}

#[test]
fn what_might_be_wrong_is_offered_but_not_done() {
    assert_eq!(titles("day,duration\n25/03/2021,01:30"), ["Keep the columns apart", "Join day and duration"]);
    assert_eq!(
        titles("date,time\n25/03/2021,N/A\n26/03/2021,10:00\n27/03/2021,11:00"),
        ["Keep the columns apart", "Join date and time"]
    );
    assert_eq!(titles("name,seen\nZoë,1616630401"), ["Read the dates", "Read seen as dates"]);
    assert_eq!(titles("name,phone\nZoë,1616630401"), ["Read the dates"]);
}

#[test]
fn a_column_that_is_meant_as_dates_is_read_however_bad() {
    for data in [
        "due\n30/02/2021\nsoon",
        "id,birth date\n1,unknown\n2,?\n3,1990-01-01",
        "id,shipped\n1,45292\n2,45351\n3,14 March 2024",
        "host,seen\na,Jan 5 10:00:00\nb,Jan 6 11:00:00",
    ] {
        assert!(offers(data)[0].script.contains("ParseDates"), "{data}");
    }
}

#[test]
fn a_file_goes_back_as_it_came() {
    let cleaned = |bytes: &[u8], script: &str| {
        let (data, request) =
            (Value::from_bytes(bytes.to_vec()), SuggestRequest { script: script.into(), ..Default::default() });
        let script = &suggest_for(&data, &request, settings(), &NoFiles)[0].script;
        String::from_utf8(stored(&Trace::new(script, Some(data), settings(), &NoFiles).output).unwrap()).unwrap()
    };
    let (legacy, expected) = (b"who;when\r\nZo\xEB;25/03/2021\r\n", "\u{feff}who;when\r\nZoë;2021-03-25\r\n");
    assert_eq!(cleaned("\u{feff}who;when\r\nZoë;25/03/2021\r\n".as_bytes(), ""), expected);
    assert_eq!(cleaned(legacy, "<data> | FromCSV Encoding: 'windows-1252'"), expected);
    assert_eq!(cleaned(legacy, ""), "", "no encoding is guessed");
}

fn again(data: &str, script: &str) -> Vec<Suggestion> {
    let request = SuggestRequest { script: script.into(), is_pasted: true, files: Vec::new() };
    suggest_for(&data.into(), &request, settings(), &NoFiles)
}

fn accept(data: &str, script: &str, title: &str) -> String {
    again(data, script).into_iter().find(|offer| offer.title == title).expect(title).script
}

#[test]
fn a_pasted_range_keeps_its_rows_in_their_places() {
    for (data, expected) in [
        ("\n17/05/2024\n\n18/05/2024\n\n", "\n2024-05-17\n\n2024-05-18\n\n"),
        ("who\twhen\nA\t17/05/2024\n\t\nB\t\n\t\n", "who\twhen\nA\t2024-05-17\n\t\nB\t\n\t\n"),
        ("\"Big\" pipe\t17/05/2024\n", "\"\"\"Big\"\" pipe\"\t2024-05-17\n"),
    ] {
        assert_eq!(&*run(&again(data, "")[0].script, data).output, expected);
    }
}

#[test]
fn choices_are_kept_and_offers_add_up() {
    let data = "a,b\n45430,45431\n45432,45433\n";
    let both = accept(data, &accept(data, "", "Read a as dates"), "Read b as dates");
    assert!(both.contains("ParseDates ['a', 'b']"), "{both}");

    let apart = accept("date,time\n25/03/2021,10:00", "", "Keep the columns apart");
    assert_eq!(again("date,time\n26/03/2021,10:00", &apart)[0].script, apart);

    let data = "due\n25/03/2021\n";
    let first = &again(data, "")[0].script;
    let headless = &again(data, &edited(first, &set_header(first, Some(false))))[0].script;
    assert_eq!(headless, "<data>\n| FromCSV Header: false\n| ParseDates 'Column1'\n| ToCSV Header: false\n");
}

#[test]
fn a_footer_that_is_gone_is_no_longer_skipped() {
    let script = &again("when,n\n25/03/2021,1\nTotal,1\n", "")[0].script;
    assert!(script.starts_with("# SkipFooter: 1 leaves out the line 'Total,1'."), "{script}");
    assert!(!again("when,n\n25/03/2021,1\n26/03/2021,1\n", script)[0].script.contains("SkipFooter"));
}

#[test]
fn counts_that_land_in_our_time_are_offered() {
    let data = "id,created\n1,133235145300000000\n";
    let script = accept(data, "", "Read created as Windows file time");
    assert_eq!(&*run(&again(data, &script)[0].script, data).output, "id,created\n1,2023-03-17T08:15:30Z\n");
}

#[test]
fn dates_among_words_and_dates_as_headers_are_offered() {
    assert_eq!(
        titles("id,status\n1,open\n2,open\n3,17 May 2024\n4,shut\n5,open\n6,open\n7,open")[1],
        "Read status as dates"
    );
    let data = "shop,25/03/2021,01/04/2021\nA,1,2\n";
    let script = accept(data, "", "Turn the date headers into a column");
    assert_eq!(&*run(&script, data).output, "shop,date,value\nA,2021-03-25,1\nA,2021-04-01,2\n");
}

#[test]
fn a_script_reads_the_files_that_its_calls_name() {
    let script = "- Print 'b.csv'\n- FileRead './a.csv'\n- FromFiles 'day?.csv'";
    assert_eq!(
        ["a.csv", "b.csv", "day1.csv", "day12.csv"].map(|name| reads_file(script, name)),
        [true, false, true, false]
    );
}

#[test]
fn data_that_cannot_be_read_gets_a_script_that_says_why() {
    let data = "a,b\n1,\"2\n";
    assert!(run(&offers(data)[0].script, data).outcome.diagnostics[0].message.contains("line 2"));
}
