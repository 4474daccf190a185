//! Which columns a suggested script should read as dates.

use super::names::is_date_name;
use crate::read::{DateReader, Look, State, Texts, is_null_word};
use crate::table::TextColumn;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Read,
    /// It might be dates, and only its owner knows.
    Offer,
    Leave,
}

/// A few hundred rows, spread evenly.
pub(crate) fn sampled_rows(len: usize) -> impl Iterator<Item = usize> {
    (0..len).step_by(len / 500 + 1)
}

/// A column that was pasted alone is meant as dates, so it is read even if that only shows what is wrong with it.
pub(crate) fn verdict(name: &str, look: &Look, texts: &TextColumn, is_alone: bool, reader: &DateReader) -> Verdict {
    let read_if = |is_meant| if is_meant { Verdict::Read } else { Verdict::Offer };
    let filled = || sampled_rows(texts.len()).map(|row| texts.get(row)).filter(|text| !is_null_word(text));
    match look {
        Look::Dates => Verdict::Read,
        Look::Numbers { .. } => read_if(is_alone || is_date_name(name)),
        Look::Months { .. } => read_if(is_alone),
        _ if is_alone && filled().any(|text| text.contains(char::is_numeric)) => Verdict::Read,
        Look::Other => {
            let is_near = |text: &&str| {
                reader
                    .read_one(text)
                    .map_or_else(|flag| flag.state == State::Ambiguous || flag.remedy.is_some(), |_| true)
            };
            let (all, near) = (filled().count(), filled().filter(is_near).count());
            // Bare numbers count only beside a date that is written out.
            let has_date = filled().filter(is_near).any(|text| text.trim().parse::<f64>().is_err());
            match has_date {
                true if is_date_name(name) || 5 * near >= 4 * all => Verdict::Read,
                true if 5 * near >= all => Verdict::Offer,
                _ => Verdict::Leave,
            }
        }
        _ => Verdict::Leave,
    }
}
