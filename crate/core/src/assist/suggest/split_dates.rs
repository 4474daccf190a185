//! Finds a date, a time and an offset that were saved in columns of their own.

use super::candidates::{Candidate, sampled_rows};
use super::names::{DATE_WORDS, TIME_WORDS, ZONE_WORDS, subject, words};
use crate::assist::editor::cell;
use crate::read::{DateReader, Look, State, Texts, is_null_word};
use crate::syntax::quote;
use crate::table::{Cell, Table};
use crate::time::Kind;

const MOST_JOINS: usize = 20;

/// A step that makes one date of several columns.
pub(super) struct Join {
    /// The date's column, or the year's, and then those that are added to it.
    pub parts: Vec<usize>,
    pub step: String,
    /// Whether these surely belong together. A time beside a date might also be a duration.
    pub is_sure: bool,
}

pub(super) fn joins(table: &Table, columns: &[Candidate], reader: &DateReader) -> Vec<Join> {
    let names = table.names();
    let of_look =
        |look: Look| (0..columns.len()).filter(|position| columns[*position].look == look).collect::<Vec<_>>();
    let [dates, mut times, zones] = [Look::Dates, Look::Times, Look::Zones].map(of_look);
    let rows: Vec<usize> = sampled_rows(table.len()).collect();
    let mut joins = Vec::new();
    // Each date column is tried against every time column, which a table of thousands of them would not bear.
    for &date in dates.iter().take(MOST_JOINS) {
        let own = subject(&names[date], &[DATE_WORDS, TIME_WORDS]).unwrap_or_else(|| words(&names[date]).concat());
        let is_only = dates.len() == 1;
        // The column whose name goes with the date's, or else one that merely stands next.
        let partner = |candidates: &[usize], roles: &[&str], is_shared: bool, after: usize| {
            let belongs = |position: &&usize| {
                subject(&names[**position], roles)
                    .is_some_and(|subject| subject == own || (is_shared && subject.is_empty()))
            };
            let is_next = |position: &&usize| **position == after + 1 || (is_only && candidates.len() == 1);
            let by_name = candidates.iter().find(belongs).map(|position| (*position, true));
            by_name.or_else(|| Some((*candidates.iter().find(is_next)?, false)))
        };
        let (mut parts, mut is_sure) = (vec![date], true);
        let kind = rows.iter().find_map(|row| kind_of(columns[date].texts.get(*row), reader));
        if kind == Some(Kind::Date) {
            let Some((time, belongs)) = partner(&times, &[TIME_WORDS], is_only, date) else { continue };
            times.retain(|other| *other != time);
            (parts, is_sure) = (vec![date, time], belongs);
        }
        let zone = partner(&zones, &[ZONE_WORDS, TIME_WORDS], true, parts[parts.len() - 1]);
        if let Some((zone, belongs)) = zone.filter(|_| kind != Some(Kind::Instant)) {
            parts.push(zone);
            // No duration has an offset beside it.
            is_sure = (is_sure && belongs) || parts == [date, date + 1, date + 2];
        }
        if parts.len() > 1 {
            is_sure &= rows.iter().all(|row| reads_as_well(table, &parts, *row, reader));
            let holes: Vec<String> = parts.iter().map(|part| format!("{{{}}}", cell(&names[*part]))).collect();
            let step = format!("AddColumn {} $\"{}\"", quote(&names[date]), holes.join(" "));
            joins.push(Join { parts, step, is_sure });
        }
    }
    joins
}

fn kind_of(text: &str, reader: &DateReader) -> Option<Kind> {
    let value = reader.read_one(text).unwrap_or_else(|flag| flag.readings.first().map(|reading| reading.value));
    value.map(|value| value.kind())
}

/// A blank or a null word spoils the joined text, where apart it would only be an empty cell.
fn reads_as_well(table: &Table, parts: &[usize], row: usize, reader: &DateReader) -> bool {
    let cells: Vec<Cell> = parts.iter().map(|part| table.columns()[*part].cell(row).or_null()).collect();
    let texts: Vec<String> = cells.iter().map(Cell::to_string).collect();
    let is_invalid = |text: &str| reader.read_one(text).is_err_and(|flag| flag.state == State::Invalid);
    !texts.iter().any(|text| is_null_word(text)) || !is_invalid(&texts.join(" "))
}
