//! Writes the name of a zone.

use super::token::ZoneName;
use crate::time::Zone;
use crate::time::abbreviations::named_zones;

/// Writes a named zone as it is called at a Unix time. False for a fixed offset.
pub fn write(style: ZoneName, zone: Zone, unix_seconds: i64, out: &mut Vec<u8>) -> bool {
    let Some(id) = zone.name() else { return false };
    zone.with_abbreviation(unix_seconds, |letters| {
        let name = || {
            let offset = zone.offset_at(unix_seconds);
            named_zones().find(|it| it.letters == letters && it.offset == offset).map(|it| it.name)
        };
        let generic = |name: &'static str| {
            [" Standard", " Daylight", " Summer"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
        };
        let parts = match style {
            ZoneName::Id => [id, ""],
            ZoneName::Abbreviation => [letters, ""],
            ZoneName::Long => name().map_or([id, ""], |name| [name, " Time"]),
            ZoneName::GenericLong => name().map_or([id, ""], |name| [generic(name), " Time"]),
            ZoneName::GenericAbbreviation => match letters.strip_suffix("ST").or(letters.strip_suffix("DT")) {
                Some(stem) if name().is_some() => [stem, "T"],
                _ => [letters, ""],
            },
        };
        parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
    });
    true
}
