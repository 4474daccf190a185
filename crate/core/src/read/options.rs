//! What a caller can say about how to read. Scripts, JavaScript, its types and Python all follow the list below.

use super::option_value::{OptionError, OptionKind, OptionValue, RangePart, YearMax, YearRange};
use crate::pattern::Dialect;
use crate::time::{Calendar, DateTime, Disambiguation, Locale, Order, Zone};

/// One option, as hosts offer it.
pub struct ReadOption {
    /// For each [`Naming`].
    names: [&'static str; 3],
    pub help: &'static str,
    pub kind: OptionKind,
    /// Takes the value as text: one item, or several for a list.
    pub set: fn(&mut ReadOptions, &[String]) -> Result<(), OptionError>,
}

/// Whose names for the options a message uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Script,
    Api,
    Python,
}

impl ReadOption {
    pub const fn name(&self, naming: Naming) -> &'static str {
        self.names[naming as usize]
    }
}

macro_rules! read_options {
    ($(#[doc = $help:literal] $script:ident $field:ident $js:literal: $type:ty = $typescript:literal;)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct ReadOptions {
            /// Patterns and named formats, tried in turn. None at all means `auto`.
            pub formats: Vec<String>,
            pub dialect: Dialect,
            $(#[doc = $help] pub $field: Option<$type>,)+
            /// The run's zone. It gives abbreviations their meaning and never moves a value.
            pub zone: Option<Zone>,
            pub now: DateTime,
        }

        /// An option with the value that would settle a flagged cell.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Setting {
            /// An entry to try after `auto`, so that it takes no cell that is read already.
            Formats(String),
            $($script($type),)+
        }

        pub const READ_OPTIONS: &[ReadOption] = &[
            ReadOption {
                names: ["Formats", "formats", "formats"],
                help: "Patterns to try in order, or names such as auto, iso, excel, unix and month.",
                kind: OptionKind::Texts,
                set: |options, items| {
                    options.formats = items.to_vec();
                    Ok(())
                },
            },
            ReadOption {
                names: ["Dialect", "dialect", "dialect"],
                help: "Whose letters the patterns are written in.",
                kind: Dialect::KIND,
                set: |options, items| OptionValue::parse(items).map(|dialect| options.dialect = dialect),
            },
            $(ReadOption {
                names: [stringify!($script), $js, stringify!($field)],
                help: $help.trim_ascii_start(),
                kind: <$type>::KIND,
                set: |options, items| OptionValue::parse(items).map(|value| options.$field = Some(value)),
            },)+
        ];

        /// The same options as a TypeScript interface.
        pub const READ_OPTIONS_TYPESCRIPT: &str = concat!(
            "export interface ReadOptions {\n",
            "/** Patterns to try in order, or names such as auto, iso, excel, unix and month. */\n",
            "formats?: readonly string[];\n",
            "/** Whose letters the patterns are written in. */\ndialect?: Dialect;\n",
            $("/**", $help, " */\n", $js, "?: ", $typescript, ";\n",)+
            "}"
        );

        impl ReadOptions {
            pub fn new(now: DateTime) -> Self {
                Self { formats: Vec::new(), dialect: Dialect::default(), $($field: None,)+ zone: None, now }
            }

            /// The options that are set, other than the formats and their dialect.
            pub fn settings(&self) -> Vec<Setting> {
                [$(self.$field.clone().map(Setting::$script),)+].into_iter().flatten().collect()
            }

            /// These options, with `setting` made.
            pub fn with(mut self, setting: &Setting) -> Self {
                match setting.clone() {
                    Setting::Formats(format) => {
                        self.formats.extend(self.formats.is_empty().then(|| "auto".to_owned()));
                        self.formats.push(format);
                    }
                    $(Setting::$script(value) => self.$field = Some(value),)+
                }
                self
            }
        }

        impl Setting {
            pub fn name(&self, naming: Naming) -> &'static str {
                let names = match self {
                    Self::Formats(_) => READ_OPTIONS[0].names,
                    $(Self::$script(_) => [stringify!($script), $js, stringify!($field)],)+
                };
                names[naming as usize]
            }

            /// The value, as the option's `set` takes it.
            pub fn items(&self) -> (OptionKind, Vec<String>) {
                match self {
                    Self::Formats(format) => (OptionKind::Texts, vec!["auto".to_owned(), format.clone()]),
                    $(Self::$script(value) => (<$type>::KIND, value.items()),)+
                }
            }
        }
    };
}

read_options! {
    /// The language of month names, and the order where the column proves none.
    Locale locale "locale": Locale = "string";
    /// The order of day, month and year in all-numeric dates. One that contradicts it is invalid.
    Order order "order": Order = "'DMY' | 'MDY' | 'YMD'";
    /// Where times without an offset were written. They become instants.
    SourceZone source_zone "sourceZone": Zone = "string";
    /// Which to take for a time that a clock change skipped or repeated.
    Disambiguation disambiguation "disambiguation": Disambiguation = "'earlier' | 'later'";
    /// The last year of the century that two-digit years fall in.
    TwoDigitYearMax two_digit_year_max "twoDigitYearMax": YearMax = "number";
    /// A date without a year gets the latest that keeps it on or before this day.
    NotAfter not_after "notAfter": DateTime = "string";
    /// The first and the last year to accept. Without it, a year far from its column's is flagged.
    Years years "years": YearRange = "readonly [number, number]";
    /// The calendar that the dates are written in.
    Calendar calendar "calendar": Calendar = "'gregorian' | 'buddhist' | 'minguo' | 'persian' | 'hijri'";
    /// Whether a spreadsheet swapped the day and month of the year-first dates and serials.
    Swapped swapped "swapped": bool = "boolean";
    /// Which to keep where a cell has two dates or times, as a range does.
    Range range "range": RangePart = "'first' | 'second'";
    /// Days that stand for no date, such as 1900-01-01. Their cells are empty.
    NullDates null_dates "nullDates": Vec<DateTime> = "readonly string[]";
}

impl ReadOptions {
    /// For text where no result hangs on the century of a two-digit year.
    pub fn without_clock() -> Self {
        Self::new(DateTime::from_ymd(2049, 12, 31).expect("this is a date"))
    }
}
