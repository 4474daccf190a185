//! JSON Schema, compiled.

use regex_lite::Regex;

use crate::steps::prelude::*;
use crate::table::ops::lookup::Lookup;
use crate::table::{Number, find_name};

/// A rule's place in its [`Schema`], which lets `$ref` form cycles.
pub type RuleId = usize;

pub struct Schema {
    pub(super) rules: Vec<Rule>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JsonType {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl JsonType {
    pub const ALL: [Self; 7] =
        [Self::Null, Self::Boolean, Self::Integer, Self::Number, Self::String, Self::Array, Self::Object];

    pub fn name(self) -> &'static str {
        ["null", "boolean", "integer", "number", "string", "array", "object"][self as usize]
    }
}

/// One schema or subschema. What conversion needs has a field; the rest are `checks`.
#[derive(Default)]
pub struct Rule {
    /// The schema `false`.
    pub forbids: bool,
    pub types: Vec<JsonType>,
    pub format: String,
    pub reference: Option<RuleId>,
    pub property_names: Vec<Name>,
    pub property_rules: Vec<RuleId>,
    pub pattern_properties: Vec<(Regex, RuleId)>,
    pub additional_properties: Option<RuleId>,
    pub required: Vec<Name>,
    pub prefix_items: Vec<RuleId>,
    pub items: Option<RuleId>,
    pub checks: Vec<Check>,
}

pub enum Check {
    OneOfValues(Lookup),
    /// The keyword, such as `exclusiveMinimum`, and its number.
    Bound(&'static str, Number),
    MultipleOf(Number),
    /// The keyword, such as `maxItems`, and its count.
    Size(&'static str, usize),
    Pattern(Regex),
    UniqueItems,
    Contains {
        rule: RuleId,
        least: usize,
        most: usize,
    },
    PropertyNames(RuleId),
    /// A property, and what must hold of an entity that has it.
    Dependent(Name, RuleId),
    AllOf(Vec<RuleId>),
    AnyOf(Vec<RuleId>),
    OneOf(Vec<RuleId>),
    Not(RuleId),
    If {
        condition: RuleId,
        then: Option<RuleId>,
        otherwise: Option<RuleId>,
    },
}

impl Rule {
    pub fn is_date(&self) -> bool {
        matches!(self.format.as_str(), "date" | "date-time")
            && (self.types.is_empty() || self.types.contains(&JsonType::String))
    }

    /// The rules that `properties` and `patternProperties` give a property.
    pub fn listed(&self, name: &str) -> impl Iterator<Item = RuleId> {
        let by_name = find_name(&self.property_names, name).map(|position| self.property_rules[position]);
        by_name.into_iter().chain(
            self.pattern_properties.iter().filter(move |(pattern, _)| pattern.is_match(name)).map(|(_, rule)| *rule),
        )
    }

    /// Every rule for a property.
    pub fn for_property(&self, name: &str) -> Vec<RuleId> {
        let listed: Vec<RuleId> = self.listed(name).collect();
        if listed.is_empty() { Vec::from_iter(self.additional_properties) } else { listed }
    }

    pub fn for_item(&self, index: usize) -> Option<RuleId> {
        self.prefix_items.get(index).copied().or(self.items)
    }
}

impl Schema {
    pub const ROOT: RuleId = 0;

    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id]
    }

    /// The rule that says what a value is to be converted to: the first with a type, along any `$ref`.
    pub fn resolved(&self, id: RuleId) -> &Rule {
        let chain = std::iter::successors(Some(self.rule(id)), |rule| rule.reference.map(|id| self.rule(id)));
        let says_something =
            |rule: &&Rule| !rule.types.is_empty() || !rule.property_names.is_empty() || rule.reference.is_none();
        chain.take(self.rules.len()).find(says_something).unwrap_or(self.rule(id))
    }
}
