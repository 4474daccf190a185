//! The steps for JSON, and ToMarkdown.

use super::reading::{DECODING, STREAM};
use super::writing::{DATE_TIME_FORMAT, announce, cannot_fail, date_style};
use crate::formats::{json, markdown};
use crate::steps::dates::options::{DIALECT, LOCALE};
use crate::steps::prelude::*;
use crate::table::DateStyle;

const INDENTED: Arg<bool> = arg("FormatOutput", "Whether to indent it.").or("true");

pub static STEPS: &[Step] = &[
    step! {
        "FromJson",
        "Reads one JSON value.",
        (stream: STREAM, encoding: DECODING.named()) -> Type::Any,
        whole |_| Ok(json::read(&stream.decode(encoding)?)?),
    }
    .full_build_only()
    .example("FromJson '{\"n\": 2}'", "('n': 2)"),
    step! {
        "FromJsonArray",
        "Reads a JSON array.",
        (stream: STREAM, encoding: DECODING.named()) -> Type::Array,
        whole |_| Ok(Value::Array(json::read_array(&stream.decode(encoding)?)?)),
    }
    .full_build_only()
    .example("FromJsonArray '[{\"n\": 1}, {\"n\": 2}]'", "[('n': 1), ('n': 2)]"),
    step! {
        "FromJsonLines",
        "Reads one JSON object a line.",
        (stream: STREAM, encoding: DECODING.named()) -> Type::Table,
        whole |_| Ok(json::read_lines(&stream.decode(encoding)?)?.into()),
    }
    .full_build_only()
    .example("FromJsonLines '{\"n\": 1}\n{\"n\": 2}'", "[('n': 1), ('n': 2)]"),
    step! {
        "ToJson",
        "Writes an entity, or any other value, as JSON.",
        (
            value: arg::<Cell>("Entity", "The value."),
            is_indented: INDENTED,
            format: DATE_TIME_FORMAT.named(),
            dialect: DIALECT,
            locale: LOCALE,
        ) -> Type::Text,
        prepare dates = |args, format, dialect, locale| date_style(args, format, dialect, locale),
        whole |call| to_json(call, value, is_indented, dates),
    }
    .full_build_only()
    .example("ToJson (day: 2024-05-17) false", "{\"day\":\"2024-05-17\"}"),
    step! {
        "ToJsonArray",
        "Writes a table as a JSON array.",
        (
            array: arg::<&Array>("Entities", "The table."),
            is_indented: INDENTED,
            format: DATE_TIME_FORMAT.named(),
            dialect: DIALECT,
            locale: LOCALE,
        ) -> Type::Text,
        prepare dates = |args, format, dialect, locale| date_style(args, format, dialect, locale),
        whole |call| to_json(call, Cell::Array(array), is_indented, dates),
    }
    .full_build_only()
    .example("[(n: 1), (n: null)] | ToJsonArray false", "[{\"n\":1},{\"n\":null}]"),
    step! {
        "ToJsonLines",
        "Writes a table as one JSON object a line.",
        (table: TABLE, format: DATE_TIME_FORMAT.named(), dialect: DIALECT, locale: LOCALE) -> Type::Text,
        prepare dates = |args, format, dialect, locale| date_style(args, format, dialect, locale),
        whole |call| {
            announce(call, &table, dates);
            Ok(json::write_lines(&table, dates, call.sink().filter(|_| cannot_fail(&table, dates)).as_ref())?.into())
        },
    }
    .full_build_only()
    .example("[(n: 1), (n: 2)] | ToJsonLines", "{\"n\":1}\n{\"n\":2}"),
    step! {
        "ToMarkdown",
        "Writes a table as Markdown.",
        (table: TABLE, format: DATE_TIME_FORMAT.named(), dialect: DIALECT, locale: LOCALE) -> Type::Text,
        prepare dates = |args, format, dialect, locale| date_style(args, format, dialect, locale),
        whole |call| {
            announce(call, &table, dates);
            Ok(markdown::write(&table, dates)?.into())
        },
    }
    .full_build_only()
    .example("[(day: 2024-05-17)] | ToMarkdown", "| day |\n| --- |\n| 2024-05-17 |"),
];

fn to_json(call: &mut Call, value: Cell, is_indented: bool, dates: &DateStyle) -> Result<Value> {
    let mut sink = None;
    if let Cell::Array(Array::Table(table)) = value {
        announce(call, table, dates);
        sink = call.sink().filter(|_| cannot_fail(table, dates));
    }
    Ok(json::write(value, is_indented, dates, sink.as_ref())?.into())
}
