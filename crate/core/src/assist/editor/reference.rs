//! Help from the steps' declarations: the whole reference, and the part under the pointer.

use serde::Serialize;

use super::script::{Script, Utf16Span};
use crate::run::{Need, Param, Step};
use crate::steps::LIBRARY;
use crate::syntax::{self, Identifier};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepDoc {
    pub name: &'static str,
    pub aliases: Vec<&'static str>,
    /// Everyday words that people may look for it by.
    pub keywords: Vec<&'static str>,
    pub topic: &'static str,
    pub help: &'static str,
    pub signature: String,
    pub parameters: Vec<ParameterDoc>,
    /// A script that needs no data.
    pub example: &'static str,
    /// What the example prints.
    pub output: &'static str,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ParameterDoc {
    pub name: &'static str,
    pub kind: String,
    pub default: Option<&'static str>,
    pub help: &'static str,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Hover {
    pub span: Utf16Span,
    pub signature: String,
    pub help: &'static str,
}

impl ParameterDoc {
    fn new(param: &Param) -> Self {
        let default = if let Need::Default(text) = param.need { Some(text) } else { None };
        Self { name: param.name(), kind: param.kind.describe(), default, help: param.help }
    }
}

pub fn reference() -> Vec<StepDoc> {
    let describe = |topic, step: &Step| StepDoc {
        name: step.name(),
        aliases: step.names().skip(1).collect(),
        keywords: step.keywords.split(',').map(str::trim).filter(|word| !word.is_empty()).collect(),
        topic,
        help: step.help,
        signature: step.signature(),
        parameters: step.params.iter().map(ParameterDoc::new).collect(),
        example: step.example.0,
        output: step.example.1,
    };
    LIBRARY.topics().flat_map(|topic| topic.steps.iter().map(|step| describe(topic.name, step))).collect()
}

/// Help for the step or parameter that is named at `at`.
pub fn hover(script: &str, at: usize) -> Option<Hover> {
    let script = Script::new(script);
    let cursor = syntax::Span::new(script.cursor(at), script.cursor(at));
    let help = |name: &Identifier, signature, help| Hover { span: script.offsets.span(name.span), signature, help };
    script.sites().into_iter().find_map(|site| {
        if site.call.name.span.contains(cursor) {
            return Some(help(&site.call.name, site.step.signature(), site.step.help));
        }
        site.arguments().find_map(|(param, argument)| {
            let name = argument.name.as_ref().filter(|name| name.span.contains(cursor))?;
            let doc = ParameterDoc::new(param);
            let default = doc.default.map(|text| format!(" (default {text})")).unwrap_or_default();
            Some(help(name, format!("{}: {}{default}", doc.name, doc.kind), doc.help))
        })
    })
}
