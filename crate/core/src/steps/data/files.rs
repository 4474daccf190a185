use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::formats::encoding::{Encoding, encode};
use crate::steps::prelude::*;

static ENCODINGS: Choices = Choices {
    name: "EncodingEnum",
    values: &["UTF8", "UTF8BOM", "Windows1252", "Unicode", "BigEndianUnicode", "UTF32", "Ascii", "Binary", "Default"],
};

pub(crate) const fn encoding_param(help: &'static str) -> Param {
    param("Encoding", Type::Choice(&ENCODINGS), help).optional()
}

pub(crate) const DECODING: Param =
    encoding_param("How a file's bytes are text, if they are not UTF-8 and have no byte-order mark.");
const PATH: Param = param("Path", Type::Text, "The file's name.");

pub static STEPS: &[Step] = &[
    step(
        "FileRead/ReadFromFile",
        "Reads a file: a dropped one in the page, one of `files` in the JS package, or the disk in the CLI.",
        &[PATH, DECODING, param("Decompress", Type::Bool, "Whether the file is gzipped.").or("false")],
        Type::Stream,
        Body::Whole(read),
    )
    .example("Try (FileRead 'visits.csv') OnError: 'no such file yet'", "no such file yet"),
    step(
        "FileWrite/WriteToFile",
        "Writes a file, whole or not at all. The page offers it as a download, and the JS package returns it.",
        &[
            param("Stream/Data", Type::Stream, "The text."),
            PATH,
            param("Compress", Type::Bool, "Whether to gzip it.").or("false"),
            encoding_param("How to store the text, if not as ToCSV said or as UTF-8."),
        ],
        Type::Nothing,
        Body::Whole(write),
    )
    .example("- [(day: 2024-05-17)] | ToCSV | FileWrite 'days.csv'\n- 'written'", "written"),
];

pub(crate) fn encoding(args: &Args) -> Option<Encoding> {
    use Encoding::*;
    args.given("Encoding")
        .map(|choice| choice.as_choice(&[Utf8, Utf8Bom, Windows1252, Utf16Le, Utf16Be, Utf32, Ascii, Binary, Utf8]))
}

fn read(call: &mut Call) -> Result<Value> {
    let path = call.get("Path").as_text();
    let failed = |reason: String| Fault::new(format!("cannot read '{path}': {reason}")).about("Path");
    let mut bytes = call.host().read_file(path).map_err(failed)?;
    if call.get("Decompress").as_bool() {
        let (limit, mut unpacked) = (call.host().max_data_bytes(), Vec::new());
        MultiGzDecoder::new(bytes.as_slice())
            .take(limit.saturating_add(1))
            .read_to_end(&mut unpacked)
            .map_err(|error| failed(error.to_string()))?;
        if unpacked.len() as u64 > limit {
            return Err(failed(format!("it unpacks to more than the limit of {} MB", limit >> 20)));
        }
        bytes = unpacked;
    }
    match encoding(call) {
        // Without an encoding, the step that reads the text may still name one.
        None | Some(Encoding::Binary) => Ok(Value::from_bytes(bytes)),
        encoding => Ok(Value::Text(Value::from_bytes(bytes).decode(encoding)?)),
    }
}

fn write(call: &mut Call) -> Result<Value> {
    let path = call.get("Path").as_text();
    let failed = |reason: String| Fault::new(format!("cannot write '{path}': {reason}")).about("Path");
    let mut bytes = match call.value("Stream") {
        Value::Text(text) => encode(text, encoding(call).or(text.encoding).unwrap_or(Encoding::Utf8))?,
        Value::Bytes(bytes) => bytes.to_vec(),
        _ => unreachable!("a stream is text or bytes"),
    };
    if call.get("Compress").as_bool() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        bytes = packer.write_all(&bytes).and_then(|()| packer.finish()).map_err(|error| failed(error.to_string()))?;
    }
    call.host().write_file(path, bytes).map_err(failed).map(|()| Value::NOTHING)
}
