//! The script's own ways of writing a table, applied to a table that the run did not bring to them.
//!
//! A call is cut out of the script and run on that table, so what is copied or saved is written by the same step,
//! with the same arguments, as the script's output.

use crate::assist::editor::{Script, Site};
use crate::assist::no_files::NoFiles;
use crate::run::{Job, Outcome, Settings};
use crate::steps::LIBRARY;
use crate::syntax::{Expr, ExprKind, Span};
use crate::table::{DateStyle, Table};

pub(crate) const WRITERS: [&str; 6] = ["ToCSV", "ToJson", "ToJsonArray", "ToJsonLines", "ToMarkdown", "ToExcel"];

/// Where one step stands in its script.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub script: &'a Script,
    pub settings: Settings,
    pub step: Span,
}

/// A table as the rest of a stopped script would have written it.
pub(crate) struct Styled {
    pub table: Table,
    pub dates: DateStyle,
}

impl<'a> Place<'a> {
    /// This step and those that its value goes on to, in order. Calls inside lambdas and settings are not among them.
    pub fn onward(self) -> impl Iterator<Item = Site<'a>> {
        let mut sites = Vec::new();
        main_line(&self.script.root, &mut sites);
        sites.into_iter().filter(move |site| site.call.span.end >= self.step.end)
    }

    pub fn writer(self) -> Option<Site<'a>> {
        self.onward().find(|site| WRITERS.contains(&site.step.name()))
    }

    /// A call of `step` with the arguments of `site` that it has too, but for those that `changes` replace or remove.
    pub fn call_like(self, site: Option<Site>, step: &str, changes: &[(&str, Option<&str>)]) -> Stage {
        let (target, mut stage) =
            (LIBRARY.find(step), Stage { text: format!("<data> | {step}"), variables: Vec::new() });
        for (param, argument) in site.into_iter().flat_map(Site::arguments) {
            let name = param.name();
            let is_the_table = site.is_some_and(|site| site.step.position(name) == Some(0));
            let is_shared = target.is_some_and(|target| target.position(name).is_some());
            if is_shared && !is_the_table && changes.iter().all(|(changed, _)| *changed != name) {
                stage.text += &format!(" {name}: {}", self.script.source(argument.value.span));
                note_variables(&argument.value, &mut stage.variables);
            }
        }
        for (name, literal) in changes {
            stage.text.extend(literal.map(|literal| format!(" {name}: {literal}")));
        }
        stage
    }

    /// The script's writer if it writes text, as a workbook's formats mean nothing to the other steps.
    pub fn text_writer(self) -> Option<Site<'a>> {
        self.writer().filter(|site| site.step.name() != "ToExcel")
    }

    /// Runs `stage` on `table`, after the script's assignments that its arguments need.
    pub fn run(self, table: &Table, stage: Stage) -> Outcome {
        let (mut needed, mut script) = (stage.variables, format!("- {}", stage.text));
        let statements = if let ExprKind::Sequence(all) = &self.script.root.kind { &all[..] } else { &[] };
        for statement in statements.iter().rev() {
            if let ExprKind::Assign { variable, value } = &statement.kind
                && needed.iter().any(|name| name.eq_ignore_ascii_case(&variable.text))
            {
                note_variables(value, &mut needed);
                script = format!("- {}\n{script}", self.script.source(statement.span));
            }
        }
        let job = Job { script: &script, data: Some(table.clone().into()), settings: self.settings, keep_tables: true };
        LIBRARY.run(job, &NoFiles)
    }

    /// The table that `stage` makes of `table`, unless it fails.
    pub fn table_after(self, table: &Table, mut stage: Stage) -> Option<Table> {
        // A variable takes the table, which would otherwise be printed.
        stage.text.insert_str(0, "<result> = ");
        self.run(table, stage).steps.pop()?.table
    }

    /// For the last table of a run that stopped: its good dates still get the formats that the script goes on to give.
    pub fn styled(self, table: &Table) -> Styled {
        let mut table = table.clone();
        for site in self.onward().filter(|site| site.step.name() == "FormatDates" && site.call.span != self.step) {
            // One that names a column which is yet to be made fails, and is passed over.
            table = self.table_after(&table, self.call_like(Some(site), "FormatDates", &[])).unwrap_or(table);
        }
        let mut written = self.run(&table.pick(Vec::new()), self.call_like(self.text_writer(), "ToCSV", &[]));
        Styled { dates: written.steps.pop().and_then(|step| step.dates).unwrap_or_default(), table }
    }
}

/// The text of a pipeline of one call, and the variables in it.
pub(crate) struct Stage {
    text: String,
    variables: Vec<String>,
}

fn note_variables(expr: &Expr, names: &mut Vec<String>) {
    expr.walk(&mut |inner| {
        if let ExprKind::Variable(name) = &inner.kind {
            names.push(name.text.clone());
        }
    });
}

fn main_line<'a>(expr: &'a Expr, sites: &mut Vec<Site<'a>>) {
    match &expr.kind {
        ExprKind::Sequence(statements) => statements.iter().for_each(|statement| main_line(statement, sites)),
        ExprKind::Assign { value, .. } => main_line(value, sites),
        ExprKind::Pipeline { source, stages } => {
            main_line(source, sites);
            sites.extend(stages.iter().filter_map(|stage| Site::of(stage, true)));
        }
        ExprKind::Call(call) => {
            call.arguments.iter().take(1).for_each(|first| main_line(&first.value, sites));
            sites.extend(Site::of(call, false));
        }
        _ => {}
    }
}
