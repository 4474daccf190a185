//! Gives a cell's wall-clock time the zone that it names, or the source zone.

use super::rules::Rules;
use crate::pattern::Abbreviation;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, ZoneText};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{DateTime, PlaceError, Zone};

pub fn place(local: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    let Some(zone) = written_zone(local, layout, cell, rules)?.or(rules.source_zone) else { return Ok(local) };
    local.place(zone, rules.disambiguation).map_err(|error| match error {
        PlaceError::Skipped => Problem::Skipped(zone),
        PlaceError::Repeated => Problem::Repeated(zone),
        PlaceError::OutOfRange => Problem::OutOfRange,
    })
}

#[inline(always)]
pub fn written_offset(sign: i32, layout: &Layout, cell: &CellBytes) -> Option<Zone> {
    let [hours, minutes, seconds] = layout.offset;
    let (hours, minutes, seconds) = (cell.pair(hours), cell.pair(minutes), cell.pair(seconds));
    Zone::fixed(sign * (hours * 3600 + minutes * 60 + seconds) as i32).filter(|_| minutes < 60 && seconds < 60)
}

pub fn written_zone(when: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<Option<Zone>, Problem> {
    match layout.zone {
        ZoneText::None => Ok(None),
        ZoneText::Offset(sign) => written_offset(sign, layout, cell).map(Some).ok_or(Problem::NoSuchOffset),
        ZoneText::Known(zone) => Ok(Some(zone)),
        ZoneText::Name(span) => {
            str::from_utf8(cell.bytes(span)).ok().and_then(Zone::named).map(Some).ok_or(Problem::UnknownZone(span))
        }
        ZoneText::Abbreviation { letters, known, is_settled, home } => {
            let offset = meaning(cell.bytes(letters), known, is_settled, home, when.wall_seconds(), rules);
            let problem = if known.is_some() { Problem::Abbreviation(letters) } else { Problem::UnknownZone(letters) };
            offset.and_then(Zone::fixed).map(Some).ok_or(problem)
        }
    }
}

fn meaning(
    letters: &[u8],
    known: Option<&Abbreviation>,
    is_settled: bool,
    home: Option<Zone>,
    wall: i64,
    rules: &Rules,
) -> Option<i32> {
    let meanings =
        known.map_or(&[][..], |known| known.meanings).iter().map(|&(minutes, name)| (i32::from(minutes) * 60, name));
    for zone in [rules.source_zone, rules.zone].into_iter().flatten() {
        // The IANA database has dropped many abbreviations that people still use, such as Dubai's GST.
        let is_its_own =
            |&(offset, name): &(i32, &str)| zone.name() == Some(name) || zone.fixed_offset() == Some(offset);
        let listed = || meanings.clone().find(is_its_own).filter(|_| home.is_none()).map(|(offset, _)| offset);
        if let Some(offset) = as_used_in(zone, letters, wall).or_else(listed) {
            return Some(offset);
        }
    }
    let (usual, _) = meanings.clone().next().filter(|_| is_settled)?;
    let Some(home) = home else { return Some(usual) };
    let moment = wall - i64::from(usual);
    let is_nameless = home.with_abbreviation(moment, |it| it.starts_with(['+', '-'])) == Some(true);
    Some(if is_nameless { home.offset_at(moment) } else { as_used_in(home, letters, wall).unwrap_or(usual) })
}

/// The offset that `zone` calls by these letters around that time: a winter name may be used in summer.
fn as_used_in(zone: Zone, letters: &[u8], wall: i64) -> Option<i32> {
    zone.name()?;
    let moment = wall - i64::from(zone.offset_at(wall));
    let is_used =
        |&moment: &i64| zone.with_abbreviation(moment, |it| it.as_bytes().eq_ignore_ascii_case(letters)) == Some(true);
    let moments = [0, -1, 1, -91, 91, -182, 182].into_iter().map(|days| moment + days * SECONDS_PER_DAY);
    moments.into_iter().find(is_used).map(|moment| zone.offset_at(moment))
}
