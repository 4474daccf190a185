//! Numbers as people write them. As with dates, the whole column is evidence, and a doubt is flagged.

use std::sync::Arc;

use super::evidence::{MarkEvidence, could_be_sign_of};
use crate::read::is_null_word;
use crate::run::{BadColumn, Explanation};
use crate::steps::bad_cells::{ErrorBehavior, Keep};
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::Figure;
use crate::time::Locale;

pub const LOCALE: Arg<Option<Locale>> =
    arg("Locale/Culture", "Whose decimal mark to expect. Without it, the column must prove its own.")
        .optional()
        .named();
pub const CURRENCY_AS: Arg<Option<ByColumn<&str>>> =
    arg("CurrencyAs", "A new column for each cell's currency. Without it, a column may have only one currency.")
        .optional()
        .named();

pub struct NumberOptions<'a> {
    pub locale: Option<Locale>,
    pub currency_as: Option<ByColumn<&'a str>>,
    pub behavior: ErrorBehavior,
}

/// How one column is read.
#[derive(Clone)]
struct Reading {
    mark: Option<char>,
    /// The one currency that is allowed, unless each cell's is kept.
    currency: Option<String>,
}

pub fn parse_numbers(call: &mut Call, table: &Table, columns: &[ColumnName], options: &NumberOptions) -> Result<Value> {
    let local_mark = options.locale.or(call.context.settings.locale).map(|locale| locale.decimal_mark());
    let (mut converted, mut bad, mut offers) = (table.clone(), Vec::new(), Offers::default());
    for position in positions(table, columns)? {
        let (name, column) = (table.names()[position].clone(), table.columns()[position].clone());
        let currency_as = options.currency_as.as_ref().and_then(|names| names.get(&name));
        let evidence = MarkEvidence::of(&column);
        let reading = Reading {
            mark: if options.locale.is_some() { local_mark } else { evidence.decimal_mark(local_mark) },
            currency: currency_as.is_none().then(|| evidence.currency().to_owned()),
        };
        let numbers = Column::try_build::<Fault>(column.len(), &|rows, chunk| {
            let mut plain = String::new();
            column.scan(rows).for_each(|(_, cell)| chunk.push(reading.read(cell, &mut plain).unwrap_or(Cell::Null)));
            Ok(())
        })?;
        let (mut plain, mut rows) = (String::new(), Vec::new());
        for (row, _) in numbers.scan(0..numbers.len()).filter(|(_, number)| number.is_null()) {
            if let Err(flaw) = reading.read(column.cell(row), &mut plain) {
                offers.note(flaw, &name, column.cell(row));
                rows.push(row as u32);
            }
        }
        converted.replace(position, numbers);
        if let Some(new) = currency_as {
            add_currencies(&mut converted, new, &column)?;
        }
        let explain =
            move |row| reading.read(column.cell(row), &mut String::new()).err().unwrap_or(Flaw::NoNumber).explain();
        bad.push(BadColumn { name, rows: Arc::new(rows), explain: Arc::new(explain) });
    }
    options.behavior.settle(call, table, converted, bad, Keep::Cell).map_err(|fault| offers.add_to(fault, options))
}

fn add_currencies(table: &mut Table, name: &str, amounts: &Column) -> Result<()> {
    if table.find(name).is_some() {
        let fault = Fault::new(format!("there is already a column named {}", quote(name)));
        return Err(fault.hint("give each column of amounts a new name for its currencies").about(CURRENCY_AS));
    }
    let currency = |cell| if let Cell::Text(text) = cell { Figure::new(text).map(|it| it.currency) } else { None };
    let found = |row| currency(amounts.cell(row)).filter(|currency| !currency.is_empty());
    table.set(name, Column::build(amounts.len(), &|row, chunk| chunk.push(found(row).map_or(Cell::Null, Cell::Text))));
    Ok(())
}

#[derive(Clone, Copy)]
enum Flaw {
    NoNumber,
    OtherMark,
    Ambiguous,
    OtherCurrency,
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
            Self::OtherCurrency => {
                ("its currency is not the column's", Some("keep each cell's currency in a column, with CurrencyAs"))
            }
        };
        Explanation { reason: reason.into(), hint: hint.map(Into::into) }
    }
}

/// The arguments that would settle the flagged cells.
#[derive(Default)]
struct Offers {
    ambiguous: Option<String>,
    with_currencies: Vec<Name>,
}

impl Offers {
    fn note(&mut self, flaw: Flaw, column: &Name, cell: Cell) {
        match flaw {
            Flaw::Ambiguous if self.ambiguous.is_none() => self.ambiguous = Some(cell.to_string()),
            Flaw::OtherCurrency if self.with_currencies.last() != Some(column) => {
                self.with_currencies.push(column.clone())
            }
            _ => {}
        }
    }

    fn add_to(self, mut fault: Fault, options: &NumberOptions) -> Fault {
        let marks = [('.', "The decimal mark is a point", "'en'"), (',', "The decimal mark is a comma", "'de'")];
        for (text, (mark, title, locale)) in self.ambiguous.iter().flat_map(|text| marks.map(|it| (text, it))) {
            let (reading, mut plain) = (Reading { mark: Some(mark), currency: None }, String::new());
            let preview = reading.read(Cell::Text(text), &mut plain).ok().map(|number| format!("{text} is {number}"));
            fault = fault.offer(Offer { preview, ..Offer::new(title, LOCALE, locale) });
        }
        if self.with_currencies.is_empty() || options.currency_as.is_some() {
            return fault;
        }
        let entry = |name: &Name| format!("{}: {}", quote(name), quote(&format!("{name}_currency")));
        let literal = format!("({})", self.with_currencies.iter().map(entry).collect::<Vec<_>>().join(", "));
        fault.offer(Offer::new("Keep the currencies in a column", CURRENCY_AS, literal))
    }
}

impl Reading {
    fn read<'a>(&self, cell: Cell<'a>, plain: &'a mut String) -> std::result::Result<Cell<'a>, Flaw> {
        let text = match cell {
            Cell::Text(text) if is_null_word(text) => return Ok(Cell::Null),
            Cell::Text(text) => text,
            _ if cell.is_number() || cell.is_null() => return Ok(cell),
            _ => return Err(Flaw::NoNumber),
        };
        let figure = Figure::new(text).ok_or(Flaw::NoNumber)?;
        let mark = match self.mark {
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
        let differs = |usual: &String| figure.currency != usual && !could_be_sign_of(figure.currency, usual);
        if !figure.currency.is_empty() && self.currency.as_ref().is_some_and(differs) {
            return Err(Flaw::OtherCurrency);
        }
        Cell::exact_number(plain).ok_or(Flaw::NoNumber)
    }
}
