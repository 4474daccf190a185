//! What the cells of a column show about each other, and what follows from that.
//!
//! A reading that rests on a convention needs its column's support, and one or two cells never decide how the rest
//! are read. Evidence only ever adds up, and hangs on no verdict. So neither the order of rows nor their split into
//! chunks or partitions can change a result.

pub mod doubt;
pub mod gathered;
pub mod order;
pub mod rules;
pub mod summaries;
pub mod tally;
pub mod verdict;
