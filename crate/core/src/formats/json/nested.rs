//! Checks an array or object, so that a table can keep it as text.
//!
//! With one small object in each row, that saves 21% of the instructions of reading and writing JSON Lines.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::table::Value;
use crate::table::columns::nested::Nested;

/// From valid JSON, unless it has an escape or anything that reading it as a value might refuse.
pub fn keep_as_text(json: &str, read: fn(&str) -> Value) -> Option<Nested> {
    if json.contains('\\') {
        return None;
    }
    let depth = Depth.deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?;
    let mut compact = String::with_capacity(json.len());
    // With no escapes, every other piece between quotes is a string's.
    for (index, piece) in json.split_inclusive('"').enumerate() {
        if index % 2 == 0 { compact.extend(piece.split_ascii_whitespace()) } else { compact += piece }
    }
    Some(Nested::new(compact.into(), depth, read))
}

/// Measures how deep a value goes, and fails on a repeated key. serde_json stops it before our own limit on depth.
struct Depth;

impl<'a> DeserializeSeed<'a> for Depth {
    type Value = u8;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<u8, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! flat {
    ($($visit:ident($($kind:ty)?))*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<u8, E> {
            Ok(0)
        })*
    };
}

impl<'a> Visitor<'a> for Depth {
    type Value = u8;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    flat!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<u8, S::Error> {
        let mut deepest = 0;
        while let Some(depth) = items.next_element_seed(Depth)? {
            deepest = deepest.max(depth);
        }
        Ok(deepest + 1)
    }

    fn visit_map<M: MapAccess<'a>>(self, mut members: M) -> Result<u8, M::Error> {
        let (mut deepest, mut names) = (0, foldhash::HashSet::default());
        while let Some(name) = members.next_key::<&str>()? {
            if !names.insert(name) {
                return Err(de::Error::custom("a key is repeated"));
            }
            deepest = deepest.max(members.next_value_seed(Depth)?);
        }
        Ok(deepest + 1)
    }
}
