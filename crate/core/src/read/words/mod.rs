//! The words of dates, in every language.

pub mod lexicon;
pub mod lookup;
pub mod meaning;
pub mod spellings;
