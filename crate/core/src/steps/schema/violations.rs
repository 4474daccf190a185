//! Finds a table's violations column by column, so that a clean table costs little.

use std::sync::Arc;

use super::rules::{JsonType, RuleId, Schema};
use super::validate::Validator;
use crate::chunks;
use crate::run::{BadColumn, Explanation};
use crate::spelling::nearest;
use crate::steps::dates::reading::{explain, flagged_cells};
use crate::steps::prelude::*;
use crate::table::ops::group::FewValues;
use crate::table::{ParsedColumn, batches, same_name};

pub struct Inspection {
    subjects: Vec<Arc<Subject>>,
}

/// One column, or with no name the rows as wholes, and what is asked of it.
struct Subject {
    schema: Arc<Schema>,
    is_converted: bool,
    table: Table,
    name: Name,
    /// `None` for a required column that the table lacks.
    column: Option<Column>,
    /// Set if this step read the column as dates, and so knows which cells it flagged.
    reading: Option<Arc<ParsedColumn>>,
    rules: Vec<RuleId>,
    is_required: bool,
}

impl Inspection {
    pub fn new(schema: &Arc<Schema>, original: &Table, table: &Table, is_converted: bool) -> Self {
        let root = schema.resolved(Schema::ROOT);
        let subject = |name: &Name, column: Option<&Column>| {
            let mut rules = if column.is_some() { root.for_property(name) } else { Vec::new() };
            rules.retain(|id| !(is_converted && Some(*id) == root.additional_properties && schema.rule(*id).forbids));
            let was_read = is_converted && rules.first().is_some_and(|id| schema.resolved(*id).is_date());
            Arc::new(Subject {
                schema: schema.clone(),
                is_converted,
                table: table.clone(),
                name: name.clone(),
                column: column.cloned(),
                reading: column.and_then(Column::reading).filter(|_| was_read).map(|(reading, _)| reading.clone()),
                rules,
                is_required: root.required.iter().any(|required| same_name(required, name)),
            })
        };
        let columns = table.names().iter().zip(table.columns()).map(|(name, column)| subject(name, Some(column)));
        let removed_or_missing = root.required.iter().filter(|name| table.find(name).is_none());
        let others = removed_or_missing
            .map(|name| subject(name, original.find(name).map(|position| &original.columns()[position])));
        let rows = (!root.checks.is_empty() || root.reference.is_some()).then(|| subject(&"".into(), None));
        Self { subjects: columns.chain(others).chain(rows).collect() }
    }

    /// One for each subject, in their order.
    pub fn bad_columns(&self) -> Vec<BadColumn> {
        let bad_column = |subject: &Arc<Subject>| {
            let owned = subject.clone();
            BadColumn {
                name: subject.name.clone(),
                rows: subject.bad_rows(),
                explain: Arc::new(move |row| owned.explain(row)),
            }
        };
        self.subjects.iter().map(bad_column).collect()
    }

    /// Each violation's row, location and reason, row by row.
    pub fn violations(&self, bad: &[BadColumn]) -> impl Iterator<Item = (usize, String, String)> {
        crate::run::row_by_row(bad).flat_map(|(row, index)| {
            let subject = &self.subjects[index];
            let dot = if subject.name.is_empty() { "" } else { "." };
            subject
                .findings(row)
                .into_iter()
                .map(move |(path, reason)| (row, format!("{dot}{}{path}", subject.name), reason))
        })
    }
}

impl Subject {
    /// `cell` is the row's in this column, if there is one.
    fn inspect(&self, row: usize, cell: Cell, validator: &mut Validator) {
        if self.column.is_none() && self.name.is_empty() {
            return validator.checks(self.schema.resolved(Schema::ROOT), Cell::Entity(&self.table.row(row)));
        }
        if !validator.is_absent(cell) {
            self.rules.iter().for_each(|id| validator.value(*id, cell));
        } else if self.is_required && !self.is_allowed_null(cell) {
            validator.fault(format_args!("a value is required"));
        }
    }

    /// A schema that lists the type null has asked for nulls.
    fn is_allowed_null(&self, cell: Cell) -> bool {
        matches!(cell, Cell::Null)
            && self.rules.iter().any(|id| self.schema.resolved(*id).types.contains(&JsonType::Null))
    }

    /// Whether Transform's conversion leaves nothing more to find, apart from the dates that it flagged.
    fn is_settled_by_conversion(&self) -> bool {
        let asks_only_for_a_string = |id: &RuleId| {
            let rule = self.schema.rule(*id);
            rule.checks.is_empty() && rule.reference.is_none() && (rule.types == [JsonType::String] || rule.is_date())
        };
        let is_complete = match (&self.reading, &self.column) {
            (Some(reading), _) => !self.is_required || reading.report.empty == 0,
            // Conversion would have replaced this column if it had a blank.
            (None, Some(column)) => !self.rules.is_empty() && column.is_input_text(),
            (None, None) => false,
        };
        self.is_converted && is_complete && self.rules.len() == 1 && self.rules.iter().all(asks_only_for_a_string)
    }

    fn bad_rows(&self) -> Arc<Vec<u32>> {
        if self.is_settled_by_conversion() || (self.column.is_some() && self.rules.is_empty() && !self.is_required) {
            return self
                .reading
                .as_ref()
                .map_or_else(Arc::default, |reading| flagged_cells(&self.table, &self.name, reading).rows);
        }
        let few = self.column.as_ref().filter(|_| self.reading.is_none()).and_then(FewValues::of);
        let Some(FewValues { values, of_row }) = few else {
            return Arc::new(self.bad_among(self.column.as_ref(), self.table.len()));
        };
        let bad = self.bad_among(Some(&values), values.len());
        let is_bad = |row: &u32| bad.binary_search(&of_row[*row as usize]).is_ok();
        Arc::new(if bad.is_empty() { bad } else { (0..of_row.len() as u32).filter(is_bad).collect() })
    }

    /// The places of the bad cells among `len`, which are those of `column` if the subject has one.
    fn bad_among(&self, column: Option<&Column>, len: usize) -> Vec<u32> {
        let found = chunks::map(chunks::ranges(len), |rows| {
            let mut validator = Validator::new(&self.schema, self.is_converted, false);
            let mut bad = Vec::new();
            for batch in batches(rows) {
                let cells = column.map_or_else(|| vec![Cell::Nothing; batch.len()], |it| it.gather(&batch));
                for (&row, cell) in batch.iter().zip(&cells) {
                    self.inspect(row as usize, *cell, &mut validator);
                    let is_flagged = self.reading.as_ref().is_some_and(|reading| reading.is_flagged(row as usize));
                    bad.extend((std::mem::take(&mut validator.faults) > 0 || is_flagged).then_some(row));
                }
            }
            bad
        });
        found.concat()
    }

    fn findings(&self, row: usize) -> Vec<(String, String)> {
        let mut validator = Validator::new(&self.schema, self.is_converted, true);
        self.inspect(row, self.column.as_ref().map_or(Cell::Nothing, |it| it.cell(row)), &mut validator);
        validator.wording.unwrap_or_default()
    }

    fn explain(&self, row: usize) -> Explanation {
        if let Some(reading) = self.reading.as_ref().filter(|reading| reading.is_flagged(row)) {
            return explain(&self.table, reading, row);
        }
        let placed =
            |(path, reason): (String, String)| if path.is_empty() { reason } else { format!("at {path}, {reason}") };
        let is_missing = self.column.is_none() && !self.name.is_empty();
        let near = || {
            nearest(&self.name, self.table.names().iter().map(|name| &**name))
                .map_or(String::new(), |near| format!("; did you mean '{near}'?"))
        };
        Explanation {
            reason: self.findings(row).into_iter().take(5).map(placed).collect::<Vec<_>>().join(" and "),
            hint: is_missing.then(|| format!("there is no column named '{}'{}", self.name, near())),
        }
    }
}
