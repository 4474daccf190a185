//! FileRead, FileWrite and FromFiles.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::csv::{DELIMITER, check_delimiter};
use super::reading::*;
use super::stacking::{FileOptions, find_files, in_file};
use crate::formats::csv::CsvOptions;
use crate::formats::encoding::{Encoding, encode, stored};
use crate::formats::kind::{is_workbook, is_workbook_name};
use crate::formats::stack::stack;
use crate::run::Host;
use crate::steps::prelude::*;

const PATH: Arg<&str> = arg("Path", "The file's name.");
const PATTERN: Arg<Vec<&str>> = arg("Pattern/Names", "A pattern such as 'exports/*.csv', or the files' names.");

pub static STEPS: &[Step] = &[
    step! {
        "FileRead/ReadFromFile",
        "Reads a file: a dropped one in the page, one of `files` in the JS package, or the disk in the CLI.",
        (
            path: PATH,
            encoding: DECODING,
            is_packed: arg::<bool>("Decompress", "Whether the file is gzipped.").or("false"),
        ) -> Type::Stream,
        whole |call| {
            let data = read(call.host(), path, is_packed).map_err(|fault| fault.about(PATH))?;
            // Without an encoding, the step that reads the text may still name one.
            match encoding.filter(|encoding| *encoding != Encoding::Utf8) {
                None => Ok(data),
                encoding => Ok(Value::Text(data.decode(encoding)?)),
            }
        },
    }
    .example("Try (FileRead 'visits.csv') OnError: 'no such file yet'", "no such file yet"),
    step! {
        "FileWrite/WriteToFile",
        "Writes a file, whole or not at all. The page offers it as a download, and the JS package returns it.",
        (
            stream: arg::<Value>("Stream/Data", "The text, or a workbook.").of(Type::Stream),
            path: PATH,
            is_packed: arg::<bool>("Compress", "Whether to gzip it.").or("false"),
            encoding: arg::<Encoding>("Encoding", "How to store the text, if not as ToCSV said or as UTF-8.").optional(),
        ) -> Type::Nothing,
        whole |call| write(call.host(), &stream, path, is_packed, encoding).map(|()| Value::NOTHING),
    }
    .full_build_only()
    .example("- [(day: 2024-05-17)] | ToCSV | FileWrite 'days.csv'\n- 'written'", "written"),
    step! {
        "FromFiles",
        "Stacks files in name order, by column name. Each has its own kind and layout, and is its own evidence for \
         the order of day and month.",
        (
            patterns: PATTERN,
            name_column: arg::<&str>("NameColumn", "A column to add, with each row's file name.").optional(),
            delimiter: DELIMITER.optional().named(),
            quote: QUOTE.named(),
            header: HEADER,
            skip_lines: SKIP_LINES,
            skip_after_header: SKIP_AFTER_HEADER,
            skip_footer: SKIP_FOOTER,
            keep_rows: KEEP_ROWS,
            encoding: DECODING.named(),
            sheet: SHEET.named(),
        ) -> Type::Table,
        whole |call| {
            delimiter.iter().try_for_each(|delimiter| check_delimiter(delimiter, quote))?;
            let layout = CsvOptions { delimiter, quote, comment: None, header, skip_lines, skip_after_header, skip_footer, keep_rows };
            from_files(call, &patterns, name_column, &FileOptions { layout, encoding, sheet: sheet.as_deref() })
        },
    }
    .keywords("many, several, combine, append, concatenate, folder, glob")
    .full_build_only()
    .example(
        "- FileWrite \"n\\n1\" 'a.csv'\n- FileWrite \"n\\n2\" 'b.csv'\n- FromFiles ['a.csv', 'b.csv'] 'file' | ToCSV",
        "file,n\na.csv,1\nb.csv,2",
    ),
];

fn read(host: &dyn Host, path: &str, is_packed: bool) -> Result<Value> {
    let failed = |reason: String| Fault::new(format!("cannot read '{path}': {reason}"));
    let bytes = host.read_file(path).map_err(failed)?;
    if !is_packed {
        return Ok(Value::from_bytes(bytes));
    }
    crate::compact::require_full_build();
    let (limit, mut unpacked) = (host.max_data_bytes(), Vec::new());
    let mut unpacker = MultiGzDecoder::new(bytes.as_slice()).take(limit.saturating_add(1));
    unpacker.read_to_end(&mut unpacked).map_err(|error| failed(error.to_string()))?;
    if unpacked.len() as u64 > limit {
        return Err(failed(format!("it unpacks to more than the limit of {} MB", limit >> 20)));
    }
    Ok(Value::from_bytes(unpacked))
}

fn write(host: &dyn Host, stream: &Value, path: &str, is_packed: bool, encoding: Option<Encoding>) -> Result<()> {
    let failed = |reason: String| Fault::new(format!("cannot write '{path}': {reason}")).about(PATH);
    if is_workbook_name(path) && !is_workbook(stream.stream_bytes()) {
        return Err(failed("its name is a workbook's, but this is text".into()).hint("make a workbook with ToExcel"));
    }
    let mut bytes = match (stream, encoding) {
        (Value::Text(text), Some(encoding)) => encode(text, encoding)?,
        (Value::Text(text), None) => stored(text)?,
        _ => stream.stream_bytes().to_vec(),
    };
    if is_packed {
        crate::compact::require_full_build();
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        bytes = packer.write_all(&bytes).and_then(|()| packer.finish()).map_err(|error| failed(error.to_string()))?;
    }
    host.write_file(path, bytes).map_err(failed)
}

fn from_files(call: &mut Call, patterns: &[&str], name_column: Option<&str>, options: &FileOptions) -> Result<Value> {
    let mut tables = Vec::new();
    for path in find_files(patterns, call.host()).map_err(|fault| fault.about(PATTERN))? {
        let data = read(call.host(), &path, path.ends_with(".gz")).map_err(|fault| fault.about(PATTERN))?;
        let (table, warnings) = options.read(&data).map_err(|problem| in_file(problem, &path))?;
        warnings.into_iter().for_each(|warning| call.warn(in_file(warning, &path)));
        tables.push((path, table));
    }
    Ok(stack(tables, name_column)?.into())
}
