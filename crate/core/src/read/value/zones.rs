//! Gives a cell's wall-clock time the zone that it names, or the source zone.

use crate::read::evidence::rules::Rules;
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{CellBytes, Layout, ZoneText};
use crate::time::calendar::SECONDS_PER_DAY;
use crate::time::{Abbreviation, DateTime, PlaceError, Zone};

pub fn place(local: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<DateTime, Problem> {
    let Some(zone) = written_zone(local, layout, cell, rules)?.or(rules.source_zone) else { return Ok(local) };
    let instant = local.place(zone, rules.disambiguation).map_err(|error| match error {
        PlaceError::Skipped => Problem::Skipped(zone),
        PlaceError::Repeated => Problem::Repeated(zone),
        PlaceError::OutOfRange => Problem::OutOfRange,
    })?;
    match layout.critical_zone {
        Some(zone) if instant.offset() != Some(zone.offset_at(instant.unix_seconds())) => {
            Err(Problem::OffsetNotOf(zone))
        }
        _ => Ok(instant),
    }
}

/// In seconds.
#[inline(always)]
pub fn written_offset(sign: i32, layout: &Layout, cell: &CellBytes) -> Option<i32> {
    let [hours, minutes, seconds] = layout.offset;
    let (hours, minutes, seconds) = (cell.pair(hours), cell.pair(minutes), cell.pair(seconds));
    (minutes < 60 && seconds < 60).then_some(sign * (hours * 3600 + minutes * 60 + seconds) as i32)
}

#[inline(always)]
pub fn is_in_use_today(offset: i32) -> bool {
    const MINUTES: [i32; 13] = [-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825];
    // By quarter hours from -12:00 to +14:00. A search would be mispredicted in a column of many offsets.
    const IS_IN_USE: [bool; 105] = {
        let (mut table, mut quarter) = ([false; 105], 0);
        while quarter < table.len() {
            table[quarter] |= quarter % 4 == 0;
            table[(MINUTES[quarter % MINUTES.len()] / 15 + 48) as usize] = true;
            quarter += 1;
        }
        table
    };
    let from_west = offset.wrapping_add(12 * 3600) as u32;
    from_west.is_multiple_of(900) && IS_IN_USE.get(from_west as usize / 900) == Some(&true)
}

/// Refuses an offset that no zone had on that date. Programs that write ISO 8601 may use any half hour.
pub fn check_offset(value: DateTime, layout: &Layout, cell: &CellBytes) -> Result<(), Problem> {
    let (Some(offset), false) = (value.offset(), matches!(layout.zone, ZoneText::None | ZoneText::Known(_))) else {
        return Ok(());
    };
    let follows_t = cell.bytes[usize::from(layout.hour.0[0].wrapping_sub(1))] == b'T';
    let is_half_hour = offset % 1800 == 0 && (-12 * 3600..=14 * 3600).contains(&offset);
    let exists = is_in_use_today(offset) || follows_t && is_half_hour || Zone::any_had(offset, value.year());
    if exists { Ok(()) } else { Err(Problem::UnusedOffset(offset)) }
}

pub fn written_zone(when: DateTime, layout: &Layout, cell: &CellBytes, rules: &Rules) -> Result<Option<Zone>, Problem> {
    let wall = when.wall_seconds();
    let offset = match layout.zone {
        ZoneText::None => return Ok(None),
        ZoneText::Known(zone) => return Ok(Some(zone)),
        ZoneText::Name(span) => {
            return str::from_utf8(cell.bytes(span))
                .ok()
                .and_then(Zone::named)
                .map(Some)
                .ok_or(Problem::UnknownZone(span));
        }
        ZoneText::Offset(sign) => written_offset(sign, layout, cell),
        ZoneText::Minutes(sign, digits) => Some(sign * cell.number(digits) as i32 * 60),
        ZoneText::Posix { sign, name, is_short } => {
            // POSIX counts west, and people count east. The name tells which is meant.
            let offset = written_offset(sign, layout, cell).ok_or(Problem::NoSuchOffset)?;
            let mut meanings = name.iter().flat_map(|name| name.meanings).map(|it| i32::from(it.0) * 60);
            Some(
                meanings
                    .find(|it| it.abs() == offset.abs())
                    .or((!is_short).then_some(offset))
                    .ok_or(Problem::PosixSign)?,
            )
        }
        ZoneText::LongName { offset, home, is_standard } => {
            return by_long_name(offset, home, is_standard, wall, rules).map(Some);
        }
        ZoneText::Abbreviation { letters, known, is_mail } => {
            let problem = if known.is_some() { Problem::Abbreviation(letters) } else { Problem::UnknownZone(letters) };
            return by_abbreviation(cell.bytes(letters), known, is_mail, wall, rules).map(Some).ok_or(problem);
        }
    };
    offset.and_then(Zone::fixed).map(Some).ok_or(Problem::NoSuchOffset)
}

fn by_long_name(usual: i32, home: Zone, is_standard: bool, wall: i64, rules: &Rules) -> Result<Zone, Problem> {
    // Lisbon was not always on Western European Time, but the name always meant the same.
    let is_shared = home.name().is_some_and(|name| name.starts_with("Europe/") && name != "Europe/Moscow");
    let named = offset_in_season(home, is_standard, wall).filter(|_| !is_shared).unwrap_or(usual);
    let actual =
        if home.is_summer_time(wall - i64::from(usual)) { home.offset_at(wall - i64::from(usual)) } else { named };
    // Windows calls a zone by its standard name all year.
    let may_be_windows = is_standard && named != actual;
    match rules.source_zone {
        Some(zone) if may_be_windows && [named, actual].contains(&zone.offset_at(wall - i64::from(usual))) => Ok(zone),
        _ if may_be_windows => Err(Problem::StandardInSummer(home, named)),
        _ => Zone::fixed(named).ok_or(Problem::NoSuchOffset),
    }
}

fn by_abbreviation(
    letters: &[u8],
    known: Option<&Abbreviation>,
    is_mail: bool,
    wall: i64,
    rules: &Rules,
) -> Option<Zone> {
    let meanings =
        known.map_or(&[][..], |known| known.meanings).iter().map(|&(minutes, name)| (i32::from(minutes) * 60, name));
    let has_moved = known.is_some_and(Abbreviation::may_have_moved);
    let was_used_in = |zone: &Zone| known.zip(zone.name()).is_some_and(|(known, name)| known.was_used_in(name));
    if let Some(zone) = rules.source_zone.filter(was_used_in) {
        return Some(zone);
    }
    // The run's zone is only where dates are shown, so a mail's own standard comes before it.
    let shown_in = rules.zone.filter(|_| !is_mail);
    for zone in [rules.source_zone, shown_in].into_iter().flatten() {
        // The IANA database has dropped many abbreviations that people still use, such as Dubai's GST.
        let is_its_own = |&(offset, name): &(i32, &str)| {
            zone.fixed_offset() == Some(offset) || zone.name() == Some(name) && !has_moved
        };
        if let Some(offset) = as_used_in(zone, letters, wall).or_else(|| Some(meanings.clone().find(is_its_own)?.0)) {
            return Zone::fixed(offset);
        }
    }
    let is_settled = is_mail || meanings.len() == 1 && !shown_in.as_ref().is_some_and(was_used_in);
    let (usual, home) = meanings.clone().next().filter(|_| is_settled)?;
    let Some(home) = Zone::named(home).filter(|_| has_moved) else { return Zone::fixed(usual) };
    let moment = wall - i64::from(usual);
    if home.with_abbreviation(moment, |it| it.starts_with(['+', '-'])) != Some(true) {
        return Zone::fixed(as_used_in(home, letters, wall).unwrap_or(usual));
    }
    // The database has no name for this zone's seasons, and people use the standard one loosely.
    let is_standard = known.is_some_and(Abbreviation::is_standard);
    let (named, actual) = (offset_in_season(home, is_standard, wall).unwrap_or(usual), home.offset_at(moment));
    match rules.source_zone {
        _ if named == actual || !is_standard => Zone::fixed(named),
        zone => zone.filter(|zone| [named, actual].contains(&zone.offset_at(moment))),
    }
}

/// That time, and others in each season around it.
fn moments_around(zone: Zone, wall: i64) -> impl Iterator<Item = i64> {
    let moment = wall - i64::from(zone.offset_at(wall));
    [0, -1, 1, -91, 91, -182, 182].into_iter().map(move |days| moment + days * SECONDS_PER_DAY)
}

/// The standard or the summer offset of `zone` around that time. Summer time that lasts all year is its standard.
fn offset_in_season(zone: Zone, is_standard: bool, wall: i64) -> Option<i32> {
    let in_season = moments_around(zone, wall).find(|&moment| zone.is_summer_time(moment) != is_standard);
    in_season.or(moments_around(zone, wall).next().filter(|_| is_standard)).map(|moment| zone.offset_at(moment))
}

/// The offset that `zone` calls by these letters around that time: a winter name may be used in summer.
fn as_used_in(zone: Zone, letters: &[u8], wall: i64) -> Option<i32> {
    zone.name()?;
    let is_used =
        |&moment: &i64| zone.with_abbreviation(moment, |it| it.as_bytes().eq_ignore_ascii_case(letters)) == Some(true);
    moments_around(zone, wall).find(is_used).map(|moment| zone.offset_at(moment))
}
