//! What a column's menu offers, and what its forms need to know.

use serde::Serialize;

use super::action::{Action, Result};
use super::example::find::{DateFormat, FormatsByExample, common_formats, formats_by_example};
use super::pipeline::{Pipeline, dates_in, site_of, text_of};
use crate::assist::results::View;
use crate::compact::require_full_build;
use crate::read::is_null_word;
use crate::table::{Cell, Column, Table};
use crate::time::{DateTime, Kind};

/// Enough cells to tell what a column holds.
const SAMPLED_ROWS: usize = 200;

/// A kind of [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ActionKind {
    Write,
    Zone,
    ReadDates,
    ReadNumbers,
    ReadDurations,
    Combine,
    Add,
    Range,
    Sort,
    Distinct,
    Fill,
    Group,
    Rename,
    Remove,
    LookUp,
}

use ActionKind::*;

const FOR_DATES: &[ActionKind] =
    &[Write, Zone, ReadDates, Combine, Add, Range, Sort, Distinct, Fill, Group, Rename, Remove, LookUp];
const FOR_OTHERS: &[ActionKind] =
    &[ReadDates, ReadNumbers, ReadDurations, Sort, Distinct, Group, Rename, Remove, LookUp];

impl From<&Action> for ActionKind {
    fn from(action: &Action) -> Self {
        match action {
            Action::Write { .. } => Write,
            Action::Zone { .. } => Zone,
            Action::ReadDates { .. } => ReadDates,
            Action::ReadNumbers { .. } => ReadNumbers,
            Action::ReadDurations { .. } => ReadDurations,
            Action::Combine { .. } => Combine,
            Action::Add { .. } => Add,
            Action::Range { .. } => Range,
            Action::Sort { .. } => Sort,
            Action::Distinct { .. } => Distinct,
            Action::Fill { .. } => Fill,
            Action::Group { .. } => Group,
            Action::Rename { .. } => Rename,
            Action::Remove => Remove,
            Action::LookUp { .. } => LookUp,
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MenuEntry {
    pub kind: ActionKind,
    pub why_not: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ColumnMenu {
    pub name: String,
    pub entries: Vec<MenuEntry>,
    pub has_dates: bool,
    pub has_times: bool,
    /// The column's first date in ISO 8601, and in some common formats.
    pub first_date: Option<String>,
    pub formats: Vec<DateFormat>,
    /// The earliest and the latest day.
    pub days: Option<(String, String)>,
    pub needs_source_zone: bool,
    /// The zones that the script converts it from and to already.
    pub from_zone: Option<String>,
    pub to_zone: Option<String>,
    /// The other columns that hold dates, times of day, numbers, and other text.
    pub dates: Vec<String>,
    pub times: Vec<String>,
    pub numbers: Vec<String>,
    pub labels: Vec<String>,
    /// The columns that grouping by this one can total.
    pub totals: Vec<String>,
    /// The unit and the totals, if the table is grouped by this column already.
    pub grouping: Option<(Option<String>, Vec<String>)>,
}

/// Whether the column has values, and all that were looked at pass `test`.
fn holds(column: &Column, test: impl Fn(Cell) -> bool) -> bool {
    let is_value = |cell: &Cell| !cell.is_null() && !matches!(cell, Cell::Text(text) if is_null_word(text));
    let mut values = column.cells().filter(is_value).take(SAMPLED_ROWS).peekable();
    values.peek().is_some() && values.all(test)
}

fn holds_numbers(column: &Column) -> bool {
    holds(column, |cell| cell.number().is_some())
}

/// `9:30`, `9 pm` or `0930`. DateWithTime has the last word.
fn holds_times(column: &Column) -> bool {
    let is_time = |text: &str| {
        let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
        match text.len() - rest.len() {
            1 | 2 => rest.starts_with([':', 'h']) || rest.trim_end_matches('.').ends_with(['m', 'M']),
            digits => (3..=6).contains(&digits) && rest.is_empty() && text[digits - 2..] < *"60",
        }
    };
    holds(column, |cell| is_time(cell.to_string().trim()))
}

impl Pipeline<'_> {
    fn others(&self, table: &Table, test: impl Fn(&Column) -> bool) -> Vec<String> {
        let passing = table.named_columns().filter(|(name, column)| **name != *self.name && test(column));
        passing.map(|(name, _)| name.to_string()).collect()
    }

    fn has_times(&self) -> bool {
        dates_in(self.column).any(|date| date.kind() != Kind::Date)
    }

    /// What the menu lists. The rest would mean nothing for the column.
    fn kinds(&self) -> impl Iterator<Item = ActionKind> {
        let (has_dates, is_read) = (self.column.has_dates(), self.reader().is_some());
        let suits = move |kind: &ActionKind| match kind {
            ReadDates => !has_dates || is_read,
            ReadNumbers | ReadDurations => self.column.is_all_text() || self.own_reader().is_some(),
            Combine => !self.has_times() || self.changed_with("DateWithTime").is_some(),
            _ => true,
        };
        if has_dates { FOR_DATES } else { FOR_OTHERS }.iter().copied().filter(suits)
    }

    pub(super) fn why_not(&self, kind: ActionKind) -> Option<String> {
        let reads_again = matches!(kind, ReadDates | ReadNumbers | ReadDurations) && self.reader().is_some();
        if let Some(step) = self.stopped_at().filter(|_| !reads_again) {
            return Some(format!("the script stops at {step}, so settle its flagged cells first"));
        }
        let reason = match kind {
            _ if !self.kinds().any(|offered| offered == kind) => "this does not suit what the column holds",
            Write | Zone | Add | Range | Fill if dates_in(self.column).next().is_none() => {
                "the column has no dates in it"
            }
            Zone if !self.has_times() => "dates without a time are the same in every zone",
            Combine if self.others(self.table, holds_times).is_empty() => "no other column holds times of day",
            Remove if self.table.names().len() == 1 => "it is the only column",
            _ => return None,
        };
        Some(reason.into())
    }

    fn menu(&self) -> ColumnMenu {
        let first = dates_in(self.column).next();
        let day = |date: DateTime| date.date();
        let days = dates_in(self.column).map(day).min_by_key(|day| day.wall_bytes());
        let days = days.zip(dates_in(self.column).map(day).max_by_key(|day| day.wall_bytes()));
        let conversion = self.changed_with("DateToZone").and_then(|stage| site_of(stage.argument("Value")?));
        let zone = |parameter| text_of(conversion?.argument(parameter)?).map(str::to_owned);
        let owned = |names: Option<Vec<&str>>| names.into_iter().flatten().map(str::to_owned).collect::<Vec<_>>();
        ColumnMenu {
            name: self.name.into(),
            entries: self.kinds().map(|kind| MenuEntry { kind, why_not: self.why_not(kind) }).collect(),
            has_dates: self.column.has_dates(),
            has_times: self.has_times(),
            first_date: first.map(|date| date.to_string()),
            formats: first.map_or(Vec::new(), |date| common_formats(date, self.trace.settings.locale)),
            days: days.map(|(first, last)| (first.to_string(), last.to_string())),
            needs_source_zone: self.needs_source_zone(),
            from_zone: zone("SourceZone"),
            to_zone: zone("Zone"),
            dates: self.others(self.table, Column::has_dates),
            times: self.others(self.table, holds_times),
            numbers: self.others(self.table, holds_numbers),
            labels: self.others(self.table, |column| !column.has_dates() && !holds_numbers(column)),
            totals: self.others(self.ungrouped(), holds_numbers),
            grouping: self.grouping().map(|stage| (owned(stage.names("Per")).pop(), owned(stage.names("Sum")))),
        }
    }
}

impl View<'_> {
    /// The menu of the column at `position`, or why it has none.
    pub fn menu(&self, position: usize) -> Result<ColumnMenu> {
        require_full_build();
        Ok(Pipeline::of(self, position)?.menu())
    }

    /// The formats that write the first date of the column at `position` as `example`.
    pub fn formats_like(&self, position: usize, example: &str) -> Result<FormatsByExample> {
        require_full_build();
        let dates: Vec<DateTime> = dates_in(Pipeline::of(self, position)?.column).take(SAMPLED_ROWS).collect();
        Ok(formats_by_example(example, &dates, self.trace.settings))
    }
}
