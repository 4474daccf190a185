//! A data frame's columns as a script's, and back.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, Float64Type, Int64Type, TimestampMicrosecondType, TimestampNanosecondType};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray};
use arrow_schema::{DataType, TimeUnit};
use datewright_core::api::{TypeConflict, TypeLimits};
use datewright_core::chunks;
use datewright_core::read::Texts;
use datewright_core::table::{Cell, Column};
use datewright_core::time::{DateTime, DateTimes, Zone};

use crate::dates;
use crate::texts::Chunks;

/// A double keeps so many decimal digits for certain.
const DOUBLE_DIGITS: usize = 15;

/// `arrays` have one of the types that `_arrow.py` lets through to a script.
pub fn column_of(name: &str, arrays: Vec<ArrayRef>) -> Result<Column, String> {
    let zone = match arrays.first().map(|array| array.data_type()) {
        Some(DataType::Timestamp(_, Some(zone))) => Some(Zone::parse(zone).map_err(|error| error.to_string())?),
        _ => None,
    };
    let given = Chunks::new(arrays);
    Column::try_build(given.len(), &|mut rows, chunk| {
        rows.try_for_each(|row| {
            let beyond = || format!("row {} of column '{name}' is outside the years 1 to 9999", row + 1);
            cell(&given, row, zone).map(|cell| chunk.push(cell)).ok_or_else(beyond)
        })
    })
}

fn cell(given: &Chunks, row: usize, zone: Option<Zone>) -> Option<Cell<'_>> {
    let (array, at) = given.locate(row);
    let time = |nanos: i128| {
        let instant = DateTime::from_unix_nanos(nanos, zone.unwrap_or(Zone::UTC))?;
        Some(Cell::Date(if zone.is_some() { instant } else { instant.local() }))
    };
    match array.data_type() {
        _ if array.is_null(at) => Some(Cell::Null),
        DataType::Boolean => Some(Cell::Bool(array.as_boolean().value(at))),
        DataType::Int64 => Some(Cell::Int(array.as_primitive::<Int64Type>().value(at))),
        DataType::Float64 => Some(match array.as_primitive::<Float64Type>().value(at) {
            number if number.is_nan() => Cell::Null,
            number => Cell::Float(number),
        }),
        DataType::Date32 => {
            DateTime::from_unix_days(array.as_primitive::<Date32Type>().value(at).into()).map(Cell::Date)
        }
        DataType::Timestamp(TimeUnit::Nanosecond, _) => {
            time(array.as_primitive::<TimestampNanosecondType>().value(at).into())
        }
        DataType::Timestamp(..) => time(i128::from(array.as_primitive::<TimestampMicrosecondType>().value(at)) * 1000),
        _ => Some(Cell::Text(given.get(row))),
    }
}

/// The narrowest type that holds every cell. Cells of several kinds are given as they print.
pub fn array_of(name: &str, column: &Column) -> Result<ArrayRef, String> {
    let cells = || column.scan(0..column.len()).map(|(_, cell)| cell);
    let has_values = cells().any(|cell| !cell.is_blank());
    // A blank cell of a file stays blank text when the rest of its column is converted.
    let all = |test: fn(Cell) -> bool| has_values && cells().all(|cell| cell.is_blank() || test(cell));
    Ok(if all(|cell| matches!(cell, Cell::Date(_))) || !has_values && column.has_dates() {
        dates_of(name, column)?
    } else if all(|cell| matches!(cell, Cell::Bool(_))) {
        Arc::new(cells().map(|cell| if let Cell::Bool(it) = cell { Some(it) } else { None }).collect::<BooleanArray>())
    } else if all(|cell| matches!(cell, Cell::Int(_))) {
        Arc::new(cells().map(|cell| cell.number()?.whole()).collect::<Int64Array>())
    } else if all(fits_double) {
        Arc::new(cells().map(|cell| cell.number().map(|number| number.float())).collect::<Float64Array>())
    } else {
        Arc::new(cells().map(|cell| (!cell.is_null()).then(|| cell.to_string())).collect::<LargeStringArray>())
    })
}

fn fits_double(cell: Cell) -> bool {
    match cell {
        Cell::Float(_) => true,
        Cell::Int(whole) => whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS,
        Cell::Digits(digits) => digits.trim_matches(['-', '0', '.']).replace('.', "").len() <= DOUBLE_DIGITS,
        _ => false,
    }
}

fn dates_of(name: &str, column: &Column) -> Result<ArrayRef, String> {
    let date = |(_, cell): (usize, Cell)| if let Cell::Date(date) = cell { Some(date) } else { None };
    let lists: Vec<DateTimes> = chunks::map(chunks::ranges(column.len()), |rows| column.scan(rows).map(date).collect());
    let limits = TypeLimits { holds_nanoseconds: true, ..TypeLimits::default() };
    let date_type = dates::needs_of(&lists).date_type(limits).map_err(|conflict| match conflict {
        TypeConflict::MixedOffsets(with, without) => format!(
            "column '{name}' has values with an offset ({with}) and without ({without}), and no type holds both; \
             place the latter with SourceZone or DateInZone, or write the column with FormatDates"
        ),
        TypeConflict::TooFine => {
            format!("column '{name}' has nanoseconds and far years, and no type holds both; write it with FormatDates")
        }
    })?;
    let mut zones = lists.iter().flat_map(DateTimes::iter).flatten().map(DateTime::zone);
    let shared = zones.next().flatten().filter(|&first| zones.all(|zone| zone == Some(first)));
    Ok(dates::array(&lists, date_type, None, shared))
}
