//! Datewright's logic, with no I/O, clock or browser in it.

pub mod api;
pub mod assist;
pub mod chunks;
pub mod compact;
pub mod formats;
pub mod pattern;
pub mod read;
pub mod run;
pub mod spelling;
pub mod steps;
pub mod syntax;
pub mod table;
pub mod time;
mod vectors;

/// Property tests run the same cases every time, and leave no files.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}
