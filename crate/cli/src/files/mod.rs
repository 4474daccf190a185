//! Reading and writing the disk, without ever losing what is on it.

pub mod disk;
pub mod draft;
pub mod identity;
pub mod input;
pub mod output;
pub mod signals;
