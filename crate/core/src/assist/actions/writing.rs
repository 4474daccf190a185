//! The FormatDates steps that end a pipeline: setting one, and keeping them in step with the columns.

use super::action::Result;
use super::pipeline::{Pipeline, Stage, option};
use crate::assist::editor::{Edit, quote_names};
use crate::syntax::quote;

impl<'a> Pipeline<'a> {
    fn formatters(&self) -> impl Iterator<Item = Stage<'a>> {
        self.after.iter().copied().filter(|stage| stage.name() == "FormatDates")
    }

    pub(super) fn write_as(&self, format: &str, dialect: &Option<String>, locale: &Option<String>) -> Vec<Edit> {
        let has_dates =
            |stage: Stage| stage.input.map(|table| table.columns().iter().filter(|it| it.has_dates()).count());
        let covers = |stage: &Stage| match stage.names("Columns") {
            Some(names) => names.iter().any(|name| self.is_named(*stage, name)),
            None => stage.argument("Columns").is_none(),
        };
        let old = self.formatters().find(covers);
        let zone = old.and_then(|old| old.argument("Zone"));
        let zone = zone.map_or(String::new(), |zone| format!(" Zone: {}", self.script.source(zone.span)));
        let (format, column, dialect, locale) =
            (quote(format), quote(self.name), option("Dialect", dialect), option("Locale", locale));
        let call = format!("FormatDates {format} Columns: {column}{dialect}{locale}{zone}");
        match old.map(|old| (old, old.names("Columns"))) {
            Some((old, Some(names))) if names.len() > 1 => {
                let others: Vec<&str> = names.into_iter().filter(|name| !self.is_named(old, name)).collect();
                let kept = self.script.set_argument(old.site, "Columns", &quote_names(&others));
                kept.into_iter().chain([self.script.insert_step(old.span(), &call)]).collect()
            }
            // The step for every date column goes on writing the others.
            Some((old, None)) if has_dates(old) != Some(1) => {
                vec![self.insert_before(&|next| next.span() == old.span(), call)]
            }
            Some((old, _)) => vec![self.put(Some(old), call)],
            None => vec![self.insert_before(&|next| next.name() != "FormatDates" && next.is_writing(), call)],
        }
    }

    /// Adds `call` after the cut: before the first step that `is_next` picks, or else at the end.
    fn insert_before(&self, is_next: &dyn Fn(Stage) -> bool, call: String) -> Edit {
        match self.after.iter().take_while(|stage| !is_next(**stage)).last() {
            Some(previous) => self.script.insert_step(previous.span(), &call),
            None => self.put(None, call),
        }
    }

    /// Has the later FormatDates steps call each column what `rename` does, and leave it out if that is `None`.
    pub(super) fn follow_columns(&self, rename: &dyn Fn(Stage, &str) -> Option<String>) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        for (stage, names) in self.formatters().filter_map(|stage| Some((stage, stage.names("Columns")?))) {
            let renamed: Vec<String> = names.iter().filter_map(|name| rename(stage, name)).collect();
            if renamed.is_empty() {
                edits.push(self.script.remove_call(stage.span())?);
            } else if renamed != names {
                edits.extend(self.script.set_argument(stage.site, "Columns", &quote_names(&renamed)));
            }
        }
        Ok(edits)
    }
}
