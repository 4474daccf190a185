use super::decimal::Decimal;
use super::number::Number;
use crate::table::model::{Array, Table};
pub use crate::table::model::{Cell, Value};

/// The longest text that a script may build, other than by writing a table.
pub const MAX_TEXT_BYTES: usize = 512 << 20;
/// The longest array that a script may build.
pub const MAX_ITEMS: usize = 50_000_000;

impl Value {
    pub const NOTHING: Value = Value::Plain(Cell::Nothing);
    pub const NULL: Value = Value::Plain(Cell::Null);

    #[inline]
    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Plain(cell) => *cell,
            Self::Digits(digits) => Cell::Digits(digits),
            Self::Text(text) => Cell::Text(text),
            Self::Array(array) => Cell::Array(array),
            Self::Entity(entity) => Cell::Entity(entity),
            Self::Bytes(bytes) => Cell::Bytes(bytes),
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Plain(Cell::Nothing))
    }
}

impl<'a> Cell<'a> {
    pub fn to_value(self) -> Value {
        match self {
            Self::Nothing => Value::NOTHING,
            Self::Null => Value::NULL,
            Self::Bool(truth) => truth.into(),
            Self::Int(whole) => whole.into(),
            Self::Float(number) => Value::Plain(Cell::Float(number)),
            Self::Date(date) => Value::Plain(Cell::Date(date)),
            Self::Choice(choice) => Value::Plain(Cell::Choice(choice)),
            Self::Zone(zone) => Value::Plain(Cell::Zone(zone)),
            Self::Digits(digits) => Value::Digits(digits.into()),
            Self::Text(text) => text.into(),
            Self::Array(array) => Value::Array(array.clone()),
            Self::Entity(entity) => Value::Entity(entity.clone()),
            Self::Bytes(bytes) => Value::Bytes(bytes.clone()),
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self, Self::Null | Self::Nothing)
    }

    /// Null, or text with nothing but spaces.
    #[inline(always)]
    pub fn is_blank(self) -> bool {
        match self {
            Self::Text(text) => !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && text.trim().is_empty(),
            _ => self.is_null(),
        }
    }

    /// What a script sees where a row lacks a property that other rows have.
    #[inline]
    pub fn or_null(self) -> Self {
        if self.is_null() { Self::Null } else { self }
    }

    /// The number that this is, or that its text plainly spells.
    #[inline(always)]
    pub fn number(self) -> Option<Number> {
        match self {
            Self::Int(whole) => Some(Number::Int(whole)),
            Self::Float(number) => Some(Number::Float(number)),
            Self::Text(text) | Self::Digits(text) => Number::parse(text),
            _ => None,
        }
    }

    /// The number that `text` plainly spells, kept as that text if a double would change its digits.
    ///
    /// So long a number with leading zeros is a code, and no number.
    #[inline]
    pub fn exact_number(text: &'a str) -> Option<Self> {
        const ALWAYS_KEPT: usize = 15;
        Some(match Number::parse(text)? {
            Number::Float(_) if text.len() > ALWAYS_KEPT => {
                // Those who read the digits later expect them as JSON has them.
                let digits = text.trim_ascii().trim_start_matches('+');
                let is_tidy = matches!(digits.trim_start_matches('-').as_bytes(), [b'1'..=b'9', ..] | [b'0', b'.', ..])
                    && !digits.ends_with('.');
                match Decimal::parse(text).and_then(Decimal::number) {
                    Some(number) => number.cell(),
                    None => is_tidy.then_some(Self::Digits(digits))?,
                }
            }
            number => number.cell(),
        })
    }

    /// Whether `number`, which is this cell's, lacks digits of it that count: those down to about the thousandths.
    #[inline]
    pub fn loses_digits_as(self, number: Number) -> bool {
        matches!((number, self), (Number::Float(large), Self::Text(text) | Self::Digits(text))
            if large.abs() >= 1e12 && !matches!(Self::exact_number(text), Some(Cell::Float(_))))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Digits(_))
    }

    /// How many arrays and entities deep this goes.
    pub fn depth(self) -> usize {
        match self {
            Self::Array(array) => array.depth(),
            Self::Entity(entity) => entity.depth(),
            _ => 0,
        }
    }

    /// The cells of an array that is no table, or else this one cell: how "a name or an array" is read.
    pub fn one_or_many(self) -> Vec<Cell<'a>> {
        match self {
            Self::Array(Array::Items(items)) => items.cells().collect(),
            Self::Nothing => Vec::new(),
            _ => vec![self],
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Plain(Cell::Bool(truth))
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Self {
        Self::Plain(Cell::Int(whole))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        Self::Array(Array::Table(table))
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::Array(items.into_iter().collect::<Vec<_>>().into())
    }
}

impl Number {
    pub fn cell(self) -> Cell<'static> {
        match self {
            Self::Int(whole) => Cell::Int(whole),
            Self::Float(number) => Cell::Float(number),
        }
    }
}
