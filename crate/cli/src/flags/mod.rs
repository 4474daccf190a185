//! The flags that several commands take.

pub mod choices;
pub mod settings;
pub mod wording;
