//! How values print.

use std::fmt;
use std::io::Write;

use super::cell::{Cell, MAX_TEXT_BYTES};
use crate::table::writing::into_string;

impl Cell<'_> {
    /// Appends the value as Print shows it: text bare, but quoted inside an array or entity.
    #[inline]
    pub fn print(self, out: &mut Vec<u8>) {
        match self {
            Self::Int(whole) => print_int(whole, out),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            _ => self.write(true, out),
        }
    }

    /// Appends the value as part of a longer text, in which no string is quoted.
    #[inline(always)]
    pub fn interpolate(self, out: &mut Vec<u8>) {
        match self {
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            _ => self.write(false, out),
        }
    }

    /// Stops soon after [`MAX_TEXT_BYTES`], as shared parts can make a small value print without end.
    fn write(self, quoted: bool, out: &mut Vec<u8>) {
        match self {
            Self::Nothing => {}
            Self::Null => out.extend_from_slice(b"Null"),
            Self::Bool(truth) => out.extend_from_slice(if truth { b"True" } else { b"False" }),
            Self::Int(whole) => print_int(whole, out),
            Self::Float(number) if number != 0.0 && !(1e-7..1e21).contains(&number.abs()) => {
                append_formatted(out, format_args!("{number:E}"))
            }
            // This writer saves 15% of a job that writes quotients. Outside this range, it would use an exponent.
            Self::Float(number) if (1e-4..1e15).contains(&number.abs()) => {
                let mut digits = zmij::Buffer::new();
                let digits = digits.format_finite(number);
                out.extend_from_slice(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
            }
            Self::Float(number) => append_formatted(out, format_args!("{}", number + 0.0)),
            Self::Text(text) if quoted => write_quoted(text, out),
            Self::Text(text) | Self::Digits(text) => out.extend_from_slice(text.as_bytes()),
            Self::Date(date) => date.write_iso(out),
            Self::Choice(choice) => append_formatted(out, format_args!("{}.{}", choice.group.name, choice.name())),
            Self::Zone(zone) => append_formatted(out, format_args!("{zone}")),
            Self::Bytes(bytes) => append_formatted(out, format_args!("({} bytes)", bytes.len())),
            Self::Array(array) => {
                out.push(b'[');
                for (index, item) in array.values().enumerate() {
                    if out.len() > MAX_TEXT_BYTES {
                        return;
                    }
                    out.extend_from_slice(if index > 0 { b", " } else { b"" });
                    item.cell().write(quoted, out);
                }
                out.push(b']');
            }
            Self::Entity(entity) => {
                out.push(b'(');
                for (index, (name, cell)) in entity.properties().enumerate() {
                    if out.len() > MAX_TEXT_BYTES {
                        return;
                    }
                    append_formatted(
                        out,
                        format_args!("{}'{}': ", if index > 0 { " " } else { "" }, name.replace('\'', "''")),
                    );
                    cell.write(quoted, out);
                }
                out.push(b')');
            }
        }
    }

    /// The value as a message names it: short, and with its type where that is not plain to see.
    pub fn describe(self) -> String {
        const SHOWN: usize = 60;
        match self {
            Self::Nothing => "nothing".into(),
            Self::Text(text) | Self::Digits(text) => {
                let (shown, rest) = text.split_at(text.floor_char_boundary(SHOWN));
                let visible = |character: char| {
                    if character.is_control() { character.escape_debug().collect() } else { character.to_string() }
                };
                format!(
                    "'{}{}'",
                    shown.chars().map(visible).collect::<String>(),
                    if rest.is_empty() { "" } else { "…" }
                )
            }
            Self::Int(_) | Self::Float(_) => format!("the number {self}"),
            Self::Date(_) => format!("the date {self}"),
            Self::Array(_) => "an array".into(),
            Self::Entity(_) => "an entity".into(),
            Self::Bytes(_) => "bytes that are not UTF-8 text".into(),
            _ => self.to_string(),
        }
    }
}

#[inline(never)]
fn print_int(whole: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
}

fn append_formatted(out: &mut Vec<u8>, text: fmt::Arguments) {
    out.write_fmt(text).expect("writing to a vector cannot fail");
}

fn write_quoted(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
            b'\r' => out.extend_from_slice(b"\\r"),
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\t' => out.extend_from_slice(b"\\t"),
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut printed = Vec::new();
        self.print(&mut printed);
        formatter.write_str(&into_string(printed))
    }
}
