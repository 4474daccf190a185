//! Dates as text, which is not made until it is needed. Most of it is only ever needed by a writer, a batch at a time.

use std::sync::OnceLock;

use super::column::batches;
use crate::chunks::{self, ROWS};
use crate::table::model::{Cell, Chunk, Column, Formatted, Store};
use crate::table::origin::DataError;
use crate::table::writing::DateStyle;
use crate::time::{DateTime, Kind, Zone};

/// A column with its dates written in a style.
pub struct FormattedColumn {
    pub column: Column,
    /// Whether any was a time without an offset.
    pub had_locals: bool,
}

impl FormattedColumn {
    /// Instants are shown in `zone`. The error is for the first row that cannot be written.
    pub fn new(dates: &Column, style: &DateStyle, zone: Option<Zone>) -> Result<Self, (usize, DataError)> {
        let chunks = chunks::ranges(dates.len()).map(|_| OnceLock::new()).collect();
        let mut formatted = Formatted { dates: dates.clone(), style: style.clone(), zone, is_all_text: true, chunks };
        let (is_named, mut had_locals) = (style.is_named(), false);
        let needs_offset = style.can_fail();
        let can_fail = |date: DateTime| needs_offset || zone.is_some() && date.kind() == Kind::Instant;
        let checked = chunks::map(chunks::ranges(dates.len()), |rows| {
            let (mut has_locals, mut has_others, mut trial) = (false, false, Vec::new());
            for batch in batches(rows) {
                for (cell, row) in dates.gather(&batch).iter().zip(&batch) {
                    let &Cell::Date(date) = cell else {
                        has_others |= !matches!(cell, Cell::Text(_) | Cell::Null | Cell::Nothing);
                        continue;
                    };
                    has_locals |= date.kind() == Kind::Local;
                    if is_named || !fits_any_pattern(date) && can_fail(date) {
                        trial.clear();
                        formatted.write(date, &mut trial).map_err(|error| (*row as usize, error))?;
                    }
                }
            }
            Ok((has_locals, has_others))
        });
        for chunk in checked {
            let (has_locals, has_others) = chunk?;
            had_locals |= has_locals;
            formatted.is_all_text &= !has_others;
        }
        Ok(Self { column: Column::new(Store::Formatted(Box::new(formatted)), dates.len(), dates.depth()), had_locals })
    }
}

/// A pattern fails only for want of an offset, or where a move to another zone leaves the calendar.
fn fits_any_pattern(date: DateTime) -> bool {
    date.kind() == Kind::Instant && (2..9999).contains(&date.year())
}

impl Formatted {
    pub fn is_dense(&self) -> bool {
        self.dates.is_dense()
    }

    /// The chunk that has `row`. It is kept, as a cell borrows its text.
    pub fn chunk_of(&self, row: usize) -> &Chunk {
        self.chunks[row / ROWS].get_or_init(|| {
            let rows = row / ROWS * ROWS..self.dates.len().min((row / ROWS + 1) * ROWS);
            let mut chunk = Chunk::with_capacity(rows.len());
            self.push(self.dates.scan(rows).map(|(_, cell)| cell), &mut chunk);
            chunk.shrink();
            chunk
        })
    }

    /// The cells at `rows`, with the instants in the zone that they are to be shown in.
    pub fn dates_at(&self, rows: &[u32]) -> Vec<Cell<'_>> {
        let mut cells = self.dates.gather(rows);
        for cell in cells.iter_mut().filter(|_| self.zone.is_some()) {
            if let Cell::Date(date) = cell {
                *date = date.moved_to(self.zone).expect("every date was checked when the column was made");
            }
        }
        cells
    }

    /// A chunk of just `rows`.
    pub fn made_for(&self, rows: &[u32]) -> Chunk {
        let mut chunk = Chunk::with_capacity(rows.len());
        self.push(self.dates.gather(rows).into_iter(), &mut chunk);
        chunk
    }

    fn push<'a>(&self, cells: impl Iterator<Item = Cell<'a>>, chunk: &mut Chunk) {
        let pushed = chunk.push_written(cells, |cell, out| match cell {
            Cell::Date(date) => self.write(date, out).map(|()| None),
            _ => Ok(Some(cell)),
        });
        assert!(pushed.is_ok(), "every date was checked when the column was made");
    }

    #[inline(always)]
    fn write(&self, date: DateTime, out: &mut Vec<u8>) -> Result<(), DataError> {
        self.style.write_in(self.zone, date, out)
    }
}

impl std::fmt::Debug for Formatted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Formatted").field("dates", &self.dates).finish_non_exhaustive()
    }
}
