//! Dates, times and amounts that are still text. Their characters may order them only where that gives their true order.

use std::cmp::Ordering;

use crate::chunks;
use crate::read::{Flag, is_null_word};
use crate::run::context::Context;
use crate::run::fault::{Fault, Result};
use crate::table::ops::sort::sorted_rows;
use crate::table::value::compare::{order, order_characters};
use crate::table::{Cell, Column, Figure, Number};
use crate::time::DateTime;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    Date,
    Time,
}

/// What a text would be read as.
struct Meaning {
    sort: Sort,
    /// Each way to read it. There are none for a date that lacks a part.
    readings: Vec<Cell<'static>>,
}

/// The readings of a number with grouping, a currency or a percent sign.
pub fn written_number(text: &str) -> Option<Vec<Cell<'static>>> {
    Some(Figure::new(text)?.readings().map(Number::cell).collect()).filter(|all: &Vec<_>| !all.is_empty())
}

impl Meaning {
    fn of(text: &str, context: &Context) -> Option<Self> {
        text.bytes().find(u8::is_ascii_digit)?;
        if let Some(readings) = Number::parse(text).map(|plain| vec![plain.cell()]).or_else(|| written_number(text)) {
            return Some(Self { sort: Sort::Number, readings });
        }
        let all = |read: std::result::Result<Option<DateTime>, Flag>| match read {
            Ok(date) => Vec::from_iter(date.map(Cell::Date)),
            Err(flag) => flag.readings.iter().map(|reading| Cell::Date(reading.value)).collect(),
        };
        context.with_reader(None, |reader| {
            let is_clock = text.trim_start().bytes().take(3).any(|byte| byte == b':') || text.ends_with(['m', 'M']);
            if is_clock && let Ok(Some(time)) = reader.time_on(context.settings.now, text) {
                return Some(Self { sort: Sort::Time, readings: vec![Cell::Date(time)] });
            }
            // Asking the reader is slow, and most labels, such as `A123`, plainly lack the parts of a date.
            let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty());
            let mut words = text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
            let has_parts = numbers.count() > 1 || words.any(|word| context.month(word).is_some());
            (has_parts && reader.is_date_like(text))
                .then(|| Self { sort: Sort::Date, readings: all(reader.read(text)) })
        })
    }

    /// Whether this is no later than `other`, however each is read.
    fn surely_precedes(&self, other: &Self) -> bool {
        let precedes = |own: &Cell| other.readings.iter().all(|it| order(*own, *it).is_some_and(Ordering::is_le));
        !self.readings.is_empty() && !other.readings.is_empty() && self.readings.iter().all(precedes)
    }

    /// `first` comes before `second` as text.
    fn out_of_order(&self, first: &str, second: &str) -> Fault {
        let what = ["numbers", "dates", "times"][self.sort as usize];
        let (first, second) = (Cell::Text(first).describe(), Cell::Text(second).describe());
        let fault = Fault::new(format!("these {what} are still text, whose order puts {first} before {second}"));
        match self.sort {
            Sort::Number => fault.read_first("ParseNumbers"),
            Sort::Date => fault.read_first("ParseDates"),
            Sort::Time => fault.hint("give them a day first, with DateWithTime"),
        }
    }
}

/// Whether it starts as `2024-05` or `2024/05` does.
fn is_year_first(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-' | b'/', b'0'..=b'9', b'0'..=b'9', ..]
    )
}

/// Whether both are year-first dates whose characters are sure to be in the order of time.
fn are_alike(left: &str, right: &str) -> bool {
    const DAY: usize = "2024-05-17".len();
    let same_places =
        || left.bytes().zip(right.bytes()).all(|(a, b)| a == b || a.is_ascii_digit() && b.is_ascii_digit());
    fn zone(text: &str) -> &[u8] {
        let time = &text.as_bytes()[DAY..];
        &time[time.iter().take_while(|byte| matches!(byte, b'0'..=b':' | b'.' | b'T' | b' ')).count()..]
    }
    let same_zone = || zone(left) == zone(right) && !left.ends_with(['m', 'M']);
    is_year_first(left) && is_year_first(right) && same_places() && (left.len().min(right.len()) <= DAY || same_zone())
}

/// Plain numbers are ordered as numbers, and other text by its characters. `None` if one of the two is a missing value.
pub fn order_texts(left: &str, right: &str, context: &Context) -> Result<Option<Ordering>> {
    let by_characters = order_characters(left, right);
    if by_characters.is_eq() || are_alike(left, right) {
        return Ok(Some(by_characters));
    }
    if let Some(by_value) = order(Cell::Digits(left), Cell::Digits(right)) {
        return Ok(Some(by_value));
    }
    let (first, second) = if by_characters.is_lt() { (left, right) } else { (right, left) };
    let is_day_first = |meaning: &Meaning, text| meaning.sort == Sort::Date && !is_year_first(text);
    match (Meaning::of(first, context), Meaning::of(second, context)) {
        (Some(_), None) if is_null_word(second) => Ok(None),
        (None, Some(_)) if is_null_word(first) => Ok(None),
        (Some(one), Some(other)) if one.sort == other.sort && one.surely_precedes(&other) => Ok(Some(by_characters)),
        (Some(one), Some(other)) if one.sort == other.sort => Err(one.out_of_order(first, second)),
        (Some(date), _) if is_day_first(&date, first) => Err(date.out_of_order(first, second)),
        (_, Some(date)) if is_day_first(&date, second) => Err(date.out_of_order(first, second)),
        _ => Ok(Some(by_characters)),
    }
}

/// Refuses a column of dates, times or amounts that are still text, unless sorting that text gives their true order.
///
/// It gives the keys to sort by, in which such a column's null words are `Null`.
pub fn check_order(keys: &Column, context: &Context) -> Result<Column> {
    const SAMPLES: usize = 64;
    let spread = (0..keys.len()).step_by(keys.len() / SAMPLES + 1).filter_map(|row| text_of(keys.cell(row)));
    let mut samples: Vec<&str> = spread.collect();
    if samples.is_empty() && keys.reading().is_none() {
        samples = keys.scan(0..keys.len()).filter_map(|(_, cell)| text_of(cell)).take(SAMPLES).collect();
    }
    let Some(&model) = samples.iter().max_by_key(|text| text.len()) else { return Ok(keys.clone()) };
    if samples.iter().filter(|text| Meaning::of(text, context).is_some()).count() * 2 <= samples.len() {
        return Ok(keys.clone());
    }
    let is_among_dates = keys.reading().is_none() && keys.has_dates();
    if is_among_dates && Meaning::of(model, context).is_some_and(|it| it.sort == Sort::Date) {
        let fault = Fault::new(format!("{} is still text, among dates", Cell::Text(model).describe()));
        return Err(fault.read_first("ParseDates"));
    }
    let is_plain = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text).bytes();
        digits.filter(|byte| !byte.is_ascii_digit()).map(|byte| if byte == b'.' { 1 } else { 2 }).sum::<usize>() <= 1
    };
    let is_regular = |text| if is_year_first(model) { are_alike(text, model) } else { is_plain(text) };
    let is_word = |cell: Cell| matches!(cell, Cell::Text(text) if is_null_word(text)) && !cell.is_blank();
    let found = chunks::map(chunks::ranges(keys.len()), |rows| {
        keys.scan(rows).fold((false, false), |(has_irregular, has_words), (_, cell)| match text_of(cell) {
            Some(text) => (has_irregular || !is_regular(text), has_words),
            None => (has_irregular, has_words || is_word(cell)),
        })
    });
    if found.iter().any(|(has_irregular, _)| *has_irregular) {
        check_neighbours(keys, context)?;
    }
    if !found.iter().any(|(_, has_words)| *has_words) {
        return Ok(keys.clone());
    }
    Ok(Column::build(keys.len(), &|row, chunk| {
        chunk.push(Some(keys.cell(row)).filter(|it| !is_word(*it)).unwrap_or(Cell::Null))
    }))
}

fn text_of(cell: Cell<'_>) -> Option<&str> {
    if let Cell::Text(text) = cell { Some(text).filter(|text| !is_null_word(text)) } else { None }
}

/// Sorts `keys` as text, and sees that each follows from the one before it.
fn check_neighbours(keys: &Column, context: &Context) -> Result<()> {
    let mut latest: [Option<(&str, Meaning)>; 3] = Default::default();
    let rows = sorted_rows(std::slice::from_ref(keys), false)?;
    for text in rows.into_iter().filter_map(|row| text_of(keys.cell(row as usize))) {
        if latest.iter().flatten().any(|(earlier, _)| *earlier == text) {
            continue;
        }
        let Some(meaning) = Meaning::of(text, context) else { continue };
        let slot = &mut latest[meaning.sort as usize];
        match slot {
            Some((earlier, before)) if !are_alike(earlier, text) && !before.surely_precedes(&meaning) => {
                return Err(meaning.out_of_order(earlier, text));
            }
            _ => *slot = Some((text, meaning)),
        }
    }
    Ok(())
}
