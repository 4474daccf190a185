//! Files as programs save them.

#[path = "../common/mod.rs"]
mod common;
mod layouts;
mod workbooks;
