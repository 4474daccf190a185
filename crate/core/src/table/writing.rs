//! What the CSV, JSON and Markdown writers share.

use std::ops::Range;
use std::sync::Arc;

pub use super::date_style::{DateStyle, shown_in};
use super::error::DataError;
use crate::chunks;
use crate::table::model::{Cell, Column, Table};
use crate::time::{DigitTemplate, digits};
use crate::vectors::accelerated;

impl DateStyle {
    /// Writes a batch of cells and sets their `ranges`, if all are nulls or dates that one template writes.
    ///
    /// That saves 12% of the time of reading and writing a column of dates.
    pub(crate) fn write_evenly(&self, cells: &[Cell], out: &mut Vec<u8>, ranges: &mut [Range<usize>]) -> Option<()> {
        let kind = cells.iter().find_map(|cell| if let Cell::Date(date) = cell { Some(date.kind()) } else { None })?;
        let ((template, takes_fractions), start) = (self.template(kind)?, out.len());
        out.resize(start + cells.len() * template.len() + DigitTemplate::SPOILED, 0);
        let room = out.as_mut_slice();
        let end = accelerated(
            #[inline(always)]
            move || {
                let mut at = start;
                for (cell, range) in cells.iter().zip(ranges) {
                    let len = match *cell {
                        Cell::Date(date) if date.kind() == kind && (takes_fractions || date.nanosecond() == 0) => {
                            template.fill(date, room[at..].first_chunk_mut()?);
                            template.len()
                        }
                        Cell::Null => 0,
                        _ => return None,
                    };
                    (*range, at) = (at..at + len, at + len);
                }
                Some(at)
            },
        );
        out.truncate(end.unwrap_or(start));
        end.map(drop)
    }

    /// Whether `column` shows instants in several zones and this style would hide that.
    pub fn hides_mixed_zones(&self, column: &Column) -> bool {
        let may_have_instants =
            || column.reading().map_or_else(|| column.has_dates(), |(reading, _)| reading.may_mix_zones());
        if self.pattern().is_none_or(|pattern| pattern.keeps_offset()) || !may_have_instants() {
            return false;
        }
        let mut zones = column.cells().filter_map(|cell| if let Cell::Date(date) = cell { date.zone() } else { None });
        zones.next().is_some_and(|first| zones.any(|zone| zone != first))
    }
}

/// Writes a batch of cells and sets their `ranges`, if all are nulls or integers of up to eight digits.
///
/// That saves 16% of the time of writing dates as three columns of their parts.
#[inline(never)]
pub(crate) fn write_integers(cells: &[Cell], out: &mut Vec<u8>, ranges: &mut [Range<usize>]) -> Option<()> {
    const LONGEST: usize = "-12345678".len();
    let (start, mut at) = (out.len(), out.len());
    cells.first().filter(|first| matches!(first, Cell::Int(_) | Cell::Null))?;
    out.resize(start + cells.len() * LONGEST, 0);
    let room = out.as_mut_slice();
    let written = cells.iter().zip(ranges).try_for_each(|(cell, range)| {
        let len = match *cell {
            Cell::Int(whole @ -99_999_999..=99_999_999) => {
                let (room, sign) = (room[at..].first_chunk_mut::<LONGEST>()?, usize::from(whole < 0));
                let (digits, count) = digits::leading(whole.unsigned_abs() as u32);
                room[0] = b'-';
                room[sign..sign + digits.len()].copy_from_slice(&digits);
                sign + count
            }
            Cell::Null => 0,
            _ => return None,
        };
        (*range, at) = (at..at + len, at + len);
        Some(())
    });
    out.truncate(written.map_or(start, |()| at));
    written
}

impl DataError {
    /// Adds which cell of `table` this is about.
    #[cold]
    pub fn in_cell(self, table: &Table, row: usize, column: usize) -> Self {
        Self { message: format!("{}, column '{}': {}", table.place(row), table.names()[column], self.message), ..self }
    }
}

/// `bytes` as text, if they are UTF-8. Every core checks a part of a large file.
pub fn as_text(bytes: &[u8]) -> Option<&str> {
    const PART: usize = 1 << 22;
    let continues_character = |at: &usize| bytes.get(*at).is_some_and(|byte| byte >> 6 == 0b10);
    let cut = |at: usize| (at + (at..at + 3).take_while(continues_character).count()).min(bytes.len());
    let parts = (0..bytes.len()).step_by(PART).map(|at| &bytes[if at == 0 { 0 } else { cut(at) }..cut(at + PART)]);
    let is_text = !chunks::map(parts, |part| simdutf8::basic::from_utf8(part).is_ok()).contains(&false);
    // SAFETY: the parts cover all the bytes, and each is UTF-8.
    is_text.then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

/// The text that a writer made. Writers only ever append whole strings.
pub fn into_string(bytes: Vec<u8>) -> String {
    assert!(simdutf8::basic::from_utf8(&bytes).is_ok(), "a writer split a character");
    // SAFETY: validated just above.
    unsafe { String::from_utf8_unchecked(bytes) }
}

type WriteRows<'a> = dyn Fn(Range<usize>, &mut Vec<u8>) -> Result<(), DataError> + Sync + 'a;

/// Takes the start of a text while the rest is still being written.
pub type Sink = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// Appends `len` rows to `out` in order, having every core write chunks of them.
///
/// With a `sink`, only the last rows end up in `out`. All before them has gone to the sink.
pub(crate) fn write_rows(
    len: usize,
    out: &mut Vec<u8>,
    sink: Option<&Sink>,
    write: &WriteRows,
) -> Result<(), DataError> {
    const TRIAL_ROWS: usize = 1024;
    let (before, trial) = (out.len(), len.min(TRIAL_ROWS));
    write(0..trial, out)?;
    if trial == len {
        return Ok(());
    }
    let trial_row_bytes = (out.len() - before) as f64 / trial as f64;
    if sink.is_none() {
        // Room for all is taken once, from the size of rows spread over the table, as doubling would triple the peak.
        let mut sampled = Vec::new();
        let rows = (0..len).step_by(len / 256).filter(|row| write(*row..row + 1, &mut sampled).is_ok()).count();
        let row_bytes = (sampled.len() as f64 / rows.max(1) as f64).min(2.0 * trial_row_bytes);
        let _ = out.try_reserve_exact((row_bytes * len as f64 * 1.06) as usize);
    }

    // A chunk of output is to fit in a core's cache, however wide the rows are.
    let chunk_rows = (f64::from(1 << 18) / trial_row_bytes.max(16.0)) as usize + 1;
    let ranges: Vec<_> = (trial..len).step_by(chunk_rows).map(|start| start..len.min(start + chunk_rows)).collect();
    let Some((last, ranges)) = ranges.split_last() else { return Ok(()) };
    if let Some(sink) = sink {
        sink(&std::mem::take(out));
        chunks::in_order(ranges, write, &mut |bytes| sink(bytes))?;
    } else if ranges.is_empty() || chunks::workers() == 1 {
        ranges.iter().try_for_each(|rows| write(rows.clone(), out))?;
    } else {
        chunks::in_order(ranges, write, &mut |bytes| out.extend_from_slice(bytes))?;
    }
    write(last.clone(), out)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_character_is_checked_whole_wherever_a_part_ends() {
        for before in (1 << 22) - 4..=1 << 22 {
            let mut bytes = [&vec![b'a'; before], "😀".as_bytes()].concat();
            assert!(super::as_text(&bytes).is_some());
            assert!(super::as_text(&bytes[..bytes.len() - 1]).is_none());
            bytes.push(0x80);
            assert!(super::as_text(&bytes).is_none());
        }
    }
}
