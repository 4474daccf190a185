//! The cases in `reading.txt` and `doubt.txt`, and what a column's report says.

use datewright_core::pattern::Dialect;
use datewright_core::read::{DateReader, Look, Naming, READ_OPTIONS, ReadOptions, State};
use datewright_core::time::{DateTime, Locale, Names, Order, Zone};

use crate::{options, stamp};

fn options_from<'a>(settings: impl Iterator<Item = &'a str>) -> ReadOptions {
    let mut options = options();
    for (name, value) in settings.map(|setting| setting.split_once('=').unwrap()) {
        match (name, READ_OPTIONS.iter().find(|option| option.name(Naming::Api) == name)) {
            (_, Some(option)) => {
                (option.set)(&mut options, &value.split(',').map(str::to_owned).collect::<Vec<_>>()).unwrap()
            }
            ("format", _) => options.formats.push(value.to_owned()),
            ("zone", _) => options.zone = Zone::parse(value).ok(),
            _ => panic!("unknown option {name}"),
        }
    }
    options
}

#[test]
fn each_case_gives_its_values_and_each_format_and_reading_holds() {
    let mut faults = Vec::new();
    let cases = [include_str!("reading.txt"), include_str!("doubt.txt")].into_iter().flat_map(str::lines);
    for line in cases.filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        let (input, expected) = line.split_once(" => ").unwrap();
        let mut parts = input.split(" # ");
        let texts: Vec<&str> = parts.next().unwrap().split(" | ").collect();
        let options = options_from(parts);
        let read = |options: &ReadOptions| DateReader::new(options).unwrap().read_column(&texts);
        let column = read(&options);
        assert_eq!(expected.split(" | ").count(), texts.len(), "{line}");
        for (row, expected) in expected.split(" | ").enumerate() {
            let (state, flag) = (column.marks.state(row).name(), column.marks.explain(row, texts[row]));
            let actual = match (column.values.get(row), &flag) {
                (Some(value), _) => value.to_string(),
                (None, Some(flag)) if expected.contains(": ") => format!("{state}: {}", flag.message(Naming::Api)),
                (None, _) => state.to_owned(),
            };
            if actual != expected {
                faults.push(format!("{line}\n    gave {actual}"));
            }
            let mut expect = |what: &str, options: ReadOptions, is_right: &dyn Fn(Option<DateTime>) -> bool| {
                faults.extend(
                    (!is_right(read(&options).values.get(row)))
                        .then(|| format!("{line}\n    {what} fails in row {row}")),
                );
            };
            if let Some(place) = column.marks.format(row).filter(|_| options.range.is_none()) {
                let formats = vec![column.report.formats[place].format.clone()];
                expect("the format", ReadOptions { formats, ..options.clone() }, &|it| it == column.values.get(row));
            }
            for reading in flag.iter().flat_map(|flag| &flag.readings) {
                expect(&reading.label, reading.settings.iter().fold(options.clone(), ReadOptions::with), &|it| {
                    it == Some(reading.value)
                });
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_month_is_read_in_every_language_as_its_long_dates_have_it() {
    use datewright_core::pattern::Pattern;
    use datewright_core::time::Style;
    let reader = DateReader::new(&options()).unwrap();
    for locale in Locale::all().filter(|locale| locale.own_names(Names::Months).count() > 0) {
        let letters = format!("{} {}", locale.date_pattern(Style::Full), locale.time_pattern(true));
        let pattern = Pattern::compile(&letters, Dialect::Java, Some(locale)).unwrap();
        let values: Vec<_> =
            (1..=12).map(|month| DateTime::from_ymd(2021, month, month)?.at(2 * month - 1, 7, 9, 0)).collect();
        let texts: Vec<String> = values.iter().map(|value| pattern.format(value.unwrap()).unwrap()).collect();
        assert_eq!(reader.read_column(&texts).values.iter().collect::<Vec<_>>(), values, "{texts:?}");
    }
}

#[test]
fn the_report_counts_formats_as_a_person_would() {
    let texts = vec!["1/2/2020 9:05", "25/12/2020 10:05", "", "5 May 99", "6 April 01", "2020-01-01T00:00Z", "soon"];
    let report = DateReader::new(&options()).unwrap().read_column(&texts).report;
    let formats: Vec<_> =
        report.formats.iter().map(|used| (used.format.as_str(), used.count, used.first_row)).collect();
    assert_eq!(formats, [("d MMMM yy", 2, 3), ("d/M/yyyy H:mm", 2, 0), ("yyyy-MM-dd'T'HH:mmzzz", 1, 5)]);
    assert_eq!((report.ok, report.empty, report.ambiguous, report.invalid), (5, 1, 0, 1));
    assert_eq!((report.dates, report.locals, report.instants, report.century_window), (2, 2, 1, Some((1950, 2049))));
    let proofs: Vec<_> = report.proofs.iter().map(|it| (it.order, it.separator, &it.rows[..], it.settled)).collect();
    assert_eq!(proofs, [(Order::Dmy, "/", &[1][..], true)]);
}

#[test]
fn one_row_in_a_later_chunk_settles_nothing_and_many_do() {
    let reader = DateReader::new(&options()).unwrap();
    let mut texts = vec!["01/02/2020"; 70_000];
    texts[69_998] = "01/13/2020";
    let flag = reader.read_column(&texts).marks.explain(0, texts[0]).unwrap();
    assert_eq!((flag.state, &flag.rows[..]), (State::Ambiguous, &[69_998][..]));
    texts[69_000..]
        .iter_mut()
        .zip(["01/13/2020", "02/14/2020", "03/15/2020"].iter().cycle())
        .for_each(|(text, proof)| *text = proof);
    let column = reader.read_column(&texts);
    assert_eq!((column.values.get(0), column.report.proofs[0].rows[0]), (Some(stamp("2020-01-02")), 69_000));
    texts[1] = "13/01/2020";
    let column = reader.read_column(&texts);
    assert_eq!((column.marks.state(1), column.report.ok), (State::Invalid, 69_999));
}

#[test]
fn a_column_of_codes_is_not_taken_for_dates_unasked() {
    let reader = DateReader::new(&options()).unwrap();
    let look = |name, texts: &str| reader.survey(name, &texts.split('|').collect::<Vec<_>>());
    for codes in
        ["2024-001|2024-045", "1.2.21|1.13.10", "20-11-75|30-12-96", "2021.1.2|2021.3.1", "3-2-10|1-1-12", "R1.2.3"]
    {
        assert_eq!(look("x", codes), Look::DatesOrCodes, "{codes}");
        assert_eq!((look("Invoice no", codes), look("Buchungstag", codes)), (Look::Other, Look::Dates), "{codes}");
    }
    assert_eq!(look("version", "17/05/24|3 May 2021|2021-05-03"), Look::Dates);
    let days: Vec<String> = (1..=28).map(|day| format!("{day:02}.05.24")).collect();
    assert_eq!(look("x", &days.join("|")), Look::Dates);
    assert_eq!(look("x", "Mar-21|Apr-21"), Look::Months { format: "month".into() });
    assert_eq!(look("x", "Q1 2021|2021-Q2"), Look::Months { format: "quarter".into() });
}

#[test]
fn placeholders_and_far_dates_are_named() {
    let mut texts: Vec<String> = (1..=28).map(|day| format!("2024-03-{day:02}")).collect();
    texts.extend(["1900-01-01", "2204-03-05", "1970-01-01 00:00", "1900-01-01"].map(String::from));
    let found = |texts: &Vec<String>| {
        let column = DateReader::new(&options()).unwrap().read_column(texts);
        let found =
            datewright_core::read::outliers(&column.values).into_iter().filter(|_| column.report.may_have_outliers);
        found.map(|it| format!("{} {} {}", it.day, it.count, it.is_placeholder)).collect::<Vec<_>>()
    };
    assert_eq!(found(&texts), ["1900-01-01 2 true", "2204-03-05 1 false", "1970-01-01 1 true"]);
    assert!(found(&(1950..2000).map(|year| format!("{year}-01-01")).collect()).is_empty());
}

#[test]
fn a_survey_tells_dates_from_what_only_resembles_them() {
    let reader = DateReader::new(&options()).unwrap();
    let look = |texts: &str| reader.survey("", &texts.split('|').collect::<Vec<_>>());
    assert_eq!(look("01/02/2020||unknown|31/02/2020"), Look::Dates);
    assert_eq!(look("20200102|20200103"), Look::Numbers { format: "yyyyMMdd".into() });
    assert_eq!(look("44000|44001.5"), Look::Numbers { format: "excel".into() });
    assert_eq!(look("March 2020|April 2020"), Look::Months { format: "month".into() });
    assert_eq!((look("10:30|5:17 PM"), look("+05:30|Europe/Paris")), (Look::Times, Look::Zones));
    assert_eq!(look(&"order 66|".repeat(2000)), Look::Other);
    assert_eq!(look(&"order 66|17 Mar 2021|".repeat(2000)), Look::Dates);
    for other in ["90210|10001", "1.2.3|10.2.3", "-3|+5", "12.50|3.75", "|"] {
        assert_eq!(look(other), Look::Other, "{other}");
    }
}

#[test]
fn too_much_is_refused_quickly() {
    let formats = vec!["yyyy[a][a][a][a][a][a][a][-M]".to_owned(); 50];
    assert!(DateReader::new(&ReadOptions { formats, dialect: Dialect::Java, ..options() }).is_err());
    let reader = DateReader::new(&options()).unwrap();
    assert_eq!(
        reader.read_one(&"1".repeat(1 << 20)).unwrap_err().reason.to_string(),
        "the text is longer than any date (240 bytes)"
    );
    assert_eq!(reader.read_one(&format!("{:>1000}", "2021-03-17")), Ok(Some(stamp("2021-03-17"))));
}

#[test]
fn a_time_of_day_joins_a_date() {
    let reader = DateReader::new(&options()).unwrap();
    let joined = |text| reader.cells().time_on(stamp("2020-01-02"), text).ok().flatten().map(|value| value.to_string());
    for text in ["5:17 AM", "0517", "517", "051700", "5h17"] {
        assert_eq!(joined(text).as_deref(), Some("2020-01-02T05:17:00"), "{text}");
    }
    assert_eq!(joined("2400").as_deref(), Some("2020-01-03T00:00:00"));
    assert_eq!((joined("5"), joined("2460")), (None, None));
}
