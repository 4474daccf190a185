use crate::read::parse_iso;
use crate::table::{Array, Sink};
use crate::time::{DateTime, Kind, Locale, UnknownName, Zone};

/// All that a run can reach outside itself.
pub trait Host {
    /// Milliseconds since 1970. Read once a run, and only if its clock is not pinned.
    fn unix_millis(&self) -> i64;

    /// Milliseconds from any fixed moment, for timing steps.
    fn stopwatch(&self) -> f64 {
        0.0
    }

    /// The file's bytes, or why there are none.
    fn read_file(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The names of the files directly in a folder. `""` is the current one.
    fn list_files(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// Writes the whole file, or nothing.
    fn write_file(&self, path: &str, bytes: Vec<u8>) -> Result<(), String>;

    /// Where the output can go as it is written, if that saves holding it. [`super::outcome::Outcome::output`] has the rest.
    fn output(&self) -> Option<Sink> {
        None
    }

    /// Offered the script's own value if that is an array. One that the host takes is not printed.
    fn take_rows(&self, _rows: &Array) -> bool {
        false
    }

    /// The most bytes that a compressed file may unpack to.
    fn max_data_bytes(&self) -> u64 {
        512 << 20
    }

    /// Told as each step starts, with how many of the script's steps are done.
    fn progress(&self, _step: &str, _done: usize, _total: usize) {}
}

/// A run's clock, zone and locale. The machine's own zone and locale are never used.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub now: DateTime,
    pub zone: Option<Zone>,
    pub locale: Option<Locale>,
}

impl Settings {
    /// For checking a script that is not being run. Its clock is so late that no two-digit year is in doubt.
    pub fn without_clock() -> Self {
        Self {
            now: DateTime::from_unix(1 << 37, 0, Zone::UTC).expect("this is in the year 6325"),
            zone: None,
            locale: None,
        }
    }

    /// Settings from their text. The error names the one that is wrong.
    pub fn parse(now: Option<&str>, zone: Option<&str>, locale: Option<&str>, host: &dyn Host) -> Result<Self, String> {
        let unknown = |error: UnknownName| match error.suggestion() {
            Some(suggestion) => format!("{error}; did you mean {suggestion}?"),
            None => error.to_string(),
        };
        let now = match now {
            Some(text) => parse_iso(text).filter(|now| now.kind() == Kind::Instant).ok_or_else(|| {
                format!("now must be an ISO 8601 instant, such as 2024-01-31T09:00:00Z, not '{text}'")
            })?,
            None => DateTime::from_unix_nanos(i128::from(host.unix_millis()) * 1_000_000, Zone::UTC)
                .ok_or("the clock is out of range")?,
        };
        Ok(Self {
            now,
            zone: zone.map(Zone::parse).transpose().map_err(unknown)?,
            locale: locale.map(Locale::parse).transpose().map_err(unknown)?,
        })
    }
}
