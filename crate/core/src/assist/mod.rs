//! What an editor or a results pane shows, as plain data. Every offset into a script is in UTF-16 units.

pub mod actions;
pub mod editor;
pub mod export;
pub mod lab;
mod no_files;
pub mod results;
pub mod suggest;
