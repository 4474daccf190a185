//! Logs and chat exports: lines with a timestamp somewhere in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::lines::{content, line_at, line_starts, split_at_lines};
use super::timestamps::Finder;
use crate::chunks;
use crate::table::columns::column::BATCH_ROWS;
use crate::table::columns::offsets::Offsets;
use crate::table::{Cell, Chunk, Column, DataError, Table, Text};

const STRETCH_BYTES: usize = 1 << 20;

/// Where an entry starts in the log, and where its timestamp is in the entry.
type Entry = (usize, Range<u16>);

/// The columns `time`, which is still text, and `text`. A line without a timestamp continues the one above.
///
/// It comes with a warning if so few lines have one that the log's own timestamps may have been missed.
pub fn read(text: &Text) -> Result<(Table, Option<DataError>), DataError> {
    let Range { start, end } = content(text);
    let body = text[start..end].trim_end();
    let mut entries = entries(body, STRETCH_BYTES);
    let warning = few_timestamps(body, entries.len());
    let first_filled = lines(body).find(|(_, line)| !line.trim().is_empty()).map(|(line_start, _)| line_start);
    match (first_filled, entries.first()) {
        (Some(_), None) => {
            let error = DataError::new("no line of the data holds a date with a time");
            return Err(
                error.hint("read its lines with FromCSV Delimiter: '', and take the date out with StringExtract")
            );
        }
        (Some(first), Some((first_entry, _))) if first < *first_entry => entries.insert(0, (first, 0..0)),
        _ => {}
    }
    let len = entries.len();
    let entry = |row: usize| -> (&str, Range<usize>) {
        let (entry_start, time) = &entries[row];
        (
            &body[*entry_start..entries.get(row + 1).map_or(body.len(), |(next, _)| *next)],
            time.start.into()..time.end.into(),
        )
    };
    let pairs = chunks::map(chunks::ranges(len), |rows| {
        let (mut times, mut texts) = (Chunk::with_capacity(rows.len()), Chunk::with_capacity(rows.len()));
        for (done, (entry, time)) in rows.map(entry).enumerate() {
            if done == BATCH_ROWS {
                [&mut times, &mut texts].into_iter().for_each(|chunk| chunk.reserve_text_like(chunk.text_len(), done));
            }
            texts.push_text(&without(entry, time.clone()));
            times.push_text(&entry[time]);
        }
        (times, texts)
    });
    let (times, texts) = pairs.into_iter().unzip();
    let [times, texts] = [times, texts].map(|chunks| Column::from_chunks(chunks, len));
    let starts = || entries.iter().map(|(entry_start, _)| start + entry_start);
    let offsets = Offsets::new(starts().map(|start| start as u32).collect(), text.len(), starts());
    let table = Table::new(len, [("time".into(), times), ("text".into(), texts)]);
    Ok((table.read_from(text.clone(), Arc::new(offsets)), warning))
}

fn few_timestamps(body: &str, found: usize) -> Option<DataError> {
    // Even with stack traces, a log's entries are shorter than this on average.
    const LINES_FOR_EACH: usize = 50;
    // A line with any words has ten bytes, so most logs need no count.
    let lines = (body.len() > 10 * LINES_FOR_EACH * found).then(|| line_at(body, body.len()))?;
    (lines > LINES_FOR_EACH * found.max(1)).then(|| {
        DataError::new(format!("a timestamp was found in only {found} of {lines} lines; the others continue those"))
            .hint("if each has its own, read the lines with FromCSV Delimiter: '', and take it out with StringExtract")
    })
}

/// The lines that have a timestamp, found a stretch on each core.
fn entries(body: &str, stretch_bytes: usize) -> Vec<Entry> {
    let search = |stretch: &Range<usize>, finder: &mut Finder| -> Vec<Entry> {
        let entry =
            |(start, line)| finder.timestamp(line).map(|it| (stretch.start + start, it.start as u16..it.end as u16));
        lines(&body[stretch.clone()]).filter_map(entry).collect()
    };
    // Each stretch is searched as if it came first, and again where what came before it would have mattered.
    let attempts = chunks::map(split_at_lines(body.as_bytes(), 0..body.len(), stretch_bytes), |stretch| {
        let mut finder = Finder::new();
        (search(&stretch, &mut finder), finder, stretch)
    });
    let (mut all, mut so_far) = (Vec::with_capacity(attempts.iter().map(|it| it.0.len()).sum()), Finder::new());
    for (found, finder, stretch) in attempts {
        all.extend(if so_far.continue_with(finder) { found } else { search(&stretch, &mut so_far) });
    }
    all
}

/// Whether the first lines have a timestamp among words, rather than as a field of its own.
pub fn is_log(text: &str) -> bool {
    const TRIED_LINES: usize = 50;
    let (mut finder, filled) = (Finder::new(), lines(&text[content(text)]).map(|(_, line)| line));
    let sample: Vec<&str> = filled.filter(|line| !line.trim().is_empty()).take(TRIED_LINES).collect();
    // A table whose notes hold times has a header, and so starts with no entry.
    let Some((first, time)) = sample.first().and_then(|first| Some((*first, finder.timestamp(first)?))) else {
        return false;
    };
    let mut is_delimiter = |mark: char| {
        let is_regular = sample.iter().all(|line| line.matches(mark).count() == first.matches(mark).count());
        let is_tight = first.contains(mark) && mark != '|' && !first.contains(&format!("{mark} "));
        // The comma of `17/03/2023, 10:15` is part of the timestamp.
        let is_date = |field: &str| {
            let field = field.trim_matches([' ', '"']);
            (field == &first[time.clone()]
                || !first[time.clone()].contains(mark) && !first[time.clone()].contains(field))
                && finder.is_date(field)
        };
        (is_regular || is_tight) && first.split(mark).any(is_date)
    };
    if [',', ';', '\t', '|'].into_iter().any(&mut is_delimiter) {
        return false;
    }
    // In `17 May, 10:00 (UTC)` the rest belongs to the date.
    let is_entry = |line: &&&str| {
        finder.timestamp(line).is_some_and(|time| without(line, time).contains(' ')) && !finder.cells.is_date_like(line)
    };
    2 * sample.iter().filter(is_entry).count() > sample.len().min(2)
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    let ends = line_starts(text.as_bytes()).chain([text.len()]);
    ends.map(move |end| (start, text[std::mem::replace(&mut start, end)..end].trim_end()))
}

/// An entry without its timestamp, nor the brackets or dash that set that apart.
fn without(entry: &str, time: Range<usize>) -> Cow<'_, str> {
    let (before, after) = (&entry[..time.start], &entry[time.end..]);
    let (before, after) = match (before.as_bytes().last(), after.as_bytes().first()) {
        (Some(b'['), Some(b']')) | (Some(b'('), Some(b')')) => (&before[..before.len() - 1], &after[1..]),
        _ => (before, after),
    };
    if !Cell::Text(before).is_blank() {
        return [before, after.strip_prefix(' ').filter(|_| before.ends_with(' ')).unwrap_or(after)]
            .concat()
            .trim_end()
            .to_owned()
            .into();
    }
    let after = after.trim_start();
    match after.as_bytes() {
        [b'-' | b':' | b',', b' ', ..] | [b'|', ..] => after[1..].trim().into(),
        _ => after.trim_end().into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LINE: &str = "(\\[|a |)(2024-0[1-3]-[23][019]|May [0-3]1|[13]1/0[24]/24) [012][04]:[056]0(:00)?\
        (\\]| PM| 2[01]24| \\+0[14]:[07]0| UTC\\+1|,1|)( up| 12:30| 1)?|  at 10:15|";

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn stretches_find_what_one_search_does(lines in prop::collection::vec(LINE, 1..30), stretch_bytes in 1..200usize) {
            let body = lines.join("\n");
            prop_assert_eq!(entries(&body, stretch_bytes), entries(&body, body.len() + 1));
        }
    }
}
