//! What is wrong or in doubt about a file, with the arguments that would settle it.

use crate::table::DataError;

/// An error, or a warning, from reading a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileProblem {
    pub error: DataError,
    pub choices: Vec<ReaderChoice>,
}

/// An argument that a person can give the reading step with one click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReaderChoice {
    pub title: String,
    pub argument: ReaderArgument,
    /// Some of the data, as this choice would read it or leave it out.
    pub preview: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReaderArgument {
    SkipLines(usize),
    SkipAfterHeader(usize),
    SkipFooter(usize),
    NoQuotes,
    Encoding(&'static str),
    Sheet(String),
}

impl From<DataError> for FileProblem {
    fn from(error: DataError) -> Self {
        Self { error, choices: Vec::new() }
    }
}

impl FileProblem {
    pub fn new(message: String, hint: String) -> Self {
        DataError::new(message).hint(hint).into()
    }

    pub fn offer(mut self, title: impl Into<String>, argument: ReaderArgument, preview: Option<&str>) -> Self {
        self.choices.push(ReaderChoice { title: title.into(), argument, preview: preview.map(excerpt) });
        self
    }
}

/// The start of `text`, short enough for a button and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const CHARACTERS: usize = 80;
    let mut characters = text.trim().chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
