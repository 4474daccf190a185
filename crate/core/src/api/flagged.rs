//! What is said when a caller wants dates, and some cells have none for certain.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::read::{Naming, ReadDates, Texts};
use crate::table::Cell;

const SHOWN: usize = 5;

/// A column's flagged cells. It adds up over any split of the rows.
#[derive(Default, Serialize, Deserialize)]
pub struct FlaggedCells {
    pub count: usize,
    rows: usize,
    first: Vec<FlaggedCell>,
}

#[derive(Serialize, Deserialize)]
struct FlaggedCell {
    row: usize,
    /// Its text and its reason.
    account: String,
    cure: Option<String>,
}

impl FlaggedCells {
    pub fn of(read: &ReadDates, texts: &dyn Texts) -> Self {
        let count = read.report.ambiguous + read.report.invalid;
        let explained = |row: usize| {
            let flag = read.marks.explain(row, texts.get(row))?;
            let account = format!("{}: {}", Cell::Text(texts.get(row)).describe(), flag.reason);
            Some(FlaggedCell { row, account, cure: flag.hint(Naming::Python) })
        };
        let first = read.marks.flagged().take(count.min(SHOWN)).filter_map(explained).collect();
        Self { count, rows: texts.len(), first }
    }

    /// Adds those of the rows that follow.
    pub fn merge(mut self, later: Self) -> Self {
        self.first.extend(later.first.into_iter().map(|cell| FlaggedCell { row: self.rows + cell.row, ..cell }));
        self.first.truncate(SHOWN);
        Self { count: self.count + later.count, rows: self.rows + later.rows, first: self.first }
    }

    /// Names the rows and the cure, in Python's words. `column` is as in "column 'due'".
    pub fn message(&self, column: &str) -> String {
        let mut message =
            format!("{} of the {} cells in {column} cannot be read for certain:\n", self.count, self.rows);
        let mut cures = Vec::new();
        for FlaggedCell { row, account, cure } in &self.first {
            let _ = writeln!(message, "  row {} (position {row}), {account}", row + 1);
            cures.extend(cure.as_deref().filter(|cure| !cures.contains(cure)));
        }
        if self.count > self.first.len() {
            let _ = writeln!(message, "  and {} more", self.count - self.first.len());
        }
        let cures = if cures.is_empty() { "correct them".to_owned() } else { cures.join("; ") };
        message + &format!("To read them, {cures}. To get nulls for them, pass errors='blank'.")
    }
}
