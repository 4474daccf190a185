use super::action::{Action, Result, ScriptChange};
use super::pipeline::Pipeline;
use crate::assist::editor::{Script, Utf16Span};
use crate::assist::results::View;
use crate::compact::require_full_build;
use crate::syntax::Span;

impl View<'_> {
    /// The script that does `action` to the column at `position`, or why none does.
    pub fn apply(&self, position: usize, action: &Action) -> Result<ScriptChange> {
        require_full_build();
        let pipeline = Pipeline::of(self, position)?;
        if let Some(reason) = pipeline.why_not(action.into()) {
            return Err(reason);
        }
        let mut shown = pipeline.name.to_owned();
        let edits = match action {
            Action::Write { format, dialect, locale } => pipeline.write_as(format, dialect, locale),
            Action::Zone { from, to, disambiguation } => pipeline.convert_zone(from, to, disambiguation)?,
            Action::ReadDates { order, format } => pipeline.read_dates(order, format)?,
            Action::ReadNumbers { locale } => pipeline.read_numbers(locale),
            Action::ReadDurations { unit, clock } => pipeline.read_durations(unit, clock),
            Action::Combine { time } => pipeline.combine(time),
            Action::Add { what, name } => {
                let edit;
                (edit, shown) = pipeline.add(what, name.as_deref())?;
                vec![edit]
            }
            Action::Range { from, to } => pipeline.keep_range(from.as_deref(), to.as_deref())?,
            Action::Sort { descending } => pipeline.sort(*descending)?,
            Action::Distinct { rows } => pipeline.distinct(*rows)?,
            Action::Fill { unit, by, zeros } => pipeline.fill(unit, by, zeros)?,
            Action::Group { unit, totals } => pipeline.group(unit, totals)?,
            Action::Rename { name } => {
                shown.clone_from(name);
                pipeline.rename(name)?
            }
            Action::Remove => pipeline.remove()?,
            Action::LookUp { file, reader, key, columns } => {
                shown = columns.first().ok_or("choose a column to bring in")?.clone();
                vec![pipeline.look_up(file, reader, key, columns)]
            }
        };
        pipeline.script.changed_by(&edits, Some(shown))
    }
}

/// `script` without the step that stands at `step`.
pub fn remove_step(script: &str, step: Utf16Span) -> Result<ScriptChange> {
    require_full_build();
    let script = Script::new(script);
    let span = Span::new(script.cursor(step.from), script.cursor(step.to));
    let site = script.sites().into_iter().find(|site| site.call.span == span).ok_or("the script has no step there")?;
    let without = script.changed_by(&[script.remove_call(span)?], None);
    without.map_err(|reason| format!("the script needs {}; without it, {reason}", site.step.name()))
}
