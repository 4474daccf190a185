use std::sync::Arc;

use super::files::{DECODING, encoding, encoding_param};
use crate::formats::{csv, json, markdown};
use crate::steps::dates::options::{DIALECT, LOCALE, pattern_for, warn_of_mixed_zones};
use crate::steps::prelude::*;
use crate::table::{DateStyle, Text};

const STREAM: Param = param("Stream", Type::Stream, "The text, such as <data>.");
const ENCODING: Param = DECODING.named();
const QUOTE: Param =
    param("QuoteCharacter", Type::Text, "What surrounds a field that holds the delimiter. '' for nothing.").or("'\"'");
const DATE_TIME_FORMAT: Param =
    param("DateTimeFormat", Type::Text, "A pattern for dates. Without one, they are ISO 8601.").optional().setting();
const INDENTED: Param = param("FormatOutput", Type::Bool, "Whether to indent it.").or("true");
const WRITTEN_TABLE: &[Param] = &[ENTITIES, DATE_TIME_FORMAT.named(), DIALECT, LOCALE];

pub static STEPS: &[Step] = &[
    step(
        "FromCSV/ConvertCSVToEntity",
        "Reads CSV, a spreadsheet's cells or a bare column as a table of text. It finds the delimiter, any title \
         lines and the header.",
        &[
            STREAM,
            param("Delimiter", Type::Text, "What separates fields. '' for one column.").optional(),
            param("CommentCharacter", Type::Text, "What starts a line that is to be passed over.").or("''"),
            QUOTE,
            param("MultiValueDelimiter", Type::Text, "What makes a field an array.").or("''"),
            param("Header", Type::Bool, "Whether the first row names the columns.").optional().named(),
            param("SkipLines", Type::Int, "How many lines stand above the table.").optional().named(),
            ENCODING,
        ],
        Type::Table,
        Body::Whole(from_csv),
    )
    .example("\"who;when\\nZoë;25/03/2021\" | FromCSV", "[('who': \"Zoë\" 'when': \"25/03/2021\")]"),
    step(
        "ToCSV/ConvertEntityToCSV",
        "Writes a table as CSV. Null is an empty field.",
        &[
            ENTITIES,
            encoding_param("How FileWrite is to store the text."),
            param("Delimiter", Type::Text, "What separates fields.").or("','"),
            QUOTE,
            param("AlwaysQuote", Type::Bool, "Whether to quote every field.").or("false"),
            param("MultiValueDelimiter", Type::Text, "What joins an array's items.").or("'|'"),
            DATE_TIME_FORMAT,
            DIALECT,
            LOCALE,
            param("NewLine", Type::Text, "What ends a line.").or("\"\\n\"").named(),
            param("Header", Type::Bool, "Whether to write the columns' names.").or("true").named(),
            param("EscapeFormulas", Type::Bool, "Whether text that a spreadsheet would run gains an apostrophe.")
                .or("true")
                .named(),
        ],
        Type::Text,
        Body::Whole(to_csv),
    )
    .prepare(date_style)
    .example("[(id: 1 day: 2024-05-17)] | ToCSV DateTimeFormat: 'dd.MM.yyyy'", "id,day\n1,17.05.2024"),
    step(
        "FromJson",
        "Reads one JSON value.",
        &[STREAM, ENCODING],
        Type::Any,
        Body::Whole(|call| Ok(json::read(&stream(call)?)?)),
    )
    .example("FromJson '{\"n\": 2}'", "('n': 2)"),
    step(
        "FromJsonArray",
        "Reads a JSON array.",
        &[STREAM, ENCODING],
        Type::Array,
        Body::Whole(|call| Ok(Value::Array(json::read_array(&stream(call)?)?))),
    )
    .example("FromJsonArray '[{\"n\": 1}, {\"n\": 2}]'", "[('n': 1), ('n': 2)]"),
    step(
        "FromJsonLines",
        "Reads one JSON object a line.",
        &[STREAM, ENCODING],
        Type::Table,
        Body::Whole(|call| Ok(json::read_lines(&stream(call)?)?.into())),
    )
    .example("FromJsonLines '{\"n\": 1}\n{\"n\": 2}'", "[('n': 1), ('n': 2)]"),
    step(
        "ToJson",
        "Writes an entity, or any other value, as JSON.",
        &[param("Entity", Type::Any, "The value."), INDENTED, DATE_TIME_FORMAT.named(), DIALECT, LOCALE],
        Type::Text,
        Body::Whole(to_json),
    )
    .prepare(date_style)
    .example("ToJson (day: 2024-05-17) false", "{\"day\":\"2024-05-17\"}"),
    step(
        "ToJsonArray",
        "Writes a table as a JSON array.",
        &[param("Entities", Type::Array, "The table."), INDENTED, DATE_TIME_FORMAT.named(), DIALECT, LOCALE],
        Type::Text,
        Body::Whole(to_json),
    )
    .prepare(date_style)
    .example("[(n: 1), (n: null)] | ToJsonArray false", "[{\"n\":1},{\"n\":null}]"),
    step(
        "ToJsonLines",
        "Writes a table as one JSON object a line.",
        WRITTEN_TABLE,
        Type::Text,
        Body::Whole(to_json_lines),
    )
    .prepare(date_style)
    .example("[(n: 1), (n: 2)] | ToJsonLines", "{\"n\":1}\n{\"n\":2}"),
    step(
        "ToMarkdown",
        "Writes a table as Markdown.",
        WRITTEN_TABLE,
        Type::Text,
        Body::Whole(|call| Ok(markdown::write(&table_to_write(call)?, call.prepared())?.into())),
    )
    .prepare(date_style)
    .example("[(day: 2024-05-17)] | ToMarkdown", "| day |\n| --- |\n| 2024-05-17 |"),
];

fn stream(call: &Call) -> Result<Text> {
    Ok(call.value("Stream").decode(encoding(call))?)
}

fn date_style(args: &Args) -> Result<Prepared> {
    Ok(Arc::new(DateStyle::new(pattern_for(args, "DateTimeFormat")?, None)))
}

fn table_to_write(call: &mut Call) -> Result<Table> {
    let (table, style) = (call.table()?, call.prepared::<DateStyle>());
    table.named_columns().for_each(|(name, column)| warn_of_mixed_zones(call, style, &name, &column));
    let could_have_dates = |column: &Column| column.has_dates() || column.depth() > 0;
    if style.pattern().is_some() && !table.is_empty() && !table.columns().iter().any(could_have_dates) {
        let warning = Fault::new("no column holds dates, so DateTimeFormat changes nothing");
        call.warn(warning.hint("read them first, with ParseDates").about("DateTimeFormat"));
    }
    call.show(&table, Some(style));
    Ok(table)
}

fn to_json(call: &mut Call) -> Result<Value> {
    let [value, indented] = *call.first();
    let table = matches!(value, Cell::Array(Array::Table(_))).then(|| table_to_write(call)).transpose()?;
    let sink = call.sink().filter(|_| table.is_some_and(|table| cannot_fail(&table, call.prepared())));
    Ok(json::write(value, indented.as_bool(), call.prepared(), sink.as_ref())?.into())
}

fn to_json_lines(call: &mut Call) -> Result<Value> {
    let (table, dates) = (table_to_write(call)?, call.prepared::<DateStyle>());
    Ok(json::write_lines(&table, dates, call.sink().filter(|_| cannot_fail(&table, dates)).as_ref())?.into())
}

/// Output starts early only if it is sure to be completed. A value that the script built can be too long to write.
fn cannot_fail(table: &Table, dates: &DateStyle) -> bool {
    !dates.can_fail() && table.columns().iter().all(|column| !column.has_built_values())
}

/// `'\t'` is two characters in single quotes, but no file is ever delimited by those.
fn punctuation(cell: Cell) -> String {
    cell.as_text().replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n")
}

fn character(args: &Args, name: &'static str) -> Result<Option<u8>> {
    match args.get(name).as_text().as_bytes() {
        [] => Ok(None),
        [byte] if !byte.is_ascii_whitespace() => Ok(Some(*byte)),
        _ => Err(Fault::new(format!("{name} must be one ASCII character, or '' for none")).about(name)),
    }
}

fn delimiter(args: &Args, quote: Option<u8>) -> Result<Option<String>> {
    let delimiter = args.given("Delimiter").map(punctuation);
    if delimiter
        .iter()
        .flat_map(|delimiter| delimiter.bytes())
        .any(|byte| matches!(byte, b'\r' | b'\n') || Some(byte) == quote)
    {
        return Err(Fault::new("Delimiter cannot hold a line break or the quote character").about("Delimiter"));
    }
    Ok(delimiter)
}

fn from_csv(call: &mut Call) -> Result<Value> {
    let quote = character(call, "QuoteCharacter")?;
    let lines = |count: Cell| {
        usize::try_from(count.as_int()).map_err(|_| Fault::new("SkipLines cannot be negative").about("SkipLines"))
    };
    let options = csv::CsvOptions {
        delimiter: delimiter(call, quote)?,
        quote,
        comment: character(call, "CommentCharacter")?,
        header: call.given("Header").map(Cell::as_bool),
        skip_lines: call.given("SkipLines").map(lines).transpose()?,
    };
    let (table, layout) = csv::read(&stream(call)?, &options)?;
    if let Some(title) = layout.title {
        let lines = if title.len() == 1 {
            format!("line {} of the data is", title.start)
        } else {
            format!("lines {} to {} of the data are", title.start, title.end - 1)
        };
        call.warn(
            Fault::new(format!("{lines} passed over as a title"))
                .hint(format!("SkipLines: {} says so, and SkipLines: 0 reads from the top", title.end - 1)),
        );
    }
    let separator = punctuation(call.get("MultiValueDelimiter"));
    if separator.is_empty() {
        return Ok(table.into());
    }
    let split = |column: Column| {
        Column::build(column.len(), &|row, chunk| match column.cell(row) {
            Cell::Text(text) if text.contains(&separator) => {
                chunk.push(text.split(&separator).map(Value::from).collect::<Value>().cell())
            }
            cell => chunk.push(cell),
        })
    };
    Ok(table.with_columns(table.named_columns().map(|(name, column)| (name, split(column)))).into())
}

fn to_csv(call: &mut Call) -> Result<Value> {
    let (table, quote) = (table_to_write(call)?, character(call, "QuoteCharacter")?);
    let options = csv::WriteOptions {
        delimiter: delimiter(call, quote)?.unwrap_or_default(),
        quote,
        always_quote: call.get("AlwaysQuote").as_bool(),
        multi_value_delimiter: punctuation(call.get("MultiValueDelimiter")),
        new_line: punctuation(call.get("NewLine")),
        header: call.get("Header").as_bool(),
        escape_formulas: call.get("EscapeFormulas").as_bool(),
        dates: call.prepared::<DateStyle>().clone(),
        sink: call.sink().filter(|_| quote.is_some() && cannot_fail(&table, call.prepared())),
    };
    if options.delimiter.is_empty() && table.names().len() > 1 {
        return Err(Fault::new("without a Delimiter, the columns would run together").about("Delimiter"));
    }
    let written = csv::write(&table, &options)?;
    if let Some(row) = written.first_formula {
        let place = row.checked_sub(1).map_or("the header".into(), |row| table.place(row));
        let warning = Fault::new(format!(
            "text that a spreadsheet would run as a formula gains a leading apostrophe, first in {place}"
        ));
        call.warn(warning.hint("EscapeFormulas: false writes it as it is"));
    }
    let mut text = Text::from(written.text);
    text.encoding = encoding(call);
    Ok(Value::Text(text))
}
