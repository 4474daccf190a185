//! Writes a length of time.

use std::io::Write;

use super::period::{DAY, HOUR, MINUTE, SECOND};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DurationStyle {
    /// `26:40`, to the nearest minute.
    HoursMinutes,
    /// `26:40:00`, to the nearest second.
    HoursMinutesSeconds,
    /// `1600:00`, to the nearest second.
    MinutesSeconds,
    /// `PT26H40M`
    Iso,
    /// `26 hours 40 minutes`
    Words,
}

impl DurationStyle {
    /// Appends `nanos`. Hours pass 24, except that with `has_days`, ISO 8601 and words count days apart.
    pub fn write(self, nanos: i128, has_days: bool, out: &mut Vec<u8>) -> std::io::Result<()> {
        let precision = match self {
            Self::HoursMinutes => MINUTE,
            Self::HoursMinutesSeconds | Self::MinutesSeconds => SECOND,
            // Finer digits would be a double's noise.
            Self::Iso | Self::Words => 1_000,
        };
        let size = (nanos.abs() + precision / 2) / precision * precision;
        if nanos < 0 && size > 0 {
            out.push(b'-');
        }
        let (minutes, seconds) = (size / MINUTE % 60, size / SECOND % 60);
        match self {
            Self::HoursMinutes => write!(out, "{}:{minutes:02}", size / HOUR),
            Self::HoursMinutesSeconds => write!(out, "{}:{minutes:02}:{seconds:02}", size / HOUR),
            Self::MinutesSeconds => write!(out, "{}:{seconds:02}", size / MINUTE),
            Self::Iso | Self::Words => {
                let days = if has_days { size / DAY } else { 0 };
                let parts = [days, size / HOUR - days * 24, minutes].map(|count| count as f64);
                let parts = [parts[0], parts[1], parts[2], (size % MINUTE) as f64 / SECOND as f64];
                if self == Self::Iso { write_iso(parts, out) } else { write_words(parts, out) }
            }
        }
    }
}

fn write_iso([days, time @ ..]: [f64; 4], out: &mut Vec<u8>) -> std::io::Result<()> {
    match (days > 0.0, time == [0.0; 3]) {
        (false, true) => return write!(out, "PT0S"),
        (true, true) => return write!(out, "P{days}D"),
        (true, false) => write!(out, "P{days}DT")?,
        (false, false) => write!(out, "PT")?,
    }
    let mut parts = time.into_iter().zip(['H', 'M', 'S']).filter(|(count, _)| *count > 0.0);
    parts.try_for_each(|(count, letter)| write!(out, "{count}{letter}"))
}

fn write_words(parts: [f64; 4], out: &mut Vec<u8>) -> std::io::Result<()> {
    if parts == [0.0; 4] {
        return write!(out, "0 seconds");
    }
    let parts = parts.into_iter().zip(["day", "hour", "minute", "second"]).filter(|(count, _)| *count > 0.0);
    for (index, (count, unit)) in parts.enumerate() {
        write!(out, "{}{count} {unit}{}", if index > 0 { " " } else { "" }, if count == 1.0 { "" } else { "s" })?;
    }
    Ok(())
}
