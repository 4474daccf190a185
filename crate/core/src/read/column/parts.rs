//! Reads a column whose rows come from several files, or each have a zone of their own.

use foldhash::HashMap;

use super::passes::{Pass, ReadDates, report};
use crate::chunks;
use crate::read::flag::problem::State;
use crate::read::options::Setting;
use crate::read::reader::DateReader;
use crate::read::texts::{Texts, is_null_word};
use crate::time::{Kind, Zone};

/// The rows of `among` that have each key, in the order first seen.
fn split<'a>(among: impl Iterator<Item = usize>, key_of: &dyn Fn(usize) -> &'a str) -> Vec<(&'a str, Vec<usize>)> {
    let (mut parts, mut places) = (Vec::new(), HashMap::default());
    for row in among {
        let place = *places.entry(key_of(row)).or_insert(parts.len());
        parts.extend((place == parts.len()).then(|| (key_of(row), Vec::new())));
        parts[place].1.push(row);
    }
    parts
}

impl DateReader {
    /// Each of `files` is its own evidence. Times without an offset are in their row's zone, or else the source zone.
    pub fn read_in_parts<'a>(
        &self,
        texts: &dyn Texts,
        file_of: &dyn Fn(usize) -> &'a str,
        zones: Option<&dyn Texts>,
    ) -> ReadDates {
        crate::compact::require_full_build();
        let of_rows = |rows: &[usize]| rows.iter().map(|&row| texts.get(row)).collect::<Vec<_>>();
        let (mut values, mut codes, mut parts) = (vec![None; texts.len()], vec![0; texts.len()], vec![0; texts.len()]);
        let mut readers = Vec::new();
        let mut keep = |reader: DateReader, rows: &[usize], pass: Pass, needs_zone: bool| {
            for ((&row, value), code) in rows.iter().zip(pass.values.iter().flat_map(|it| it.iter())).zip(pass.codes) {
                let lacks_zone = needs_zone && value.is_some_and(|it| it.kind() == Kind::Local);
                (values[row], codes[row]) = if lacks_zone { (None, State::Invalid as u16) } else { (value, code) };
                parts[row] = readers.len() as u32;
            }
            readers.push(reader);
        };
        for (_, rows) in split(0..texts.len(), file_of) {
            let (reader, pass) = self.settle(&of_rows(&rows), &|index| rows[index]);
            let Some(zones) = zones else {
                keep(reader, &rows, pass, false);
                continue;
            };
            for (name, rows) in split(rows.iter().copied(), &|row| zones.get(row).trim()) {
                let zone = Zone::parse_offset(name).or_else(|| Zone::named(name));
                let reader = match zone {
                    Some(zone) => reader.with(&Setting::SourceZone(zone)),
                    // Only a row that names no zone at all falls back on the source zone.
                    None if is_null_word(name) => reader.clone(),
                    None => reader.without_source_zone(),
                };
                let pass = reader.pass(&of_rows(&rows), reader.rules(), Vec::new());
                keep(reader, &rows, pass, true);
            }
        }
        readers.extend(readers.is_empty().then(|| self.clone()));
        let values = values.chunks(chunks::ROWS).map(|chunk| chunk.iter().copied().collect()).collect();
        report(readers, parts, Pass { values, codes, ..Pass::default() })
    }
}
