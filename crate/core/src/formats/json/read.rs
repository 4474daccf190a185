use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::nested::keep_as_text;
use super::template::{Raw, Template};
use crate::chunks;
use crate::formats::lines::{content, line_at, line_starts, split_at_lines};
use crate::table::columns::offsets::Offsets;
use crate::table::{Array, Cell, DataError, Entity, Name, Table, TablePiece, Text, Value};

/// As deep as serde_json itself will go.
const MAX_DEPTH: usize = 128;
/// In a document, an array of so many like objects is kept as a table, if it is no deeper than this.
/// That saves 30% of the instructions of a job on its records.
const TABLE_ROWS: usize = 16;
const TABLE_DEPTH: usize = 16;

/// Any one JSON value.
pub fn read(text: &str) -> Result<Value, DataError> {
    let source = Source(text);
    match source.content() {
        // These are checked as they are taken apart.
        json if json.starts_with(['[', '{']) => source.value(json, 0),
        json => source.value(source.parse::<&RawValue>(json)?.get(), 0),
    }
}

/// A JSON array: a table if every item is an object.
pub fn read_array(text: &Text) -> Result<Array, DataError> {
    let source = Source(text);
    if source.content().starts_with('{') {
        return Err(DataError::new("the data starts with an object, not an array")
            .hint("use FromJson for one object, or FromJsonLines for one a line"));
    }
    let items = source.items(source.content())?;
    if items.iter().all(|item| item.starts_with('{')) {
        return read_objects(text, items).map(Array::Table);
    }
    Ok(items.into_iter().map(|item| source.value(item, 1)).collect::<Result<Vec<_>, _>>()?.into())
}

/// One object a line. Blank lines are passed over.
pub fn read_lines(text: &Text) -> Result<Table, DataError> {
    let content = Source(text).content();
    if content.starts_with('[') {
        return Err(DataError::new("the data starts with an array, not an object").hint("use FromJsonArray"));
    }
    let lines = chunks::map(split_at_lines(content.as_bytes(), 0..content.len(), 1 << 20), |stretch| {
        let (stretch, mut start) = (&content[stretch], 0);
        let ends = line_starts(stretch.as_bytes()).chain([stretch.len()]);
        let lines = ends.map(|end| stretch[std::mem::replace(&mut start, end)..end].trim_ascii());
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>()
    });
    let mut objects = Vec::with_capacity(lines.iter().map(Vec::len).sum());
    lines.into_iter().for_each(|lines| objects.extend(lines));
    read_objects(text, objects)
}

fn read_objects(text: &Text, objects: Vec<&str>) -> Result<Table, DataError> {
    let source = Source(text);
    let table = source.table(&objects)?;
    let starts = || objects.iter().map(|object| source.offset(object));
    let offsets = Offsets::new(starts().map(|start| start as u32).collect(), text.len(), starts());
    Ok(table.read_from(text.clone(), Arc::new(offsets)))
}

/// The whole text, of which every `json` below is a part. Values stay raw until here, so numbers keep their digits.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

/// Takes a member's name and raw value, and tells whether the name is new.
type OnMember<'a, 'f> = dyn FnMut(Cow<'a, str>, &'a str) -> Result<bool, DataError> + 'f;

impl<'a> Source<'a> {
    fn content(self) -> &'a str {
        self.0[content(self.0)].trim_ascii()
    }

    fn offset(self, json: &str) -> usize {
        json.as_ptr().addr() - self.0.as_ptr().addr()
    }

    /// An error about the line that `json` starts on.
    fn error_at(self, json: &str, fact: fmt::Arguments) -> DataError {
        DataError::at(self.0, self.offset(json), fact)
    }

    #[cold]
    fn invalid(self, json: &str, error: &serde_json::Error) -> DataError {
        let (line, message) = (line_at(self.0, self.offset(json)) + error.line().saturating_sub(1), error.to_string());
        let fact = message.rsplit_once(" at line ").map_or(message.as_str(), |(fact, _)| fact);
        DataError::new(format!("line {line} of the data is not valid JSON: {fact} at character {}", error.column()))
    }

    fn parse<T: Deserialize<'a>>(self, json: &'a str) -> Result<T, DataError> {
        serde_json::from_str(json).map_err(|error| self.invalid(json, &error))
    }

    fn members(self, json: &'a str, on_member: &mut OnMember<'a, '_>) -> Result<(), DataError> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let outcome =
            parser.deserialize_map(Members { source: self, on_member }).map_err(|error| self.invalid(json, &error))?;
        outcome.and_then(|()| parser.end().map_err(|error| self.invalid(json, &error)))
    }

    fn items(self, json: &'a str) -> Result<Vec<&'a str>, DataError> {
        Ok(self.parse::<Vec<&RawValue>>(json)?.into_iter().map(RawValue::get).collect())
    }

    /// Whether all are objects with the same keys in the same order, which a table gives back as they came.
    fn are_alike(self, items: &[&'a str]) -> bool {
        let mut members = Vec::new();
        let mut note = |name, json| {
            members.push((name, json));
            Ok(true)
        };
        if !items[0].starts_with('{') || self.members(items[0], &mut note).is_err() {
            return false;
        }
        let template = Template::new(items[0], members);
        let all_fit = |items: &[&'a str]| {
            let mut values = Vec::new();
            items.iter().all(|item| template.split(item, &mut values).is_some())
        };
        !chunks::map(items.chunks(chunks::ROWS), all_fit).contains(&false)
    }

    fn table(self, objects: &[&'a str]) -> Result<Table, DataError> {
        let pieces = chunks::map(objects.chunks(chunks::ROWS), |objects| self.piece(objects));
        Table::from_pieces(pieces.into_iter().collect::<Result<_, DataError>>()?)
    }

    fn piece(self, objects: &[&'a str]) -> Result<TablePiece, DataError> {
        let (mut piece, mut template, mut values) = (TablePiece::default(), Template::default(), Vec::new());
        for object in objects {
            if template.split(object, &mut values).is_some() {
                for (name, value) in template.names().zip(&values) {
                    match value {
                        Raw::Read(cell) => piece.slot(name).into_iter().for_each(|chunk| chunk.push(*cell)),
                        Raw::Json(json) => drop(self.push(name, json, &mut piece)?),
                    }
                }
            } else {
                let mut members = Vec::with_capacity(template.names().count());
                self.members(object, &mut |name, json| {
                    let is_new = self.push(&name, json, &mut piece);
                    members.push((name, json));
                    is_new
                })?;
                template = Template::new(object, members);
            }
            piece.end_row()?;
        }
        Ok(piece)
    }

    /// Adds a member to the open row, and tells whether its name is new.
    #[inline(never)]
    fn push(self, name: &str, json: &'a str, piece: &mut TablePiece) -> Result<bool, DataError> {
        let Some(chunk) = piece.slot(name) else { return Ok(false) };
        let read_later = |json: &str| read(json).expect("it was checked when read");
        match json.starts_with(['[', '{']).then(|| keep_as_text(json, read_later)).flatten() {
            Some(nested) => chunk.push_nested(nested),
            None => self.with_cell(json, 1, |cell| chunk.push(cell))?,
        }
        Ok(true)
    }

    #[inline]
    fn with_cell<T>(self, json: &'a str, depth: usize, take: impl FnOnce(Cell) -> T) -> Result<T, DataError> {
        let cell = match json.as_bytes()[0] {
            b'"' if !json.contains('\\') => Cell::Text(&json[1..json.len() - 1]),
            b'"' | b'[' | b'{' => return Ok(take(self.owned(json, depth)?.cell())),
            b'n' => Cell::Null,
            b't' => Cell::Bool(true),
            b'f' => Cell::Bool(false),
            _ => json.parse().ok().filter(|_| json != "-0").map_or(Cell::Digits(json), Cell::Int),
        };
        Ok(take(cell))
    }

    fn value(self, json: &'a str, depth: usize) -> Result<Value, DataError> {
        self.with_cell(json, depth, |cell| cell.to_value())
    }

    #[inline(never)]
    fn owned(self, json: &'a str, depth: usize) -> Result<Value, DataError> {
        if depth > MAX_DEPTH {
            return Err(self.error_at(json, format_args!("is nested deeper than the limit of {MAX_DEPTH}")));
        }
        match json.as_bytes()[0] {
            b'"' => self.parse::<String>(json).map(Value::from),
            b'[' => {
                let items = self.items(json)?;
                match depth < TABLE_DEPTH && items.len() >= TABLE_ROWS && self.are_alike(&items) {
                    true => self.table(&items).map(Value::from),
                    false => items.into_iter().map(|item| self.value(item, depth + 1)).collect(),
                }
            }
            _ => {
                let (mut pairs, mut seen) = (Vec::new(), foldhash::HashSet::default());
                self.members(json, &mut |name, json| {
                    let name = Name::from(name);
                    pairs.push((name.clone(), self.value(json, depth + 1)?));
                    Ok(seen.insert(name))
                })?;
                Ok(Value::Entity(Entity::from_iter(pairs)))
            }
        }
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Members<'a, 'm, 'f> {
    source: Source<'a>,
    on_member: &'m mut OnMember<'a, 'f>,
}

impl<'a> Visitor<'a> for Members<'a, '_, '_> {
    type Value = Result<(), DataError>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut outcome = Ok(());
        while let Some((Key(name), json)) = map.next_entry::<Key, &RawValue>()? {
            if outcome.is_err() {
                continue;
            }
            match (self.on_member)(name.clone(), json.get()) {
                Ok(true) => {}
                Ok(false) => {
                    let error = self.source.error_at(json.get(), format_args!("repeats the key '{name}'"));
                    outcome = Err(error.hint("rename one of them, so that neither value is lost"));
                }
                Err(error) => outcome = Err(error),
            }
        }
        Ok(outcome)
    }
}
