use serde::{Deserialize, Serialize};

/// A choice in a column's menu. Units, parts and the like are named as a script names them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Action {
    /// `format` is a pattern or a named format.
    Write {
        format: String,
        dialect: Option<String>,
        locale: Option<String>,
    },
    /// `from` is where times without an offset were written.
    Zone {
        from: Option<String>,
        to: String,
        disambiguation: Option<String>,
    },
    ReadDates {
        order: Option<String>,
        format: Option<String>,
    },
    ReadNumbers {
        locale: Option<String>,
    },
    ReadDurations {
        unit: String,
        clock: Option<String>,
    },
    /// `time` is a column of times of day.
    Combine {
        time: String,
    },
    /// Without a name, the new column gets one that says what it holds.
    Add {
        what: Addition,
        name: Option<String>,
    },
    /// ISO dates or local times. The whole of the last day, or second, is kept.
    Range {
        from: Option<String>,
        to: Option<String>,
    },
    Sort {
        descending: bool,
    },
    /// Of whole rows, or of this column's values.
    Distinct {
        rows: bool,
    },
    /// `zeros` are the columns that get 0 in the new rows.
    Fill {
        unit: String,
        by: Option<String>,
        zeros: Vec<String>,
    },
    /// `unit` is for a column of dates.
    Group {
        unit: Option<String>,
        totals: Vec<String>,
    },
    Rename {
        name: String,
    },
    Remove,
    /// `reader` is that of an [`super::OtherFile`], and `key` and `columns` are among its columns.
    LookUp {
        file: String,
        reader: String,
        key: String,
        columns: Vec<String>,
    },
}

/// What a new column is worked out from a column of dates.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Addition {
    /// One of DatePart's, or `MonthName` or `WeekdayName`.
    Part {
        part: String,
    },
    /// `unit` may also be `Workday`, here and below.
    Amount {
        amount: i32,
        unit: String,
    },
    Age,
    Between {
        end: String,
        unit: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ScriptChange {
    pub script: String,
    /// The lines that are new, and those that are gone.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// The column in which the effect shows.
    pub column: Option<String>,
}

/// Why an action cannot apply, in words for the person who chose it.
pub(super) type Result<T> = std::result::Result<T, String>;
