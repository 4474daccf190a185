//! Runs a compiled script, one node at a time.

pub mod context;
mod growth;
pub mod index;
pub mod machine;
pub mod operators {
    pub use crate::run::limits::{check_items, check_length};
}
