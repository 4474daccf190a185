use super::column::{CURRENCY_AS, LOCALE, NumberOptions, parse_numbers};
use crate::run::Amount;
use crate::steps::bad_cells::BEHAVIOR;
use crate::steps::prelude::*;
use crate::table::Decimal;

const NUMBER: Arg<Amount> = arg("Value/Number", "The number.");

pub static STEPS: &[Step] = &[
    step! {
        "ParseNumbers",
        "Reads columns of numbers as people write them: grouped, with a decimal comma, a currency sign or brackets \
         for a minus. Null words become Null.",
        (
            table: TABLE,
            columns: arg::<Vec<ColumnName>>("Columns", "The columns to read."),
            locale: LOCALE,
            currency_as: CURRENCY_AS,
            behavior: BEHAVIOR.named(),
        ) -> Type::Table,
        whole |call| parse_numbers(call, &table, &columns, &NumberOptions { locale, currency_as, behavior }),
    }
    .full_build_only()
    .reads_numbers()
    .keywords("amount, money, price, percent, thousands")
    .example("[(total: '1.234,50 €'), (total: 'n/a')] | ParseNumbers 'total'", "[('total': 1234.5), ('total': Null)]"),
    step! {
        "Round",
        "Rounds a number. A half goes to the even neighbour.",
        (
            value: NUMBER,
            precision: arg::<i64>("Precision/DecimalPlaces", "Digits after the point.").or("3"),
        ) -> Type::Number,
        cell |args| match value {
            Amount::Whole(whole) if precision >= 0 => Ok(Cell::Int(whole)),
            amount => change(args, amount, |decimal| decimal.rounded(precision.clamp(-300, 300) as i32).map(Amount::Decimal), |it| round(it, precision)),
        },
    }
    .example("Round 365.24219 2", "365.24"),
    step! {
        "Floor",
        "Rounds a number down to a whole one.",
        (value: NUMBER) -> Type::Number,
        cell |args| change(args, value, |decimal| Some(whole_if_so(decimal.floor())), f64::floor),
    }
    .keywords("round down, truncate, integer")
    .example("Floor -2.5", "-3"),
    step! {
        "Abs",
        "Gives a number without its sign.",
        (value: NUMBER) -> Type::Number,
        cell |args| match value {
            Amount::Whole(whole) if whole > i64::MIN => Ok(Cell::Int(whole.abs())),
            amount => change(args, amount, |decimal| decimal.abs().map(Amount::Decimal), f64::abs),
        },
    }
    .keywords("absolute value, magnitude")
    .example("Abs -2.5", "2.5"),
    step! {
        "StringToInt/ToInt",
        "Reads text as a whole number.",
        // Not `Type::Int`, which is for counts: a number from data stays one.
        (text: arg::<&str>("Integer/String", "The text.")) -> Type::Number,
        cell |_| read(text, "a whole number", |text| text.parse().ok().map(Cell::Int)),
    }
    .example("StringToInt '09'", "9"),
    step! {
        "StringToDouble/ToDouble",
        "Reads text as a number with a decimal point.",
        (text: arg::<&str>("Double/String", "The text.")) -> Type::Number,
        cell |_| read(text, "a plain number", |text| Cell::exact_number(text).map(as_double)),
    }
    .example("StringToDouble '7.50'", "7.5"),
    step! {
        "StringToBool/ToBool",
        "Reads true or false, in any letter case.",
        (text: arg::<&str>("Boolean/String", "The text.")) -> Type::Bool,
        cell |_| read(text, "true or false", |text| text.to_ascii_lowercase().parse().ok().map(Cell::Bool)),
    }
    .example("StringToBool 'TRUE'", "True"),
];

#[inline(always)]
fn read<'a>(text: &'a str, what: &str, parse: fn(&str) -> Option<Cell>) -> Result<Cell<'a>> {
    parse(text)
        .or_else(|| parse(text.trim()))
        .ok_or_else(|| Fault::new(format!("{} is not {what}", Cell::Text(text).describe())))
}

/// A double, unless that would change its digits.
pub fn as_double(number: Cell) -> Cell {
    match number {
        Cell::Int(whole) if whole.unsigned_abs() < 1 << 53 => Cell::Float(whole as f64),
        _ => number,
    }
}

/// Changes a number by its decimal digits. Only one that is too large or too small to have 38 of them is left binary.
fn change<'a>(
    args: &Args<'_, 'a>,
    amount: Amount,
    decimal: impl Fn(Decimal) -> Option<Amount>,
    binary: impl Fn(f64) -> f64,
) -> Result<Cell<'a>> {
    let changed = amount.decimal().or_else(|| Decimal::as_printed(amount.float())).and_then(decimal);
    Ok(changed.unwrap_or_else(|| Amount::Binary(binary(amount.float()))).cell(args.arena))
}

fn whole_if_so(decimal: Decimal) -> Amount {
    decimal.whole().and_then(|whole| whole.try_into().ok()).map_or(Amount::Decimal(decimal), Amount::Whole)
}

fn round(number: f64, places: i64) -> f64 {
    let scale = 10f64.powi(places.clamp(-300, 300) as i32);
    // A double this large has no digits left at that place.
    if (number * scale).abs() >= 1e16 { number } else { (number * scale).round_ties_even() / scale }
}
