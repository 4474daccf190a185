//! Summaries over windows that slide along a series. A row costs about the same however wide its window is.

use std::collections::BTreeSet;
use std::ops::Range;

use super::fixed_point::FixedPoint;
use super::group::{Groups, Sameness};
use super::series::{RowError, Series, Timeline};
use super::sliding::{Fold, shift};
use super::sort::sorted_rows;
use super::summary::{Ranking, Summary, finish, is_missing, midpoint, numbers};
use crate::chunks;
use crate::table::columns::chunk::Chunk;
use crate::table::columns::column::Column;
use crate::table::value::cell::Cell;
use crate::table::value::number::{Number, Total};
use crate::time::Period;

/// How far back from a row its window reaches.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// So many rows, its own included.
    Rows(usize),
    /// The rows after the start of this period, up to and including all at the row's own time.
    Time(&'a Timeline, Period),
}

pub struct Windows<'a> {
    pub series: &'a Series,
    pub reach: Reach<'a>,
}

/// The series is cut into so many shares on any machine, so that doubles are always added in the same order.
const SHARES: usize = 8;

/// Gives the cell for each window in turn. Windows are ranges of the series, and their ends never go back.
type Slide<'a> = Box<dyn FnMut(Range<usize>) -> Result<Cell<'a>, RowError> + 'a>;

impl Windows<'_> {
    /// Each row's summary of `column` over its window.
    pub fn summarize(&self, column: &Column, summary: Summary) -> Result<Column, RowError> {
        let rows = &self.series.rows();
        let in_order = || column.pick(rows.clone());
        let presence = || in_order().scan(0..rows.len()).map(|(_, cell)| !is_missing(cell)).collect::<Vec<_>>();
        let cell_at = |place: Option<usize>| place.map_or(Cell::Null, |place| column.cell(rows[place] as usize));
        match summary {
            Summary::Sum | Summary::Mean if let Some(numbers) = FixedPoint::new(column, rows) => {
                self.exact_sums(&numbers, summary)
            }
            Summary::Sum | Summary::Mean => {
                let numbers = &numbers_at(column, rows)?;
                self.slide(&|| {
                    let mut fold = Fold::default();
                    Box::new(move |window| {
                        let add =
                            |total: &mut Total, place: usize| numbers[place].into_iter().for_each(|it| total.add(it));
                        let row = rows[window.end - 1];
                        finish(&fold.over(window, add, Total::merge), summary, row)
                    })
                })
            }
            Summary::Min | Summary::Max => {
                let mut ranking = Ranking::of(column);
                let keys = column.scan(0..column.len()).map(|(row, cell)| ranking.key(row, cell));
                let keys = keys.collect::<Result<Vec<_>, _>>()?;
                let key = |place: usize| &keys[rows[place] as usize];
                let order = |left, right| {
                    if summary == Summary::Min { key(left).cmp(key(right)) } else { key(right).cmp(key(left)) }
                };
                let beats = |left, right| order(left, right).then(left.cmp(&right)).is_lt();
                self.best(&|place| key(place).is_some(), &beats, &cell_at)
            }
            Summary::First | Summary::Last => {
                let is_present = presence();
                let beats = |left, right| (left < right) == (summary == Summary::First);
                self.best(&|place| is_present[place], &beats, &cell_at)
            }
            Summary::Count => {
                let is_present = &presence();
                self.slide(&|| {
                    let (mut held, mut count) = (0..0, 0);
                    Box::new(move |window| {
                        shift(&mut held, window, |place, change| count += change * i64::from(is_present[place]));
                        Ok(Cell::Int(count))
                    })
                })
            }
            Summary::CountDistinct => {
                self.distinct_counts(&Groups::by(&[in_order()], rows.len(), Sameness::Value), &presence())
            }
            Summary::Median => {
                let numbers = numbers_at(column, rows)?;
                self.medians(&numbers, &sorted_rows(&[in_order()], false).map_err(|error| (0, error))?)
            }
        }
    }

    /// A fast path for the usual amounts. It takes 15% off the benchmark's `rolling` job in WebAssembly.
    fn exact_sums(&self, numbers: &FixedPoint, summary: Summary) -> Result<Column, RowError> {
        self.slide(&|| {
            let (mut held, mut sum, mut count) = (0..0, 0, 0);
            Box::new(move |window| {
                shift(&mut held, window, |place, change| {
                    let (units, present) = numbers.at(place);
                    (sum, count) = (sum + change * units, count + change * present);
                });
                Ok(numbers.finish(sum, count, summary))
            })
        })
    }

    /// The cell of each window that beats all its others.
    fn best<'c>(
        &self,
        is_present: &(dyn Fn(usize) -> bool + Sync),
        beats: &(dyn Fn(usize, usize) -> bool + Sync),
        cell_at: &(dyn Fn(Option<usize>) -> Cell<'c> + Sync),
    ) -> Result<Column, RowError> {
        let offer = |best: &mut Option<usize>, place: usize| {
            if is_present(place) && best.is_none_or(|best| beats(place, best)) {
                *best = Some(place);
            }
        };
        let merge =
            |best: &mut Option<usize>, other: &Option<usize>| other.iter().for_each(|place| offer(best, *place));
        self.slide(&|| {
            let mut fold = Fold::default();
            Box::new(move |window| Ok(cell_at(fold.over(window, offer, merge))))
        })
    }

    fn distinct_counts(&self, values: &Groups, is_present: &[bool]) -> Result<Column, RowError> {
        self.slide(&|| {
            let (mut held, mut copies, mut distinct) = (0..0, vec![0i64; values.count()], 0);
            Box::new(move |window| {
                shift(&mut held, window, |place, change| {
                    let copies = &mut copies[values.of_row[place] as usize];
                    distinct -= i64::from(*copies > 0);
                    *copies += change * i64::from(is_present[place]);
                    distinct += i64::from(*copies > 0);
                });
                Ok(Cell::Int(distinct))
            })
        })
    }

    /// Keeps each window's lower and upper halves, as ranks among all the numbers.
    fn medians(&self, numbers: &[Option<Number>], by_rank: &[u32]) -> Result<Column, RowError> {
        let mut ranks = vec![0u32; by_rank.len()];
        by_rank.iter().zip(0..).for_each(|(place, rank)| ranks[*place as usize] = rank);
        let (ranks, number) = (&ranks, |rank: &u32| numbers[by_rank[*rank as usize] as usize]);
        self.slide(&|| {
            let (mut held, mut lower, mut upper) = (0..0, BTreeSet::new(), BTreeSet::new());
            Box::new(move |window| {
                shift(&mut held, window, |place, change| {
                    let rank = ranks[place];
                    let half = if upper.first().is_some_and(|least| rank >= *least) { &mut upper } else { &mut lower };
                    _ = numbers[place].is_some() && if change > 0 { half.insert(rank) } else { half.remove(&rank) };
                });
                while lower.len() > upper.len() + 1 {
                    upper.extend(lower.pop_last());
                }
                while lower.len() < upper.len() {
                    lower.extend(upper.pop_first());
                }
                let high = upper.first().filter(|_| upper.len() == lower.len()).and_then(number);
                Ok(lower.last().and_then(number).map_or(Cell::Null, |low| midpoint(low, high)))
            })
        })
    }

    /// Runs a new `slide` along each share of the series, and gives the cells in the table's order.
    fn slide<'c>(&self, new_slide: &(dyn Fn() -> Slide<'c> + Sync)) -> Result<Column, RowError> {
        let len = self.series.points.items.len();
        let share = len.div_ceil(SHARES).max(1).next_multiple_of(chunks::ROWS);
        let shares = chunks::map((0..len).step_by(share), |start| {
            let (mut slide, mut windows) = (new_slide(), self.windows_from(start));
            let fill = |rows: Range<usize>| {
                let mut chunk = Chunk::with_capacity(rows.len());
                windows.by_ref().take(rows.len()).try_for_each(|window| slide(window).map(|cell| chunk.push(cell)))?;
                Ok(chunk)
            };
            chunks::ranges(share.min(len - start)).map(fill).collect::<Vec<_>>()
        });
        let chunks = shares.into_iter().flatten().collect::<Result<_, RowError>>()?;
        Ok(self.series.restore_order(&Column::from_chunks(chunks, len)))
    }

    /// The window of each place in the series from `first` on.
    fn windows_from(&self, first: usize) -> impl Iterator<Item = Range<usize>> {
        let (partition, points) = (&self.series.points, &self.series.points.items);
        let first_group = partition.ends.partition_point(|end| *end as usize <= first);
        (first_group..partition.ends.len()).flat_map(move |group| {
            let Range { start: floor, end: ceiling } = partition.range(group);
            let (mut start, mut end) = (floor, floor);
            (floor.max(first)..ceiling).map(move |place| match self.reach {
                Reach::Rows(count) => (place + 1).saturating_sub(count).max(floor)..place + 1,
                Reach::Time(timeline, period) => {
                    let (now, then) = (points[place].time(), timeline.before(points[place], period));
                    while end < ceiling && points[end].time() <= now {
                        end += 1;
                    }
                    while start < place && points[start].time() <= then {
                        start += 1;
                    }
                    // A start can move back: a month before 31 March at 01:00 is earlier than one before 30 March at 23:00.
                    while start > floor && points[start - 1].time() > then {
                        start -= 1;
                    }
                    start..end
                }
            })
        })
    }
}

/// The numbers of `rows`, in their order. Reading them in the table's order first is much kinder to the cache.
fn numbers_at(column: &Column, rows: &[u32]) -> Result<Vec<Option<Number>>, RowError> {
    let numbers = numbers(column)?;
    Ok(rows.iter().map(|row| numbers[*row as usize]).collect())
}
