use datewright_core::assist::results::Trace;
use datewright_core::assist::suggest::{Suggestion, suggest};
use datewright_core::table::Value;

use crate::{NoFiles, run, settings};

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
        ("March 2021\nApril 2021", "2021-03-01\n2021-04-01"),
        ("Year,Month,Day\n2021,3,25", "Year,Month,Day,date\n2021,3,25,2021-03-25"),
        ("25/03/2021,10:00,+01:00\n26/03/2021,11:00,+02:00", "2021-03-25T10:00:00+01:00\n2021-03-26T11:00:00+02:00"),
        ("a,b\n1,x", "a,b\n1,x"),
        ("id,created_at\n1616630400,1616630400", "id,created_at\n1616630400,2021-03-25T00:00:00Z"),
        ("{\"at\":\"25/03/2021\"}\n{\"at\":null}", "{\"at\":\"2021-03-25\"}\n{\"at\":null}"),
        ("[{\"at\":\"25/03/2021\"}]", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("{\"n\":1,\"rows\":[{\"at\":\"25/03/2021\"}]}", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("{\"at\":\"25/03/2021\"}", "[\n  {\n    \"at\": \"2021-03-25\"\n  }\n]"),
        ("[\"25/03/2021\"]", "[\n  {\n    \"value\": \"2021-03-25\"\n  }\n]"),
        ("Date,Time,TimeZone,Place\n25/03/2021,17:05,+05:30,Pune", "Date,Place\n2021-03-25T17:05:00+05:30,Pune"),
        ("when,tz\n2021-07-25 17:05,Europe/Paris", "when\n2021-07-25T17:05:00+02:00"),
        (
            "StartDate,EndDate,StartTime,EndTime\n25/03/2021,26/03/2021,9:00 AM,5:00 PM",
            "StartDate,EndDate\n2021-03-25T09:00:00,2021-03-26T17:00:00",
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
    assert_eq!(titles("name,phone\nZoë,1616630401"), ["Read the dates", "Read phone as dates"]);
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
fn a_file_that_is_not_utf8_gets_an_encoding_that_is_plain_to_see() {
    let data = Value::from_bytes(b"who,when\nZo\xEB,25/03/2021\n".to_vec());
    let script = &suggest(&data, settings(), &NoFiles)[0].script;
    assert!(script.contains("Encoding: 'Windows1252' # not UTF-8"));
    assert_eq!(&*Trace::new(script, Some(data), settings(), &NoFiles).output, "who,when\nZoë,2021-03-25\n");
}

#[test]
fn data_that_cannot_be_read_gets_a_script_that_says_why() {
    let data = "a,b\n1,\"2\n";
    assert!(run(&offers(data)[0].script, data).outcome.diagnostics[0].message.contains("line 2"));
}
