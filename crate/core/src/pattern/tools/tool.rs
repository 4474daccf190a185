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

/// Each tool, with its title, its dialect, the first year that two digits stand for, and its places of a second.
static TOOLS: [(Tool, &str, Dialect, i32, u32); 12] = [
    (Tool::Dotnet, ".NET", Dialect::Dotnet, 1950, 7),
    (Tool::Python, "Python", Dialect::Strftime, 1969, 6),
    (Tool::Pandas, "pandas", Dialect::Strftime, 1969, 9),
    (Tool::Polars, "Polars", Dialect::Strftime, 1970, 6),
    (Tool::DuckDb, "DuckDB", Dialect::Strftime, 1969, 6),
    (Tool::GnuDate, "GNU date", Dialect::Strftime, 1969, 9),
    (Tool::Java, "Java", Dialect::Java, 2000, 9),
    (Tool::Spark, "Spark SQL", Dialect::Java, 2000, 6),
    (Tool::Moment, "Moment", Dialect::Moment, 1969, 3),
    (Tool::Postgres, "PostgreSQL", Dialect::Postgres, 1970, 6),
    (Tool::Go, "Go", Dialect::Go, 1969, 9),
    (Tool::Datamapper, "DataMapper", Dialect::Datamapper, 2000, 3),
];

impl Tool {
    pub fn all() -> impl Iterator<Item = Self> {
        TOOLS.iter().map(|row| row.0)
    }

    fn row(self) -> (Self, &'static str, Dialect, i32, u32) {
        *TOOLS.iter().find(|row| row.0 == self).expect("every tool is in the table")
    }

    pub fn title(self) -> &'static str {
        self.row().1
    }

    pub(super) fn dialect(self) -> Dialect {
        self.row().2
    }

    /// The year that the tool takes the last two digits of `year` for.
    pub fn full_year(self, year: i32) -> i32 {
        let first = self.row().3;
        first + (year - first).rem_euclid(100)
    }

    /// The decimal places of a second that its values hold.
    pub fn places(self) -> u32 {
        self.row().4
    }
}
