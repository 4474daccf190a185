//! FromCSV, ToCSV and FromLog.

use super::reading::*;
use super::writing::{DATE_TIME_FORMAT, announce, cannot_fail, date_style};
use crate::formats::csv::{self, CsvOptions, WriteOptions};
use crate::formats::encoding::Encoding;
use crate::formats::kind::refuse_markup;
use crate::formats::log;
use crate::steps::dates::options::{DIALECT, LOCALE};
use crate::steps::prelude::*;
use crate::table::Text;

pub const DELIMITER: Arg<Punctuation> = arg("Delimiter", "What separates fields. '' for one column.");
const ESCAPE_FORMULAS: Arg<bool> =
    arg("EscapeFormulas", "Whether text that a spreadsheet would run gains an apostrophe.").or("true").named();

pub static STEPS: &[Step] = &[
    step! {
        "FromCSV/ConvertCSVToEntity",
        "Reads CSV, a spreadsheet's cells or a bare column as a table of text. It finds the delimiter, the header and \
         whatever stands above that.",
        (
            stream: STREAM,
            delimiter: DELIMITER.optional(),
            comment: arg::<AsciiMark>("CommentCharacter", "What starts a line that is to be passed over.").or("''"),
            quote: QUOTE,
            separator: arg::<Punctuation>("MultiValueDelimiter", "What makes a field an array.").or("''"),
            header: HEADER,
            skip_lines: SKIP_LINES,
            skip_after_header: SKIP_AFTER_HEADER,
            skip_footer: SKIP_FOOTER,
            keep_rows: KEEP_ROWS,
            encoding: DECODING.named(),
        ) -> Type::Table,
        whole |call| {
            let options = CsvOptions { delimiter, quote, comment, header, skip_lines, skip_after_header, skip_footer, keep_rows };
            from_csv(call, &stream.decode(encoding)?, &options, &separator)
        },
    }
    .keywords("tsv, import, open, title, footer, total")
    .example("\"who;when\\nZoë;25/03/2021\" | FromCSV", "[('who': \"Zoë\" 'when': \"25/03/2021\")]"),
    step! {
        "ToCSV/ConvertEntityToCSV",
        "Writes a table as CSV. Null is an empty field.",
        (
            table: TABLE,
            encoding: arg::<Encoding>("Encoding", "How the text is stored in a file. 'UTF8BOM' suits Excel.").optional(),
            delimiter: DELIMITER.or("','"),
            quote: QUOTE,
            always_quote: arg::<bool>("AlwaysQuote", "Whether to quote every field.").or("false"),
            multi_value_delimiter: arg::<Punctuation>("MultiValueDelimiter", "What joins an array's items.").or("'|'"),
            format: DATE_TIME_FORMAT,
            dialect: DIALECT,
            locale: LOCALE,
            new_line: arg::<Punctuation>("NewLine", "What ends a line.").or("\"\\n\"").named(),
            header: arg::<bool>("Header", "Whether to write the columns' names.").or("true").named(),
            escape_formulas: ESCAPE_FORMULAS,
        ) -> Type::Text,
        prepare dates = |args, format, dialect, locale| date_style(args, format, dialect, locale),
        whole |call| {
            let (dates, sink) = (dates.clone(), None);
            let options = WriteOptions { delimiter, quote, always_quote, multi_value_delimiter, new_line, header, escape_formulas, dates, sink };
            to_csv(call, &table, options, encoding)
        },
    }
    .example("[(id: 1 day: 2024-05-17)] | ToCSV DateTimeFormat: 'dd.MM.yyyy'", "id,day\n1,17.05.2024"),
    step! {
        "FromLog",
        "Reads a log or a chat export as the columns time, for ParseDates, and text. A line without a timestamp \
         continues the one above.",
        (stream: STREAM, encoding: DECODING.named()) -> Type::Table,
        whole |call| {
            let (table, warning) = log::read(&stream.decode(encoding)?)?;
            warning.into_iter().for_each(|warning| call.warn(warning.into()));
            Ok(table.into())
        },
    }
    .keywords("syslog, access log, chat")
    .full_build_only()
    .example("'[2024-05-17 08:00:01] disk full' | FromLog | ToCSV", "time,text\n2024-05-17 08:00:01,disk full"),
];

pub fn check_delimiter(delimiter: &str, quote: Option<u8>) -> Result<()> {
    if delimiter.bytes().any(|byte| matches!(byte, b'\r' | b'\n') || Some(byte) == quote) {
        return Err(Fault::new("Delimiter cannot hold a line break or the quote character").about(DELIMITER));
    }
    Ok(())
}

fn from_csv(call: &mut Call, text: &Text, options: &CsvOptions, separator: &str) -> Result<Value> {
    match &options.delimiter {
        Some(given) => check_delimiter(given, options.quote)?,
        None => refuse_markup(text)?,
    }
    let (table, layout) = csv::read(text, options)?;
    layout.warnings.into_iter().for_each(|warning| call.warn(warning.into()));
    if separator.is_empty() {
        return Ok(table.into());
    }
    let split = |column: Column| {
        Column::build(column.len(), &|row, chunk| match column.cell(row) {
            Cell::Text(text) if text.contains(separator) => {
                chunk.push(text.split(separator).map(Value::from).collect::<Value>().cell())
            }
            cell => chunk.push(cell),
        })
    };
    Ok(table.with_columns(table.named_columns().map(|(name, column)| (name, split(column)))).into())
}

fn to_csv(call: &mut Call, table: &Table, mut options: WriteOptions, encoding: Option<Encoding>) -> Result<Value> {
    announce(call, table, &options.dates);
    check_delimiter(&options.delimiter, options.quote)?;
    if options.delimiter.is_empty() && table.names().len() > 1 {
        return Err(Fault::new("without a Delimiter, the columns would run together").about(DELIMITER));
    }
    let encoding = encoding.filter(|encoding| *encoding != Encoding::Utf8);
    options.sink =
        call.sink().filter(|_| encoding.is_none() && options.quote.is_some() && cannot_fail(table, &options.dates));
    let written = csv::write(table, &options)?;
    if let Some(row) = written.first_formula {
        let place = row.checked_sub(1).map_or("the header".into(), |row| table.place(row));
        let message =
            format!("text that a spreadsheet would run as a formula gains a leading apostrophe, first in {place}");
        let offer = Offer::new("Write it as it is", ESCAPE_FORMULAS, "false");
        call.warn(Fault::new(message).hint("EscapeFormulas: false writes it as it is").offer(offer));
    }
    let mut text = Text::from(written.text);
    text.encoding = encoding.map(Encoding::name);
    Ok(Value::Text(text))
}
