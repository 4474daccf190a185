//! The pipeline that made a table, and the place in it for a new step.

use super::action::Result;
use crate::assist::editor::{Edit, Script, Site, is_word};
use crate::assist::results::{Trace, View};
use crate::syntax::{CallExpr, Expr, ExprKind, Span, quote};
use crate::table::{Cell, Column, Table};
use crate::time::DateTime;

/// After any other step, a column of the same name may be another thing, so no earlier step is rewritten across it.
const KEEPS_COLUMNS: [&str; 12] = [
    "AddColumn",
    "ArrayDistinct",
    "ArrayFilter",
    "ArraySort",
    "FillDates",
    "Join",
    "ParseDates",
    "ParseDurations",
    "ParseNumbers",
    "RemoveColumns",
    "RenameColumns",
    "SelectColumns",
];

/// A piped call, with the table that it was given.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub site: Site<'a>,
    pub input: Option<&'a Table>,
}

/// A pipeline, cut where a new step goes, and the column that the step is for.
pub(super) struct Pipeline<'a> {
    pub trace: &'a Trace,
    pub script: &'a Script,
    pub before: Vec<Stage<'a>>,
    pub after: Vec<Stage<'a>>,
    /// What stands just before the cut.
    previous: Span,
    /// The table at the cut.
    pub table: &'a Table,
    pub name: &'a str,
    pub column: &'a Column,
}

impl<'a> Stage<'a> {
    pub fn name(self) -> &'static str {
        self.site.step.name()
    }

    pub fn span(self) -> Span {
        self.site.call.span
    }

    pub fn argument(self, name: &str) -> Option<&'a Expr> {
        let value = self.site.argument(name)?;
        Some(if let ExprKind::Lambda { parameter: None, body } = &value.kind { body } else { value })
    }

    /// The texts that an argument spells out, alone or in an array.
    pub fn names(self, parameter: &str) -> Option<Vec<&'a str>> {
        match self.argument(parameter)? {
            Expr { kind: ExprKind::Array(items), .. } => items.iter().map(text_of).collect(),
            only => Some(vec![text_of(only)?]),
        }
    }

    /// Whether the step only says how the table is to be written.
    pub fn is_writing(self) -> bool {
        self.name() == "FormatDates" || self.name().starts_with("To") || self.name() == "FileWrite"
    }
}

pub(super) fn text_of(expr: &Expr) -> Option<&str> {
    if let ExprKind::Text(text) = &expr.kind { Some(text) } else { None }
}

/// The call that `expr` is, if it is one of a known step.
pub(super) fn site_of(expr: &Expr) -> Option<Site<'_>> {
    if let ExprKind::Call(call) = &expr.kind { Site::of(call, false) } else { None }
}

/// One property of an entity.
pub(super) fn entry(name: &str, value: &str) -> String {
    format!("{}: {value}", if is_word(name) { name.to_owned() } else { quote(name) })
}

/// A named argument of text, with a space before it, or nothing.
pub(super) fn option(parameter: &str, text: &Option<String>) -> String {
    text.as_ref().map_or(String::new(), |text| format!(" {parameter}: {}", quote(text)))
}

pub(super) fn dates_in(column: &Column) -> impl Iterator<Item = DateTime> {
    let rows = if column.has_dates() { 0..column.len() } else { 0..0 };
    column.scan(rows).filter_map(|(_, cell)| if let Cell::Date(date) = cell { Some(date) } else { None })
}

/// The table that the last step in `span` gave.
fn table_from(trace: &Trace, span: Span) -> Option<&Table> {
    trace.outcome.steps.iter().rfind(|step| span.contains(step.span))?.table.as_ref()
}

/// The table that a pipeline starts from, which may have been put in a variable.
fn source_table<'a>(trace: &'a Trace, source: &Expr) -> Option<&'a Table> {
    let ExprKind::Variable(wanted) = &source.kind else { return table_from(trace, source.span) };
    let mut assigned = None;
    trace.script.root.walk(&mut |expr| match &expr.kind {
        ExprKind::Assign { variable, value }
            if variable.text.eq_ignore_ascii_case(&wanted.text) && expr.span.end <= source.span.start =>
        {
            assigned = Some(value.span)
        }
        _ => {}
    });
    table_from(trace, assigned?)
}

impl<'a> Pipeline<'a> {
    /// Cuts after the step in view, but before any steps there that only write the table: they make text of its dates.
    pub fn of(view: &View<'a>, position: usize) -> Result<Self> {
        const NO_PIPELINE: &str =
            "the menu adds to a pipeline, such as <data> | FromCSV | ToCSV, and this table is not in one";
        let (trace, viewed) = (view.trace, view.trace.outcome.steps[view.index].span);
        let mut found = None;
        trace.script.root.walk(&mut |expr| {
            if let ExprKind::Pipeline { source, stages } = &expr.kind {
                let is_source = site_of(source).is_some_and(|site| site.call.span == viewed);
                let cut = stages.iter().position(|call| call.span == viewed).map(|index| index + 1);
                found = cut.or(is_source.then_some(0)).map(|cut| (source, stages, cut)).or(found);
            }
        });
        let (source, calls, cut) = found.ok_or(NO_PIPELINE)?;
        let mut last_table = source_table(trace, source);
        let stage = |call: &'a CallExpr| {
            let input = std::mem::replace(&mut last_table, table_from(trace, call.span));
            Some(Stage { site: Site::of(call, true)?, input })
        };
        let mut before = calls.iter().map(stage).collect::<Option<Vec<_>>>().ok_or(NO_PIPELINE)?;
        let cut = before[..cut].iter().rposition(|stage| !stage.is_writing()).map_or(0, |index| index + 1);
        let after = before.split_off(cut);
        // A table that is written out in the script comes from no step, but its writer has it.
        let table = after.first().map_or(last_table, |next| next.input).unwrap_or(view.table);
        let name = &view.table.names()[position];
        let column = &table.columns()[table.find(name).ok_or(NO_PIPELINE)?];
        let previous = before.last().map_or(source.span, |stage| stage.span());
        Ok(Self { trace, script: &trace.script, before, after, previous, table, name, column })
    }

    /// The step before the cut, if the run stopped there.
    pub fn stopped_at(&self) -> Option<&'static str> {
        self.trace.outcome.steps.iter().find(|step| step.failed && step.span == self.previous).map(|step| step.name)
    }

    /// The steps that may be rewritten, latest first.
    pub fn earlier(&self) -> impl Iterator<Item = Stage<'a>> {
        let mut is_open = true;
        let is_in_reach = move |stage: &Stage| {
            let renames_it = || renamed_by(*stage).is_none_or(|names| names.iter().any(|(new, _)| *new == self.name));
            let goes_on = KEEPS_COLUMNS.contains(&stage.name()) && !(stage.name() == "RenameColumns" && renames_it());
            std::mem::replace(&mut is_open, goes_on)
        };
        self.before.iter().rev().copied().take_while(is_in_reach)
    }

    /// Whether `name` means this column to `stage`, where names match in any letter case.
    pub fn is_named(&self, stage: Stage, name: &str) -> bool {
        stage.input.and_then(|table| Some(&*table.names()[table.find(name)?])).unwrap_or(name) == self.name
    }

    /// Whether `expr`, in a lambda of `stage`, is this column's cell.
    pub fn is_cell(&self, stage: Stage, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Index { target, key }
            if matches!(target.kind, ExprKind::Element) && text_of(key).is_some_and(|name| self.is_named(stage, name)))
    }

    /// Whether an argument of `stage` names this column and no other.
    pub fn is_only(&self, stage: Stage, parameter: &str) -> bool {
        matches!(stage.names(parameter).as_deref(), Some([only]) if self.is_named(stage, only))
    }

    /// Whether `stage` gives this column new values.
    pub fn is_set_by(&self, stage: Stage) -> bool {
        let is_read = || stage.names("Columns").is_none_or(|names| names.iter().any(|name| self.is_named(stage, name)));
        stage.name() == "AddColumn" && self.is_only(stage, "Name") || stage.name().starts_with("Parse") && is_read()
    }

    /// Writes `call` in place of `old`, or else at the cut.
    pub fn put(&self, old: Option<Stage>, call: String) -> Edit {
        match old {
            Some(old) => self.script.offsets.edit(old.span(), call),
            None => self.script.insert_step(self.previous, &call),
        }
    }

    /// Refuses a name for a column that would be blank, or that `table` has already.
    pub fn check_new_name(table: &Table, name: &str) -> Result<()> {
        match table.find(name) {
            _ if name.trim().is_empty() => Err("the column needs a name".into()),
            Some(taken) => Err(format!("there is already a column named {}", quote(&table.names()[taken]))),
            None => Ok(()),
        }
    }
}

/// Each new and old name, if `stage` is a RenameColumns that spells them out.
pub(super) fn renamed_by(stage: Stage<'_>) -> Option<Vec<(&str, &str)>> {
    let names = stage.argument("Names").filter(|_| stage.name() == "RenameColumns")?;
    let ExprKind::Entity(properties) = &names.kind else { return None };
    properties.iter().map(|property| Some((&*property.path[0].text, text_of(&property.value)?))).collect()
}
