//! Options as JavaScript and Python give them: plain values by name.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::read::{Naming, OptionError, OptionKind, READ_OPTIONS, ReadOptions, parse_iso};
use crate::run::{Host, Settings};
use crate::spelling::nearest;
use crate::time::UnknownName;

#[derive(Clone, Debug, PartialEq)]
pub enum Plain {
    Nothing,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Plain>),
}

/// The options that were given, of those that a function knows.
pub struct Options(Vec<(String, Plain)>);

/// The names of the run's clock, zone and locale.
pub const SETTINGS: [&str; 3] = ["now", "zone", "locale"];

impl Options {
    /// A misspelt option is refused, as passing over it would change a result in silence.
    pub fn new(mut given: Vec<(String, Plain)>, known: &[&str]) -> Result<Self, String> {
        given.retain(|(_, value)| *value != Plain::Nothing);
        let Some((name, _)) = given.iter().find(|(name, _)| !known.contains(&name.as_str())) else {
            return Ok(Self(given));
        };
        let hint = nearest(name, known.iter().copied())
            .map_or_else(|| format!("there are {}", known.join(", ")), |near| format!("did you mean {near}?"));
        Err(format!("no option named {name}; {hint}"))
    }

    fn get(&self, name: &str) -> Option<&Plain> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, String> {
        match self.get(name) {
            Some(Plain::Text(text)) => Ok(Some(text)),
            Some(_) => Err(format!("{name} must be a string")),
            None => Ok(None),
        }
    }

    pub fn flag(&self, name: &str) -> Result<bool, String> {
        match self.get(name) {
            Some(&Plain::Bool(is_set)) => Ok(is_set),
            Some(_) => Err(format!("{name} must be true or false")),
            None => Ok(false),
        }
    }

    /// A zone, locale or dialect, which `parse` looks up.
    pub fn named<T>(&self, name: &str, parse: fn(&str) -> Result<T, UnknownName>) -> Result<Option<T>, String> {
        self.text(name)?.map(|text| parse(text).map_err(|error| OptionError::Unknown(error).message(name))).transpose()
    }

    pub fn settings(&self, host: &dyn Host) -> Result<Settings, String> {
        let [now, zone, locale] = SETTINGS.map(|name| self.text(name));
        Settings::parse(now?, zone?, locale?, host)
    }
}

/// The options of `parse`, under the names that `naming` gives them.
pub fn read_options(given: Vec<(String, Plain)>, naming: Naming, host: &dyn Host) -> Result<ReadOptions, String> {
    let names: Vec<&str> = READ_OPTIONS.iter().map(|option| option.name(naming)).chain(["now", "zone"]).collect();
    let given = Options::new(given, &names)?;
    let mut options = given.settings(host)?.read_options();
    for (option, name) in READ_OPTIONS.iter().zip(names) {
        if let Some(value) = given.get(name) {
            items(value, option.kind)
                .and_then(|items| (option.set)(&mut options, &items))
                .map_err(|error| error.message(name))?;
        }
    }
    Ok(options)
}

fn items(value: &Plain, kind: OptionKind) -> Result<Vec<String>, OptionError> {
    use OptionKind::*;
    let item = |value: &Plain| match (value, kind) {
        (Plain::Bool(truth), Bool) => Ok(truth.to_string()),
        (&Plain::Number(number), Int | Ints) if number.fract() == 0.0 => Ok((number as i64).to_string()),
        (_, Bool) => Err("true or false"),
        (_, Int) => Err("a whole number"),
        (_, Ints) => Err("an array of whole numbers"),
        (Plain::Text(text), Date | Dates) => Ok(parse_iso(text).map_or(text.clone(), |date| date.to_string())),
        (Plain::Text(text), _) => Ok(text.clone()),
        (_, Texts | Dates) => Err("an array of strings"),
        _ => Err("a string"),
    };
    let values = match (value, kind) {
        (Plain::List(values), Ints | Texts | Dates) => values,
        _ => std::slice::from_ref(value),
    };
    values.iter().map(item).collect::<Result<_, _>>().map_err(OptionError::Expected)
}

// By hand, as serde's untagged enums would add much code to the page.
impl<'de> Deserialize<'de> for Plain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlainVisitor)
    }
}

struct PlainVisitor;

impl<'de> Visitor<'de> for PlainVisitor {
    type Value = Plain;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a number, true, false or an array of them")
    }

    fn visit_unit<E: Error>(self) -> Result<Plain, E> {
        Ok(Plain::Nothing)
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Plain, E> {
        Ok(Plain::Bool(truth))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Plain, E> {
        Ok(Plain::Number(number as f64))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Plain, E> {
        Ok(Plain::Number(number as f64))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Plain, E> {
        Ok(Plain::Number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Plain, E> {
        Ok(Plain::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Plain, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Plain::List)
    }
}
