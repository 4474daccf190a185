use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::rows::Rows;
use super::rows::{Picker, Visit};
use crate::chunks::{self, ROWS};
use crate::table::date_style::DateStyle;
pub use crate::table::model::Column;
pub(crate) use crate::table::model::Store;
use crate::table::model::{Cell, Chunk, Nested, ParsedColumn, Value};
use crate::time::DateTime;

/// So many cells fit in a core's nearest cache.
pub(crate) const BATCH_ROWS: usize = 256;

pub fn batches(rows: Range<usize>) -> impl Iterator<Item = Vec<u32>> {
    rows.clone().step_by(BATCH_ROWS).map(move |start| (start as u32..rows.end.min(start + BATCH_ROWS) as u32).collect())
}

fn in_one_chunk(rows: &Range<usize>) -> bool {
    within(rows).end <= ROWS && !rows.is_empty()
}

/// Where `rows` are in the chunk that has the first of them.
fn within(rows: &Range<usize>) -> Range<usize> {
    rows.start % ROWS..rows.start % ROWS + rows.len()
}

type Fill<'a, E> = dyn Fn(Range<usize>, &mut Chunk) -> Result<(), E> + Sync + 'a;

impl Column {
    pub(crate) fn new(store: Store, len: usize, depth: usize) -> Self {
        let is_dense = match &store {
            Store::Computed(chunks) => chunks.iter().map(Chunk::present).sum::<usize>() == len,
            Store::Dates { reading, kept } => kept.is_none() || reading.source.is_dense,
            Store::Formatted(formatted) => formatted.is_dense(),
            Store::Fields(_) | Store::Values(_) => true,
        };
        Self { store: Arc::new(store), rows: Rows::All(len), is_dense, depth }
    }

    /// Joins chunks of which each stands for [`ROWS`] rows.
    pub fn from_chunks(chunks: Vec<Chunk>, len: usize) -> Self {
        let depth = chunks.iter().map(Chunk::depth).max().unwrap_or(0);
        Self::new(Store::Computed(chunks), len, depth)
    }

    /// Computes a column a chunk at a time, on every core. The error is that of the earliest row.
    pub fn try_build<E: Send>(len: usize, fill: &Fill<E>) -> Result<Self, E> {
        let chunks = chunks::map(chunks::ranges(len), |rows| {
            let mut chunk = Chunk::with_capacity(rows.len());
            fill(rows, &mut chunk)?;
            chunk.shrink();
            Ok(chunk)
        });
        Ok(Self::from_chunks(chunks.into_iter().collect::<Result<_, E>>()?, len))
    }

    /// Computes a column from a function that pushes one cell for a row.
    pub fn build(len: usize, push: &(dyn Fn(usize, &mut Chunk) + Sync)) -> Self {
        let Ok(column) = Self::try_build::<Infallible>(len, &|rows, chunk| {
            let first_batch = rows.start..rows.end.min(rows.start + BATCH_ROWS);
            first_batch.clone().for_each(|row| push(row, chunk));
            chunk.reserve_text_like(chunk.text_len(), first_batch.len());
            (first_batch.end..rows.end).for_each(|row| push(row, chunk));
            Ok(())
        });
        column
    }

    /// A column of what `change` makes of each cell.
    pub fn map(&self, change: &(dyn Fn(Cell) -> Cell + Sync)) -> Self {
        let Ok(column) = Self::try_build::<Infallible>(self.len(), &|rows, chunk| {
            for batch in batches(rows) {
                let mut cells = self.gather(&batch);
                cells.iter_mut().for_each(|cell| *cell = change(*cell));
                chunk.extend(&cells);
            }
            Ok(())
        });
        column
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline(never)]
    pub fn cell(&self, row: usize) -> Cell<'_> {
        let Some(row) = self.rows.stored(row) else { return Cell::Null };
        match &*self.store {
            Store::Fields(fields) => Cell::Text(fields.text(row)),
            Store::Dates { reading, kept: Some(kept) } if kept[row] => reading.source.cell(row),
            Store::Dates { reading, .. } => reading.values.get(row).map_or(Cell::Null, Cell::Date),
            Store::Computed(chunks) => chunks[row / ROWS].get(row % ROWS),
            Store::Formatted(formatted) => formatted.chunk_of(row).get(row % ROWS),
            Store::Values(values) => values[row].cell(),
        }
    }

    /// The cells at `rows`. Deciding how to find them once for all is much quicker than a call for each.
    #[inline(never)]
    pub fn gather(&self, rows: &[u32]) -> Vec<Cell<'_>> {
        let mut cells = Vec::with_capacity(rows.len());
        let date = |date: Option<DateTime>| date.map_or(Cell::Null, Cell::Date);
        match (&*self.store, &self.rows.visit(rows)) {
            (Store::Fields(fields), Some(rows)) => fields.texts_into(rows, &mut cells, Cell::Text),
            (Store::Dates { reading, kept: None }, Some(Visit::Run(run))) if in_one_chunk(run) => {
                reading.values.chunks()[run.start / ROWS].map_into(within(run), &mut cells, date)
            }
            (Store::Dates { reading, kept: None }, Some(Visit::Scattered(rows))) => {
                cells.extend(rows.iter().map(|row| date(reading.values.get(*row as usize))))
            }
            (Store::Computed(chunks), Some(Visit::Run(run))) if in_one_chunk(run) => {
                chunks[run.start / ROWS].gather(within(run), &mut cells)
            }
            (Store::Computed(chunks), Some(Visit::Scattered(rows))) => {
                cells.extend(rows.iter().map(|row| chunks[*row as usize / ROWS].get(*row as usize % ROWS)))
            }
            (Store::Formatted(formatted), Some(Visit::Run(run))) if in_one_chunk(run) => {
                formatted.chunk_of(run.start).gather(within(run), &mut cells)
            }
            _ => cells.extend(rows.iter().map(|row| self.cell(*row as usize))),
        }
        cells
    }

    /// As [`Self::gather`], for cells that are looked at once: text that has to be made is put in `scratch`, not kept.
    pub fn glance<'a>(&'a self, rows: &[u32], scratch: &'a mut Chunk) -> Vec<Cell<'a>> {
        let Store::Formatted(formatted) = &*self.store else { return self.gather(rows) };
        let Some(stored) = self.rows.all_stored(rows) else { return self.gather(rows) };
        *scratch = formatted.made_for(&stored);
        let mut cells = Vec::with_capacity(rows.len());
        scratch.gather(0..rows.len(), &mut cells);
        cells
    }

    /// As [`Self::gather`], but dates whose text is still to be made come as dates, with the style to write them in.
    ///
    /// Writing them straight to CSV saves 18% of the time of a job that formats one column.
    pub(crate) fn gather_unformatted(&self, rows: &[u32]) -> (Vec<Cell<'_>>, Option<&DateStyle>) {
        if let Store::Formatted(formatted) = &*self.store
            && let Some(stored) = self.rows.all_stored(rows)
        {
            return (formatted.dates_at(&stored), Some(&formatted.style));
        }
        (self.gather(rows), None)
    }

    /// Appends where the text of each of `rows` is, and gives the bytes that it is in, if one run of bytes has them all.
    pub(crate) fn text_ranges_into(&self, rows: &[u32], out: &mut Vec<Range<usize>>) -> Option<&[u8]> {
        match &*self.store {
            Store::Fields(fields) => fields.text_ranges_into(&self.rows.visit(rows)?, out),
            Store::Computed(chunks) => match self.rows.visit(rows)? {
                Visit::Run(run) if in_one_chunk(&run) => chunks[run.start / ROWS].text_ranges_into(within(&run), out),
                _ => None,
            },
            _ => None,
        }
    }

    /// Each cell in `rows`, with its row, gathered a batch at a time.
    pub fn scan(&self, rows: Range<usize>) -> impl Iterator<Item = (usize, Cell<'_>)> {
        batches(rows).flat_map(|batch| (batch[0] as usize..).zip(self.gather(&batch)))
    }

    /// Visits those of `rows` that may have this column, each by its place among them.
    pub(crate) fn visit_present(&self, rows: Range<usize>, visit: impl FnMut(usize)) {
        match (&*self.store, &self.rows) {
            (Store::Computed(chunks), Rows::All(_)) if in_one_chunk(&rows) => {
                chunks[rows.start / ROWS].present_in(within(&rows)).for_each(visit)
            }
            _ => (0..rows.len()).for_each(visit),
        }
    }

    /// The cell at `row`, if it is JSON that is kept as text.
    pub(crate) fn nested(&self, row: usize) -> Option<&Nested> {
        let (Store::Computed(chunks), Some(row)) = (&*self.store, self.rows.stored(row)) else { return None };
        chunks[row / ROWS].nested(row % ROWS)
    }

    pub fn value(&self, row: usize) -> Value {
        match (&*self.store, self.rows.stored(row)) {
            (Store::Values(values), Some(stored)) => values[stored].clone(),
            _ => self.cell(row).or_null().to_value(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.len()).map(|row| self.cell(row))
    }

    /// Adds items, if this is an array that a script put together and nothing else shares it.
    pub(crate) fn extend_in_place(&mut self, items: impl Iterator<Item = Value>) -> Option<()> {
        let (Store::Values(values), Rows::All(len)) = (Arc::get_mut(&mut self.store)?, &mut self.rows) else {
            return None;
        };
        values.extend(items.inspect(|item| self.depth = self.depth.max(item.cell().depth())));
        *len = values.len();
        Some(())
    }

    /// True only if both show the same cells.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.store, &other.store) && self.rows.is_same_as(&other.rows)
    }

    /// The given rows, in the given order.
    pub fn pick(&self, rows: Vec<u32>) -> Self {
        self.picked(&mut Picker::new(rows))
    }

    /// All the cells that are stored, and which of them each row shows, if the rows were picked with no gap.
    pub(crate) fn stored_and_picked(&self) -> Option<(Self, Arc<Vec<u32>>)> {
        let (Store::Computed(chunks), Rows::Picked(picked)) = (&*self.store, &self.rows) else { return None };
        let [only] = &chunks[..] else { return None };
        let stored = Self { rows: Rows::All(only.filled()), ..self.clone() };
        (self.is_dense && !self.rows.has_gaps()).then(|| (stored, picked.clone()))
    }

    pub(crate) fn picked(&self, picker: &mut Picker) -> Self {
        Self { rows: picker.apply(&self.rows), ..self.clone() }
    }

    /// How this column's dates were read, if it is the result of reading, and which of those rows it shows.
    pub fn reading(&self) -> Option<(&Arc<ParsedColumn>, &Rows)> {
        match &*self.store {
            Store::Dates { reading, .. } => Some((reading, &self.rows)),
            _ => None,
        }
    }

    /// Whether any cell is a date, or the column was read as dates.
    pub fn has_dates(&self) -> bool {
        match &*self.store {
            Store::Fields(_) | Store::Formatted(_) => false,
            Store::Dates { .. } => true,
            Store::Computed(chunks) => chunks.iter().any(Chunk::has_dates),
            Store::Values(values) => values.iter().any(|value| matches!(value.cell(), Cell::Date(_))),
        }
    }

    /// Whether any cell may be an array or entity other than JSON that is kept as text.
    pub fn has_built_values(&self) -> bool {
        match &*self.store {
            Store::Computed(chunks) => chunks.iter().any(|chunk| chunk.built_depth() > 0),
            _ => self.depth > 0,
        }
    }

    /// Whether no row lacks this column, though its cell may be `Null`.
    pub fn is_dense(&self) -> bool {
        self.is_dense
    }

    /// This column, converted from `original`, but with the rows marked in `kept` as they were.
    pub fn keeping(&self, original: &Column, kept: &Arc<Vec<bool>>) -> Self {
        match &*self.store {
            _ if Arc::ptr_eq(&self.store, &original.store) => self.clone(),
            Store::Dates { reading, .. } => Self::new(
                Store::Dates { reading: reading.clone(), kept: Some(kept.clone()) },
                self.len(),
                original.depth,
            ),
            _ => Self::build(self.len(), &|row, chunk| chunk.push(if kept[row] { original } else { self }.cell(row))),
        }
    }

    /// Whether every cell is a field of the CSV that was read.
    pub fn is_input_text(&self) -> bool {
        matches!((&*self.store, &self.rows), (Store::Fields(_), Rows::All(_)))
    }

    /// Whether any cell is text that is empty, or only spaces.
    pub fn has_blank_text(&self) -> bool {
        let is_blank_text = |(_, cell): (usize, Cell)| matches!(cell, Cell::Text(_)) && cell.is_blank();
        !matches!(&*self.store, Store::Fields(fields) if !fields.may_have_blanks())
            && chunks::map(chunks::ranges(self.len()), |rows| self.scan(rows).any(is_blank_text)).contains(&true)
    }

    /// True only if every cell is text or null.
    pub fn is_all_text(&self) -> bool {
        match &*self.store {
            Store::Fields(_) => true,
            Store::Computed(chunks) => chunks.iter().all(Chunk::is_all_text),
            Store::Formatted(formatted) => formatted.is_all_text,
            Store::Dates { .. } | Store::Values(_) => false,
        }
    }
}

impl From<Vec<Value>> for Column {
    fn from(values: Vec<Value>) -> Self {
        let (len, depth) = (values.len(), values.iter().map(|value| value.cell().depth()).max().unwrap_or(0));
        Self::new(Store::Values(values), len, depth)
    }
}
