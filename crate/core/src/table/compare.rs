//! Equality and order.

use std::cmp::Ordering;

use super::{Cell, Column, DataError, Number, batches};
use crate::chunks;
use crate::time::{Kind, Stamp, Zone};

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
            let same = |(name, cell): (&super::Name, Cell)| {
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
        (Cell::Text(left), Cell::Text(right)) => Some(order_texts(left, right)),
        (Cell::Date(left), Cell::Date(right)) => Some(left.compare(right)),
        (Cell::Bool(left), Cell::Bool(right)) => Some(left.cmp(&right)),
        (Cell::Choice(left), Cell::Choice(right)) => (left.group == right.group).then(|| left.index.cmp(&right.index)),
        _ => Some(left.number()?.compare(right.number()?)),
    }
}

/// By UTF-16 code unit, as in SCL. Bytes agree with that except around surrogates.
fn order_texts(left: &str, right: &str) -> Ordering {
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
    Date(u64, u32),
    Text(TextKey<'a>),
    Several(Vec<Key<'a>>),
    Null,
}

#[derive(PartialEq, Eq)]
pub struct TextKey<'a>(&'a str);

impl Ord for TextKey<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        order_texts(self.0, other.0)
    }
}

impl PartialOrd for TextKey<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Makes the keys of one column.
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
    #[inline]
    pub fn key<'a>(&self, cell: Cell<'a>) -> Result<Key<'a>, DataError> {
        let number = |number: Number| {
            let (high, low) = number.sort_key();
            Key::Number(high, low)
        };
        Ok(match cell {
            Cell::Date(date) => {
                let (high, low) = self.date_bits(date);
                Key::Date(high, low)
            }
            Cell::Bool(truth) => Key::Bool(truth),
            Cell::Choice(choice) => number(Number::Int(choice.index as i64)),
            _ if cell.is_blank() => Key::Null,
            Cell::Text(text) => cell.number().map_or(Key::Text(TextKey(text)), number),
            _ => return cell.number().map_or_else(|| self.compound(cell), |found| Ok(number(found))),
        })
    }

    #[inline(always)]
    fn date_bits(&self, date: Stamp) -> (u64, u32) {
        let date = match self.zone {
            Some(zone) if date.kind() != Kind::Instant => date.assume_in(zone).unwrap_or(date),
            _ => date,
        };
        (date.unix_seconds() as u64 ^ 1 << 63, date.nanosecond())
    }

    fn compound<'a>(&self, cell: Cell<'a>) -> Result<Key<'a>, DataError> {
        match cell {
            Cell::Array(super::Array::Items(items)) => {
                items.cells().map(|item| self.key(item)).collect::<Result<_, _>>().map(Key::Several)
            }
            _ => Err(DataError::new(format!("{} has no order", cell.describe()))
                .hint("pick what to go by, as in (<>['name'])")),
        }
    }
}

/// The rows of `column` in the order of its cells. Ties keep their order, and nulls come last either way.
pub fn sorted_rows(column: &Column, descending: bool) -> Result<Vec<u32>, DataError> {
    let keys = Keys::of(column);
    if let Some(rows) = sort_packed(column, &keys, descending) {
        return Ok(rows);
    }
    let keyed: Vec<Key> = column.cells().map(|cell| keys.key(cell)).collect::<Result<_, _>>()?;
    let mut rows: Vec<u32> = (0..column.len() as u32).collect();
    chunks::sort_by(&mut rows, |left, right| {
        let (first, second) = (&keyed[*left as usize], &keyed[*right as usize]);
        let reversed = descending && *first != Key::Null && *second != Key::Null;
        if reversed { second.cmp(first) } else { first.cmp(second) }.then(left.cmp(right))
    });
    Ok(rows)
}

/// Sorts a column of only dates, or only numbers, as integers that hold the key above the row.
fn sort_packed(column: &Column, keys: &Keys, descending: bool) -> Option<Vec<u32>> {
    let of_dates = column.has_dates();
    let mut packed = vec![0u128; column.len()];
    let packs = chunks::map(chunks::ranges(column.len()).zip(packed.chunks_mut(chunks::ROWS)), |(rows, packed)| {
        let mut slots = packed.iter_mut();
        for batch in batches(rows) {
            for ((cell, row), slot) in column.gather(&batch).iter().zip(&batch).zip(&mut slots) {
                let bits = match cell {
                    Cell::Date(date) => Some(keys.date_bits(*date)),
                    _ if cell.is_blank() => None,
                    _ => Some(cell.number().filter(|_| !of_dates)?.sort_key()),
                };
                let key = bits.map(|(high, low)| u128::from(high) << 32 | u128::from(low));
                *slot = key.map_or(u128::MAX, |key| if descending { !key } else { key }) << 32 | u128::from(*row);
            }
        }
        Some(())
    });
    packs.into_iter().collect::<Option<()>>()?;
    chunks::sort_by(&mut packed, u128::cmp);
    Some(packed.iter().map(|key| *key as u32).collect())
}
