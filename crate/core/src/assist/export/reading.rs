//! The part of a run that reads dates, which is all that tools other than our own engine are asked to do.

use super::loading::PlainCsv;
use super::source::ShownRun;
use crate::assist::results::evidence::readings;
use crate::run::StepRun;
use crate::table::{ParsedColumn, Table};

/// The first calls of ParseDates, with what comes before and after them.
pub struct DateReading<'a> {
    pub before: &'a [StepRun],
    /// The table that they start from.
    pub table: &'a Table,
    /// How another tool can load that table, if it is just the data's file.
    pub csv: Option<PlainCsv>,
    pub columns: Vec<ReadColumn<'a>>,
    /// The names of later steps, but for a last one that only writes the table.
    pub later: Vec<&'static str>,
}

pub struct ReadColumn<'a> {
    pub name: &'a str,
    pub parsed: &'a ParsedColumn,
    pub step: &'a StepRun,
}

impl ReadColumn<'_> {
    pub fn flagged(&self) -> usize {
        self.parsed.report.ambiguous + self.parsed.report.invalid
    }
}

impl<'a> DateReading<'a> {
    /// The error says why the run has none.
    pub fn of(source: &ShownRun<'a>) -> Result<Self, String> {
        let steps = &source.trace.outcome.steps[..];
        let is_parse = |step: &&StepRun| step.name == "ParseDates";
        let first = steps.iter().position(|step| is_parse(&step)).ok_or("the script does not run ParseDates")?;
        let (before, rest) = steps.split_at(first);
        let (calls, mut after) = rest.split_at(rest.iter().take_while(is_parse).count());
        let script = &source.trace.script;
        let is_piped = |step: &StepRun| script.site_around(step.span).is_some_and(|site| site.is_piped);
        let table = before.last().and_then(|step| step.table.as_ref()).filter(|_| calls.iter().all(is_piped));
        let table = table.ok_or("no table is piped straight from another step into ParseDates")?;

        let columns: Vec<ReadColumn> = calls.iter().flat_map(columns_read).collect();
        let is_from_table = |column: &ReadColumn| {
            let is_once = columns.iter().filter(|other| other.name == column.name).count() == 1;
            is_once && table.find(column.name).is_some() && column.parsed.source.len() == table.len()
        };
        if columns.is_empty() {
            return Err("ParseDates read no column".into());
        }
        if !columns.iter().all(is_from_table) {
            return Err("one ParseDates works on what another has changed".into());
        }
        if let [earlier @ .., last] = after
            && last.name.starts_with("To")
        {
            after = earlier;
        }
        let mut later: Vec<_> = after.iter().filter(|step| step.table.is_some()).map(|step| step.name).collect();
        later.dedup();
        Ok(Self { before, table, csv: PlainCsv::that_gives(table, source), columns, later })
    }
}

fn columns_read(step: &StepRun) -> impl Iterator<Item = ReadColumn<'_>> {
    readings(std::slice::from_ref(step)).map(move |(name, parsed)| ReadColumn { name, parsed, step })
}
