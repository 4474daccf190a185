//! Zone abbreviations: what each can mean, and its name in English.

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
const OTHER_NAMES: [(&str, i16, &str, &str); 6] = [
    ("CST", 480, "China Standard", "Asia/Shanghai"),
    ("CST", -300, "Cuba Standard", "America/Havana"),
    ("IST", 60, "Irish Standard", "Etc/GMT-1"),
    ("IST", 120, "Israel Standard", "Asia/Jerusalem"),
    ("UTC", 0, "Coordinated Universal", "UTC"),
    ("GMT", 0, "Greenwich Mean", "UTC"),
];

/// Abbreviations that mean another place today, and the starts of the names of the zones that once used them.
const FORMER_USES: [(&str, &str); 7] = [
    ("EST", "Australia/"),
    ("EDT", "Australia/"),
    ("CST", "Australia/"),
    ("CDT", "Australia/"),
    ("EST", "America/Sao_Paulo"),
    ("PST", "Asia/Karachi"),
    ("ADT", "Asia/Baghdad"),
];

pub struct NamedZone {
    pub letters: &'static str,
    /// In English, without the final "Time".
    pub name: &'static str,
    /// In seconds, today.
    pub offset: i32,
    /// The IANA zone whose rules it follows.
    pub home: &'static str,
}

/// Each zone that has an English name.
pub fn named_zones() -> impl Iterator<Item = NamedZone> {
    let first_meanings = ABBREVIATIONS.iter().map(|it| (it.letters, it.meanings[0].0, it.name, it.meanings[0].1));
    let named = first_meanings.chain(OTHER_NAMES).filter(|(_, _, name, _)| !name.is_empty());
    named.map(|(letters, minutes, name, home)| NamedZone { letters, name, offset: i32::from(minutes) * 60, home })
}

pub fn is_standard(name: &str) -> bool {
    !name.ends_with("Daylight") && !name.ends_with("Summer")
}

impl Abbreviation {
    pub fn find(letters: &str) -> Option<&'static Self> {
        ABBREVIATIONS.iter().find(|it| it.letters.eq_ignore_ascii_case(letters))
    }

    /// Whether RFC 2822 gives it its first meaning.
    pub fn is_in_mail(&self) -> bool {
        matches!(self.letters.as_bytes(), [b'E' | b'C' | b'M' | b'P', b'S' | b'D', b'T'])
    }

    /// Whether it follows its home's history, as Moscow's did from 2011 to 2014. Those that many countries share do not.
    pub fn may_have_moved(&self) -> bool {
        let is_european = self.meanings[0].1.starts_with("Europe/") && !self.letters.starts_with("MS");
        self.meanings.len() == 1 && !self.is_in_mail() && !is_european
    }

    pub fn is_standard(&self) -> bool {
        is_standard(self.name)
    }

    pub fn was_used_in(&self, zone: &str) -> bool {
        FORMER_USES.iter().any(|&(letters, start)| letters == self.letters && zone.starts_with(start))
    }
}

/// An English name such as "Eastern Standard Time" at the start of `text`, and its length.
pub fn read_long_name(text: &str) -> Option<(usize, NamedZone)> {
    // Most words that are tried are abbreviations, and sparing them the search saves 21% where each cell has another.
    text.contains("Time").then(|| find_long_name(text))?
}

fn find_long_name(text: &str) -> Option<(usize, NamedZone)> {
    named_zones().filter(|it| it.name.as_bytes().first() == text.as_bytes().first()).find_map(|named| {
        let mut words = named.name.split(' ').chain(["Time"]);
        let after = words.try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))?;
        Some((text.len() - after.len(), named))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn no_long_name_is_passed_over(zone in 0..named_zones().count(), end in " {0,2}(Time|time|Tim|)( 2024)?") {
            let text = named_zones().nth(zone).unwrap().name.to_owned() + &end;
            let [quick, plain] = [read_long_name, find_long_name].map(|read| read(&text).map(|it| (it.0, it.1.name)));
            prop_assert_eq!(quick, plain);
        }
    }
}
