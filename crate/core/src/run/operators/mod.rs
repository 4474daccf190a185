//! What the operators do. The steps that spell them out (Sum, LessThan...) come here too.

pub mod arithmetic;
pub mod comparison;
pub mod index;
pub mod joining;
pub mod operation;
pub mod unread;
