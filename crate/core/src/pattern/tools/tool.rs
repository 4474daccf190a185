//! The tools that patterns are given for.

use serde::Serialize;

use crate::pattern::dialect::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Dotnet,
    Python,
    Pandas,
    Polars,
    DuckDb,
    GnuDate,
    Java,
    Spark,
    Moment,
    Postgres,
    Go,
    Datamapper,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ToolPattern {
    /// Absent if the tool cannot do it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// Why it cannot, or what to watch for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl ToolPattern {
    pub(super) fn new(outcome: Result<(String, Vec<String>), String>) -> Self {
        match outcome {
            Ok((pattern, notes)) => {
                Self { pattern: Some(pattern), note: (!notes.is_empty()).then(|| notes.join("; ")) }
            }
            Err(reason) => Self { pattern: None, note: Some(reason) },
        }
    }
}

impl Tool {
    pub const ALL: [Self; 12] = [
        Self::Dotnet,
        Self::Python,
        Self::Pandas,
        Self::Polars,
        Self::DuckDb,
        Self::GnuDate,
        Self::Java,
        Self::Spark,
        Self::Moment,
        Self::Postgres,
        Self::Go,
        Self::Datamapper,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Dotnet => ".NET",
            Self::Python => "Python",
            Self::Pandas => "pandas",
            Self::Polars => "Polars",
            Self::DuckDb => "DuckDB",
            Self::GnuDate => "GNU date",
            Self::Java => "Java",
            Self::Spark => "Spark SQL",
            Self::Moment => "Moment",
            Self::Postgres => "PostgreSQL",
            Self::Go => "Go",
            Self::Datamapper => "DataMapper",
        }
    }

    pub(super) fn dialect(self) -> Dialect {
        match self {
            Self::Dotnet => Dialect::Dotnet,
            Self::Python | Self::Pandas | Self::Polars | Self::DuckDb | Self::GnuDate => Dialect::Strftime,
            Self::Java | Self::Spark => Dialect::Java,
            Self::Moment => Dialect::Moment,
            Self::Postgres => Dialect::Postgres,
            Self::Go => Dialect::Go,
            Self::Datamapper => Dialect::Datamapper,
        }
    }

    /// The year that the tool takes the last two digits of `year` for.
    pub fn full_year(self, year: i32) -> i32 {
        let first = match self {
            Self::Dotnet => 1950,
            Self::Python | Self::Pandas | Self::DuckDb | Self::GnuDate | Self::Moment | Self::Go => 1969,
            Self::Polars | Self::Postgres => 1970,
            Self::Java | Self::Spark | Self::Datamapper => 2000,
        };
        first + (year - first).rem_euclid(100)
    }

    /// The decimal places of a second that its values hold.
    pub fn places(self) -> u32 {
        match self {
            Self::Moment | Self::Datamapper => 3,
            Self::Python | Self::Polars | Self::DuckDb | Self::Spark | Self::Postgres => 6,
            Self::Dotnet => 7,
            Self::Pandas | Self::GnuDate | Self::Java | Self::Go => 9,
        }
    }
}
