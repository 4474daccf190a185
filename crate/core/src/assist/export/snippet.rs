//! One tab of the Code dialog.

use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Snippet {
    pub title: &'static str,
    /// Absent if no code there would give the page's result. The notes then say why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub notes: Vec<String>,
}

impl Snippet {
    pub(super) fn new(title: &'static str, code: String, notes: Vec<String>) -> Self {
        Self { title, code: Some(code), notes }
    }

    pub(super) fn refused(title: &'static str, reason: &str) -> Self {
        let note = format!("There is no {title} form, as {reason}. The Python tab runs the whole script.");
        Self { title, code: None, notes: vec![note] }
    }
}
