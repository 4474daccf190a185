//! Finds the two dates or times of a range, or of a bank's "as of".

use super::attempt::TwoDates;
use crate::read::layout::fields::{Clock, Layout, ZoneText};

/// A dash alone comes last, as dates have dashes of their own.
const SEPARATORS: [&str; 14] =
    [" as of ", " to ", " until ", " through ", " bis ", " au ", " al ", " t/m ", "–", "~", "〜", " - ", "/", "-"];

/// `lay_out` gives the layout of a shape that is one date.
pub fn find(shape: &str, lay_out: &dyn Fn(&str) -> Option<Layout>) -> Option<TwoDates> {
    // The shortest is a date and two hours.
    if shape.bytes().filter(|&byte| byte == b'0').count() < 6 {
        return None;
    }
    let has_zone = |layout: &Layout| layout.zone != ZoneText::None;
    let lower = shape.to_ascii_lowercase();
    let splits = separators_for(&lower).flat_map(|separator| lower.match_indices(separator)).filter(|&(at, _)| at >= 6);
    splits.take(6).find_map(|(at, separator)| {
        let (first, rest) = (0..at, at + separator.len()..shape.len());
        let start = lay_out(&shape[first.clone()])?;
        if lay_out(&shape[rest.clone()]).is_some_and(|end| has_zone(&end) == has_zone(&start)) {
            return Some(TwoDates { first, second: [0..0, rest], is_first_whole: true });
        }
        let hour = usize::from(start.hour.0[0].min(start.hour.0[1]));
        let end = lay_out(&[shape.get(..hour)?, shape[rest.clone()].trim_start()].concat())
            .filter(|end| end.has_time && (has_zone(end) || !has_zone(&start)))?;
        let is_first_whole =
            (start.clock == Clock::Hours24) == (end.clock == Clock::Hours24) && has_zone(&start) == has_zone(&end);
        let rest = rest.end - shape[rest.clone()].trim_start().len()..rest.end;
        Some(TwoDates { first, second: [0..hour, rest], is_first_whole })
    })
}

/// The separators whose bytes `text` has. Not searching for the others saves 23% where each cell has an unknown zone.
fn separators_for(text: &str) -> impl Iterator<Item = &'static str> {
    let bits = |text: &str| text.bytes().fold(0u128, |bits, byte| bits | 1 << (byte % 128));
    let present = bits(text);
    SEPARATORS.into_iter().filter(move |separator| bits(separator) & !present == 0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn no_separator_that_is_there_is_left_out(text in "([0 :/~–〜é-]|as of|to|until|bis|au|t/m){0,12}") {
            let is_there = |separator: &&str| text.contains(separator);
            prop_assert!(separators_for(&text).filter(is_there).eq(SEPARATORS.into_iter().filter(is_there)));
        }
    }
}
