//! From the tree to a program.

mod arguments;
mod call;
mod chain;
pub mod compiler;
mod expression;
mod hoist;
pub mod program;
mod scope;
mod variables;
