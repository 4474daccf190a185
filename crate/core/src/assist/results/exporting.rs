//! The table in view as it is copied or saved, with a true account of what that is.

use std::sync::Arc;

use serde::Serialize;

use super::evidence::sentence;
use super::view::View;
use super::writer::{Place, Stage, WRITERS};
use crate::formats::encoding::stored;
use crate::syntax::{Diagnostic, ExprKind};
use crate::table::{Cell, Column, Table, Text};
use crate::time::{DateTime, Kind};

#[derive(Clone, Copy, PartialEq)]
pub enum ExportFormat {
    Csv,
    Tsv,
    Markdown,
    Json,
    Workbook,
}

#[derive(Clone, Copy)]
pub struct ExportRequest {
    pub format: ExportFormat,
    /// The clipboard takes text, and its tab-separated kind is for a spreadsheet. A file has the script's encoding.
    pub is_file: bool,
    /// Whether to name the columns, if the script has no ToCSV to say so.
    pub header: bool,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExportAccount {
    pub rows: usize,
    /// The flagged cells that went out as they were written.
    pub flagged: usize,
    /// And those that went out empty.
    pub blanked: usize,
    /// The step that the table is from, if later ones changed it.
    pub after: Option<&'static str>,
    /// Whole sentences.
    pub notes: Vec<String>,
    /// Where what was written differs from what was shown.
    pub warnings: Vec<String>,
}

/// Steps that leave a table's rows and values as they are.
fn only_writes(step: &str) -> bool {
    WRITERS.contains(&step) || ["Print", "Log", "FileWrite"].contains(&step)
}

/// The bytes of a script's output as a file.
pub fn as_file(text: &Text) -> Result<Vec<u8>, String> {
    stored(text).map_err(|error| error.message)
}

impl View<'_> {
    /// The whole table, or why the script's writer cannot write it.
    pub fn export(&self, request: ExportRequest) -> Result<(Vec<u8>, ExportAccount), String> {
        let (place, mut account, mut table) = (self.trace.place(self.index), self.account(), self.written.clone());
        if request.format == ExportFormat::Tsv && !request.is_file && self.dates.pattern().is_none() {
            table = for_spreadsheet(&table, &mut account.notes);
        }
        let mut outcome = place.run(&table, stage(place, request));
        if let Some(error) = outcome.diagnostics.iter().find(|found| found.is_error()) {
            return Err(error.full_message());
        }
        let worded = |warning: &Diagnostic| sentence(&warning.full_message()) + ".";
        account.warnings = outcome.diagnostics.iter().map(worded).collect();
        if let Some(workbook) = outcome.bytes.take() {
            return Ok((Arc::unwrap_or_clone(workbook), account));
        }
        let text = outcome.take_output();
        Ok((if request.is_file { as_file(&text)? } else { text.into_string().into_bytes() }, account))
    }

    fn account(&self) -> ExportAccount {
        let mut account = ExportAccount { rows: self.table.len(), ..ExportAccount::default() };
        for lane in (0..self.table.names().len()).map(|position| self.lane(position)) {
            let Some(counts) = lane.counts() else { continue };
            let blanked = lane.blanked(&counts);
            account.blanked += blanked;
            account.flagged += counts.ambiguous + counts.invalid - blanked;
        }
        let steps = &self.trace.outcome.steps;
        let name = steps[self.index].name;
        if steps[self.index + 1..].iter().any(|later| later.table.is_some() && !only_writes(later.name)) {
            account.after = Some(name);
            account.notes.push(format!("This is the table after {name}, not the script's result."));
        } else if !self.trace.outcome.is_ok() {
            let place = self.trace.place(self.index);
            let later = place.onward().filter(|site| site.call.span != place.step);
            let changing = later.filter(|site| !only_writes(site.step.name()) && site.step.name() != "FormatDates");
            let left: Vec<&str> = changing.map(|site| &*site.call.name.text).collect();
            if !left.is_empty() {
                account.after = Some(name);
                account.notes.push(format!("The script stopped, so this is without {}.", left.join(", ")));
            }
        }
        account
    }
}

fn stage(place: Place, request: ExportRequest) -> Stage {
    let writer = place.text_writer();
    let csv = writer.filter(|site| site.step.name() == "ToCSV");
    let mut changes = Vec::new();
    match request.format {
        ExportFormat::Json => return place.call_like(writer, "ToJsonArray", &[]),
        ExportFormat::Markdown => return place.call_like(writer, "ToMarkdown", &[]),
        ExportFormat::Workbook => return place.call_like(place.writer().filter(|_| writer.is_none()), "ToExcel", &[]),
        ExportFormat::Tsv => changes.push(("Delimiter", Some(r"'\t'"))),
        // Cells that were pasted go back with tabs, which is TSV and not what was asked for.
        ExportFormat::Csv => {
            let delimiter = csv.and_then(|site| site.argument("Delimiter")).map(|given| &given.kind);
            if matches!(delimiter, Some(ExprKind::Text(text)) if text == "\t" || text == r"\t") {
                changes.push(("Delimiter", None));
            }
        }
    }
    if request.format == ExportFormat::Tsv && !request.is_file {
        changes.extend(["QuoteCharacter", "AlwaysQuote", "NewLine"].map(|name| (name, None)));
    }
    if csv.is_none() && !request.header {
        changes.push(("Header", Some("false")));
    }
    place.call_like(writer, "ToCSV", &changes)
}

/// Spreadsheets take `2024-03-14 09:15:00` as a date and time, but not with a `T` or an offset.
fn for_spreadsheet(table: &Table, notes: &mut Vec<String>) -> Table {
    let mut written = table.clone();
    for (position, (name, column)) in table.named_columns().enumerate().filter(|(_, (_, column))| column.has_dates()) {
        let mut zones = column.cells().filter_map(time_in).map(DateTime::zone);
        let Some(zone) = zones.next() else { continue };
        if zones.any(|other| other != zone) {
            notes.push(format!(
                "'{name}' mixes time zones, so a spreadsheet will take it as text. Set Zone to mend that."
            ));
            continue;
        }
        notes.extend(
            zone.map(|zone| format!("The times in '{name}' are in {zone}, which a spreadsheet cannot record.")),
        );
        let on_the_wall = |time: DateTime| DateTime::from_wall_seconds(time.wall_seconds(), time.nanosecond());
        let spaced = Column::build(column.len(), &|row, chunk| match time_in(column.cell(row)).and_then(on_the_wall) {
            Some(time) => chunk.push(Cell::Text(&time.to_string().replace('T', " "))),
            None => chunk.push(column.cell(row)),
        });
        written.replace(position, spaced);
    }
    written
}

fn time_in(cell: Cell) -> Option<DateTime> {
    if let Cell::Date(date) = cell { Some(date).filter(|date| date.kind() != Kind::Date) } else { None }
}
