//! The fast paths against the plain one, with random options and the verdicts of random columns.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::workspace::{Workspace, code_of};
use crate::read::{DateReader, ReadOptions, parse_iso};
use crate::time::{Calendar, Locale, Order, Zone};

const DATE: &str = "([0-3]?[0-9][/.-][01]?[0-9][/.-](19|20|00|14|25)?[0-9]{2}|(18|20)[0-9]{2}-?[01][0-9]-?[0-3][0-9]\
    |20[0-9]{2}-[01]?[1-9]-[0-9]|[0-3][0-9][01][0-9](19|21)[0-9]{2}|[0-3][0-9] (Feb|mars|lis) (20)?[0-9]{2})";
const UNIX: &str = "[012][0-9]{8,9}([0-9]{3}){0,3}(\\.[0-9]{1,3})?";
const TIME: &str = "( {1,30}[0-2][0-9]:[0-6][0-9](:[0-6][0-9](\\.[0-9]{1,10})?)?( PM)?\
    (Z| ?[+-][01][0-9]:[036]0| CET| IST| Europe/Paris)?)?";
const FORMATS: &[&[&str]] = &[
    &[],
    &[],
    &["iso", "auto"],
    &["dd/MM/yyyy", "auto"],
    &["auto", "unix", "MM.dd.yy HH:mm"],
    &["yyyyMMdd", "unixms"],
];

/// Runs of cells that differ in one digit each.
fn column() -> impl Strategy<Value = Vec<String>> {
    let text = prop::string::string_regex(&format!("(Mon )?{DATE}{TIME}|{DATE}|{UNIX}")).unwrap();
    let with_digit = |text: &str, pick: usize| {
        let digit = |(at, char): (usize, char)| match char {
            '0'..='9' if at == pick / 10 => char::from(b'0' + pick as u8 % 10),
            _ => char,
        };
        text.char_indices().map(digit).collect()
    };
    prop::collection::vec((text, prop::collection::vec(0..300usize, 1..30)), 1..5).prop_map(move |runs| {
        runs.iter().flat_map(|(text, picks)| picks.iter().map(|pick| with_digit(text, *pick))).collect()
    })
}

prop_compose! {
    fn options()(
        formats in select(FORMATS),
        order in weighted(0.4, select(&Order::ALL[..])),
        locale in select(&["", "", "en-US", "de", "ja", "hr"][..]),
        zones in prop::array::uniform2(select(&["", "", "+03", "America/Chicago", "Asia/Kolkata"][..])),
        two_digit_year_max in weighted(0.2, 1980..2120),
        years in weighted(0.1, Just([2010, 2030])),
        calendar in weighted(0.1, select(&Calendar::ALL[..])),
        swapped in weighted(0.1, any::<bool>()),
    ) -> ReadOptions {
        let formats = formats.iter().map(|format| format.to_string()).collect();
        let (locale, [source_zone, zone]) = (Locale::parse(locale).ok(), zones.map(|zone| Zone::parse(zone).ok()));
        let usual = ReadOptions::new(parse_iso("2027-01-01").unwrap());
        ReadOptions { formats, order, locale, source_zone, zone, two_digit_year_max, years, calendar, swapped, ..usual }
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_fast_paths_agree_with_the_plain_one(texts in column(), options in options(), has_verdict: bool) {
        let mut reader = DateReader::new(&options).unwrap();
        if has_verdict {
            reader = reader.given(reader.gather(&texts));
        }
        let (planner, rules) = (reader.planner(), reader.rules());
        let (mut plain, mut fast) = (Workspace::default(), Workspace::default());
        let expected: Vec<_> = (0..).zip(&texts).map(|(row, text)| plain.read(text, row, planner, rules)).collect();
        let (mut values, mut codes) = (Default::default(), vec![0; texts.len()]);
        let batch: Vec<&str> = texts.iter().map(String::as_str).collect();
        fast.read_batch(&batch, 0, (planner, rules), &mut values, &mut codes);
        prop_assert!(values.iter().eq(expected.iter().map(|result| result.ok().map(|(value, _)| value))));
        prop_assert!(codes.into_iter().eq(expected.iter().map(code_of)));
        prop_assert!(fast.evidence == plain.evidence);
    }

    #[test]
    fn partitions_give_what_the_whole_column_does(texts in column(), options in options(), split in 0..100usize) {
        let reader = DateReader::new(&options).unwrap();
        let (early, late) = texts.split_at(split * texts.len() / 100);
        let mut evidence = reader.gather(&late.to_vec());
        evidence.merge(&reader.gather(&early.to_vec()));
        let by_parts = reader.given(evidence).read_by_verdict(&texts).values;
        prop_assert!(by_parts.iter().eq(reader.read_column(&texts).values.iter()));
    }

    #[test]
    fn a_cell_alone_is_a_column_of_one(texts in column(), options in options()) {
        let reader = DateReader::new(&options).unwrap();
        for text in texts.iter().step_by(7) {
            prop_assert_eq!(reader.read_one(text).ok().flatten(), reader.read_column(&vec![text]).values.get(0), "{}", text);
        }
    }
}
