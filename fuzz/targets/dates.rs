#![no_main]

use datewright_core::pattern::Dialect;
use datewright_core::read::{DateReader, Naming, ReadOptions, parse_iso};
use datewright_core::time::{Locale, Order, Zone};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, Ok(text))) = input.split_first().map(|(choice, text)| (choice, str::from_utf8(text))) else {
        return;
    };
    let now = parse_iso("2027-01-01T00:00:00Z").unwrap();
    let mut options = ReadOptions { dialect: Dialect::ALL[usize::from(choice % 7)], ..ReadOptions::new(now) };
    match choice / 7 {
        order @ 0..3 => options.order = Some(Order::ALL[usize::from(order)]),
        locale @ 3..7 => options.locale = Locale::parse(["ja", "sv", "fi", "hr"][usize::from(locale - 3)]).ok(),
        7 => options.source_zone = Zone::parse("America/Chicago").ok(),
        8 => options.not_after = Some(now),
        _ => {}
    }
    let texts: Vec<&str> = text.split('\n').take(4).collect();
    let read = |options: &ReadOptions| DateReader::new(options).unwrap().read_column(&texts);
    let column = read(&options);

    let reader = DateReader::new(&options).unwrap();
    reader.survey("", &texts);
    let reversed = reader.read_column(&texts.iter().rev().collect::<Vec<_>>());
    assert!((0..texts.len()).rev().map(|row| reversed.values.get(row)).eq(column.values.iter()));

    for (row, text) in texts.iter().enumerate() {
        if let Some(place) = column.marks.format(row) {
            let format = &column.report.formats[place].format;
            let options = ReadOptions { formats: vec![format.clone()], ..options.clone() };
            // The other rows may have settled the century.
            let two_digit_year_max = column.values.get(row).filter(|_| texts.len() > 1).map(|date| date.year() + 1);
            // Where the dialect cannot spell a format it is `auto`, which needs the column's word on the order.
            let again = match format.as_str() {
                "auto" => Ok(read(&options).values.get(row)),
                _ => DateReader::new(&ReadOptions { two_digit_year_max, ..options }).unwrap().read_one(text),
            };
            // Alone, a cell lacks the column's word on its language.
            let is_excused = texts.len() > 1 && format != "auto" && again.is_ok();
            assert!(is_excused || again == Ok(column.values.get(row)), "{again:?} {:?}", column.report);
        }
        for flag in column.marks.explain(row, text).iter() {
            flag.message(Naming::Script);
            for reading in flag.readings.iter().filter(|_| texts.len() == 1) {
                let settled = reading.settings.iter().fold(options.clone(), ReadOptions::with);
                assert_eq!(read(&settled).values.get(row), Some(reading.value), "{flag:?}");
            }
        }
    }
});
