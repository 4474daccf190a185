//! Finds a date, a time and an offset that were saved in columns of their own.

use crate::detect::{DateReader, Look, State, Texts};
use crate::table::{Cell, Table, TextColumn};
use crate::time::Kind;

const SAMPLED_ROWS: usize = 500;
const DATE_WORDS: [&str; 12] =
    ["date", "day", "datum", "tag", "fecha", "data", "dato", "jour", "tarih", "дата", "日付", "日期"];
const TIME_WORDS: [&str; 16] = [
    "time",
    "uhrzeit",
    "zeit",
    "heure",
    "hora",
    "ora",
    "tijd",
    "tid",
    "czas",
    "godzina",
    "saat",
    "время",
    "時刻",
    "時間",
    "时间",
    "시간",
];
const ZONE_WORDS: [&str; 6] = ["timezone", "zone", "offset", "tz", "utc", "gmt"];

pub(super) struct Join {
    /// The date's column, and then those that are added to it.
    pub parts: Vec<usize>,
    /// Whether the names say that these belong together. A time beside a date might also be a duration.
    pub is_named_so: bool,
}

/// `StartDate` and `start_date` are both `start` and `date`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
        .to_lowercase()
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// What is left of `name` without the words for its role, if it has any: `start` for `StartDate` or `Startdatum`.
fn subject(name: &str, roles: &[&[&str]]) -> Option<String> {
    let words = words(name);
    let rest = |word: &String| {
        let stems = roles.iter().copied().flatten().filter_map(|role| word.strip_suffix(role));
        stems.min_by_key(|stem| stem.len()).unwrap_or(word).to_owned()
    };
    Some(words.iter().map(rest).collect::<String>()).filter(|rest| *rest != words.concat())
}

/// Whether a column's name says that it holds dates.
pub(super) fn is_date_name(name: &str) -> bool {
    let words = words(name);
    let says_so = |word: &String| {
        ["date", "datum", "fecha", "datetime", "timestamp", "epoch", "ts", "time", "when", "dob", "created", "updated"]
            .contains(&word.as_str())
    };
    let is_key = words.last().is_some_and(|last| ["id", "by", "no", "count", "ms", "seconds"].contains(&last.as_str()));
    (words.iter().any(says_so) && !is_key) || (words.len() > 1 && words.last().is_some_and(|last| last == "at"))
}

pub(super) fn joins(table: &Table, looks: &[Look], texts: &[TextColumn], reader: &DateReader) -> Vec<Join> {
    let names = table.names();
    let of_look =
        |is_it: fn(&Look) -> bool| (0..looks.len()).filter(|position| is_it(&looks[*position])).collect::<Vec<_>>();
    let (dates, mut times, zones) = (
        of_look(|look| matches!(look, Look::Dates)),
        of_look(|look| matches!(look, Look::Times)),
        of_look(|look| matches!(look, Look::Zones)),
    );
    let rows: Vec<usize> = (0..table.len()).step_by(table.len() / SAMPLED_ROWS + 1).collect();
    let mut joins = Vec::new();
    for &date in &dates {
        let own = subject(&names[date], &[&DATE_WORDS, &TIME_WORDS]).unwrap_or_else(|| words(&names[date]).concat());
        let is_only = dates.len() == 1;
        // The column whose name goes with the date's, or else one that merely stands next.
        let partner = |candidates: &[usize], roles: &[&[&str]], is_shared: bool, after: usize| {
            let belongs = |position: &&usize| {
                subject(&names[**position], roles)
                    .is_some_and(|subject| subject == own || (is_shared && subject.is_empty()))
            };
            let is_next = |position: &&usize| **position == after + 1 || (is_only && candidates.len() == 1);
            candidates
                .iter()
                .find(belongs)
                .map(|position| (*position, true))
                .or_else(|| Some((*candidates.iter().find(is_next)?, false)))
        };
        let mut join = Join { parts: vec![date], is_named_so: true };
        let kind = rows.iter().find_map(|row| kind_of(texts[date].get(*row), reader));
        if kind == Some(Kind::Date) {
            let Some((time, is_named_so)) = partner(&times, &[&TIME_WORDS], is_only, date) else { continue };
            times.retain(|other| *other != time);
            join = Join { parts: vec![date, time], is_named_so };
        }
        let last = join.parts[join.parts.len() - 1];
        if let Some((zone, is_named_so)) =
            partner(&zones, &[&ZONE_WORDS, &TIME_WORDS], true, last).filter(|_| kind != Some(Kind::Instant))
        {
            join.parts.push(zone);
            join.is_named_so &= is_named_so;
        }
        if join.parts.len() > 1 {
            join.is_named_so &= rows.iter().all(|row| reads_as_well(table, &join.parts, *row, reader));
            joins.push(join);
        }
    }
    joins
}

fn kind_of(text: &str, reader: &DateReader) -> Option<Kind> {
    let value = reader.read_one(text).unwrap_or_else(|flag| flag.readings.first().map(|reading| reading.value));
    value.map(|value| value.kind())
}

/// A blank or a null word spoils the joined text, where apart it would only be an empty cell.
fn reads_as_well(table: &Table, parts: &[usize], row: usize, reader: &DateReader) -> bool {
    let cells: Vec<Cell> = parts.iter().map(|part| table.columns()[*part].cell(row).or_null()).collect();
    let texts: Vec<String> = cells.iter().map(Cell::to_string).collect();
    let is_invalid = |text: &str| reader.read_one(text).is_err_and(|flag| flag.state == State::Invalid);
    !texts.iter().any(|text| crate::detect::is_null_word(text)) || !is_invalid(&texts.join(" "))
}
