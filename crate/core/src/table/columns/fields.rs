//! The cells of a CSV column, found through its grid.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::grid::Grid;
use crate::chunks;
use crate::table::columns::grid::attribute::{MAY_BE_BLANK, NEEDS_REWRITING, NEEDS_UNESCAPING, QUOTED};
use crate::table::columns::rows::Visit;
pub use crate::table::model::Fields;
use crate::table::model::{Cell, Chunk, Column};

impl Fields {
    pub(crate) fn new(grid: Arc<Grid>, index: usize) -> Self {
        Self { attributes: grid.attributes[index], grid, index, unquoted: OnceLock::new() }
    }

    /// Whether writing any of these fields with the same punctuation gives exactly its bytes.
    pub(crate) fn is_verbatim(&self) -> bool {
        self.attributes & NEEDS_REWRITING == 0
    }

    pub fn may_have_blanks(&self) -> bool {
        self.attributes & MAY_BE_BLANK != 0
    }

    pub fn text(&self, row: usize) -> &str {
        if self.attributes & NEEDS_UNESCAPING != 0 {
            return if let Cell::Text(text) = self.unquoted().cell(row) { text } else { "" };
        }
        let text = &*self.grid.text;
        &text[inside_quotes(text.as_bytes(), self.grid.range(row, self.index, self.index), self.quote())]
    }

    /// Appends what `make` makes of the text in each of `rows`.
    #[inline(always)]
    pub(crate) fn texts_into<'a, T>(&'a self, rows: &Visit, out: &mut Vec<T>, make: impl Fn(&'a str) -> T) {
        let (text, fields) = (&*self.grid.text, self.index..=self.index);
        match (rows, self.quote()) {
            (Visit::Run(rows), _) if self.attributes & NEEDS_UNESCAPING != 0 => {
                out.extend(rows.clone().map(|row| make(self.text(row))))
            }
            (Visit::Scattered(rows), _) if self.attributes & NEEDS_UNESCAPING != 0 => {
                out.extend(rows.iter().map(|row| make(self.text(*row as usize))))
            }
            (_, None) => self.grid.ranges_into(rows, fields, out, |range| make(&text[range])),
            (_, quote) => self
                .grid
                .ranges_into(rows, fields, out, |range| make(&text[inside_quotes(text.as_bytes(), range, quote)])),
        }
    }

    /// Appends where the text of each of `rows` is in the input, and gives the input, unless some text is not in it.
    pub(crate) fn text_ranges_into(&self, rows: &Visit, out: &mut Vec<Range<usize>>) -> Option<&[u8]> {
        let (text, quote) = (self.grid.text.as_bytes(), self.quote());
        (self.attributes & NEEDS_UNESCAPING == 0).then(|| {
            self.grid.ranges_into(rows, self.index..=self.index, out, |range| inside_quotes(text, range, quote));
            text
        })
    }

    /// The quote, if any of these fields is in quotes.
    fn quote(&self) -> Option<u8> {
        self.grid.syntax.quote.filter(|_| self.attributes & QUOTED != 0)
    }

    fn unquoted(&self) -> &Column {
        let Grid { text, syntax, starts, .. } = &*self.grid;
        let pack = |rows: Range<usize>| {
            let mut chunk = Chunk::with_capacity(rows.len());
            for row in rows {
                chunk.push(Cell::Text(&syntax.unquote(&text[self.grid.range(row, self.index, self.index)])));
            }
            chunk
        };
        // On this thread alone: a pool thread that waited here could be handed work that needs this very column.
        self.unquoted
            .get_or_init(|| Column::from_chunks(chunks::ranges(starts.len()).map(pack).collect(), starts.len()))
    }
}

#[inline(always)]
fn inside_quotes(text: &[u8], Range { start, end }: Range<usize>, quote: Option<u8>) -> Range<usize> {
    let quotes = usize::from(quote.is_some() && start < end && Some(text[start]) == quote);
    start + quotes..end - quotes
}
