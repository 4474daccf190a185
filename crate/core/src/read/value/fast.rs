//! The short way through a plan, for the usual cell: the first attempt fits, and gives an everyday value.
//!
//! It builds no reason, so it stays in registers. A cell that it gives up on leaves no evidence, and goes the long way.

use super::choose::{Chooser, LIKELY_YEARS};
use super::rules::Rules;
use super::zones::written_offset;
use crate::read::column::evidence::{DMY, EIGHT_DIGITS, Evidence, FULL_YEAR, MDY, SIX_DIGITS, YEAR_IN_1900S};
use crate::read::layout::fields::{ByteSpan, CellBytes, Clock, Layout, Pair, YearForm, ZoneText};
use crate::read::plan::attempt::{Attempt, Candidate, Plan, Unordered};
use crate::read::shape::cache::CachedShape;
use crate::read::shape::window::{DigitShuffle, WINDOW, Window};
use crate::time::{DateTime, DateTimes, Kind, Slot, Zone};

/// How many cells are read at a time.
pub const BATCH: usize = 256;

/// The value and its format's id.
#[inline(always)]
pub fn follow(plan: &Plan, window: &Window, chooser: &mut Chooser) -> Option<(DateTime, u16)> {
    match Way::through(plan, chooser.rules) {
        Some(way) => Some((way.read(window, chooser)?, way.candidate.format)),
        None => unix_time(plan, chooser),
    }
}

/// What holds for every cell of a shape, given the rules.
#[derive(Clone, Copy)]
struct Way<'p> {
    candidate: &'p Candidate,
    picks: &'p DigitShuffle,
    needs_likely_year: bool,
    /// An all-numeric date, and the one order that its column allows.
    ordered: Option<(&'p Unordered, u8)>,
}

impl<'p> Way<'p> {
    #[inline(always)]
    fn through(plan: &'p Plan, rules: &Rules) -> Option<Self> {
        let (candidate, needs_likely_year, ordered) = match plan.attempts.first()? {
            Attempt::One(candidate) => (candidate, false, None),
            Attempt::Compact { dated, .. } => (dated, true, None),
            Attempt::Unordered(date) if date.group != SIX_DIGITS => {
                let orders =
                    rules.verdict.groups[date.group].orders[usize::from(date.year_form != YearForm::TwoDigits)];
                let candidate = date.candidate(orders).ok().filter(|_| orders.is_power_of_two())?;
                (candidate, date.group == EIGHT_DIGITS, Some((&**date, orders)))
            }
            _ => return None,
        };
        Some(Self { candidate, picks: candidate.picks.as_ref()?, needs_likely_year, ordered })
    }

    #[inline(always)]
    fn read(&self, window: &Window, chooser: &mut Chooser) -> Option<DateTime> {
        let value = resolve(self.picks.wall_bytes(window), &self.candidate.layout, chooser.cell, chooser.rules)?;
        if !self.is_likely(value) {
            return None;
        }
        match self.ordered {
            Some((date, _)) if date.year_form != YearForm::Full || date.has_weekday => drop(chooser.tally(date)),
            _ => self.tally(value.wall_bytes(), chooser.row, chooser.evidence),
        }
        chooser.evidence.signs |= self.signs(value.wall_bytes());
        Some(value)
    }

    #[inline(always)]
    fn is_likely(&self, value: DateTime) -> bool {
        !self.needs_likely_year | LIKELY_YEARS.contains(&(Slot::Hundreds.of(value.wall_bytes()) as i32 * 100))
    }

    #[inline(always)]
    fn tally(&self, wall: u64, row: usize, evidence: &mut Evidence) {
        if let Some((date, order)) = self.ordered {
            // Up to the 12th, the other order fits as well.
            evidence.groups[date.group]
                .add(order | (u8::from(Slot::Day.of(wall) <= 12) * (DMY | MDY)) | FULL_YEAR, row);
        }
    }

    #[inline(always)]
    fn signs(&self, wall: u64) -> u8 {
        self.candidate.signs | (u8::from(Slot::Hundreds.of(wall) == 19) * YEAR_IN_1900S)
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

/// Reads on after `last`, for as long as `texts` have its shape and are nothing but a wall clock. Gives how many.
///
/// All that [`follow`] decides for each cell is decided once here.
#[inline(never)]
pub fn follow_streak(
    entry: &CachedShape,
    last: DateTime,
    texts: &[&str],
    chooser: Chooser,
    values: &mut DateTimes,
) -> usize {
    let way = Way::through(&entry.plan, chooser.rules);
    let Some(way) = way.filter(|way| way.is_only_digits(chooser.rules) && entry.shape.len() <= WINDOW) else {
        return 0;
    };
    let (shape, picks, mut walls, mut count) = (entry.shape, *way.picks, [0; BATCH], 0);
    for (text, wall) in texts.iter().zip(&mut walls) {
        if text.len() != shape.len() {
            break;
        }
        let window = Window::of(text.as_bytes());
        *wall = picks.wall_bytes(&window);
        if !window.shape().is(&shape)
            || !DateTime::from_wall_bytes(*wall, 0, Kind::Local).is_some_and(|it| way.is_likely(it))
        {
            break;
        }
        count += 1;
    }
    let walls = &walls[..count];
    if way.ordered.is_some() {
        (chooser.row..).zip(walls).for_each(|(row, wall)| way.tally(*wall, row, chooser.evidence));
    }
    if chooser.evidence.signs & YEAR_IN_1900S == 0 {
        chooser.evidence.signs |= walls.iter().fold(0, |signs, wall| signs | way.signs(*wall));
    }
    values.extend_like(last, walls);
    count
}

/// A Unix time that cannot be a date with an hour, because it starts with 10 to 18.
#[inline(always)]
fn unix_time(plan: &Plan, chooser: &mut Chooser) -> Option<(DateTime, u16)> {
    let Attempt::Unix { unix, unit, is_short: false, hours } = plan.attempts.first()? else { return None };
    let (cell, &(_, digits)) = (chooser.cell, unix.layout.extras.first()?);
    let seconds = (0..10).fold(0, |sum, place| sum * 10 + i64::from(cell.digit(digits.start.wrapping_add(place))));
    let decimals = match (unit, unix.layout.fraction.length) {
        _ if !(1_000_000_000..1_900_000_000).contains(&seconds) => return None,
        (0, _) => unix.layout.fraction,
        (_, 0) => ByteSpan { start: digits.start + 10, length: digits.length - 10 },
        _ => return None,
    };
    let value = DateTime::from_unix(seconds, cell.billionths(decimals), Zone::UTC)?;
    chooser.evidence.unix_units |= 1 << unit;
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
    if is_short && rules.doubts_century(local) || layout.weekdays != 0 && layout.weekdays >> local.weekday() & 1 == 0 {
        return None;
    }
    let zone = match (&layout.zone, rules.source_zone) {
        (ZoneText::None, None) => return Some(local),
        _ if !layout.has_time => return Some(local),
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

    use crate::read::options::ReadOptions;
    use crate::read::value::workspace::{Workspace, code_of};
    use crate::read::{DateReader, parse_iso};
    use crate::time::{Order, Zone};

    const DATE: &str = "([0-3]?[0-9][/.-][01]?[0-9][/.-](19|20|00)?[0-9]{2}|(18|20)[0-9]{2}-?[01][0-9]-?[0-3][0-9]\
        |20[0-9]{2}-[1-9]-[0-9]|[0-3][0-9][01][0-9](19|21)[0-9]{2}|[0-3][0-9] (Feb|mars|lis) (20)?[0-9]{2})";
    const UNIX: &str = "[012][0-9]{9}([0-9]{3}){0,3}(\\.[0-9]{1,3})?";
    const TIME: &str = "( {1,30}[0-2][0-9]:[0-6][0-9](:[0-6][0-9](\\.[0-9]{1,10})?)?( PM)?\
        (Z| [+-][01][0-9]:[036]0| CET| Europe/Paris)?)?";

    fn text() -> impl Strategy<Value = String> {
        prop::string::string_regex(&format!("(Mon )?{DATE}{TIME}|{UNIX}")).unwrap()
    }

    fn reader() -> impl Strategy<Value = DateReader> {
        let zone = prop::sample::select(&["", "+03", "America/Chicago"][..]);
        (prop::option::of(prop::sample::select(&Order::ALL[..])), zone).prop_map(|(order, zone)| {
            let options = ReadOptions::new(parse_iso("2027-01-01").unwrap());
            DateReader::new(&ReadOptions { order, source_zone: Zone::parse(zone).ok(), ..options }).unwrap()
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn the_short_way_agrees_with_the_long_way(texts in prop::collection::vec(text(), 1..40), reader in reader()) {
            let (planner, rules) = (&reader.0.planner, &reader.0.rules);
            let mut workspace = Workspace::default();
            for text in &texts {
                workspace.evidence = Default::default();
                let long = workspace.read(text, 0, planner, rules);
                let evidence = std::mem::take(&mut workspace.evidence);
                match workspace.read_quickly(text, 0, rules).1 {
                    Some(short) => prop_assert!(long == Ok(short) && workspace.evidence == evidence, "{text}"),
                    None => prop_assert!(workspace.evidence == Default::default(), "{text}"),
                }
            }
        }

        #[test]
        fn a_streak_is_read_as_its_cells_are(
            runs in prop::collection::vec((text(), prop::collection::vec(0..400usize, 1..20)), 1..5),
            reader in reader(),
        ) {
            let with_digit = |text: &str, pick: usize| {
                let digit = |(at, byte): (usize, char)| match byte {
                    '0'..='9' if at == pick / 10 => char::from(b'0' + pick as u8 % 10),
                    _ => byte,
                };
                text.char_indices().map(digit).collect::<String>()
            };
            let texts: Vec<String> =
                runs.iter().flat_map(|(text, picks)| picks.iter().map(|pick| with_digit(text, *pick))).collect();
            let (planner, rules) = (&reader.0.planner, &reader.0.rules);
            let (mut one_by_one, mut together) = (Workspace::default(), Workspace::default());
            let expected: Vec<_> = (0..).zip(&texts).map(|(row, it)| one_by_one.read(it, row, planner, rules)).collect();
            let (mut values, mut codes) = (Default::default(), vec![0; texts.len()]);
            let batch: Vec<&str> = texts.iter().map(String::as_str).collect();
            together.read_batch(&batch, 0, planner, rules, &mut values, &mut codes);
            prop_assert!(values.iter().eq(expected.iter().map(|outcome| outcome.ok().map(|(value, _)| value))));
            prop_assert!(codes.into_iter().eq(expected.iter().map(code_of)));
            prop_assert!(together.evidence == one_by_one.evidence);
        }
    }
}
