//! Numbers as people write them. As with dates, the whole column is evidence, and a doubt is flagged.

use std::sync::Arc;

use super::written::Figure;
use crate::chunks;
use crate::read::is_null_word;
use crate::run::{BadColumn, Explanation};
use crate::steps::bad_cells::{ErrorBehavior, Keep};
use crate::steps::prelude::*;
use crate::table::Number;
use crate::time::Locale;

pub const LOCALE: Arg<Option<Locale>> =
    arg("Locale/Culture", "Whose decimal mark to expect. Without it, the column must prove its own.")
        .optional()
        .named();

pub fn parse_numbers(
    call: &mut Call,
    table: &Table,
    columns: &[ColumnName],
    locale: Option<Locale>,
    behavior: &ErrorBehavior,
) -> Result<Value> {
    let local_mark = locale.or(call.context.settings.locale).map(|locale| locale.decimal_mark());
    let (mut converted, mut bad) = (table.clone(), Vec::new());
    for position in positions(table, columns)? {
        let (name, column) = (table.names()[position].clone(), table.columns()[position].clone());
        let evidence = Evidence::of(&column);
        let [first, second] = evidence.currencies;
        if !second.is_empty() {
            call.warn(
                Fault::new(format!("column '{name}' mixes {first} and {second}, which its numbers do not keep"))
                    .hint("copy the column first, with AddColumn"),
            );
        }
        let mark = if locale.is_some() { local_mark } else { evidence.decimal_mark(local_mark) };
        let numbers = Column::try_build::<Fault>(column.len(), &|rows, chunk| {
            let mut plain = String::new();
            column.scan(rows).for_each(|(_, cell)| chunk.push(read(cell, mark, &mut plain).unwrap_or(Cell::Null)));
            Ok(())
        })?;
        let mut plain = String::new();
        let is_bad = |row: &u32| {
            numbers.cell(*row as usize).is_null() && read(column.cell(*row as usize), mark, &mut plain).is_err()
        };
        let rows = (0..column.len() as u32).filter(is_bad).collect();
        converted.replace(position, numbers);
        let explain =
            move |row| read(column.cell(row), mark, &mut String::new()).err().unwrap_or(Flaw::NoNumber).explain();
        bad.push(BadColumn { name, rows: Arc::new(rows), explain: Arc::new(explain) });
    }
    behavior.settle(call, table, converted, bad, Keep::Cell)
}

enum Flaw {
    NoNumber,
    OtherMark,
    Ambiguous,
}

impl Flaw {
    fn explain(self) -> Explanation {
        let (reason, hint) = match self {
            Self::NoNumber => ("not a number", None),
            Self::OtherMark => ("its decimal mark is not the column's", Some("check Locale")),
            Self::Ambiguous => (
                "its mark could be for decimals or for thousands",
                Some("set Locale, as in Locale: 'en' or Locale: 'de'"),
            ),
        };
        Explanation { reason: reason.into(), hint: hint.map(Into::into) }
    }
}

#[derive(Default)]
struct Evidence<'a> {
    proves_point: bool,
    proves_comma: bool,
    has_commas: bool,
    /// The first two that differ.
    currencies: [&'a str; 2],
}

impl<'a> Evidence<'a> {
    fn of(column: &'a Column) -> Self {
        let parts = chunks::map(chunks::ranges(column.len()), |rows| {
            let (mut evidence, mut scratch) = (Self::default(), String::new());
            let figure = |(_, cell)| if let Cell::Text(text) = cell { Figure::new(text) } else { None };
            for figure in column.scan(rows).filter_map(figure) {
                if figure.has_marks() {
                    let (point, comma) = figure.fits(&mut scratch);
                    evidence.proves_point |= point && !comma;
                    evidence.proves_comma |= comma && !point;
                    evidence.has_commas |= figure.digits.contains(',');
                }
                evidence.note(figure.currency);
            }
            evidence
        });
        let mut all = Self::default();
        for part in parts {
            all.proves_point |= part.proves_point;
            all.proves_comma |= part.proves_comma;
            all.has_commas |= part.has_commas;
            part.currencies.into_iter().for_each(|currency| all.note(currency));
        }
        all
    }

    fn note(&mut self, currency: &'a str) {
        if let Some(slot) = self.currencies.iter_mut().find(|seen| seen.is_empty() || **seen == currency) {
            *slot = currency;
        }
    }

    /// With no proof, the run's locale decides. Failing that, `1.234` is plain, as it is in every other step.
    fn decimal_mark(&self, of_locale: Option<char>) -> Option<char> {
        match (self.proves_point, self.proves_comma) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            (true, true) => None,
            (false, false) => of_locale.or((!self.has_commas).then_some('.')),
        }
    }
}

fn read<'a>(cell: Cell<'a>, mark: Option<char>, plain: &'a mut String) -> std::result::Result<Cell<'a>, Flaw> {
    let text = match cell {
        Cell::Text(text) if is_null_word(text) => return Ok(Cell::Null),
        Cell::Text(text) => text,
        _ if cell.is_number() || cell.is_null() => return Ok(cell),
        _ => return Err(Flaw::NoNumber),
    };
    let figure = Figure::new(text).ok_or(Flaw::NoNumber)?;
    let mark = match mark {
        Some(mark) => mark,
        None => match figure.fits(plain) {
            (true, true) if figure.has_marks() => return Err(Flaw::Ambiguous),
            (false, true) => ',',
            _ => '.',
        },
    };
    if !figure.spell(mark, plain) {
        return Err(if figure.fits(plain) == (false, false) { Flaw::NoNumber } else { Flaw::OtherMark });
    }
    let is_too_long = plain.trim_start_matches(['-', '0']).len() > 17
        && !plain.starts_with(['0', '.'])
        && !plain.starts_with("-0")
        && !plain.starts_with("-.");
    match Number::parse(plain).ok_or(Flaw::NoNumber)? {
        Number::Float(_) if is_too_long => Ok(Cell::Digits(plain)),
        number => Ok(number.cell()),
    }
}
