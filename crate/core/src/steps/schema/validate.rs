//! Checks one value against a rule.

use std::fmt;

use super::rules::{Check, JsonType, Rule, RuleId, Schema};
use super::string_formats::has_format;
use crate::steps::prelude::*;
use crate::syntax::MAX_DEPTH;
use crate::table::Number;
use crate::table::ops::lookup::Lookup;
use crate::table::value::compare::equal;

/// How far `$ref` and the combining keywords may go on one value. It ends cycles, and schemas that fan out without end.
const MAX_VISITS: usize = 10_000_000;

pub struct Validator<'a> {
    schema: &'a Schema,
    /// After Transform, a blank is a property that is not there, and a string may be a number.
    is_converted: bool,
    pub faults: usize,
    /// Each fault's path and reason, if they are wanted. A first pass only counts.
    pub wording: Option<Vec<(String, String)>>,
    path: String,
    depth: usize,
    visits: usize,
}

impl<'a> Validator<'a> {
    pub fn new(schema: &'a Schema, is_converted: bool, is_wording: bool) -> Self {
        Self {
            schema,
            is_converted,
            faults: 0,
            wording: is_wording.then(Vec::new),
            path: String::new(),
            depth: 0,
            visits: 0,
        }
    }

    pub fn fault(&mut self, reason: fmt::Arguments) {
        self.faults += 1;
        if let Some(wording) = &mut self.wording {
            wording.push((self.path.clone(), reason.to_string()));
        }
    }

    pub fn is_absent(&self, cell: Cell) -> bool {
        match cell {
            Cell::Array(array) => self.is_converted && array.is_empty(),
            Cell::Entity(entity) => self.is_converted && entity.properties().next().is_none(),
            _ => matches!(cell, Cell::Nothing) || (self.is_converted && cell.is_blank()),
        }
    }

    fn inside(&mut self, segment: fmt::Arguments, id: RuleId, cell: Cell) {
        let length = self.path.len();
        if self.wording.is_some() {
            self.path += &segment.to_string();
        }
        self.value(id, cell);
        self.path.truncate(length);
    }

    fn passes(&mut self, id: RuleId, cell: Cell) -> bool {
        let (faults, wording) = (self.faults, self.wording.take());
        self.value(id, cell);
        self.wording = wording;
        std::mem::replace(&mut self.faults, faults) == faults
    }

    pub fn value(&mut self, id: RuleId, cell: Cell) {
        let rule = self.schema.rule(id);
        self.visits = if self.depth == 0 { 0 } else { self.visits + 1 };
        if self.depth > 2 * MAX_DEPTH || self.visits > MAX_VISITS {
            self.visits = MAX_VISITS;
            return self.fault(format_args!("the schema refers to itself without end"));
        }
        if rule.forbids {
            return self.fault(format_args!("the schema does not allow it"));
        }
        if !rule.types.is_empty() && !rule.types.iter().any(|kind| self.is_of(*kind, cell)) {
            return self.fault(format_args!(
                "expected {}",
                fmt::from_fn(|formatter| formatter
                    .write_str(&rule.types.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(" or ")))
            ));
        }
        self.depth += 1;
        match cell {
            Cell::Text(_) if self.is_converted && rule.is_date() => {
                self.fault(format_args!("not a date with one reading"))
            }
            Cell::Text(text) if !self.is_converted && !rule.format.is_empty() && !has_format(text, &rule.format) => {
                self.fault(format_args!("not in the format {}", rule.format))
            }
            Cell::Entity(entity) => self.properties(rule, entity),
            Cell::Array(array) => {
                for (index, item) in array.values().enumerate() {
                    let is_left_out = self.is_converted && item.cell().is_null();
                    if let Some(id) = rule.for_item(index).filter(|_| !is_left_out) {
                        self.inside(format_args!("[{index}]"), id, item.cell());
                    }
                }
            }
            _ => {}
        }
        self.checks(rule, cell);
        self.depth -= 1;
    }

    fn is_of(&self, kind: JsonType, cell: Cell) -> bool {
        match (kind, cell) {
            (JsonType::Null, Cell::Null)
            | (JsonType::Boolean, Cell::Bool(_))
            | (JsonType::Array, Cell::Array(_))
            | (JsonType::Object, Cell::Entity(_)) => true,
            (JsonType::String, _) => {
                matches!(cell, Cell::Text(_) | Cell::Date(_) | Cell::Choice(_))
                    || (self.is_converted && (cell.is_number() || matches!(cell, Cell::Bool(_))))
            }
            (JsonType::Number, _) => cell.is_number(),
            (JsonType::Integer, _) => {
                cell.is_number() && cell.number().is_some_and(|number| number.float().fract() == 0.0)
            }
            _ => false,
        }
    }

    fn properties(&mut self, rule: &Rule, entity: &Entity) {
        for name in &rule.required {
            if entity.get(name).is_none_or(|cell| self.is_absent(cell)) {
                self.fault(format_args!("'{name}' is required"));
            }
        }
        for (name, cell) in entity.properties() {
            // Transform has removed the extra properties, unless it was told to keep them.
            let is_kept_extra = self.is_converted
                && rule.listed(name).next().is_none()
                && rule.additional_properties.is_some_and(|id| self.schema.rule(id).forbids);
            if !self.is_absent(cell) && !is_kept_extra {
                rule.for_property(name).into_iter().for_each(|id| self.inside(format_args!(".{name}"), id, cell));
            }
        }
    }

    /// The keywords other than type, format, and those for each property or item.
    pub fn checks(&mut self, rule: &Rule, cell: Cell) {
        rule.reference.into_iter().for_each(|id| self.value(id, cell));
        rule.checks.iter().for_each(|check| self.check(check, cell));
    }

    fn check(&mut self, check: &Check, cell: Cell) {
        // JSON Schema lets any text pass a bound, but in a CSV every number is text.
        match (check, cell, cell.number()) {
            (Check::OneOfValues(values), ..) if !is_among(values, cell) => {
                let listed = |out: &mut fmt::Formatter| {
                    write!(out, "{}", Value::from_iter(values.items().cells().take(10).map(Cell::to_value)).cell())
                };
                self.fault(format_args!("not one of {}", fmt::from_fn(listed)));
            }
            (Check::Bound(keyword, bound), _, Some(number)) => {
                let ordering = if keyword.ends_with("inimum") { number.compare(*bound) } else { bound.compare(number) };
                if ordering.is_lt() || (ordering.is_eq() && keyword.starts_with("exclusive")) {
                    self.fault(format_args!("the {keyword} is {}", bound.cell()));
                }
            }
            (Check::MultipleOf(factor), _, Some(number)) if !is_multiple(number, *factor) => {
                self.fault(format_args!("not a multiple of {}", factor.cell()))
            }
            (Check::Size(keyword, limit), ..) => {
                let size = match (&keyword[3..], cell) {
                    ("Length", Cell::Text(text)) => text.chars().count(),
                    ("Items", Cell::Array(array)) => array.len(),
                    ("Properties", Cell::Entity(entity)) => entity.properties().count(),
                    _ => return,
                };
                if if keyword.starts_with("min") { size < *limit } else { size > *limit } {
                    self.fault(format_args!("the {keyword} is {limit}"));
                }
            }
            (Check::Pattern(pattern), Cell::Text(text), _) if !pattern.is_match(text) => {
                self.fault(format_args!("does not match the pattern {pattern}"))
            }
            (Check::UniqueItems, Cell::Array(array), _) if has_repeats(&array.to_column()) => {
                self.fault(format_args!("its items are not unique"))
            }
            (Check::Contains { rule, least, most }, Cell::Array(array), _) => {
                let count = array.values().filter(|item| self.passes(*rule, item.cell())).count();
                if !(*least..=*most).contains(&count) {
                    self.fault(format_args!("{count} items fit 'contains'"));
                }
            }
            (Check::PropertyNames(rule), Cell::Entity(entity), _) => {
                entity.properties().for_each(|(name, _)| self.inside(format_args!(".{name}"), *rule, Cell::Text(name)))
            }
            (Check::Dependent(name, rule), Cell::Entity(entity), _)
                if entity.get(name).is_some_and(|cell| !self.is_absent(cell)) =>
            {
                self.value(*rule, cell)
            }
            (Check::AllOf(rules), ..) => rules.iter().for_each(|rule| self.value(*rule, cell)),
            (Check::AnyOf(rules), ..) if !rules.iter().any(|rule| self.passes(*rule, cell)) => {
                self.fault(format_args!("fits nothing in anyOf"))
            }
            (Check::OneOf(rules), ..) => match rules.iter().filter(|rule| self.passes(**rule, cell)).count() {
                1 => {}
                count => self.fault(format_args!("fits {count} of the schemas in oneOf")),
            },
            (Check::Not(rule), ..) if self.passes(*rule, cell) => self.fault(format_args!("fits the schema in 'not'")),
            (Check::If { condition, then, otherwise }, ..) => {
                let branch = if self.passes(*condition, cell) { then } else { otherwise };
                branch.iter().for_each(|rule| self.value(*rule, cell));
            }
            _ => {}
        }
    }
}

fn is_among(values: &Lookup, cell: Cell) -> bool {
    let listed = |spelled: Cell| values.find(spelled, |value| same(value, cell)).is_some();
    // A date is nearly always listed as it prints, but any ISO 8601 spelling will do.
    listed(cell)
        || (matches!(cell, Cell::Date(_))
            && (listed(Cell::Text(&cell.to_string())) || values.items().cells().any(|value| same(value, cell))))
}

/// Equality as JSON has it, in which text is never a number, though it may spell a date.
fn same(left: Cell, right: Cell) -> bool {
    match (left, right) {
        (Cell::Text(text), Cell::Date(date)) => {
            crate::read::parse_iso(text).is_some_and(|spelled| spelled.compare(date).is_eq())
        }
        _ => left.is_number() == right.is_number() && equal(left, right),
    }
}

fn has_repeats(items: &Column) -> bool {
    use crate::table::ops::group::{Groups, Sameness};
    // Equal entities may list their properties in any order, so they cannot be grouped by how they print.
    if items.cells().any(|item| item.depth() > 0) {
        return (0..items.len()).any(|later| (0..later).any(|earlier| same(items.cell(earlier), items.cell(later))));
    }
    Groups::by(std::slice::from_ref(items), items.len(), Sameness::Value).first_rows.len() < items.len()
}

fn is_multiple(number: Number, factor: Number) -> bool {
    if let (Number::Int(number), Number::Int(factor)) = (number, factor) {
        return number % factor == 0;
    }
    let quotient = number.float() / factor.float();
    (quotient - quotient.round()).abs() <= 4.0 * f64::EPSILON * quotient.abs()
}
