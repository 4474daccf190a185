use super::column::parse_numbers;
use crate::steps::bad_cells::ERROR_BEHAVIOR;
use crate::steps::prelude::*;
use crate::table::Number;

pub static STEPS: &[Step] = &[
    step(
        "ParseNumbers",
        "Reads columns of numbers as people write them: grouped, with a decimal comma, a currency sign or brackets \
         for a minus. Null words become Null.",
        &[
            ENTITIES,
            param("Columns", NAMES, "The columns to read."),
            param(
                "Locale/Culture",
                Type::Locale,
                "Whose decimal mark to expect. Without it, the column must prove its own.",
            )
            .optional()
            .named(),
            ERROR_BEHAVIOR.named(),
        ],
        Type::Table,
        Body::Whole(parse_numbers),
    )
    .example("[(total: '1.234,50 €'), (total: 'n/a')] | ParseNumbers 'total'", "[('total': 1234.5), ('total': Null)]"),
    step(
        "Round",
        "Rounds a number. A half goes to the even neighbour.",
        &[
            param("Value/Number", Type::Number, "The number."),
            param("Precision/DecimalPlaces", Type::Int, "Digits after the point.").or("3"),
        ],
        Type::Number,
        Body::Cell(|rows| rows.each(round)),
    )
    .example("Round 365.24219 2", "365.24"),
    step(
        "StringToInt/ToInt",
        "Reads text as a whole number.",
        &[param("Integer/String", Type::Text, "The text.")],
        Type::Int,
        Body::Cell(|rows| rows.each(|args| read(args, "a whole number", |text| text.parse().ok().map(Cell::Int)))),
    )
    .example("StringToInt '09'", "9"),
    step(
        "StringToDouble/ToDouble",
        "Reads text as a number with a decimal point.",
        &[param("Double/String", Type::Text, "The text.")],
        Type::Number,
        Body::Cell(|rows| {
            rows.each(|args| {
                read(args, "a plain number", |text| Number::parse(text).map(|number| Cell::Float(number.float())))
            })
        }),
    )
    .example("StringToDouble '7.50'", "7.5"),
    step(
        "StringToBool/ToBool",
        "Reads true or false, in any letter case.",
        &[param("Boolean/String", Type::Text, "The text.")],
        Type::Bool,
        Body::Cell(|rows| {
            rows.each(|args| {
                read(args, "true or false", |text| {
                    [false, true]
                        .into_iter()
                        .find(|truth| text.eq_ignore_ascii_case(if *truth { "true" } else { "false" }))
                        .map(Cell::Bool)
                })
            })
        }),
    )
    .example("StringToBool 'TRUE'", "True"),
];

fn read<'a>(args: &Args<'_, 'a>, what: &str, parse: fn(&str) -> Option<Cell<'static>>) -> Result<Cell<'a>> {
    let [text] = args.first();
    parse(text.as_text().trim()).ok_or_else(|| Fault::new(format!("{} is not {what}", text.describe())))
}

fn round<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [value, precision] = args.first();
    let (number, digits) = (value.as_number().float(), precision.as_int().clamp(-300, 300) as i32);
    let scale = 10f64.powi(digits.abs());
    let rounded = match digits {
        ..0 => (number / scale).round_ties_even() * scale,
        // A double this large has no digits left at that place.
        _ if matches!(value, Cell::Int(_)) || (number * scale).abs() >= 1e16 => return Ok(*value),
        _ => (number * scale).round_ties_even() / scale,
    };
    Ok(Cell::Float(rounded))
}
