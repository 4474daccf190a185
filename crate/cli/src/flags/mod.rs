//! The flags that several commands take.

pub mod choices;
mod read_options;
pub mod settings;
pub mod wording;
