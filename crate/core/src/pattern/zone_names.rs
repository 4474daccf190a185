//! Zone abbreviations: what each can mean, and its name in English.

use super::token::ZoneName;
use crate::time::Zone;

#[derive(Debug, PartialEq, Eq)]
pub struct Abbreviation {
    pub letters: &'static str,
    /// Each common meaning: minutes east of Greenwich, and a zone where it has that meaning.
    pub meanings: &'static [(i16, &'static str)],
    /// The first meaning's name, without the final "Time".
    name: &'static str,
}

macro_rules! abbreviations {
    ($($letters:ident $name:literal $($minutes:literal $zone:literal),+;)+) => {
        &[$(Abbreviation { letters: stringify!($letters), meanings: &[$(($minutes, $zone)),+], name: $name }),+]
    };
}

const ABBREVIATIONS: &[Abbreviation] = abbreviations! {
    EST "Eastern Standard" -300 "America/New_York";
    EDT "Eastern Daylight" -240 "America/New_York";
    CST "Central Standard" -360 "America/Chicago", 480 "Asia/Shanghai", -300 "America/Havana";
    CDT "Central Daylight" -300 "America/Chicago";
    MST "Mountain Standard" -420 "America/Denver", 480 "Asia/Kuala_Lumpur";
    MDT "Mountain Daylight" -360 "America/Denver";
    PST "Pacific Standard" -480 "America/Los_Angeles";
    PDT "Pacific Daylight" -420 "America/Los_Angeles";
    AKST "Alaska Standard" -540 "America/Anchorage";
    AKDT "Alaska Daylight" -480 "America/Anchorage";
    HST "Hawaii Standard" -600 "Pacific/Honolulu";
    HDT "Hawaii Daylight" -540 "America/Adak";
    AST "Atlantic Standard" -240 "America/Halifax", 180 "Asia/Riyadh";
    ADT "Atlantic Daylight" -180 "America/Halifax";
    NST "Newfoundland Standard" -210 "America/St_Johns";
    NDT "Newfoundland Daylight" -150 "America/St_Johns";
    BRT "Brasilia Standard" -180 "America/Sao_Paulo";
    BRST "Brasilia Summer" -120 "America/Sao_Paulo";
    ART "Argentina Standard" -180 "America/Argentina/Buenos_Aires";
    CLT "Chile Standard" -240 "America/Santiago";
    CLST "Chile Summer" -180 "America/Santiago";
    COT "Colombia Standard" -300 "America/Bogota";
    PET "Peru Standard" -300 "America/Lima";
    UYT "Uruguay Standard" -180 "America/Montevideo";
    AMT "Amazon Standard" -240 "America/Manaus", 240 "Asia/Yerevan";
    ECT "Ecuador" -300 "America/Guayaquil", 60 "Europe/Paris";
    BST "British Summer" 60 "Europe/London", 360 "Asia/Dhaka";
    WET "Western European Standard" 0 "Europe/Lisbon";
    WEST "Western European Summer" 60 "Europe/Lisbon";
    CET "Central European Standard" 60 "Europe/Paris";
    CEST "Central European Summer" 120 "Europe/Paris";
    EET "Eastern European Standard" 120 "Europe/Athens";
    EEST "Eastern European Summer" 180 "Europe/Athens";
    MET "Middle European" 60 "Europe/Berlin";
    MEST "Middle European Summer" 120 "Europe/Berlin";
    MEZ "" 60 "Europe/Berlin";
    MESZ "" 120 "Europe/Berlin";
    OEZ "" 120 "Europe/Athens";
    OESZ "" 180 "Europe/Athens";
    WEZ "" 0 "Europe/Lisbon";
    WESZ "" 60 "Europe/Lisbon";
    MSK "Moscow Standard" 180 "Europe/Moscow";
    MSD "Moscow Summer" 240 "Europe/Moscow";
    TRT "Turkey" 180 "Europe/Istanbul";
    WAT "West Africa Standard" 60 "Africa/Lagos";
    CAT "Central Africa" 120 "Africa/Maputo";
    EAT "East Africa" 180 "Africa/Nairobi";
    SAST "South Africa Standard" 120 "Africa/Johannesburg";
    IST "India Standard" 330 "Asia/Kolkata", 60 "Europe/Dublin", 120 "Asia/Jerusalem";
    IDT "Israel Daylight" 180 "Asia/Jerusalem";
    GST "Gulf Standard" 240 "Asia/Dubai", -120 "Atlantic/South_Georgia";
    PKT "Pakistan Standard" 300 "Asia/Karachi";
    NPT "Nepal" 345 "Asia/Kathmandu";
    ICT "Indochina" 420 "Asia/Bangkok";
    WIB "Western Indonesia" 420 "Asia/Jakarta";
    WITA "Central Indonesia" 480 "Asia/Makassar";
    WIT "Eastern Indonesia" 540 "Asia/Jayapura";
    SGT "Singapore Standard" 480 "Asia/Singapore";
    MYT "Malaysia" 480 "Asia/Kuala_Lumpur";
    PHT "Philippine Standard" 480 "Asia/Manila";
    HKT "Hong Kong Standard" 480 "Asia/Hong_Kong";
    JST "Japan Standard" 540 "Asia/Tokyo";
    KST "Korean Standard" 540 "Asia/Seoul";
    AWST "Australian Western Standard" 480 "Australia/Perth";
    ACST "Australian Central Standard" 570 "Australia/Adelaide";
    ACDT "Australian Central Daylight" 630 "Australia/Adelaide";
    AEST "Australian Eastern Standard" 600 "Australia/Sydney";
    AEDT "Australian Eastern Daylight" 660 "Australia/Sydney";
    NZST "New Zealand Standard" 720 "Pacific/Auckland";
    NZDT "New Zealand Daylight" 780 "Pacific/Auckland";
    SST "Samoa Standard" -660 "Pacific/Pago_Pago", 480 "Asia/Singapore";
};

/// Meanings other than the first, and the names of UTC.
const OTHER_NAMES: [(&str, i16, &str); 6] = [
    ("CST", 480, "China Standard"),
    ("CST", -300, "Cuba Standard"),
    ("IST", 60, "Irish Standard"),
    ("IST", 120, "Israel Standard"),
    ("UTC", 0, "Coordinated Universal"),
    ("GMT", 0, "Greenwich Mean"),
];

/// Each zone that has an English name: its abbreviation, minutes east and name.
fn named_zones() -> impl Iterator<Item = (&'static str, i16, &'static str)> {
    let first_meanings = ABBREVIATIONS.iter().map(|it| (it.letters, it.meanings[0].0, it.name));
    first_meanings.chain(OTHER_NAMES).filter(|(_, _, name)| !name.is_empty())
}

impl Abbreviation {
    pub fn find(letters: &str) -> Option<&'static Self> {
        ABBREVIATIONS.iter().find(|it| it.letters.eq_ignore_ascii_case(letters))
    }

    /// Whether RFC 2822 gives it its first meaning.
    pub fn is_in_mail(&self) -> bool {
        matches!(self.letters.as_bytes(), [b'E' | b'C' | b'M' | b'P', b'S' | b'D', b'T'])
    }

    /// Whether its one meaning has changed over the years, as Moscow's did from 2011 to 2014.
    pub fn has_moved(&self) -> bool {
        ["MSK", "KST", "HST", "NZST", "SGT", "MYT", "NPT", "WIB"].contains(&self.letters)
    }
}

/// The length and offset, in seconds, of an English name such as "Eastern Standard Time" at the start of `text`.
pub fn read_long_name(text: &str) -> Option<(usize, i32)> {
    named_zones().filter(|(_, _, name)| name.as_bytes().first() == text.as_bytes().first()).find_map(
        |(_, minutes, name)| {
            let mut words = name.split(' ').chain(["Time"]);
            let after = words.try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))?;
            Some((text.len() - after.len(), i32::from(minutes) * 60))
        },
    )
}

/// Writes a named zone as it is called at a Unix time. False for a fixed offset.
pub fn write(style: ZoneName, zone: Zone, unix_seconds: i64, out: &mut Vec<u8>) -> bool {
    let Some(id) = zone.name() else { return false };
    zone.with_abbreviation(unix_seconds, |letters| {
        let name = || {
            let offset = zone.offset_at(unix_seconds);
            named_zones().find(|it| it.0 == letters && i32::from(it.1) * 60 == offset).map(|it| it.2)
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
