//! One tab of the Code dialog.

use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Snippet {
    pub title: &'static str,
    pub code: String,
    pub notes: Vec<String>,
}
