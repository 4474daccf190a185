//! Puts rows in the order of their keys.

use std::cmp::Ordering;

use crate::chunks;
use crate::table::columns::column::{Column, batches};
use crate::table::origin::DataError;
use crate::table::value::compare::{Key, Keys};

/// The rows in the order of the first column, with ties settled by the next. Nulls come last either way.
pub fn sorted_rows(columns: &[Column], descending: bool) -> Result<Vec<u32>, DataError> {
    let Some((last, earlier)) = columns.split_last() else { return Ok(Vec::new()) };
    // Each sort keeps the order of ties, so the key that matters most goes last.
    earlier.iter().try_rfold(by_one(last, descending)?, |rows, column| {
        let order = by_one(&column.pick(rows.clone()), descending)?;
        Ok(order.into_iter().map(|position| rows[position as usize]).collect())
    })
}

fn order(left: &Key, right: &Key, descending: bool) -> Ordering {
    if descending && *left != Key::Null && *right != Key::Null { right.cmp(left) } else { left.cmp(right) }
}

/// Sorts integers that hold the start of each key above its row, and then whole keys only where those tie.
fn by_one(column: &Column, descending: bool) -> Result<Vec<u32>, DataError> {
    let keys = Keys::of(column);
    let mut packed = vec![0u128; column.len()];
    let pack = |(rows, packed): (_, &mut [u128])| {
        let (mut slots, mut all_whole) = (packed.iter_mut(), true);
        for batch in batches(rows) {
            for ((cell, row), slot) in column.gather(&batch).iter().zip(&batch).zip(&mut slots) {
                let key = keys.key(*cell)?;
                let (start, is_whole) = key.start();
                *slot = if descending && key != Key::Null { Key::NULL_START - 1 - start } else { start } << 32
                    | u128::from(*row);
                all_whole &= is_whole;
            }
        }
        Ok(all_whole)
    };
    let packs = chunks::map(chunks::ranges(column.len()).zip(packed.chunks_mut(chunks::ROWS)), pack);
    let all_whole = !packs.into_iter().collect::<Result<Vec<_>, DataError>>()?.contains(&false);
    chunks::sort(&mut packed);
    let mut rows: Vec<u32> = packed.iter().map(|key| *key as u32).collect();
    if !all_whole {
        let mut rest = rows.as_mut_slice();
        let runs = packed.chunk_by(|left, right| left >> 32 == right >> 32);
        let ties = runs.filter_map(|run| rest.split_off_mut(..run.len()).filter(|tied| tied.len() > 1));
        chunks::map(ties, |tied| {
            // Every key was made once above.
            let key = |(cell, row): (_, &u32)| (keys.key(cell).unwrap_or(Key::Null), *row);
            let mut keyed: Vec<_> = column.gather(tied).into_iter().zip(&*tied).map(key).collect();
            keyed.sort_unstable_by(|left, right| order(&left.0, &right.0, descending).then(left.1.cmp(&right.1)));
            tied.iter_mut().zip(keyed).for_each(|(slot, (_, row))| *slot = row);
        });
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::table::value::cell::{Cell, Value};
    use crate::time::{DateTime, Zone};

    fn value() -> impl Strategy<Value = Value> {
        let date = |(seconds, nanos)| DateTime::from_unix(seconds, nanos, Zone::UTC).map_or(Cell::Null, Cell::Date);
        let flat = prop_oneof![
            "(same start)?[a\0é\u{ff01}😀]{0,3}|-?[0-9]\\.?[05]?".prop_map(Value::from),
            prop_oneof![-2..2i64, (0..4i64).prop_map(|low| (1 << 60) + low), any::<i64>()].prop_map(Value::from),
            (prop_oneof![-2..2i64, -1 << 36..1i64 << 38], 0..2u32).prop_map(move |it| date(it).to_value()),
            any::<bool>().prop_map(Value::from),
        ];
        flat.prop_recursive(1, 4, 2, |flat| prop::collection::vec(flat, 0..3).prop_map(Value::from_iter))
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn packed_keys_sort_as_whole_ones_do(values in prop::collection::vec(value(), 0..30), descending: bool) {
            let column = Column::from(values);
            let key = |row: &u32| Keys::of(&column).key(column.cell(*row as usize)).unwrap();
            let mut rows: Vec<u32> = (0..column.len() as u32).collect();
            rows.sort_by(|left, right| order(&key(left), &key(right), descending));
            prop_assert_eq!(by_one(&column, descending).unwrap(), rows);
        }
    }
}
