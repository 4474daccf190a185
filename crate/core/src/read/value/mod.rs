//! From one cell's digits and its shape's plan to its value.

pub mod choose;
pub mod day;
pub mod epoch;
pub mod fast;
pub mod follow;
pub mod resolve;
pub mod workspace;
pub mod zones;

#[cfg(test)]
mod tests;
