//! A column of text read as dates, which remembers how each cell was read.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::column::batches;
use super::rows::Rows;
use super::rows::Visit;
use crate::read::{Flag, Outlier, ReadDates, ReadOptions, State, Texts, outliers};
use crate::table::model::{Cell, Column, Store};
pub use crate::table::model::{ParsedColumn, TextColumn};
use crate::time::{Kind, Zone};

impl TextColumn {
    /// The column itself if it is text, or else its cells as they print.
    pub fn new(column: &Column) -> Self {
        if column.is_all_text() {
            return Self(column.clone());
        }
        let Ok(printed) = Column::try_build::<Infallible>(column.len(), &|rows, chunk| {
            chunk.push_written(column.scan(rows), |(_, cell), out| {
                if !cell.is_null() {
                    cell.print(out);
                }
                Ok(None)
            })
        });
        Self(printed)
    }
}

#[inline(always)]
fn text_of(cell: Cell<'_>) -> &str {
    if let Cell::Text(text) | Cell::Digits(text) = cell { text } else { "" }
}

impl Texts for TextColumn {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, row: usize) -> &str {
        text_of(self.0.cell(row))
    }

    fn fill<'a>(&'a self, rows: Range<usize>, batch: &mut Vec<&'a str>) {
        match (&*self.0.store, &self.0.rows) {
            (Store::Fields(fields), Rows::All(_)) => fields.texts_into(&Visit::Run(rows), batch, |text| text),
            _ => batches(rows).for_each(|rows| batch.extend(self.0.gather(&rows).into_iter().map(text_of))),
        }
    }
}

impl ParsedColumn {
    /// `read` is what `options` made of `texts`, which are those of `source`. Instants are moved to `zone`.
    pub fn new(
        source: &Column,
        texts: TextColumn,
        mut read: ReadDates,
        options: ReadOptions,
        zone: Option<Zone>,
        call: Range<usize>,
    ) -> Self {
        if source.has_dates() {
            // Text has no room for a named zone, so instants that were already read are taken as they are.
            read.values.update(|row, value| match source.cell(row) {
                Cell::Date(date) if date.kind() == Kind::Instant => value.and(Some(date)),
                _ => value,
            });
        }
        if let Some(zone) = zone.filter(|_| read.report.instants > 0) {
            read.show_in(zone);
        }
        let ReadDates { values, mut marks, report } = read;
        if marks.rows() < 1000 {
            marks.shrink();
        }
        Self { values, marks, report, texts, options, zone, call, source: source.clone(), outliers: OnceLock::new() }
    }

    /// Placeholders, and dates far from the others.
    pub fn outliers(&self) -> &[Outlier] {
        self.outliers.get_or_init(|| if self.report.may_have_outliers { outliers(&self.values) } else { Vec::new() })
    }

    pub fn is_flagged(&self, row: usize) -> bool {
        matches!(self.marks.state(row), State::Ambiguous | State::Invalid)
    }

    /// Why a cell is ambiguous or invalid.
    pub fn explain(&self, row: usize) -> Option<Flag> {
        self.marks.explain(row, self.texts.get(row))
    }

    pub(crate) fn has_instants(&self) -> bool {
        self.report.instants > 0
    }

    pub(crate) fn may_mix_zones(&self) -> bool {
        self.has_instants() && self.zone.is_none()
    }

    pub fn into_column(self: Arc<Self>) -> Column {
        let len = self.source.len();
        Column::new(Store::Dates { reading: self, kept: None }, len, 0)
    }
}

impl std::fmt::Debug for ParsedColumn {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Reading").field("rows", &self.source.len()).finish_non_exhaustive()
    }
}
