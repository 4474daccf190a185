//! Looks at data, and suggests a script for it.
//!
//! `choices` takes what a person has chosen from their script, `ends` picks the steps that read and write the data,
//! `candidates`, `split_dates` and `date_parts` find the dates, and `offers` puts the scripts together.

mod candidates;
mod choices;
mod date_parts;
mod ends;
mod names;
mod offers;
mod reader_call;
mod sniff;
mod split_dates;

pub use choices::{SuggestChoices, SuggestRequest, TableFormat};
pub use offers::{Change, Suggestion, suggest, suggest_for, suggest_with};
pub use reader_call::{reads_file, set_delimiter, set_header, set_sheet};
pub use sniff::{Sniff, sniff};
