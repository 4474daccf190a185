//! Equality and order.

use std::cmp::Ordering;

use super::cell::Cell;
use super::decimal::Decimal;
use super::number::Number;
use crate::table::columns::column::Column;
use crate::table::origin::DataError;
use crate::time::{DateTime, Kind, Zone};

pub fn equal(left: Cell, right: Cell) -> bool {
    match (left, right) {
        (Cell::Text(left), Cell::Text(right)) => left == right,
        (Cell::Choice(choice), Cell::Text(text)) | (Cell::Text(text), Cell::Choice(choice)) => {
            choice.group.find(text) == Some(choice)
        }
        (Cell::Zone(left), Cell::Zone(right)) => left == right,
        (Cell::Array(left), Cell::Array(right)) => {
            left.len() == right.len()
                && left.values().zip(right.values()).all(|(left, right)| equal(left.cell(), right.cell()))
        }
        (Cell::Entity(left), Cell::Entity(right)) => {
            let same = |(name, cell): (&super::names::Name, Cell)| {
                right.has(name) && right.get(name).is_some_and(|other| equal(cell, other))
            };
            left.properties().count() == right.properties().count() && left.properties().all(same)
        }
        _ => (left.is_null() && right.is_null()) || order(left, right) == Some(Ordering::Equal),
    }
}

/// How two values compare, or `None` if they are not of one sort.
#[inline(always)]
pub fn order(left: Cell, right: Cell) -> Option<Ordering> {
    match (left, right) {
        (Cell::Int(left), Cell::Int(right)) => Some(left.cmp(&right)),
        (Cell::Text(left), Cell::Text(right)) => Some(order_characters(left, right)),
        (Cell::Date(left), Cell::Date(right)) => Some(left.compare(right)),
        (Cell::Bool(left), Cell::Bool(right)) => Some(left.cmp(&right)),
        (Cell::Choice(left), Cell::Choice(right)) => (left.group == right.group).then(|| left.index.cmp(&right.index)),
        _ => Some(left.number()?.compare(right.number()?).then_with(|| order_digits(left, right))),
    }
}

/// For two numbers that share their nearest double.
fn order_digits(left: Cell, right: Cell) -> Ordering {
    let decimal = |cell: Cell| match cell {
        Cell::Text(text) | Cell::Digits(text) => Decimal::parse(text),
        Cell::Int(whole) => Some(i128::from(whole).into()),
        _ => None,
    };
    decimal(left).and_then(|left| left.compare(decimal(right)?)).unwrap_or(Ordering::Equal)
}

/// By UTF-16 code unit, as in SCL. Bytes agree with that except around surrogates.
pub fn order_characters(left: &str, right: &str) -> Ordering {
    match left.bytes().zip(right.bytes()).find(|(left, right)| left != right) {
        None => left.len().cmp(&right.len()),
        Some((0xEE.., 0xEE..)) => left.encode_utf16().cmp(right.encode_utf16()),
        Some((left, right)) => left.cmp(&right),
    }
}

/// A value in a form that has a total order. The variants' order is that of mixed keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Bool(bool),
    Number(u64, u32),
    Date(i64, u32),
    Text(TextKey<'a>),
    Several(Vec<Key<'a>>),
    Null,
}

impl Key<'_> {
    const START_BITS: u32 = 93;
    pub(crate) const NULL_START: u128 = 5 << Self::START_BITS;

    /// 96 bits that order keys as they do themselves, and whether two keys with these bits must be equal.
    #[inline(always)]
    pub(crate) fn start(&self) -> (u128, bool) {
        let (rank, bits, is_whole): (u128, u128, _) = match *self {
            Self::Bool(truth) => (0, truth.into(), true),
            // What a 64-bit integer adds to its nearest double is at most 512 either way.
            Self::Number(high, low) => {
                let near = low.clamp((1 << 31) - (1 << 15), (1 << 31) + (1 << 15) - 1);
                (
                    1,
                    u128::from(high) << 16 | u128::from(near.wrapping_add(1 << 15) as u16),
                    (low ^ 1 << 31).wrapping_add(1 << 14) < 1 << 15,
                )
            }
            Self::Date(seconds, nanos) => (2, ((seconds + (1 << 40)) as u128) << 32 | u128::from(nanos), true),
            Self::Text(TextKey(text)) => {
                // From these bytes on, UTF-16 has another order than UTF-8.
                let (mut start, mut len) = ([0; 16], 0);
                for (slot, byte) in start[5..].iter_mut().zip(text.bytes()) {
                    *slot = byte.min(0xEE);
                    if byte >= 0xEE {
                        break;
                    }
                    len += 1;
                }
                (3, u128::from_be_bytes(start), len == text.len() && !text.ends_with('\0'))
            }
            Self::Several(_) => (4, 0, false),
            Self::Null => return (Self::NULL_START, true),
        };
        (rank << Self::START_BITS | bits, is_whole)
    }
}

#[derive(PartialEq, Eq)]
pub struct TextKey<'a>(&'a str);

impl Ord for TextKey<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        order_characters(self.0, other.0)
    }
}

impl PartialOrd for TextKey<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Makes the keys of one column.
#[derive(Clone, Copy)]
pub struct Keys {
    /// Where dates without a zone are taken to be, if the column also has instants.
    zone: Option<Zone>,
}

impl Keys {
    pub fn of(column: &Column) -> Self {
        let zone_of = |cell| if let Cell::Date(date) = cell { date.zone() } else { None };
        let has_instants = column.reading().map_or_else(|| column.has_dates(), |(reading, _)| reading.has_instants());
        Self { zone: if has_instants { column.cells().find_map(zone_of) } else { None } }
    }

    /// Text that is a plain number counts as one, and a blank as `Null`.
    #[inline(always)]
    pub fn key<'a>(&self, cell: Cell<'a>) -> Result<Key<'a>, DataError> {
        let number = |number: Number| {
            let (high, low) = number.sort_key();
            Key::Number(high, low)
        };
        Ok(match cell {
            Cell::Date(date) => {
                let (seconds, nanos) = self.moment(date);
                Key::Date(seconds, nanos)
            }
            Cell::Bool(truth) => Key::Bool(truth),
            Cell::Choice(choice) => number(Number::Int(choice.index as i64)),
            _ if cell.is_blank() => Key::Null,
            Cell::Text(text) | Cell::Digits(text)
                if text.len() > 18
                    && let Some(key) = long_integer(text) =>
            {
                key
            }
            Cell::Text(text) => cell.number().map_or(Key::Text(TextKey(text)), number),
            _ => return cell.number().map_or_else(|| self.compound(cell), |found| Ok(number(found))),
        })
    }

    #[inline(always)]
    fn moment(&self, date: DateTime) -> (i64, u32) {
        let date = match self.zone {
            Some(zone) if date.kind() != Kind::Instant => date.assume_in(zone).unwrap_or(date),
            _ => date,
        };
        (date.unix_seconds(), date.nanosecond())
    }

    #[inline(never)]
    fn compound<'a>(&self, cell: Cell<'a>) -> Result<Key<'a>, DataError> {
        match cell {
            Cell::Array(super::array::Array::Items(items)) => {
                items.cells().map(|item| self.key(item)).collect::<Result<_, _>>().map(Key::Several)
            }
            _ => Err(DataError::new(format!("{} has no order", cell.describe()))
                .hint("pick what to go by, as in (<>['name'])")),
        }
    }
}

/// An integer past 64 bits, such as a card's number: its nearest double, and what it adds to that.
fn long_integer<'a>(text: &str) -> Option<Key<'a>> {
    let whole = text.trim_ascii().parse::<i128>().ok().filter(|whole| i64::try_from(*whole).is_err())?;
    let rest = (whole - whole as f64 as i128).clamp(i32::MIN.into(), i32::MAX.into());
    Some(Key::Number(Number::Float(whole as f64).sort_key().0, rest as u32 ^ 1 << 31))
}
