//! Diagnostics and their fixes, as an editor takes them.

use serde::Serialize;

use super::script::{Offsets, Script, Utf16Span};
use crate::steps::LIBRARY;
use crate::syntax::{self, Diagnostic};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ScriptProblem {
    #[cfg_attr(feature = "typescript", tsify(type = "'error' | 'warning'"))]
    pub severity: &'static str,
    pub message: String,
    pub hints: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Utf16Span>,
    pub fixes: Vec<Fix>,
}

/// Edits that do not overlap, and that all refer to the script as it was.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// What the change would give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Edit {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

impl Offsets {
    pub(crate) fn edit(&self, span: syntax::Span, insert: String) -> Edit {
        let Utf16Span { from, to } = self.span(span);
        Edit { from, to, insert }
    }

    pub(crate) fn problem(&self, diagnostic: &Diagnostic) -> ScriptProblem {
        let fix = |fix: &syntax::QuickFix| Fix {
            title: fix.label.clone(),
            edits: fix.edits.iter().map(|edit| self.edit(edit.span, edit.text.clone())).collect(),
            preview: fix.preview.clone(),
        };
        ScriptProblem {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
            span: (diagnostic.span != syntax::Span::default()).then(|| self.span(diagnostic.span)),
            fixes: diagnostic.fixes.iter().map(fix).collect(),
        }
    }
}

impl Script {
    /// The text after `edits`. Insertions at one place keep their order.
    pub(crate) fn edited(&self, edits: &[Edit]) -> String {
        let (mut text, mut copied, mut left) = (String::new(), 0, Vec::from_iter(edits));
        // They are few, and each use of the standard sort adds kilobytes to the WebAssembly.
        while let Some(first) = (0..left.len()).min_by_key(|index| (left[*index].from, left[*index].to)) {
            let edit = left.remove(first);
            // Two edits may both take the spaces between them.
            text += &self.text[copied..self.cursor(edit.from).max(copied)];
            text += &edit.insert;
            copied = self.cursor(edit.to).max(copied);
        }
        text + &self.text[copied..]
    }
}

/// Everything that can be found wrong without running `script`.
pub fn check(script: &str) -> Vec<ScriptProblem> {
    let offsets = Offsets::new(script);
    LIBRARY.check(script).iter().map(|diagnostic| offsets.problem(diagnostic)).collect()
}
