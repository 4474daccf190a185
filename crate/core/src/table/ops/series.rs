//! Rows in the order of their dates, group by group, whatever order the table has them in.

use std::ops::Range;

use super::group::{Groups, Partition};
use crate::chunks;
use crate::table::columns::column::{Column, batches};
use crate::table::columns::rows::Rows;
use crate::table::origin::DataError;
use crate::table::value::cell::Cell;
use crate::time::{DateTime, Kind, Period, Zone};

/// What is wrong with a column, and the row that shows it.
pub type RowError = (usize, DataError);

/// For a cell that ParseDates kept as text.
#[cold]
pub fn not_a_date(cell: Cell) -> DataError {
    DataError::new(format!("{} is not a date", cell.describe()))
        .hint("ErrorBehavior: 'Blank' in ParseDates empties bad cells")
}

/// A row at its time. It is one integer, with the time above the row, so that sorting these is quick and keeps ties in order.
#[derive(Clone, Copy, Default)]
pub struct Point(u128);

/// Puts every time above zero.
const BIAS: i128 = 1 << 70;

impl Point {
    #[inline]
    fn new(time: i128, row: u32) -> Self {
        Self(((time + BIAS) as u128) << 32 | u128::from(row))
    }

    /// Nanoseconds since 1970.
    #[inline]
    pub fn time(self) -> i128 {
        (self.0 >> 32) as i128 - BIAS
    }

    #[inline]
    pub fn row(self) -> u32 {
        self.0 as u32
    }
}

/// The kinds of date that a column has.
#[derive(Clone, Copy, Default)]
pub struct DateKinds {
    /// A row with a local date-time.
    pub local: Option<usize>,
    /// A row with an instant.
    pub instant: Option<usize>,
    has_plain_dates: bool,
    has_named_zones: bool,
    has_blanks: bool,
}

impl DateKinds {
    fn of(dates: &Column) -> Result<Self, RowError> {
        let found = chunks::map(chunks::ranges(dates.len()), |rows| {
            let mut kinds = Self::default();
            for batch in batches(rows) {
                for (cell, &row) in dates.gather(&batch).iter().zip(&batch) {
                    match *cell {
                        Cell::Date(date) => kinds.note(row as usize, date),
                        _ if cell.is_blank() => kinds.has_blanks = true,
                        _ => return Err((row as usize, not_a_date(*cell))),
                    }
                }
            }
            Ok(kinds)
        });
        found.into_iter().try_fold(Self::default(), |all, kinds| kinds.map(|kinds| all.merge(kinds)))
    }

    #[inline]
    fn note(&mut self, row: usize, date: DateTime) {
        match date.kind() {
            Kind::Date => self.has_plain_dates = true,
            Kind::Local => _ = self.local.get_or_insert(row),
            Kind::Instant => {
                self.instant.get_or_insert(row);
                self.has_named_zones |= date.zone().is_some_and(|zone| zone.fixed_offset().is_none());
            }
        }
    }

    fn merge(self, later: Self) -> Self {
        Self {
            local: self.local.or(later.local),
            instant: self.instant.or(later.instant),
            has_plain_dates: self.has_plain_dates | later.has_plain_dates,
            has_named_zones: self.has_named_zones | later.has_named_zones,
            has_blanks: self.has_blanks | later.has_blanks,
        }
    }
}

/// A column of dates as times that can be compared and subtracted.
pub struct Timeline {
    dates: Column,
    pub kinds: DateKinds,
    clock: Clock,
}

#[derive(Clone, Copy)]
enum Clock {
    /// Instants count as instants. Plain dates among them start at midnight in this zone, as they do in sorting.
    Absolute(Option<Zone>),
    /// Instants count as the time that they show.
    Wall,
}

impl Clock {
    #[inline]
    fn view(self, date: DateTime) -> DateTime {
        match self {
            Self::Absolute(Some(zone)) if date.kind() == Kind::Date => date.assume_in(zone).unwrap_or(date),
            Self::Absolute(_) => date,
            Self::Wall => date.local(),
        }
    }
}

impl Timeline {
    /// Fails on a cell that is no date, and on local times among instants, as nothing says which comes first.
    pub fn new(dates: &Column) -> Result<Self, RowError> {
        let kinds = DateKinds::of(dates)?;
        let zone = match kinds {
            DateKinds { local: Some(row), instant: Some(_), .. } => {
                let error = DataError::new(format!("{} has no offset, but others in its column do", dates.cell(row)));
                return Err((row, error.hint("say where it was written, with SourceZone in ParseDates")));
            }
            DateKinds { instant: Some(row), has_plain_dates: true, .. } if let Cell::Date(date) = dates.cell(row) => {
                date.zone()
            }
            _ => None,
        };
        Ok(Self { dates: dates.clone(), kinds, clock: Clock::Absolute(zone) })
    }

    /// For setting instants against plain dates: each is then on the day that it shows.
    pub fn by_wall_clock(self) -> Self {
        Self { clock: Clock::Wall, ..self }
    }

    /// Each of `rows` at its time, or `None` for a row without a date.
    pub fn points(&self, rows: Range<usize>) -> impl Iterator<Item = Option<Point>> {
        batches(rows).flat_map(|batch| {
            let point = |(cell, row): (&Cell, &u32)| match *cell {
                Cell::Date(date) => Some(Point::new(self.clock.view(date).unix_nanos(), *row)),
                _ => None,
            };
            self.dates.gather(&batch).iter().zip(&batch).map(point).collect::<Vec<_>>()
        })
    }

    pub fn has_date(&self, row: usize) -> bool {
        !self.kinds.has_blanks || matches!(self.dates.cell(row), Cell::Date(_))
    }

    pub fn date(&self, point: Point) -> Option<DateTime> {
        if let Cell::Date(date) = self.dates.cell(point.row() as usize) { Some(date) } else { None }
    }

    /// The time that is `period` before a row's, by the rules of DateAdd.
    #[inline]
    pub fn before(&self, point: Point, period: Period) -> i128 {
        self.shifted(point, period, -1)
    }

    #[inline]
    pub fn after(&self, point: Point, period: Period) -> i128 {
        self.shifted(point, period, 1)
    }

    #[inline]
    fn shifted(&self, point: Point, period: Period, sign: i64) -> i128 {
        match period.fixed_nanos().filter(|_| period.days == 0 || !self.kinds.has_named_zones) {
            Some(nanos) => point.time() + nanos * i128::from(sign),
            None => self.shifted_by_calendar(point, period, sign).unwrap_or(BIAS * i128::from(sign)),
        }
    }

    /// `None` past the years 1 to 9999.
    #[inline(never)]
    fn shifted_by_calendar(&self, point: Point, period: Period, sign: i64) -> Option<i128> {
        let date = period.add_days_to(self.clock.view(self.date(point)?), sign)?;
        Some(date.unix_nanos() + period.nanos * i128::from(sign))
    }
}

/// Each group's rows in order: of their dates, or else as the table has them. Rows without a date are left out.
pub struct Series {
    pub points: Partition<Point>,
    /// How many rows the table has.
    len: usize,
}

impl Series {
    pub fn new(groups: &Groups, timeline: Option<&Timeline>) -> Self {
        let len = groups.of_row.len();
        let Some(timeline) = timeline else {
            let points = groups.partition(|_| true, (0..len as u32).map(|row| Some(Point::new(0, row))));
            return Self { points, len };
        };
        let mut points = groups.partition(|row| timeline.has_date(row), timeline.points(0..len).map(|it| Some(it?.0)));
        let unsorted: Vec<_> = points.groups_mut().filter(|points| !points.is_sorted()).collect();
        if len <= chunks::ROWS {
            unsorted.into_iter().for_each(chunks::sort);
        } else {
            chunks::map(unsorted, chunks::sort);
        }
        Self { points: Partition { items: points.items.into_iter().map(Point).collect(), ends: points.ends }, len }
    }

    /// The rows, in the series' order.
    pub fn rows(&self) -> Vec<u32> {
        self.points.items.iter().map(|point| point.row()).collect()
    }

    /// A number for each row of the table, and a gap for those that are left out.
    ///
    /// `step` is given a group's points so far, ending at the row, and the number of the row before it in the group.
    pub fn scan(&self, step: impl Fn(&[Point], Option<u32>) -> u32) -> Vec<u32> {
        let mut numbers = vec![Rows::GAP; self.len];
        for points in self.points.groups() {
            let mut last = None;
            for (index, point) in points.iter().enumerate() {
                numbers[point.row() as usize] = *last.insert(step(&points[..=index], last));
            }
        }
        numbers
    }

    /// Puts a column that is in the series' order into the table's.
    pub fn restore_order(&self, column: &Column) -> Column {
        let mut places = vec![Rows::GAP; self.len];
        self.points.items.iter().zip(0..).for_each(|(point, place)| places[point.row() as usize] = place);
        if column.len() == self.len && places.is_sorted() { column.clone() } else { column.pick(places) }
    }
}
