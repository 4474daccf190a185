//! The dialects, each a table of tokens and a few rules for quoting.

mod datamapper;
mod dotnet;
mod go;
mod java;
mod local_formats;
mod moment;
mod name;
mod postgres;
mod prelude;
mod scan;
mod scanner;
mod strftime;

pub use name::Dialect;
