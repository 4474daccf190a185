//! Choices that give a column new values in place: reading its text, adding a time, and moving it to a zone.

use super::action::Result;
use super::pipeline::{Pipeline, Stage, dates_in, option, site_of};
use crate::assist::editor::{Edit, cell, for_column};
use crate::syntax::quote;
use crate::table::Column;
use crate::time::Kind;

impl<'a> Pipeline<'a> {
    /// The step that read this column, if nothing has changed it since.
    pub(super) fn reader(&self) -> Option<Stage<'a>> {
        let has_read_it = |stage: &Stage| stage.argument("Columns").is_some() || self.column.reading().is_some();
        let mut setters = self.earlier().filter(|stage| self.is_set_by(*stage));
        setters
            .find(|stage| stage.name() != "ParseDates" || has_read_it(stage))
            .filter(|stage| stage.name() != "AddColumn")
    }

    /// That step, if it read no other column.
    pub(super) fn own_reader(&self) -> Option<Stage<'a>> {
        self.reader().filter(|stage| self.is_only(*stage, "Columns"))
    }

    pub(super) fn read_dates(&self, order: &Option<String>, format: &Option<String>) -> Result<Vec<Edit>> {
        let Some(reader) = self.reader().filter(|stage| stage.name() == "ParseDates") else {
            let call =
                format!("ParseDates {}{}{}", quote(self.name), option("Order", order), option("Formats", format));
            return Ok(vec![self.put(self.own_reader(), call)]);
        };
        let is_other = |(name, column): &(&_, &Column)| {
            **name != *self.name && column.reading().is_some_and(|(reading, _)| reading.call == reader.span().range())
        };
        let names = self.table.names().iter().map(|name| &**name);
        let others: Vec<&str> = names.zip(self.table.columns()).filter(is_other).map(|(name, _)| name).collect();
        let is_shared =
            !self.is_only(reader, "Columns") && (!others.is_empty() || reader.argument("Columns").is_some());
        let named = reader.names("Columns").unwrap_or(others);
        let others: Vec<&str> = named.into_iter().filter(|name| !self.is_named(reader, name)).collect();
        let mut edits = Vec::new();
        for (parameter, choice) in [("Order", order), ("Formats", format)] {
            let is_set = reader.argument(parameter).and_then(|given| for_column(given, self.name)).is_some();
            let literal = match choice {
                Some(choice) => quote(choice),
                None if !is_set => continue,
                None if is_shared => "null".into(),
                None => {
                    edits.extend(self.script.remove_argument(reader.site, parameter));
                    continue;
                }
            };
            let edit = self.script.set_for_column(reader.site, parameter, &literal, self.name, &others);
            edits.push(edit.ok_or_else(|| format!("{parameter} comes from a variable, so change it there"))?);
        }
        Ok(edits)
    }

    pub(super) fn read_numbers(&self, locale: &Option<String>) -> Vec<Edit> {
        vec![self.put(self.own_reader(), format!("ParseNumbers {}{}", quote(self.name), option("Locale", locale)))]
    }

    pub(super) fn read_durations(&self, unit: &str, clock: &Option<String>) -> Vec<Edit> {
        let call = format!("ParseDurations {} {}{}", quote(self.name), quote(unit), option("Clock", clock));
        vec![self.put(self.own_reader(), call)]
    }

    /// The step that last changed this column, if it is `AddColumn 'column' (step <>.column ...)`.
    pub(super) fn changed_with(&self, step: &str) -> Option<Stage<'a>> {
        let stage = self.earlier().find(|stage| self.is_set_by(*stage)).filter(|stage| stage.name() == "AddColumn")?;
        let inner = site_of(stage.argument("Value")?).filter(|inner| inner.step.name() == step)?;
        self.is_cell(stage, inner.argument("Date")?).then_some(stage)
    }

    fn change_with(&self, step: &str, arguments: &str) -> Vec<Edit> {
        let call = format!("AddColumn {} ({step} {} {arguments})", quote(self.name), cell(self.name));
        vec![self.put(self.changed_with(step), call)]
    }

    pub(super) fn combine(&self, time: &str) -> Vec<Edit> {
        self.change_with("DateWithTime", &cell(time))
    }

    /// Whether converting the column needs to be told where its times were written.
    pub(super) fn needs_source_zone(&self) -> bool {
        let input = self.changed_with("DateToZone").and_then(|stage| stage.input);
        let unconverted = input.and_then(|table| Some(&table.columns()[table.find(self.name)?]));
        dates_in(unconverted.unwrap_or(self.column)).any(|date| date.kind() != Kind::Instant)
    }

    pub(super) fn convert_zone(&self, from: &Option<String>, to: &str, choice: &Option<String>) -> Result<Vec<Edit>> {
        let source = match (self.needs_source_zone(), from) {
            (true, None) => return Err("these times have no offset, so say where they were written".into()),
            (true, _) => option("SourceZone", from) + &option("Disambiguation", choice),
            (false, _) => String::new(),
        };
        Ok(self.change_with("DateToZone", &(quote(to) + &source)))
    }
}
