use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

/// A change to the script that an editor can offer as one click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuickFix {
    pub label: String,
    /// They do not overlap, and all refer to the script as it is.
    pub edits: Vec<Replacement>,
    /// What the change would give.
    pub preview: Option<String>,
}

impl QuickFix {
    pub fn new(label: impl Into<String>, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        let edits = edits.into_iter().map(|(span, text)| Replacement { span, text }).collect();
        Self { label: label.into(), edits, preview: None }
    }
}

/// A problem as data: the message is a fact, and each hint is something to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hints: Vec<String>,
    pub fixes: Vec<QuickFix>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hints: Vec::new(), fixes: Vec::new() }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Offers `replacement` for the text under the diagnostic.
    pub fn fix(mut self, replacement: impl Into<String>) -> Self {
        let text = replacement.into();
        self.fixes.push(QuickFix::new(format!("Change to {text}"), [(self.span, text)]));
        self
    }

    /// Asks "did you mean", with the fix, if there is something near.
    pub fn suggest(self, replacement: Option<impl Into<String>>) -> Self {
        match replacement.map(Into::into) {
            Some(text) => self.hint(format!("did you mean {text}?")).fix(text),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message and its hints on one line.
    pub fn full_message(&self) -> String {
        self.hints.iter().fold(self.message.clone(), |line, hint| line + "; " + hint)
    }
}
