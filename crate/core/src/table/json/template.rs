//! The quick way through objects that are laid out alike, as nearly all in one file are.

use serde_json::value::RawValue;

/// All that stood around the values of one valid object.
#[derive(Default)]
pub(super) struct Template<'a> {
    /// Each member's name, and the text between the value before it and its own.
    members: Vec<(String, &'a str)>,
    ending: Option<&'a str>,
}

impl<'a> Template<'a> {
    /// From `object` and its members, whose values are parts of it.
    pub fn new(object: &'a str, members: Vec<(String, &'a str)>) -> Self {
        let mut end = 0;
        let with_lead = |(name, value): (String, &str)| {
            let start = value.as_ptr().addr() - object.as_ptr().addr();
            (name, &object[std::mem::replace(&mut end, start + value.len())..start])
        };
        Self { members: members.into_iter().map(with_lead).collect(), ending: Some(&object[end..]) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|(name, _)| name.as_str())
    }

    /// Puts the values of `object` in `values`, if it differs from the template in those alone.
    #[inline]
    pub fn split(&self, object: &'a str, values: &mut Vec<&'a str>) -> Option<()> {
        values.clear();
        let mut rest = object;
        for (_, lead) in &self.members {
            rest = rest.strip_prefix(lead)?;
            let value;
            (value, rest) = rest.split_at(plain_length(rest.as_bytes()).or_else(|| length(rest))?);
            values.push(value);
        }
        (Some(rest) == self.ending).then_some(())
    }
}

/// The length of a string with no escapes, or of a whole number, at the start of `json`.
#[inline(always)]
fn plain_length(json: &[u8]) -> Option<usize> {
    match json.split_first()? {
        (b'"', rest) => {
            let end = rest.iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\'))?;
            (rest[end] == b'"').then_some(end + 2)
        }
        (b'1'..=b'9', rest) => {
            let end = rest.iter().position(|byte| !byte.is_ascii_digit())?;
            (!matches!(rest[end], b'.' | b'e' | b'E')).then_some(end + 1)
        }
        _ => None,
    }
}

#[inline(never)]
fn length(json: &str) -> Option<usize> {
    let value = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>().next()?.ok()?.get();
    (value.as_ptr() == json.as_ptr()).then_some(value.len())
}
