//! The short way through a plan, for the usual cell: the first attempt fits, and gives an everyday value.
//!
//! It builds no reason, so it stays in registers. A cell that it gives up on has left no evidence, and goes the long way.

use super::choose::{Chooser, LIKELY_YEARS};
use super::evidence::{DMY, EIGHT_DIGITS, FULL_YEAR, MDY, SIX_DIGITS, YEAR_IN_1900S};
use super::plan::{Attempt, Candidate, Plan};
use super::rules::Rules;
use super::zones::written_offset;
use crate::pattern::read::layout::{Cell, Layout, Pair, Span, YearForm, ZoneText};
use crate::time::{Kind, Slot, Stamp, Zone};

/// The value and its format's id.
#[inline(always)]
pub fn follow(plan: &Plan, chooser: &mut Chooser) -> Option<(Stamp, u16)> {
    let attempt = plan.attempts.first()?;
    let (candidate, needs_likely_year, group) = match attempt {
        Attempt::One(candidate) => (candidate, false, None),
        Attempt::Compact { dated, .. } => (dated, true, None),
        Attempt::Unordered(date) if date.group != SIX_DIGITS => {
            let orders =
                chooser.rules.verdict.groups[date.group].orders[usize::from(date.year_form != YearForm::TwoDigits)];
            let candidate = date.candidate(orders).ok().filter(|_| orders.is_power_of_two())?;
            (candidate, date.group == EIGHT_DIGITS, Some((date, orders)))
        }
        Attempt::Unix { unix, unit, is_short: false, hours } => {
            return unix_time(unix, *unit, hours.is_some(), chooser);
        }
        _ => return None,
    };
    let value = resolve(&candidate.layout, chooser.cell, chooser.rules)?;
    let hundreds = Slot::Hundreds.of(value.wall_bytes());
    if needs_likely_year & !LIKELY_YEARS.contains(&(hundreds as i32 * 100)) {
        return None;
    }
    match group {
        // Up to the 12th, the other order fits as well.
        Some((date, order)) if date.year_form == YearForm::Full && !date.has_weekday => {
            let fits = order | (u8::from(value.day() <= 12) * (DMY | MDY));
            chooser.evidence.groups[date.group].add(fits | FULL_YEAR, chooser.row);
        }
        Some((date, _)) => drop(chooser.tally(date)),
        None => {}
    }
    chooser.evidence.signs |= candidate.signs | (u8::from(hundreds == 19) * YEAR_IN_1900S);
    Some((value, candidate.format))
}

/// A Unix time that cannot be a date with an hour, because it starts with 10 to 18.
#[inline(never)]
fn unix_time(unix: &Candidate, unit: u8, has_ten_digits: bool, chooser: &mut Chooser) -> Option<(Stamp, u16)> {
    let (cell, &(_, digits)) = (chooser.cell, unix.layout.extras.first()?);
    let pair = |index: u8| u64::from(cell.pairs[usize::from(digits.start.wrapping_add(index))]);
    if !(10..19).contains(&pair(1)) {
        return None;
    }
    let seconds = pair(1) * 100_000_000 + pair(3) * 1_000_000 + pair(5) * 10_000 + pair(7) * 100 + pair(9);
    let decimals = match (unit, unix.layout.fraction.length) {
        (0, _) => unix.layout.fraction,
        (_, 0) => Span { start: digits.start + 10, length: digits.length - 10 },
        _ => return None,
    };
    let value = Stamp::from_unix(seconds as i64, cell.billionths(decimals), Zone::UTC)?;
    chooser.evidence.unix_units |= 1 << unit;
    chooser.evidence.ten_digits[2] += usize::from(has_ten_digits);
    Some((value, unix.format))
}

#[inline(always)]
fn resolve(layout: &Layout, cell: &Cell, rules: &Rules) -> Option<Stamp> {
    if !layout.is_plain {
        return None;
    }
    let number = |Pair([_, ones])| u32::from(cell.pairs[usize::from(ones)]);
    let is_short = layout.year_form == YearForm::TwoDigits;
    let hundreds = if is_short {
        u32::try_from(rules.full_year(number(layout.year))).ok().filter(|&year| year < 10_000)? / 100
    } else {
        number(layout.hundreds)
    };
    let mut wall = Slot::Hundreds.holding(hundreds)
        | Slot::YearOfCentury.holding(number(layout.year))
        | Slot::Month.holding(number(layout.month))
        | Slot::Day.holding(number(layout.day));
    if layout.has_time {
        wall |= Slot::Hour.holding(layout.clock.hour(number(layout.hour)))
            | Slot::Minute.holding(number(layout.minute))
            | Slot::Second.holding(number(layout.second));
    }
    let nanos = if layout.fraction.length == 0 { 0 } else { cell.billionths(layout.fraction) };
    let local = Stamp::from_wall_bytes(wall, nanos, if layout.has_time { Kind::Local } else { Kind::Date })?;
    if is_short && rules.doubts_century(local) || layout.weekdays != 0 && layout.weekdays >> local.weekday() & 1 == 0 {
        return None;
    }
    if !layout.has_time {
        return Some(local.date());
    }
    let zone = match (&layout.zone, rules.source_zone) {
        (ZoneText::None, None) => return Some(local),
        (ZoneText::None, Some(zone)) | (&ZoneText::Known(zone), _) => zone,
        (&ZoneText::Offset(sign), _) => written_offset(sign, layout, cell)?,
        (ZoneText::Abbreviation { known: Some(known), is_settled: true, home: None, .. }, None)
            if rules.zone.is_none() =>
        {
            Zone::fixed(i32::from(known.meanings[0].0) * 60)?
        }
        _ => return None,
    };
    match zone.fixed_offset() {
        Some(offset) => Some(local.shown_in(zone, offset)),
        None => Some(local.shown_in(zone, zone.only_offset_at_wall(local.wall_seconds())?)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use crate::detect::cells::Workspace;
    use crate::detect::{DateReader, ReadOptions, parse_iso};
    use crate::time::{Order, Zone};

    const DATE: &str = "([0-3]?[0-9][/.-][01]?[0-9][/.-](19|20|00)?[0-9]{2}|(18|20)[0-9]{2}-?[01][0-9]-?[0-3][0-9]\
                        |20[0-9]{2}-[1-9]-[0-9]|[0-3][0-9][01][0-9](19|21)[0-9]{2}|[0-3][0-9] (Feb|mars|lis) (20)?[0-9]{2})";
    const UNIX: &str = "[012][0-9]{9}([0-9]{3}){0,3}(\\.[0-9]{1,3})?";
    const TIME: &str =
        "( [0-2][0-9]:[0-6][0-9](:[0-6][0-9](\\.[0-9]{1,10})?)?( PM)?(Z| [+-][01][0-9]:[036]0| CET| Europe/Paris)?)?";

    proptest! {
            #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 100, ..Config::default() })]

            #[test]
            fn the_short_way_agrees_with_the_long_way(
                texts in prop::collection::vec(prop::string::string_regex(&format!("(Mon )?{DATE}{TIME}|{UNIX}")).unwrap(), 1..40),
                order in prop::option::of(prop::sample::select(&Order::ALL[..])),
                zone in prop::sample::select(&["", "+03", "America/Chicago"][..]),
            ) {
                let options = ReadOptions::new(parse_iso("2027-01-01").unwrap());
                let reader = DateReader::new(&ReadOptions { order, source_zone: Zone::parse(zone).ok(), ..options }).unwrap();
                let (planner, rules) = (&reader.0.planner, &reader.0.rules);
                let mut workspace = Workspace::default();
                for text in &texts {
                    workspace.evidence = Default::default();
                    let long = workspace.read(text, 0, planner, rules);
                    let evidence = std::mem::take(&mut workspace.evidence);
                    let plan = workspace.load(text);
    match workspace.read_quickly(plan, 0, rules) {
                        Some(short) => prop_assert!(long == Ok(short) && workspace.evidence == evidence, "{text}"),
                        None => prop_assert!(workspace.evidence == Default::default(), "{text}"),
                    }
                }
            }
        }
}
