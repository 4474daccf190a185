use std::ops::Range;

use super::strings::first_special;
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::nested::Nested;
use crate::table::writing::write_rows;
use crate::table::{
    Array, Cell, Chunk, Column, DataError, DateStyle, MAX_TEXT_BYTES, Sink, Table, batches, into_string,
};

/// With more columns than this that some rows lack, a table is written by the keys that each row has.
const SPARSE_COLUMNS: usize = 16;

/// Any value as JSON, indented by two spaces or compact. Only a table goes to the `sink`.
pub fn write(value: Cell, indented: bool, dates: &DateStyle, sink: Option<&Sink>) -> Result<String, DataError> {
    let (writer, mut out) = (Writer { indented, dates }, Vec::new());
    match value {
        Cell::Array(Array::Table(table)) => writer.table(table, 0, sink, &mut out)?,
        _ => writer.value(value, 0, &mut out)?,
    }
    Ok(into_string(out))
}

/// One compact object a line.
pub fn write_lines(table: &Table, dates: &DateStyle, sink: Option<&Sink>) -> Result<String, DataError> {
    let mut out = Vec::new();
    Writer { indented: false, dates }.rows(table, 0, b'\n', sink, &mut out)?;
    Ok(into_string(out))
}

struct Writer<'a> {
    indented: bool,
    dates: &'a DateStyle,
}

impl Writer<'_> {
    #[inline]
    fn new_line(&self, level: usize, out: &mut Vec<u8>) {
        if self.indented {
            out.push(b'\n');
            out.resize(out.len() + 2 * level, b' ');
        }
    }

    /// Closes an array or object, each of whose items was followed by a comma.
    #[inline]
    fn close(&self, bracket: u8, level: usize, out: &mut Vec<u8>) {
        if out.pop_if(|last| *last == b',').is_some() {
            self.new_line(level, out);
        }
        out.push(bracket);
    }

    fn key(&self, name: &str, level: usize, out: &mut Vec<u8>) {
        self.new_line(level, out);
        write_string(name, out);
        out.extend_from_slice(if self.indented { b": " } else { b":" });
    }

    fn table(&self, table: &Table, level: usize, sink: Option<&Sink>, out: &mut Vec<u8>) -> Result<(), DataError> {
        out.push(b'[');
        self.rows(table, level + 1, b',', sink, out)?;
        self.close(b']', level, out);
        Ok(())
    }

    fn rows(
        &self,
        table: &Table,
        level: usize,
        after_each: u8,
        sink: Option<&Sink>,
        out: &mut Vec<u8>,
    ) -> Result<(), DataError> {
        let mut keys = vec![Vec::new(); table.names().len()];
        table.names().iter().zip(&mut keys).for_each(|(name, key)| self.key(name, level + 1, key));
        if table.columns().iter().filter(|column| !column.is_dense()).count() > SPARSE_COLUMNS {
            return write_rows(table.len(), out, sink, &|rows, out| {
                self.sparse_rows(table, rows, &keys, level, after_each, out)
            });
        }
        write_rows(table.len(), out, sink, &|rows, out| {
            let mut scratch: Vec<Chunk> = keys.iter().map(|_| Chunk::default()).collect();
            for batch in batches(rows) {
                // Gathering would turn what is still JSON text into values, and keep those.
                let columns: Vec<_> = (table.columns().iter().zip(&mut scratch))
                    .map(|(column, scratch)| if column.depth() == 0 { column.glance(&batch, scratch) } else { vec![] })
                    .collect();
                for (at, row) in batch.iter().map(|row| *row as usize).enumerate() {
                    self.new_line(level, out);
                    out.push(b'{');
                    for (index, (cells, key)) in columns.iter().zip(&keys).enumerate() {
                        let written = match cells.get(at) {
                            Some(cell) => self.member(key, cell, level + 1, out),
                            None => self.deep_member(key, &table.columns()[index], row, level + 1, out),
                        };
                        written.map_err(|error| error.in_cell(table, row, index))?;
                    }
                    self.close(b'}', level, out);
                    out.push(after_each);
                }
            }
            Ok(())
        })
    }

    /// Where each row has a few of many keys, this lists a row's own and never visits the rest.
    fn sparse_rows(
        &self,
        table: &Table,
        rows: Range<usize>,
        keys: &[Vec<u8>],
        level: usize,
        after_each: u8,
        out: &mut Vec<u8>,
    ) -> Result<(), DataError> {
        let mut members: Vec<Vec<usize>> = vec![Vec::new(); BATCH_ROWS];
        for batch in rows.clone().step_by(BATCH_ROWS).map(|start| start..rows.end.min(start + BATCH_ROWS)) {
            for (index, column) in table.columns().iter().enumerate() {
                column.visit_present(batch.clone(), |at| members[at].push(index));
            }
            for (row, members) in batch.zip(&mut members) {
                self.new_line(level, out);
                out.push(b'{');
                for index in members.drain(..) {
                    let written = self.deep_member(&keys[index], &table.columns()[index], row, level + 1, out);
                    written.map_err(|error| error.in_cell(table, row, index))?;
                }
                self.close(b'}', level, out);
                out.push(after_each);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn member(&self, key: &[u8], cell: &Cell, level: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        if !matches!(cell, Cell::Nothing) {
            out.extend_from_slice(key);
            self.value(*cell, level, out)?;
            out.push(b',');
        }
        Ok(())
    }

    #[inline(never)]
    fn deep_member(
        &self,
        key: &[u8],
        column: &Column,
        row: usize,
        level: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), DataError> {
        let Some(Nested { compact, .. }) = column.nested(row) else {
            return self.member(key, &column.cell(row), level, out);
        };
        if self.indented {
            return self.member(key, &super::read::read(compact)?.cell(), level, out);
        }
        [key, compact.as_bytes(), b","].iter().for_each(|part| out.extend_from_slice(part));
        Ok(())
    }

    #[inline(always)]
    fn value(&self, cell: Cell, level: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        match cell {
            Cell::Text(text) => write_string(text, out),
            Cell::Int(_) | Cell::Float(_) | Cell::Digits(_) => cell.print(out),
            Cell::Null | Cell::Nothing => out.extend_from_slice(b"null"),
            Cell::Bool(truth) => out.extend_from_slice(if truth { b"true" } else { b"false" }),
            Cell::Date(date) => {
                out.push(b'"');
                let start = out.len();
                self.dates.write(date, out)?;
                let needs_escapes = first_special(&out[start..]).is_some();
                if needs_escapes {
                    let text = into_string(out.split_off(start));
                    out.pop();
                    write_string(&text, out);
                } else {
                    out.push(b'"');
                }
            }
            _ => self.compound(cell, level, out)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn compound(&self, cell: Cell, level: usize, out: &mut Vec<u8>) -> Result<(), DataError> {
        let start = out.len();
        let item = |cell: Cell, out: &mut Vec<u8>| {
            self.value(cell, level + 1, out)?;
            out.push(b',');
            if out.len() - start > MAX_TEXT_BYTES {
                Err(DataError::new("this value's JSON is longer than the limit of 512 MB"))
            } else {
                Ok(())
            }
        };
        match cell {
            Cell::Array(Array::Table(table)) => self.table(table, level, None, out)?,
            Cell::Array(Array::Items(items)) => {
                out.push(b'[');
                for cell in items.cells() {
                    self.new_line(level + 1, out);
                    item(cell, out)?;
                }
                self.close(b']', level, out);
            }
            Cell::Entity(entity) => {
                out.push(b'{');
                for (name, cell) in entity.properties() {
                    self.key(name, level + 1, out);
                    item(cell, out)?;
                }
                self.close(b'}', level, out);
            }
            Cell::Choice(choice) => write_string(choice.name(), out),
            _ => write_string(&cell.to_string(), out),
        }
        Ok(())
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("writing to a vector cannot fail");
}
