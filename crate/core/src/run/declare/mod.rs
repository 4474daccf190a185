//! What steps take and give, apart from their code.

pub mod coerce;
pub mod declaration;
pub mod param;
