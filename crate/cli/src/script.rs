//! A person's script, with what the command line adds to it: variables before it, and a writer after it.

use datewright_core::assist::suggest::TableFormat;
use datewright_core::run::{Step, Type};
use datewright_core::steps::LIBRARY;
use datewright_core::syntax::{Diagnostic, Expr, ExprKind, Span, quote};

use crate::report::wrong_usage;

pub struct WholeScript {
    pub text: String,
    /// Where the person's own part is in `text`.
    own: Span,
}

impl WholeScript {
    /// Each of `variables` is `NAME=VALUE`. A script that ends with a table gains the step that writes `format`.
    pub fn new(own: &str, variables: &[String], format: Option<TableFormat>) -> Self {
        let root = LIBRARY.parse(own).root;
        let mut text: String = variables.iter().map(|variable| assignment(variable, &root)).collect();
        if !text.is_empty() && !own[root.span.start..].starts_with("- ") && !matches!(root.kind, ExprKind::Sequence(_))
        {
            text += "- ";
        }
        let own_span = Span::new(text.len(), text.len() + own.len());
        text += own;
        text.extend(format.and_then(|format| writer(last_step(&root), format)));
        Self { text, own: own_span }
    }

    /// The diagnostics, pointing into the person's own part.
    pub fn in_own_text(&self, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
        let moved = |offset: usize| offset.clamp(self.own.start, self.own.end) - self.own.start;
        let placed = |found: &Diagnostic| Diagnostic {
            span: Span::new(moved(found.span.start), moved(found.span.end)),
            ..found.clone()
        };
        diagnostics.iter().map(placed).collect()
    }
}

fn assignment(variable: &str, script: &Expr) -> String {
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let Some((name, value)) = variable.split_once('=').filter(|(name, _)| is_name(name)) else {
        wrong_usage(&format!("--var takes NAME=VALUE, with a name of letters and digits, not '{variable}'"))
    };
    script.walk(&mut |expr| {
        if matches!(&expr.kind, ExprKind::Assign { variable, .. } if variable.text.eq_ignore_ascii_case(name)) {
            wrong_usage(&format!("the script assigns <{name}> itself, which would undo --var"));
        }
    });
    format!("- <{name}> = {}\n", quote(value))
}

fn last_step(script: &Expr) -> Option<&'static Step> {
    match &script.kind {
        ExprKind::Sequence(steps) => last_step(steps.last()?),
        ExprKind::Pipeline { stages, .. } => LIBRARY.find(&stages.last()?.name.text),
        ExprKind::Call(call) => LIBRARY.find(&call.name.text),
        _ => None,
    }
}

fn writer(last: Option<&Step>, format: TableFormat) -> Option<String> {
    use TableFormat::*;
    let (name, wanted) = (last.map_or("", |step| step.name()), format.writer());
    let is_writer = name == "ToJson" || [Csv, Json, JsonLines, Markdown, Workbook].iter().any(|it| it.writer() == name);
    if is_writer && name != wanted && (name, format) != ("ToJson", Json) {
        wrong_usage(&format!("the script ends with {name}, but the name after -o calls for {wanted}"));
    }
    let gives_rows = last.is_none_or(|step| matches!(step.returns, Type::Table | Type::Array | Type::Any));
    gives_rows.then(|| format!("\n| {wanted}{}", if format == Tsv { " Delimiter: '\\t'" } else { "" }))
}
