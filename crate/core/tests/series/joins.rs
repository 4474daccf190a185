use proptest::prelude::*;

use crate::rows::{Row, rows, run, seeded, span};

/// Joins the first half of the rows to the second, and gives each output row's id and that of its match.
fn joined(rows: &[Row], step: &str) -> Vec<(usize, Option<usize>)> {
    let (half, (name, arguments)) = (rows.len() / 2, step.split_once(' ').unwrap());
    let steps = format!("<rows> | Take {half} | {name} (<rows> | Skip {half}) {arguments} Columns: 'id'");
    run(rows, &steps)
        .iter()
        .map(|cells| (cells[0].parse().unwrap(), cells.get(4).and_then(|id| id.parse().ok())))
        .collect()
}

/// The ids of the second half's rows that have the key of `own`.
fn with_key(rows: &[Row], own: usize) -> impl Iterator<Item = usize> {
    (rows.len() / 2..rows.len()).filter(move |other| rows[*other].key == rows[own].key && !rows[own].key.is_empty())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn equal_keys(rows in rows(), kind in prop::sample::select(vec!["Left", "Inner", "Anti"]), by_time: bool) {
        let mut expected = Vec::new();
        for own in 0..rows.len() / 2 {
            let has_time = |other: &usize| !by_time || (rows[own].at.is_some() && rows[own].at == rows[*other].at);
            let matches: Vec<usize> = with_key(&rows, own).filter(has_time).collect();
            expected.extend((matches.is_empty() && kind != "Inner").then_some((own, None)));
            expected.extend(matches.into_iter().filter(|_| kind != "Anti").map(|other| (own, Some(other))));
        }
        let on = if by_time { "['k', 'at']" } else { "'k'" };
        prop_assert_eq!(joined(&rows, &format!("Join On: {on} Kind: '{kind}' Many: true")), expected);
    }

    #[test]
    fn nearest_times(
        rows in rows(),
        direction in prop::sample::select(vec!["Backward", "Forward", "Nearest"]),
        within in prop::option::of(span()),
    ) {
        let nearest = |own: usize| {
            let time = rows[own].at.as_ref()?;
            let is_near = |at: &jiff::ZonedDateTime| within.is_none_or(|(_, span)| time - span <= *at && *at <= time + span);
            let distance = |other: usize| Some((time.duration_until(rows[other].at.as_ref().filter(|at| is_near(at))?), other));
            let before = with_key(&rows, own).filter_map(distance).filter(|(after, _)| !after.is_positive()).max();
            let after = with_key(&rows, own).filter_map(distance).filter(|(after, _)| !after.is_negative()).min();
            let candidates = [before.filter(|_| direction != "Forward"), after.filter(|_| direction != "Backward")];
            candidates.into_iter().flatten().min_by_key(|(distance, _)| distance.abs()).map(|(_, other)| other)
        };
        let within_argument = within.map_or(String::new(), |(text, _)| format!("Within: '{text}'"));
        let step = format!("JoinAsOf On: 'at' By: 'k' Direction: '{direction}' {within_argument}");
        prop_assert_eq!(joined(&rows, &step), (0..rows.len() / 2).map(|own| (own, nearest(own))).collect::<Vec<_>>());
    }
}
