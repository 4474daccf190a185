//! A sheet's filled cells as values.

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

use crate::read::parse_iso;
use crate::table::{Cell, Chunk};
use crate::time::DateTime;

const DAY_MILLIS: i64 = 86_400_000;

#[derive(Default)]
pub(super) struct SheetCells {
    pub values: Chunk,
    /// The row and column of each value, from 0.
    pub positions: Vec<(u32, u32)>,
    /// Which values are errors such as `#DIV/0!`, or 29 February 1900. They are kept as text.
    pub errors: Vec<usize>,
}

impl SheetCells {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Adds a cell. A whole number that is shown with `width` digits, such as the postcode `00123`, is text.
    pub fn push(&mut self, position: (u32, u32), value: &DataRef, width: usize) {
        match value {
            DataRef::Empty | DataRef::SharedString("") => return,
            DataRef::String(text) if text.is_empty() => return,
            DataRef::String(text) => self.values.push(Cell::Text(text)),
            DataRef::SharedString(text) => self.values.push(Cell::Text(text)),
            DataRef::Bool(truth) => self.values.push(Cell::Bool(*truth)),
            DataRef::Int(whole) => self.values.push(Cell::Int(*whole)),
            DataRef::Float(float) => match number(*float) {
                Cell::Int(whole @ 0..) if width > 1 => self.values.push(Cell::Text(&format!("{whole:0width$}"))),
                cell => self.values.push(cell),
            },
            DataRef::DateTime(serial) => self.push_serial(serial),
            DataRef::DateTimeIso(text) => self.values.push(parse_iso(text).map_or(Cell::Text(text), Cell::Date)),
            DataRef::DurationIso(text) => match text.parse::<jiff::SignedDuration>() {
                Ok(duration) => self.values.push(Cell::Text(&clock(whole_millis(duration.as_millis_f64())))),
                Err(_) => self.values.push(Cell::Text(text)),
            },
            DataRef::Error(error) => self.push_error(&error.to_string()),
        }
        self.positions.push(position);
    }

    fn push_error(&mut self, text: &str) {
        self.errors.push(self.len());
        self.values.push(Cell::Text(text));
    }

    fn push_serial(&mut self, serial: &ExcelDateTime) {
        let millis = whole_millis(serial.as_f64() * DAY_MILLIS as f64);
        let is_1904 = *serial == ExcelDateTime::new(serial.as_f64(), ExcelDateTimeType::DateTime, true);
        // Day 0, as days since 1970. Excel counts a 29 February 1900 that never was.
        let epoch = match millis.div_euclid(DAY_MILLIS) {
            day if day == 0 || serial.is_duration() => return self.values.push(Cell::Text(&clock(millis))),
            _ if is_1904 => -24_107,
            60 => return self.push_error("1900-02-29"),
            1..60 => -25_568,
            _ => -25_569,
        };
        let millis = millis.saturating_add(epoch * DAY_MILLIS);
        let date = DateTime::from_wall_seconds(millis.div_euclid(1000), millis.rem_euclid(1000) as u32 * 1_000_000);
        self.values.push(date.map_or(number(serial.as_f64()), Cell::Date));
    }
}

fn number(float: f64) -> Cell<'static> {
    const EXACT: f64 = (1u64 << 53) as f64;
    if float.fract() == 0.0 && float.abs() < EXACT { Cell::Int(float as i64) } else { Cell::Float(float) }
}

/// A fraction of a day seldom hits its second. One that misses by less than a millisecond means that second.
fn whole_millis(millis: f64) -> i64 {
    let second = (millis / 1000.0).round() * 1000.0;
    (if (millis - second).abs() < 0.95 { second } else { millis.round() }) as i64
}

/// `11:30:00`, or `36:30:00` for a duration.
fn clock(millis: i64) -> String {
    let (sign, seconds, fraction) =
        (if millis < 0 { "-" } else { "" }, millis.unsigned_abs() / 1000, millis.unsigned_abs() % 1000);
    let whole = format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if fraction == 0 { whole } else { format!("{whole}.{fraction:03}") }
}
