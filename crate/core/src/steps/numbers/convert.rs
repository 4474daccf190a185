use super::column::{LOCALE, parse_numbers};
use crate::steps::bad_cells::BEHAVIOR;
use crate::steps::prelude::*;
use crate::table::Number;

pub static STEPS: &[Step] = &[
    step! {
        "ParseNumbers",
        "Reads columns of numbers as people write them: grouped, with a decimal comma, a currency sign or brackets \
         for a minus. Null words become Null.",
        (
            table: TABLE,
            columns: arg::<Vec<ColumnName>>("Columns", "The columns to read."),
            locale: LOCALE,
            behavior: BEHAVIOR.named(),
        ) -> Type::Table,
        whole |call| parse_numbers(call, &table, &columns, locale, &behavior),
    }
    .keywords("amount, money, price, percent, thousands")
    .example("[(total: '1.234,50 €'), (total: 'n/a')] | ParseNumbers 'total'", "[('total': 1234.5), ('total': Null)]"),
    step! {
        "Round",
        "Rounds a number. A half goes to the even neighbour.",
        (
            value: arg::<Number>("Value/Number", "The number."),
            precision: arg::<i64>("Precision/DecimalPlaces", "Digits after the point.").or("3"),
        ) -> Type::Number,
        cell |_| round(value.cell(), precision),
    }
    .example("Round 365.24219 2", "365.24"),
    step! {
        "StringToInt/ToInt",
        "Reads text as a whole number.",
        (text: arg::<&str>("Integer/String", "The text.")) -> Type::Int,
        cell |_| read(text, "a whole number", |text| text.parse().ok().map(Cell::Int)),
    }
    .example("StringToInt '09'", "9"),
    step! {
        "StringToDouble/ToDouble",
        "Reads text as a number with a decimal point.",
        (text: arg::<&str>("Double/String", "The text.")) -> Type::Number,
        cell |_| read(text, "a plain number", |text| Number::parse(text).map(|number| Cell::Float(number.float()))),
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

fn read(text: &str, what: &str, parse: fn(&str) -> Option<Cell<'static>>) -> Result<Cell<'static>> {
    parse(text.trim()).ok_or_else(|| Fault::new(format!("{} is not {what}", Cell::Text(text).describe())))
}

fn round(value: Cell, precision: i64) -> Result<Cell> {
    let (number, digits) = (value.as_number().float(), precision.clamp(-300, 300) as i32);
    let scale = 10f64.powi(digits.abs());
    let rounded = match digits {
        ..0 => (number / scale).round_ties_even() * scale,
        // A double this large has no digits left at that place.
        _ if matches!(value, Cell::Int(_)) || (number * scale).abs() >= 1e16 => return Ok(value),
        _ => (number * scale).round_ties_even() / scale,
    };
    Ok(Cell::Float(rounded))
}
