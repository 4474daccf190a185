//! An array or object in a table's cell. It takes many times its text's room as values, so it stays text until used.

use std::fmt;
use std::sync::OnceLock;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::table::{Cell, Value};

#[derive(Debug)]
pub struct Nested {
    /// As the writer would write it.
    pub(crate) compact: Box<str>,
    depth: u8,
    value: OnceLock<Box<Value>>,
}

impl Nested {
    /// From valid JSON, unless it has an escape or anything that reading it as a value might refuse.
    pub(crate) fn new(json: &str) -> Option<Self> {
        if json.contains('\\') {
            return None;
        }
        let depth = Depth.deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?;
        let mut compact = String::with_capacity(json.len());
        // With no escapes, every other piece between quotes is a string's.
        for (index, piece) in json.split_inclusive('"').enumerate() {
            if index % 2 == 0 { compact.extend(piece.split_ascii_whitespace()) } else { compact += piece }
        }
        Some(Self { compact: compact.into(), depth, value: OnceLock::new() })
    }

    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    #[inline(never)]
    pub fn cell(&self) -> Cell<'_> {
        self.value.get_or_init(|| Box::new(super::read(&self.compact).expect("it was checked when read"))).cell()
    }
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
