//! Arrow's strings, as the reader wants them.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayAccessor, ArrayRef, LargeStringArray};
use arrow_schema::DataType;
use datewright_core::read::Texts;

/// A column in chunks.
pub struct Chunks {
    arrays: Vec<ArrayRef>,
    /// The row after each chunk's last.
    ends: Vec<usize>,
}

impl Chunks {
    pub fn new(arrays: Vec<ArrayRef>) -> Self {
        let ends = arrays.iter().scan(0, |end, array| {
            *end += array.len();
            Some(*end)
        });
        Self { ends: ends.collect(), arrays }
    }

    /// For chunks of strings or doubles. Arrow would write a large double with an exponent, which no date has.
    pub fn of_text(arrays: Vec<ArrayRef>) -> Self {
        let as_text = |array: ArrayRef| match array.as_primitive_opt::<Float64Type>() {
            Some(numbers) => {
                let texts = numbers.iter().map(|number| number.filter(|it| !it.is_nan()).map(|it| it.to_string()));
                Arc::new(texts.collect::<LargeStringArray>())
            }
            None => array,
        };
        Self::new(arrays.into_iter().map(as_text).collect())
    }

    /// The chunk that has `row`, and the row's place in it.
    pub fn locate(&self, row: usize) -> (&dyn Array, usize) {
        let chunk = self.ends.partition_point(|&end| end <= row);
        let array = &*self.arrays[chunk];
        (array, row + array.len() - self.ends[chunk])
    }
}

/// Gives `take` the strings in `rows`, with an empty one for a null.
fn each_text<'a>(array: &'a dyn Array, rows: Range<usize>, take: impl FnMut(&'a str)) {
    fn each<'a>(array: impl ArrayAccessor<Item = &'a str>, rows: Range<usize>, take: impl FnMut(&'a str)) {
        let nulls = array.nulls();
        rows.map(|row| if nulls.is_some_and(|it| it.is_null(row)) { "" } else { array.value(row) }).for_each(take);
    }
    match array.data_type() {
        DataType::Utf8 => each(array.as_string::<i32>(), rows, take),
        DataType::LargeUtf8 => each(array.as_string::<i64>(), rows, take),
        _ => each(array.as_string_view(), rows, take),
    }
}

impl Texts for Chunks {
    fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn get(&self, row: usize) -> &str {
        let ((array, row), mut found) = (self.locate(row), "");
        each_text(array, row..row + 1, |text| found = text);
        found
    }

    fn fill<'a>(&'a self, mut rows: Range<usize>, batch: &mut Vec<&'a str>) {
        while !rows.is_empty() {
            let (array, start) = self.locate(rows.start);
            let count = rows.len().min(array.len() - start);
            each_text(array, start..start + count, |text| batch.push(text));
            rows.start += count;
        }
    }
}
