//! The parameters that the steps which read files share, and how their problems become faults.

use crate::formats::encoding::Encoding;
use crate::formats::problem::{FileProblem, ReaderArgument, ReaderChoice};
use crate::steps::prelude::*;
use crate::syntax::quote;

static ENCODINGS: Choices = Choices {
    name: "EncodingEnum",
    values: &["UTF8", "UTF8BOM", "Windows1252", "Unicode", "BigEndianUnicode", "UTF32", "Ascii", "Binary", "Default"],
};

pub const STREAM: Arg<Value> = arg::<Value>("Stream", "The file or text, such as <data>.").of(Type::Stream);
pub const DECODING: Arg<Option<Encoding>> = arg::<Encoding>(
    "Encoding",
    "How a file's bytes are text, such as 'windows-1250', if they are not UTF-8 and have no byte-order mark.",
)
.optional();
pub const QUOTE: Arg<AsciiMark> =
    arg("QuoteCharacter", "What surrounds a field that holds the delimiter. '' for nothing.").or("'\"'");
pub const HEADER: Arg<Option<bool>> =
    arg::<bool>("Header", "Whether the first row names the columns.").optional().named();
pub const SKIP_LINES: Arg<Option<LineCount>> = line_count("SkipLines", "How many lines stand above the table.");
pub const SKIP_AFTER_HEADER: Arg<Option<LineCount>> =
    line_count("SkipAfterHeader", "How many lines of units or labels stand under the header.");
pub const SKIP_FOOTER: Arg<Option<LineCount>> =
    line_count("SkipFooter", "How many lines of totals or notes stand at the end.");
pub const KEEP_ROWS: Arg<bool> =
    arg("KeepRows", "Whether every line is a row, blank ones too, so that the result can be pasted back.")
        .or("false")
        .named();
pub const SHEET: Arg<Option<SheetName>> =
    arg::<SheetName>("Sheet", "A sheet's name, or its number from 1. Left out, the first that has cells.").optional();

const fn line_count(name: &'static str, help: &'static str) -> Arg<Option<LineCount>> {
    arg::<LineCount>(name, help).optional().named()
}

pub enum LineCount {}

impl FromArgument for LineCount {
    type Read<'a> = usize;
    const TYPE: Type = Type::Int;

    fn read(cell: Cell, args: &Args, position: usize) -> Result<usize> {
        let count = u64::try_from(cell.as_int())
            .map_err(|_| Fault::new("a number of lines cannot be negative").about(args.name(position)))?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }
}

/// A name, or a number.
pub enum SheetName {}

impl FromArgument for SheetName {
    type Read<'a> = String;
    const TYPE: Type = Type::Any;

    fn read(cell: Cell, _: &Args, _: usize) -> Result<String> {
        Ok(cell.to_string())
    }
}

/// One ASCII character, or none.
pub enum AsciiMark {}

impl FromArgument for AsciiMark {
    type Read<'a> = Option<u8>;
    const TYPE: Type = Type::Text;

    fn read(cell: Cell, args: &Args, position: usize) -> Result<Option<u8>> {
        match cell.as_text().as_bytes() {
            [] => Ok(None),
            [byte] if !byte.is_ascii_whitespace() => Ok(Some(*byte)),
            _ => Err(Fault::new("expected one ASCII character, or '' for none").about(args.name(position))),
        }
    }
}

/// Text in which `\t`, `\r` and `\n` are escapes even in single quotes, as no file is punctuated by backslashes.
pub enum Punctuation {}

impl FromArgument for Punctuation {
    type Read<'a> = String;
    const TYPE: Type = Type::Text;

    fn read(cell: Cell, _: &Args, _: usize) -> Result<String> {
        Ok(cell.as_text().replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n"))
    }
}

impl FromArgument for Encoding {
    type Read<'a> = Self;
    const TYPE: Type = Type::TextOr(&ENCODINGS);

    fn read(cell: Cell, args: &Args, position: usize) -> Result<Self> {
        Self::named(cell.as_text()).ok_or_else(|| {
            let fault = Fault::new(format!("no encoding named {}", cell.describe())).about(args.name(position));
            fault.hint("use a name such as 'UTF8', 'windows-1250' or 'Shift_JIS'")
        })
    }
}

impl From<FileProblem> for Fault {
    fn from(FileProblem { error, choices }: FileProblem) -> Self {
        let offer = |ReaderChoice { title, argument, preview }| {
            let (parameter, literal) = match argument {
                ReaderArgument::SkipLines(count) => (SKIP_LINES.into(), count.to_string()),
                ReaderArgument::SkipAfterHeader(count) => (SKIP_AFTER_HEADER.into(), count.to_string()),
                ReaderArgument::SkipFooter(count) => (SKIP_FOOTER.into(), count.to_string()),
                ReaderArgument::NoQuotes => (QUOTE.into(), quote("")),
                ReaderArgument::Encoding(name) => (DECODING.into(), quote(name)),
                ReaderArgument::Sheet(name) => (SHEET.into(), quote(&name)),
            };
            Offer { title, parameter, literal, preview }
        };
        choices.into_iter().map(offer).fold(error.into(), Self::offer)
    }
}
