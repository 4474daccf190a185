//! The call in a script that reads its data, and edits to it.

use crate::assist::editor::{Edit, Script, Site};
use crate::steps::names_file;
use crate::syntax::{Expr, ExprKind, quote};

impl Script {
    /// The call of a step such as FromCSV that is given `<data>`, or else of FromFiles.
    pub(super) fn data_reader(&self) -> Option<Site<'_>> {
        let is_data =
            |kind: &ExprKind| matches!(kind, ExprKind::Variable(name) if name.text.eq_ignore_ascii_case("data"));
        let mut given_data = Vec::new();
        self.root.walk(&mut |expr| match &expr.kind {
            ExprKind::Pipeline { source, stages } if is_data(&source.kind) => given_data.push(stages[0].span),
            ExprKind::Call(call) if call.arguments.iter().any(|argument| is_data(&argument.value.kind)) => {
                given_data.push(call.span)
            }
            _ => {}
        });
        let reads_data = |site: &Site| site.step.name().starts_with("From") && given_data.contains(&site.call.span);
        self.sites().into_iter().find(reads_data).or_else(|| self.calls_of("FromFiles").next())
    }

    pub(super) fn calls_of(&self, step: &'static str) -> impl Iterator<Item = Site<'_>> {
        self.sites().into_iter().filter(move |site| site.step.name() == step)
    }
}

/// The text that `expr` spells out, or those of its items.
pub(super) fn literal_texts(expr: &Expr) -> Vec<&str> {
    match &expr.kind {
        ExprKind::Text(text) => vec![text],
        ExprKind::Array(items) => items.iter().flat_map(literal_texts).collect(),
        _ => Vec::new(),
    }
}

/// Whether `script` opens the file `name` with FileRead or FromFiles.
pub fn reads_file(script: &str, name: &str) -> bool {
    let script = Script::new(script);
    let paths = script.calls_of("FileRead").map(|site| site.argument("Path"));
    paths.chain(script.calls_of("FromFiles").map(|site| site.argument("Pattern"))).any(|path| {
        let mut spelled = path.map(literal_texts).unwrap_or_default();
        // A path that comes through a variable or a pipe is spelled out somewhere else.
        if spelled.is_empty() {
            script.root.walk(&mut |expr| spelled.extend(literal_texts(expr)));
        }
        spelled.iter().any(|pattern| names_file(pattern, name))
    })
}

/// Edits that tell the data's reader its delimiter, or leave that to be detected.
pub fn set_delimiter(script: &str, delimiter: Option<&str>) -> Vec<Edit> {
    set_reader_argument(script, "Delimiter", delimiter.map(quote))
}

/// Edits that tell the data's reader whether there is a header, or leave that to be detected.
pub fn set_header(script: &str, header: Option<bool>) -> Vec<Edit> {
    set_reader_argument(script, "Header", header.map(|header| header.to_string()))
}

/// Edits that choose a workbook's sheet. What was said about the layout of the last sheet goes.
pub fn set_sheet(script: &str, sheet: &str) -> Vec<Edit> {
    let script = Script::new(script);
    let Some(site) = script.data_reader().filter(|site| site.step.name() == "FromExcel") else { return Vec::new() };
    let call = format!("FromExcel{} Sheet: {}", if site.is_piped { "" } else { " <data>" }, quote(sheet));
    vec![script.offsets.edit(site.call.span, call)]
}

fn set_reader_argument(script: &str, name: &str, literal: Option<String>) -> Vec<Edit> {
    let script = Script::new(script);
    match (script.data_reader(), literal) {
        (Some(site), Some(literal)) => script.set_argument(site, name, &literal).into_iter().collect(),
        (Some(site), None) => script.remove_argument(site, name),
        (None, _) => Vec::new(),
    }
}
