//! Dates as an Arrow array of one type.

use std::sync::Arc;

use arrow_array::{ArrayRef, Date32Array, TimestampMicrosecondArray, TimestampNanosecondArray};
use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer};
use datewright_core::api::{DateType, TypeNeeds};
use datewright_core::chunks::{self, ROWS};
use datewright_core::time::{DateTime, DateTimes, Zone};

pub fn needs_of(lists: &[DateTimes]) -> TypeNeeds {
    let needs = chunks::map(lists, |list| TypeNeeds::of(list.iter().flatten()));
    needs.into_iter().fold(TypeNeeds::default(), TypeNeeds::merge)
}

/// Each of `lists` but the last has [`ROWS`] rows. Instants are shown in `zone` if that has a name, and else in UTC.
pub fn array(lists: &[DateTimes], date_type: DateType, source_zone: Option<Zone>, zone: Option<Zone>) -> ArrayRef {
    let DateType::Timestamp { is_instant, in_nanoseconds } = date_type else {
        let (days, nulls) = numbers(lists, |date| date.unix_days() as i32);
        return Arc::new(Date32Array::new(days, nulls));
    };
    let (counts, nulls) = numbers(lists, |value| date_type.count(value, source_zone));
    // Polars has no type for a fixed offset.
    let zone = is_instant.then(|| zone.and_then(Zone::name).unwrap_or("UTC"));
    if in_nanoseconds {
        Arc::new(TimestampNanosecondArray::new(counts, nulls).with_timezone_opt(zone))
    } else {
        Arc::new(TimestampMicrosecondArray::new(counts, nulls).with_timezone_opt(zone))
    }
}

fn numbers<T: ArrowNativeType>(
    lists: &[DateTimes],
    number: impl Fn(DateTime) -> T + Sync,
) -> (ScalarBuffer<T>, Option<NullBuffer>) {
    let len: usize = lists.iter().map(DateTimes::len).sum();
    let (mut numbers, mut is_present) = (vec![T::default(); len], vec![u8::MAX; len.div_ceil(8)]);
    let jobs = lists.iter().zip(numbers.chunks_mut(ROWS).zip(is_present.chunks_mut(ROWS / 8)));
    chunks::map(jobs, |(list, (numbers, is_present))| {
        for (row, (value, place)) in list.iter().zip(numbers).enumerate() {
            match value {
                Some(value) => *place = number(value),
                None => is_present[row / 8] &= !(1 << (row % 8)),
            }
        }
    });
    let nulls = NullBuffer::new(BooleanBuffer::new(Buffer::from_vec(is_present), 0, len));
    (numbers.into(), Some(nulls).filter(|nulls| nulls.null_count() > 0))
}
