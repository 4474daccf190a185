use proptest::prelude::*;

use crate::rows::{Row, at, last_numbers, seeded, time};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn working_time_is_the_half_hours_that_are_worked(
        start in time(),
        halves in -300..300i64,
        opens in 13..37i8,
        length in 1..=24i8,
        weekend in prop::collection::vec(1..=7i8, 0..3),
    ) {
        let (opens, first) = (opens % 24, start.timestamp().as_second());
        let holiday = start.date().tomorrow().unwrap();
        let is_worked = |half: &i64| {
            let now = at(first + half * 1800);
            let day = if now.hour() < opens { now.date().yesterday().unwrap() } else { now.date() };
            (now.hour() - opens).rem_euclid(24) < length && day != holiday && !weekend.contains(&day.weekday().to_monday_one_offset())
        };
        let expected = (halves.min(0)..halves.max(0)).filter(is_worked).count() as i64 * halves.signum();
        let clock = |hour: i8| format!("{}:00 {}", (hour + 11) % 12 + 1, if hour % 24 < 12 { "AM" } else { "PM" });
        let steps = format!(
            "<rows> | AddColumn 'worked' (WorkingTime <>.at (DateAdd <>.at {} 'Minute') 'Hour' Hours: '{}-{}' \
             Holidays: [{holiday}] Weekend: {weekend:?})",
            halves * 30,
            clock(opens),
            clock(opens + length),
        );
        let row = Row { key: "", at: Some(start), cents: None };
        prop_assert_eq!(last_numbers(&[row], &steps), [Some(expected as f64 / 2.0)]);
    }
}
