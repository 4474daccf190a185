use datewright_core::assist::actions::formats_by_example;
use datewright_core::read::parse_iso;

use crate::work::settings;

/// Each format that is offered, with any dialect and language.
fn offered(date: &str, example: &str, locale: Option<&str>) -> Vec<String> {
    let found = formats_by_example(example, &[parse_iso(date).unwrap()], settings(locale));
    let described = |format: &datewright_core::assist::actions::DateFormat| {
        [Some(&*format.format), format.dialect, format.locale.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ")
    };
    found.formats.iter().map(described).collect()
}

#[test]
fn the_likeliest_format_comes_first() {
    for (date, example, format) in [
        ("2024-05-17", "17 May 2024", "d MMMM yyyy"),
        ("2024-05-17", "Fri 5/17", "ddd M/d"),
        ("2024-05-17", "17 mai 2024", "d MMMM yyyy · fr"),
        ("2024-05-17", "17. Mai 2024", "d. MMMM yyyy · de"),
        ("2024-05-17", "17 de mayo de 2024", "d 'de' MMMM 'de' yyyy · es"),
        ("2024-05-17", "۲۰۲۴/۵/۱۷", "yyyy/M/d · en-u-nu-arabext"),
        ("2024-05-17", "١٧ مايو ٢٠٢٤", "d MMMM yyyy · ar-u-nu-arab"),
        ("2024-05-17", "20240517", "yyyyMMdd"),
        ("2024-05-19", "2024年5月19日", "yyyy年M月d日"),
        ("2024-06-17", "June 17th", "MMMM Do · moment"),
        ("2024-06-07", "07-JUN-24", "%d-%^b-%y · strftime"),
        ("2024-05-17", "Q2 2024", "'Q'Q yyyy · java"),
        ("2024-12-30", "2024-12-30 00:00", "yyyy-MM-dd HH:mm"),
        ("2024-05-17T14:05:09", "5/17 2:05 PM", "M/d h:mm tt"),
        ("2024-05-17T14:05:09.120+02:00", "2024-05-17T14:05:09.120+02:00", "yyyy-MM-dd'T'HH:mm:ss.fffzzz"),
        ("2024-05-17T09:30:00", "17/5 9:30 a. m.", "d/M h:mm tt · es"),
        ("2024-05-17T09:30:00", "09 h 30 min 00 s", "HH 'h' mm 'min' ss 's'"),
        // The example is of another date than the column's first.
        ("2023-01-09", "17 June 2024", "d MMMM yyyy"),
    ] {
        assert_eq!(offered(date, example, None).first().map(|first| &**first), Some(format), "{example}");
    }
}

#[test]
fn several_patterns_are_shown_on_a_date_that_tells_them_apart() {
    let dates = ["2024-03-03", "2024-04-04", "2024-03-25"].map(|date| parse_iso(date).unwrap());
    let found = formats_by_example("03/03/2024", &dates, settings(None));
    assert_eq!(found.second_date.as_deref(), Some("2024-03-25"));
    assert_eq!(found.formats.iter().map(|format| &*format.text).collect::<Vec<_>>(), ["03/25/2024", "25/03/2024"]);
}

#[test]
fn an_example_that_fits_the_first_date_is_read_as_no_other() {
    assert_eq!(offered("2023-09-04", "4/09/2023", None), ["d/MM/yyyy"]);
}

#[test]
fn nothing_is_offered_that_would_be_false_of_other_dates() {
    for example in
        ["17 Mya 2024", "Tue 17 May", "17 May 2024 14:05 UTC", "2024-05-17T14:05:09Z", "14:05 PM", "14:05p", "soon"]
    {
        assert_eq!(offered("2024-05-17T14:05:09", example, None), [""; 0], "{example}");
    }
}

#[test]
fn the_example_beats_the_language_of_the_run() {
    assert_eq!(offered("2024-10-17", "17 October", Some("de"))[0], "d MMMM · en");
    assert_eq!(offered("2024-10-17", "17 Oktober", Some("de"))[0], "d MMMM");
    assert_eq!(offered("2024-10-17", "17/10", Some("de"))[0], "dd/MM · java");
}
