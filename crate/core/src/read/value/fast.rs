//! The fast paths, for the usual cell: the first attempt fits, and gives a value that no doubt would withdraw.
//!
//! They build no reason, so they stay in registers. A cell that they give up on leaves no evidence, and takes the
//! plain path in `follow.rs`. docs/architecture.md has what each gains.

use std::ops::Range;

use super::choose::Chooser;
use super::day::on_weekday;
use super::zones;
use crate::read::evidence::gathered::Evidence;
use crate::read::evidence::rules::Rules;
use crate::read::evidence::summaries::YearSpan;
use crate::read::evidence::tally::{DMY, FULL_YEAR, SIX_DIGITS, WrittenDate, YEAR_LAST};
use crate::read::layout::fields::{ByteSpan, CellBytes, Clock, Layout, Pair, YearForm, ZoneText};
use crate::read::plan::attempt::{Attempt, Candidate, Plan, Unordered};
use crate::read::shape::cache::CachedShape;
use crate::read::shape::window::{DigitShuffle, WINDOW, Window};
use crate::time::{DateTime, DateTimes, Kind, Slot, Zone};
use crate::vectors::accelerated;

/// How many cells are read at a time.
pub const BATCH: usize = 256;

/// The one candidate that the verdict leaves for a shape.
#[derive(Clone, Copy)]
struct Settled<'p> {
    candidate: &'p Candidate,
    shuffle: &'p DigitShuffle,
    /// A date that could be in several orders, and the one that its column has.
    ordered: Option<(&'p Unordered, u8)>,
}

impl<'p> Settled<'p> {
    #[inline(always)]
    fn of(plan: &'p Plan, rules: &Rules) -> Option<Self> {
        let (candidate, ordered) = match plan.attempts.first()? {
            Attempt::One(candidate) | Attempt::Compact { dated: candidate, .. } => (candidate, None),
            Attempt::Unordered(date) if date.group != SIX_DIGITS => {
                let verdict = &rules.verdict.groups[date.group];
                let orders = verdict.orders[usize::from(date.year_form != YearForm::TwoDigits)];
                let is_settled = orders.is_power_of_two() && verdict.thin == 0 && !rules.notes_days;
                (date.candidate(orders).ok().filter(|_| is_settled)?, Some((&**date, orders)))
            }
            _ => return None,
        };
        Some(Self { candidate, shuffle: candidate.shuffle.as_ref()?, ordered })
    }

    /// Whether a value is its digits and no more, so that all have one kind and one offset.
    fn is_only_digits(&self, rules: &Rules) -> bool {
        let layout = &self.candidate.layout;
        let has_one_offset = match layout.zone {
            ZoneText::None => rules.source_zone.is_none(),
            ZoneText::Offset(_) => layout.offset == [Pair::default(); 3],
            _ => false,
        };
        (layout.year_form, layout.clock, layout.fraction.length, layout.weekdays)
            == (YearForm::Full, Clock::Hours24, 0, 0)
            && has_one_offset
    }
}

/// Tallies a date with a four-digit year that was read in `order`. Up to the 12th, the other order fits as well.
#[inline(always)]
fn tally(group: usize, order: u8, value: DateTime, row: usize, evidence: &mut Evidence) {
    let (first, second) = if order == DMY { (value.day(), value.month()) } else { (value.month(), value.day()) };
    let fits = order | (u8::from(value.day() <= 12) * YEAR_LAST) | FULL_YEAR;
    evidence.tally_mut(group).add(fits, WrittenDate { first, second, year: value.year() }, row);
}

/// One cell's value, and its format's id.
#[inline(always)]
pub fn read_cell(plan: &Plan, window: &Window, chooser: &mut Chooser) -> Option<(DateTime, u16)> {
    let Some(Settled { candidate, shuffle, ordered }) = Settled::of(plan, chooser.rules) else {
        return unix_time(plan, chooser);
    };
    let value = resolve(shuffle.wall_bytes(window), &candidate.layout, chooser.cell, chooser.rules)?;
    if !chooser.rules.safe_years[candidate.spelling.index()].contains(value.year()) {
        return None;
    }
    match ordered {
        Some((date, _)) if date.year_form != YearForm::Full || date.has_weekday => drop(chooser.tally(date)),
        Some((date, order)) => {
            tally(date.group, order, value, chooser.row, chooser.evidence);
            chooser.evidence.add_modern_year(candidate.spelling, value.year());
        }
        None => {
            chooser.evidence.swappable[usize::from(value.day() > 12)] += usize::from(candidate.is_swappable);
            chooser.evidence.add_modern_year(candidate.spelling, value.year());
        }
    }
    chooser.evidence.signs |= candidate.signs;
    Some((value, candidate.format))
}

/// Reads on after `last`, for as long as `texts` have its shape and are nothing but a wall clock. Gives how many.
///
/// All that [`read_cell`] decides for each cell is decided once here.
#[inline(never)]
pub fn read_run(
    cached: &CachedShape<Plan>,
    last: DateTime,
    texts: &[&str],
    first_row: usize,
    rules: &Rules,
    evidence: &mut Evidence,
    values: &mut DateTimes,
) -> usize {
    let settled =
        Settled::of(&cached.plan, rules).filter(|it| it.is_only_digits(rules) && cached.shape.len() <= WINDOW);
    let Some(Settled { candidate, shuffle, ordered }) = settled else { return 0 };
    // A year that is new to the evidence ends the run, and is noted by `read_cell`.
    let years =
        evidence.spellings[candidate.spelling.index()].years.intersection(rules.safe_years[candidate.spelling.index()]);
    let mut walls = [0; BATCH];
    let length = accelerated(
        #[inline(always)]
        || read_walls(texts, cached.shape, *shuffle, walls_in(years), &mut walls),
    );
    let walls = &walls[..length];
    let late_days = || walls.iter().filter(|&&wall| Slot::Day.of(wall) > 12).count();
    evidence.spellings[candidate.spelling.index()].count += length;
    match ordered {
        Some((date, order)) => {
            let [either, only] = [YEAR_LAST, order].map(|fits| usize::from(fits | FULL_YEAR));
            let group = evidence.tally_mut(date.group);
            if group.examples[either].is_full() && group.examples[only].is_full() {
                group.counts[only] += late_days();
                group.counts[either] += length - late_days();
            } else {
                let dates = walls.iter().filter_map(|&wall| DateTime::from_wall_bytes(wall, 0, Kind::Local));
                (first_row..).zip(dates).for_each(|(row, value)| tally(date.group, order, value, row, evidence));
            }
        }
        None if candidate.is_swappable => {
            let late_days = late_days();
            evidence.swappable = [evidence.swappable[0] + length - late_days, evidence.swappable[1] + late_days];
        }
        None => {}
    }
    values.extend_like(last, walls);
    length
}

/// Reads texts for as long as they have `shape` and are dates in `years`, and gives how many.
#[inline(always)]
fn read_walls(texts: &[&str], shape: Window, shuffle: DigitShuffle, years: Range<u64>, walls: &mut [u64]) -> usize {
    for (length, (text, wall)) in texts.iter().zip(walls).enumerate() {
        if text.len() != shape.len() {
            return length;
        }
        let window = Window::of(text.as_bytes());
        *wall = shuffle.wall_bytes(&window);
        if !window.shape().is(&shape)
            || !years.contains(wall)
            || DateTime::from_wall_bytes(*wall, 0, Kind::Local).is_none()
        {
            return length;
        }
    }
    texts.len()
}

/// The year is in a wall clock's top bytes, so a span of years is a range of them.
fn walls_in(years: YearSpan) -> Range<u64> {
    let start = |year: i32| Slot::Hundreds.holding(year as u32 / 100) | Slot::YearOfCentury.holding(year as u32 % 100);
    start(years.first)..start(years.last + 1)
}

/// A full-length Unix time that cannot be a date with an hour, because it starts with 10 to 18.
#[inline(always)]
fn unix_time(plan: &Plan, chooser: &mut Chooser) -> Option<(DateTime, u16)> {
    let Attempt::Unix { unix, hours } = plan.attempts.first()? else { return None };
    let (cell, rules, &(_, digits)) = (chooser.cell, chooser.rules, unix.layout.extras.first()?);
    let seconds = (0..10).fold(0, |sum, place| sum * 10 + i64::from(cell.digit(digits.start.wrapping_add(place))));
    let decimals = match (digits.length, unix.layout.fraction.length) {
        _ if !(1_000_000_000..1_900_000_000).contains(&seconds) => return None,
        (10, _) => unix.layout.fraction,
        (13 | 16 | 19, 0) => ByteSpan { start: digits.start + 10, length: digits.length - 10 },
        _ => return None,
    };
    let value = DateTime::from_unix(seconds, cell.billionths(decimals), Zone::UTC)?;
    if !rules.safe_years[unix.spelling.index()].contains(value.year()) || value.year() > rules.last_unix_year() {
        return None;
    }
    chooser.evidence.add_modern_year(unix.spelling, value.year());
    chooser.evidence.ten_digits[2] += usize::from(hours.is_some());
    Some((value, unix.format))
}

/// `wall` has the numbers as they are written.
#[inline(always)]
fn resolve(mut wall: u64, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Option<DateTime> {
    let is_short = layout.year_form == YearForm::TwoDigits;
    if is_short {
        let year = u32::try_from(rules.full_year(Slot::YearOfCentury.of(wall))).ok().filter(|&year| year < 10_000)?;
        wall |= Slot::Hundreds.holding(year / 100);
    }
    if layout.clock != Clock::Hours24 {
        wall = wall & !Slot::Hour.holding(0xff) | Slot::Hour.holding(layout.clock.hour(Slot::Hour.of(wall)));
    }
    let nanos = if layout.fraction.length == 0 { 0 } else { cell.billionths(layout.fraction) };
    let local = DateTime::from_wall_bytes(wall, nanos, if layout.has_time { Kind::Local } else { Kind::Date })?;
    if is_short && rules.doubts_century(local) || on_weekday(local, layout).is_err() {
        return None;
    }
    match layout.zone {
        ZoneText::None if rules.source_zone.is_none() || !layout.has_time => Some(local),
        ZoneText::Offset(sign) => {
            let offset = zones::written_offset(sign, layout, cell).filter(|&it| zones::is_in_use_today(it))?;
            Some(local.shown_in(Zone::fixed(offset)?, offset))
        }
        _ => zones::place(local, layout, cell, rules)
            .ok()
            .filter(|it| it.offset().is_some_and(zones::is_in_use_today) && it.date() == local.date()),
    }
}
