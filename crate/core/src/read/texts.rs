//! What the reader is given: a column of text.

use std::ops::Range;

pub trait Texts: Sync {
    fn len(&self) -> usize;

    fn get(&self, row: usize) -> &str;

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends some rows, which spares a dynamic call for each.
    fn fill<'a>(&'a self, rows: Range<usize>, batch: &mut Vec<&'a str>) {
        batch.extend(rows.map(|row| self.get(row)));
    }
}

impl<S: AsRef<str> + Sync> Texts for Vec<S> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn get(&self, row: usize) -> &str {
        self[row].as_ref()
    }
}

pub const SAMPLE_ROWS: usize = 500;

/// Rows from all over a column.
pub fn sample(texts: &dyn Texts) -> Vec<&str> {
    // An odd step does not fall in with data that alternates.
    (0..texts.len()).step_by((texts.len() / SAMPLE_ROWS) | 1).map(|row| texts.get(row)).collect()
}

/// Whether `text` is blank, or one of the words that stand for a missing value.
#[inline]
pub fn is_null_word(text: &str) -> bool {
    !text.as_bytes().last().is_some_and(u8::is_ascii_digit) && is_listed_as_null(text)
}

fn is_listed_as_null(text: &str) -> bool {
    let text = text.trim();
    text.len() <= 4 && ["", "-", "NA", "N/A", "NULL", "NaT", "None"].iter().any(|word| word.eq_ignore_ascii_case(text))
}
