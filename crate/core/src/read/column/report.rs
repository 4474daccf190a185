//! What is said about a column as a whole.

use crate::read::evidence::order::OrderProof;
use crate::read::plan::formats::FormatCount;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub ok: usize,
    pub empty: usize,
    pub ambiguous: usize,
    pub invalid: usize,
    pub dates: usize,
    pub locals: usize,
    pub instants: usize,
    /// The most used first.
    pub formats: Vec<FormatCount>,
    pub proofs: Vec<OrderProof>,
    /// The first and last year that two digits stood for, if any did.
    pub century_window: Option<(i32, i32)>,
    /// Whether any month or weekday has a name other than the plain English ones.
    pub has_unusual_names: bool,
    /// False if the years lie so close together that [`outliers`](crate::read::outliers) would find none.
    pub may_have_outliers: bool,
}
