//! A table as GitHub-flavoured Markdown.

use crate::table::writing::write_rows;
use crate::table::{Cell, DataError, DateStyle, Table, into_string};

pub fn write(table: &Table, dates: &DateStyle) -> Result<String, DataError> {
    if table.names().is_empty() {
        return Ok(String::new());
    }
    let mut out = vec![b'|'];
    table.names().iter().for_each(|name| write_cell(name.as_bytes(), &mut out));
    out.extend_from_slice(format!("\n|{}\n", " --- |".repeat(table.names().len())).as_bytes());
    write_rows(table.len(), &mut out, None, &|rows, out| {
        let mut text = Vec::new();
        for row in rows {
            out.push(b'|');
            for (index, column) in table.columns().iter().enumerate() {
                text.clear();
                match column.cell(row) {
                    Cell::Null => {}
                    Cell::Date(date) => {
                        dates.write(date, &mut text).map_err(|error| error.in_cell(table, row, index))?
                    }
                    cell => cell.print(&mut text),
                }
                write_cell(&text, out);
            }
            out.push(b'\n');
        }
        Ok(())
    })?;
    Ok(into_string(out))
}

/// Escapes what Markdown would take for markup, so that the cell shows as the text it is.
fn write_cell(text: &[u8], out: &mut Vec<u8>) {
    out.push(b' ');
    for (at, &byte) in text.iter().enumerate() {
        let is_word = |neighbour: Option<&u8>| neighbour.is_some_and(u8::is_ascii_alphanumeric);
        let (before, after) = (text[..at].last(), text.get(at + 1));
        match byte {
            b'\r' if after == Some(&b'\n') => {}
            b'\r' | b'\n' => out.extend_from_slice(b"<br>"),
            b'_' if is_word(before) && is_word(after) => out.push(byte),
            b'&' if !is_word(after) && after != Some(&b'#') => out.push(byte),
            b'\\' | b'|' | b'`' | b'*' | b'_' | b'[' | b']' | b'<' | b'~' | b'&' => {
                out.extend_from_slice(&[b'\\', byte])
            }
            _ => out.push(byte),
        }
    }
    out.extend_from_slice(b" |");
}
