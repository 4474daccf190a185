//! One value for each group of a column's cells. Blanks and null words, such as `N/A`, are passed over.

use std::ops::Range;

use super::group::{Groups, Sameness};
use super::series::RowError;
use crate::chunks;
use crate::read::is_null_word;
use crate::table::columns::column::{Column, batches};
use crate::table::columns::rows::Rows;
use crate::table::origin::DataError;
use crate::table::value::cell::Cell;
use crate::table::value::compare::{Key, Keys};
use crate::table::value::number::{Number, Total};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summary {
    Sum,
    Mean,
    Median,
    Min,
    Max,
    First,
    Last,
    Count,
    CountDistinct,
}

#[inline]
pub(super) fn is_missing(cell: Cell) -> bool {
    if let Cell::Text(text) = cell { is_null_word(text) } else { cell.is_null() }
}

#[inline(always)]
fn number_at(row: usize, cell: Cell) -> Result<Option<Number>, RowError> {
    match cell.number() {
        None if !is_missing(cell) => Err((row, not_a_number(cell))),
        Some(number) if cell.loses_digits_as(number) => Err((row, too_long(cell))),
        number => Ok(number),
    }
}

#[cold]
fn too_long(cell: Cell) -> DataError {
    DataError::new(format!("{} has more digits than a summary can keep", cell.describe()))
}

#[cold]
fn not_a_number(cell: Cell) -> DataError {
    let error = DataError::new(format!("{} is not a plain number", cell.describe()));
    match cell {
        Cell::Date(_) => error.hint("DateDiff makes a number of the time between two dates"),
        Cell::Text(text) if text.contains(':') => error.hint("read its column with ParseDurations first"),
        _ => error.hint("read its column with ParseNumbers first"),
    }
}

/// Each row's number, if it has one.
pub(super) fn numbers(column: &Column) -> Result<Vec<Option<Number>>, RowError> {
    let mut numbers = vec![None; column.len()];
    let read = chunks::map(chunks::ranges(column.len()).zip(numbers.chunks_mut(chunks::ROWS)), |(rows, numbers)| {
        column
            .scan(rows)
            .zip(numbers)
            .try_for_each(|((row, cell), number)| number_at(row, cell).map(|found| *number = found))
    });
    read.into_iter().collect::<Result<(), _>>().map(|()| numbers)
}

/// The sum or the mean, which is `Null` for no numbers. `row` is the one to blame if it is out of range.
#[inline]
pub(super) fn finish(total: &Total, summary: Summary, row: u32) -> Result<Cell<'static>, RowError> {
    if total.is_empty() {
        return Ok(Cell::Null);
    }
    let result = if summary == Summary::Sum { total.sum() } else { total.mean() };
    let too_large = || (row as usize, DataError::new("the sum is out of range").hint("integers have 64 bits"));
    result.map(Number::cell).ok_or_else(too_large)
}

/// The median, from the middle number or the middle two.
pub(super) fn midpoint(low: Number, high: Option<Number>) -> Cell<'static> {
    let mut total = Total::default();
    high.into_iter().chain([low]).for_each(|number| total.add(number));
    high.and_then(|_| total.mean()).unwrap_or(low).cell()
}

/// Makes keys for Min and Max, and refuses cells of two sorts: the largest of 600 and `pending` is neither.
pub(super) struct Ranking<'a> {
    keys: Keys,
    first: Option<(Key<'a>, Cell<'a>)>,
}

impl<'a> Ranking<'a> {
    pub fn of(column: &Column) -> Self {
        Self { keys: Keys::of(column), first: None }
    }

    /// `None` for a missing cell.
    #[inline(always)]
    pub fn key(&mut self, row: usize, cell: Cell<'a>) -> Result<Option<Key<'a>>, RowError> {
        if is_missing(cell) {
            return Ok(None);
        }
        let key_of = |cell| self.keys.key(cell).map_err(|error| (row, error));
        let key = key_of(cell)?;
        let Some((first_key, first)) = &self.first else {
            self.first = Some((key_of(cell)?, cell));
            return Ok(Some(key));
        };
        if std::mem::discriminant(&key) == std::mem::discriminant(first_key) {
            return Ok(Some(key));
        }
        Err((row, cannot_be_ranked(cell, *first)))
    }
}

#[cold]
fn cannot_be_ranked(cell: Cell, first: Cell) -> DataError {
    let error = DataError::new(format!("{} cannot be ranked against {}", cell.describe(), first.describe()));
    error.hint("read the column first, with ParseNumbers, ParseDates or ParseDurations")
}

/// Cuts the rows into shares that each keep something for every group, which only pays while groups are few.
///
/// The shares are the same on any machine, so that doubles are always added in the same order.
fn shares(len: usize, groups: usize) -> impl Iterator<Item = Range<usize>> {
    let share = len.div_ceil((len / groups.max(1) / 4).clamp(1, 16)).max(chunks::ROWS);
    (0..len).step_by(share).map(move |start| start..len.min(start + share))
}

/// For each of `groups` groups, the first of its rows with the smallest or largest cell, or a gap if it has none.
pub fn extreme_rows(
    column: &Column,
    groups: usize,
    group_of: &(dyn Fn(usize) -> usize + Sync),
    largest: bool,
) -> Result<Vec<u32>, RowError> {
    type Best<'a> = Option<(Key<'a>, u32)>;
    let beats =
        |key: &Key, best: &Best| best.as_ref().is_none_or(|(best, _)| if largest { key > best } else { key < best });
    let none_yet = || (0..groups).map(|_| None).collect::<Vec<Best>>();
    let first = column.cells().enumerate().find(|(_, cell)| !is_missing(*cell));
    let keys = Keys::of(column);
    let by_share = chunks::map(shares(column.len(), groups), |rows| {
        // Every share ranks its cells against the column's first.
        let (mut ranking, mut best) = (Ranking { keys, first: None }, none_yet());
        first.iter().try_for_each(|&(row, cell)| ranking.key(row, cell).map(drop))?;
        for batch in batches(rows) {
            for (&row, cell) in batch.iter().zip(&column.gather(&batch)) {
                let best = &mut best[group_of(row as usize)];
                if let Some(key) = ranking.key(row as usize, *cell)?.filter(|key| beats(key, best)) {
                    *best = Some((key, row));
                }
            }
        }
        Ok(best)
    });
    let mut best = none_yet();
    for share in by_share {
        for (best, later) in best.iter_mut().zip(share?) {
            if later.as_ref().is_some_and(|(key, _)| beats(key, best)) {
                *best = later;
            }
        }
    }
    Ok(best.into_iter().map(|best| best.map_or(Rows::GAP, |(_, row)| row)).collect())
}

impl Summary {
    /// A cell for each group.
    pub fn of_groups(self, column: &Column, groups: &Groups) -> Result<Column, RowError> {
        let group_of = |row: usize| groups.of_row[row] as usize;
        match self {
            Self::Sum | Self::Mean => {
                let shares =
                    chunks::map(shares(column.len(), groups.count()), |rows| Totals::new(column, rows, groups));
                let shares = shares.into_iter().collect::<Result<Vec<_>, _>>()?;
                Column::try_build(groups.count(), &|mut range, chunk| {
                    range.try_for_each(|group| {
                        let mut total = Total::default();
                        shares.iter().for_each(|share| share.add_to(&mut total, group));
                        finish(&total, self, groups.first_rows[group]).map(|cell| chunk.push(cell))
                    })
                })
            }
            Self::Min | Self::Max => {
                Ok(column.pick(extreme_rows(column, groups.count(), &group_of, self == Self::Max)?))
            }
            Self::Median => medians(column, groups),
            Self::First | Self::Last => Ok(ends(column, groups, self == Self::Last)),
            Self::Count => Ok(counts(column.scan(0..column.len()), groups)),
            Self::CountDistinct => Ok(distinct_counts(column, groups)),
        }
    }
}

/// Each group's total over some rows.
struct Totals {
    /// The sum and the count of the integers that fit in 32 bits. These take a quarter of the cache that a total does,
    /// which saves 11% of a summary by 100,000 keys.
    small: Vec<(i64, u32)>,
    /// Empty until there is another number.
    others: Vec<Total>,
}

impl Totals {
    fn new(column: &Column, rows: Range<usize>, groups: &Groups) -> Result<Self, RowError> {
        let (mut small, mut others) = (vec![(0, 0); groups.count()], Vec::new());
        for batch in batches(rows) {
            for (&row, cell) in batch.iter().zip(&column.gather(&batch)) {
                let group = groups.of_row[row as usize] as usize;
                match number_at(row as usize, *cell)? {
                    Some(Number::Int(whole)) if i32::try_from(whole).is_ok() => {
                        small[group] = (small[group].0 + whole, small[group].1 + 1)
                    }
                    Some(number) => {
                        others.resize(groups.count(), Total::default());
                        others[group].add(number);
                    }
                    None => {}
                }
            }
        }
        Ok(Self { small, others })
    }

    fn add_to(&self, total: &mut Total, group: usize) {
        total.add_integers(self.small[group].0, self.small[group].1);
        self.others.get(group).into_iter().for_each(|others| total.merge(others));
    }
}

fn medians(column: &Column, groups: &Groups) -> Result<Column, RowError> {
    let numbers = numbers(column)?;
    let by_group = groups.rows_where(|row| numbers[row].is_some());
    Ok(Column::build(groups.count(), &|group, chunk| {
        let mut own: Vec<Number> = by_group.group(group).iter().filter_map(|row| numbers[*row as usize]).collect();
        let (len, order) = (own.len(), |left: &Number, right: &Number| left.compare(*right));
        if len == 0 {
            return chunk.push(Cell::Null);
        }
        let (_, low, above) = own.select_nth_unstable_by((len - 1) / 2, order);
        chunk.push(midpoint(*low, above.iter().copied().min_by(order).filter(|_| len % 2 == 0)));
    }))
}

fn ends(column: &Column, groups: &Groups, is_last: bool) -> Column {
    let mut rows = vec![Rows::GAP; groups.count()];
    for (row, cell) in column.scan(0..column.len()) {
        let slot = &mut rows[groups.of_row[row] as usize];
        if (is_last || *slot == Rows::GAP) && !is_missing(cell) {
            *slot = row as u32;
        }
    }
    column.pick(rows)
}

fn counts<'a>(cells: impl Iterator<Item = (usize, Cell<'a>)>, groups: &Groups) -> Column {
    let mut counts = vec![0; groups.count()];
    cells.filter(|(_, cell)| !is_missing(*cell)).for_each(|(row, _)| counts[groups.of_row[row] as usize] += 1);
    numbered(&counts)
}

fn distinct_counts(column: &Column, groups: &Groups) -> Column {
    let pairs = Groups::by(&[numbered(&groups.of_row), column.clone()], column.len(), Sameness::Value);
    counts(pairs.first_rows.iter().map(|row| (*row as usize, column.cell(*row as usize))), groups)
}

/// A column of these numbers, with `Null` for a gap.
pub fn numbered(numbers: &[u32]) -> Column {
    let cell = |number: u32| if number == Rows::GAP { Cell::Null } else { Cell::Int(number.into()) };
    Column::build(numbers.len(), &|row, chunk| chunk.push(cell(numbers[row])))
}
