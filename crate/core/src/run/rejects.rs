//! Bad cells, and the rows that were dropped or blanked for them. Reasons are worded only when asked for.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::fault::Fault;
use crate::chunks;
use crate::formats::csv::formula::is_formula;
use crate::table::{Cell, Entity, Name, Table, unique_names};

/// How much of the rejects file each core writes before its turn comes.
const FIELDS_AT_A_TIME: usize = 1 << 14;

/// What is wrong with one cell, and what would help.
#[derive(Clone)]
pub struct Explanation {
    pub reason: String,
    pub hint: Option<String>,
}

#[derive(Clone)]
pub struct BadColumn {
    /// Empty where the fault is the whole row's.
    pub name: Name,
    /// In rising order.
    pub rows: Arc<Vec<u32>>,
    pub explain: Arc<dyn Fn(usize) -> Explanation + Send + Sync>,
}

/// What one step found bad.
#[derive(Clone)]
pub struct BadCells {
    /// The table that the step was given.
    pub table: Table,
    pub columns: Vec<BadColumn>,
}

/// One bad cell.
pub struct Reject {
    /// The row's place in the step's table, from 0.
    pub row: usize,
    /// Its line in the data, if it came from there.
    pub line: Option<usize>,
    pub column: Name,
    pub text: String,
    pub reason: String,
    /// Every field of the row, as it was read.
    pub fields: Entity,
}

/// The row of each bad cell and its column's place in `columns`, in the order of the rows.
pub fn row_by_row(columns: &[BadColumn]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let mut cells = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        cells.extend(column.rows.iter().map(|row| i64::from(*row) << 32 | index as i64));
    }
    cells.sort_unstable();
    cells.into_iter().map(|packed| ((packed >> 32) as usize, packed as u32 as usize))
}

impl BadCells {
    pub fn count(&self) -> usize {
        self.columns.iter().map(|column| column.rows.len()).sum()
    }

    fn cell(&self, column: &BadColumn, row: usize) -> Cell<'_> {
        self.table.find(&column.name).map_or(Cell::Nothing, |position| self.table.columns()[position].cell(row))
    }

    /// Every bad cell, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Reject> {
        row_by_row(&self.columns).map(|(row, index)| self.reject(row, &self.columns[index]))
    }

    fn reject(&self, row: usize, column: &BadColumn) -> Reject {
        Reject {
            row,
            line: self.table.line(row),
            column: column.name.clone(),
            text: self.cell(column, row).given().map(|cell| cell.to_string()).unwrap_or_default(),
            reason: (column.explain)(row).reason,
            fields: self.table.original_row(row),
        }
    }

    /// Counts and the first few of each column, with `consequence` saying what became of them.
    pub fn summary(&self, consequence: &str) -> Fault {
        const COLUMNS: usize = 4;
        const CELLS: usize = 3;
        let (mut parts, mut hints) = (Vec::new(), Vec::new());
        for column in self.columns.iter().take(COLUMNS) {
            let mut examples = Vec::new();
            for row in column.rows.iter().take(CELLS).map(|row| *row as usize) {
                let Explanation { reason, hint } = (column.explain)(row);
                let text =
                    self.cell(column, row).given().map(|cell| format!(" has {}", cell.describe())).unwrap_or_default();
                examples.push(format!("{}{text} ({reason})", self.table.place(row)));
                hints.extend(hint);
            }
            let count = column.rows.len();
            let (plural, more) = (
                if count == 1 { "" } else { "s" },
                if count > CELLS { format!(" and {} more", count - CELLS) } else { String::new() },
            );
            let what = if column.name.is_empty() {
                format!("row{plural}")
            } else {
                format!("cell{plural} in column '{}'", column.name)
            };
            parts.push(format!("{count} bad {what}{consequence}: {}{more}", examples.join(", ")));
        }
        if self.columns.len() > COLUMNS {
            parts.push(format!("more in {} other columns", self.columns.len() - COLUMNS));
        }
        hints.into_iter().fold(Fault::new(parts.join("; ")), Fault::hint)
    }
}

/// Every cell for which a run dropped or blanked something.
#[derive(Clone, Default)]
pub struct Rejects(pub(crate) Vec<BadCells>);

impl Rejects {
    pub fn count(&self) -> usize {
        self.0.iter().map(BadCells::count).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Reject> {
        self.0.iter().flat_map(BadCells::iter)
    }

    /// Writes the columns `line`, `column`, `text` and `reason`, and then the original fields, a few rows at a time.
    ///
    /// Rows that were stacked from several files have a `file` column first.
    pub fn write_csv(&self, mut out: impl io::Write + Send) -> io::Result<()> {
        crate::compact::require_full_build();
        let has_files = self.0.iter().any(|bad| bad.table.file(0).is_some());
        let own = &["file", "line", "column", "text", "reason"].map(Name::from)[usize::from(!has_files)..];
        let (mut names, mut known) = (own.to_vec(), HashMap::default());
        let mut place = |name: &Name| {
            *known.entry(name.clone()).or_insert_with(|| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        // For each step, where each of its fields goes.
        let places: Vec<Vec<usize>> =
            self.0.iter().map(|bad| bad.table.original_row(0).names().iter().map(&mut place).collect()).collect();

        let mut header = csv::Writer::from_writer(&mut out);
        write_record(&mut header, &mut unique_names(&names).iter().map(Name::to_string).collect::<Vec<_>>())?;
        header.into_inner().map_err(|error| error.into_error())?;
        let mut outcome = Ok(());
        for (bad, places) in self.0.iter().zip(places) {
            let cells: Vec<_> = row_by_row(&bad.columns).collect();
            let write = |part: Range<usize>, bytes: &mut Vec<u8>| {
                let (mut writer, mut record) = (csv::Writer::from_writer(bytes), vec![String::new(); names.len()]);
                for &(row, index) in &cells[part] {
                    bad.reject(row, &bad.columns[index]).fill(
                        &mut record,
                        has_files.then(|| bad.table.file(row)),
                        &places,
                    );
                    write_record(&mut writer, &mut record)?;
                }
                writer.flush()
            };
            let rows = (FIELDS_AT_A_TIME / names.len()).max(1);
            let parts: Vec<_> =
                (0..cells.len()).step_by(rows).map(|start| start..cells.len().min(start + rows)).collect();
            chunks::in_order(&parts, &write, &mut |bytes| {
                if outcome.is_ok() {
                    outcome = out.write_all(bytes);
                }
            })?;
        }
        outcome.and_then(|()| out.flush())
    }
}

impl Reject {
    /// Sets the empty fields of `record`: the file if it has that column, the facts, and the row's own at `places`.
    fn fill(self, record: &mut [String], file: Option<Option<&str>>, places: &[usize]) {
        let Self { line, column, text, reason, fields, .. } = self;
        let mut digits = itoa::Buffer::new();
        let facts = [line.map_or("", |line| digits.format(line)), &column, &text, &reason];
        let facts = file.map(Option::unwrap_or_default).into_iter().chain(facts);
        record.iter_mut().zip(facts).for_each(|(field, fact)| field.push_str(fact));
        for (position, place) in places.iter().enumerate().take(fields.names().len()) {
            match fields.at(position) {
                Cell::Text(text) => record[*place].push_str(text),
                cell if !cell.is_null() => record[*place] = cell.to_string(),
                _ => {}
            }
        }
    }
}

/// Guards each field against spreadsheets, and leaves it empty for the next record.
fn write_record(writer: &mut csv::Writer<impl io::Write>, record: &mut [String]) -> io::Result<()> {
    record.iter_mut().filter(|field| is_formula(field)).for_each(|field| field.insert(0, '\''));
    writer.write_record(&*record)?;
    record.iter_mut().for_each(String::clear);
    Ok(())
}
