use serde::Serialize;

use crate::compact::require_full_build;
use crate::time::{Abbreviation, Offset, Zone};

/// A line for each country, written by `scripts/countries.mjs`: its code, its name, and its zones.
const COUNTRIES: &str = include_str!("countries.tsv");

/// Large cities that no zone is named for, and other names for countries.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("Africa/Johannesburg", &["Cape Town", "Durban", "Pretoria"]),
    ("Africa/Lagos", &["Abuja"]),
    ("America/Chicago", &["Austin", "Dallas", "Houston", "Minneapolis", "New Orleans"]),
    ("America/Denver", &["Salt Lake City"]),
    ("America/Edmonton", &["Calgary"]),
    ("America/Los_Angeles", &["Las Vegas", "San Diego", "San Francisco", "Seattle"]),
    ("America/New_York", &["Atlanta", "Boston", "Miami", "Philadelphia", "Washington"]),
    ("America/Sao_Paulo", &["Brasília", "Rio de Janeiro", "São Paulo"]),
    ("America/Toronto", &["Montreal", "Ottawa"]),
    ("Asia/Bangkok", &["Hanoi"]),
    ("Asia/Dubai", &["Abu Dhabi", "UAE"]),
    ("Asia/Jerusalem", &["Tel Aviv"]),
    ("Asia/Karachi", &["Islamabad", "Lahore"]),
    ("Asia/Kolkata", &["Bangalore", "Bengaluru", "Chennai", "Delhi", "Hyderabad", "Mumbai", "New Delhi"]),
    ("Asia/Qatar", &["Doha"]),
    ("Asia/Seoul", &["South Korea"]),
    ("Asia/Shanghai", &["Beijing", "Guangzhou", "Shenzhen"]),
    ("Asia/Tokyo", &["Kyoto", "Osaka"]),
    ("Australia/Sydney", &["Canberra"]),
    ("Europe/Amsterdam", &["Holland", "Rotterdam"]),
    ("Europe/Berlin", &["Cologne", "Frankfurt", "Hamburg", "Munich"]),
    ("Europe/Istanbul", &["Ankara"]),
    ("Europe/Kyiv", &["Kharkiv", "Odesa"]),
    ("Europe/London", &["Edinburgh", "England", "Manchester", "Scotland", "UK", "United Kingdom", "Wales"]),
    ("Europe/Madrid", &["Barcelona"]),
    ("Europe/Moscow", &["Saint Petersburg"]),
    ("Europe/Rome", &["Milan"]),
    ("Europe/Zurich", &["Bern", "Geneva", "Zürich"]),
    ("Pacific/Auckland", &["Wellington"]),
    ("Pacific/Honolulu", &["Hawaii"]),
];

const MOST_ZONES: usize = 40;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FoundZone {
    pub zone: String,
    /// What it was found by, or else its country, and its offset.
    pub about: String,
}

/// How well `name` answers `query`, the best being 0.
fn rank(name: &str, query: &str) -> Option<u8> {
    let name = name.to_lowercase().replace('_', " ");
    let starts_word = || name.match_indices(query).any(|(at, _)| !name[..at].ends_with(char::is_alphabetic));
    [name == query, name.starts_with(query), starts_word()].iter().position(|holds| *holds).map(|rank| rank as u8)
}

/// The zones that a city, country, abbreviation, IANA name or offset could mean, with their offsets at a Unix time.
pub fn find_zones(query: &str, unix_seconds: i64) -> Vec<FoundZone> {
    require_full_build();
    let query = query.trim().to_lowercase().replace('_', " ");
    if query.is_empty() {
        return Vec::new();
    }
    let mut found: Vec<(u8, Zone, &str)> = Zone::parse_offset(&query).map(|zone| (0, zone, "")).into_iter().collect();
    let mut add = |rank: Option<u8>, zone: &str, about: &'static str| {
        found.extend(rank.zip(Zone::named(zone)).map(|(rank, zone)| (rank, zone, about)));
    };
    if let Some(abbreviation) = Abbreviation::find(&query) {
        abbreviation.meanings.iter().for_each(|(_, zone)| add(Some(0), zone, abbreviation.letters));
    }
    for (zone, names) in OTHER_NAMES {
        names.iter().for_each(|name| add(rank(name, &query), zone, name));
    }
    for line in COUNTRIES.lines().filter(|line| !line.starts_with('#')) {
        let [code, country, zones] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let is_code = code.eq_ignore_ascii_case(&query) || (code, &*query) == ("US", "usa");
        let by_country = if is_code { Some(0) } else { rank(country, &query) };
        for zone in zones.split(' ') {
            let city = zone.rsplit('/').next().unwrap_or(zone);
            let ranks = [by_country, rank(city, &query), rank(zone, &query).map(|_| 2)];
            add(ranks.into_iter().flatten().min(), zone, country);
        }
    }
    // Older names, such as Asia/Calcutta, come last. Those without a slash, such as EST, would pass for abbreviations.
    Zone::names()
        .filter(|zone| zone.contains('/'))
        .for_each(|zone| add(rank(zone, &query).map(|rank| if rank == 0 { 0 } else { 3 }), zone, ""));

    let is_abbreviation = Abbreviation::find(&query).is_some() || Zone::parse_offset(&query).is_some();
    // A country's zones are listed from east to west or the like, and those of its large cities are wanted most.
    found.sort_by_key(|(rank, zone, _)| {
        (*rank, !is_abbreviation && OTHER_NAMES.iter().all(|(name, _)| Some(*name) != zone.name()))
    });
    let mut seen = foldhash::HashSet::default();
    let described = |(_, zone, about): (u8, Zone, &str)| {
        let comma = if about.is_empty() { "" } else { ", " };
        FoundZone {
            zone: zone.to_string(),
            about: format!("{about}{comma}UTC{}", Offset(zone.offset_at(unix_seconds))),
        }
    };
    found.into_iter().filter(|(_, zone, _)| seen.insert(*zone)).take(MOST_ZONES).map(described).collect()
}
