//! From an entity to a [`Schema`].

use foldhash::HashMap;

use super::rules::{Check, JsonType, Rule, RuleId, Schema};
use crate::spelling::nearest;
use crate::steps::prelude::*;
use crate::steps::values::regex;
use crate::table::Number;
use crate::table::ops::lookup::Lookup;

pub const SCHEMA: Arg<&Entity> = arg("Schema", "JSON Schema for one row, written as an entity.");

const KEYWORDS: &str = "type format $ref properties patternProperties additionalProperties required prefixItems items \
                        enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength \
                        minItems maxItems minProperties maxProperties pattern uniqueItems contains minContains \
                        maxContains propertyNames dependentRequired dependentSchemas dependencies allOf anyOf oneOf \
                        not if then else additionalItems unevaluatedProperties unevaluatedItems $dynamicRef $schema \
                        $id $defs definitions $comment title description default examples";

impl Schema {
    pub fn compile(root: &Entity) -> Result<Self> {
        let root = Cell::Entity(root);
        let mut compiler = Compiler {
            root,
            rules: vec![Rule::default()],
            referenced: HashMap::default(),
            pending: vec![(Self::ROOT, root)],
        };
        while let Some((id, schema)) = compiler.pending.pop() {
            compiler.rules[id] = compiler.rule(schema).map_err(|fault| fault.about(SCHEMA))?;
        }
        Ok(Self { rules: compiler.rules })
    }
}

struct Compiler<'a> {
    root: Cell<'a>,
    rules: Vec<Rule>,
    referenced: HashMap<&'a str, RuleId>,
    pending: Vec<(RuleId, Cell<'a>)>,
}

impl<'a> Compiler<'a> {
    fn add(&mut self, rule: Rule) -> RuleId {
        self.rules.push(rule);
        self.rules.len() - 1
    }

    fn queue(&mut self, schema: Cell<'a>) -> RuleId {
        let id = self.add(Rule::default());
        self.pending.push((id, schema));
        id
    }

    fn queue_all(&mut self, schemas: Cell<'a>) -> Vec<RuleId> {
        schemas.one_or_many().into_iter().map(|schema| self.queue(schema)).collect()
    }

    fn reference(&mut self, pointer: &'a str) -> Result<RuleId> {
        if let Some(id) = self.referenced.get(pointer) {
            return Ok(*id);
        }
        let follow = |schema: Cell<'a>, segment: &str| match schema {
            Cell::Entity(entity) => entity.get(&segment.replace("~1", "/").replace("~0", "~")),
            _ => schema.one_or_many().get(segment.parse::<usize>().ok()?).copied(),
        };
        let target = pointer
            .strip_prefix('#')
            .filter(|path| path.is_empty() || path.starts_with('/'))
            .and_then(|path| path.split('/').skip(1).try_fold(self.root, follow));
        let unknown = || {
            Fault::new(format!("the $ref '{pointer}' leads nowhere"))
                .hint("point within this schema, as in '#/$defs/name'")
        };
        let id = self.queue(target.ok_or_else(unknown)?);
        self.referenced.insert(pointer, id);
        Ok(id)
    }

    fn rule(&mut self, schema: Cell<'a>) -> Result<Rule> {
        const MAX_RULES: usize = 100_000;
        let entity = match schema {
            _ if self.rules.len() > MAX_RULES => {
                return Err(Fault::new(format!("the schema has more than the limit of {MAX_RULES} parts")));
            }
            Cell::Bool(allows) => return Ok(Rule { forbids: !allows, ..Rule::default() }),
            Cell::Entity(entity) => entity,
            _ => {
                return Err(Fault::new(format!("a schema must be an entity, not {}", schema.describe()))
                    .hint("write it as (type: 'string')"));
            }
        };
        let mut rule = Rule::default();
        for (written, value) in entity.properties() {
            match KEYWORDS.split_whitespace().find(|keyword| keyword.eq_ignore_ascii_case(written)) {
                Some(keyword) => self.keyword(&mut rule, entity, keyword, value)?,
                None => Self::unknown_keyword(written)?,
            }
        }
        Ok(rule)
    }

    /// Unknown keywords are allowed, but one that is nearly a check's would silently check nothing.
    fn unknown_keyword(written: &str) -> Result<()> {
        let checks = KEYWORDS.split_whitespace().take_while(|keyword| *keyword != "$schema");
        // A word of three letters is near too many others: `note` is no slip for `not`.
        let Some(near) = nearest(written, checks.filter(|keyword| keyword.len() > 3)) else { return Ok(()) };
        if written.starts_with("x-") {
            return Ok(());
        }
        Err(Fault::new(format!("a schema has no keyword '{written}'"))
            .suggest(written, near)
            .hint("start a keyword of your own with x-"))
    }

    fn keyword(&mut self, rule: &mut Rule, schema: &'a Entity, keyword: &'static str, value: Cell<'a>) -> Result<()> {
        let wrong = |what: &str| Fault::new(format!("a schema's {keyword} must be {what}, not {}", value.describe()));
        let text = || if let Cell::Text(text) = value { Ok(text) } else { Err(wrong("text")) };
        let entity = || if let Cell::Entity(entity) = value { Ok(entity) } else { Err(wrong("an entity")) };
        let count = |cell: Cell| cell.number().and_then(Number::whole).and_then(|count| usize::try_from(count).ok());
        let names = |list: Cell| list.one_or_many().iter().map(|name| Name::from(name.to_string())).collect();
        match keyword {
            "type" => rule.types = value.one_or_many().into_iter().map(json_type).collect::<Result<_>>()?,
            "format" => rule.format = format_named(text()?)?,
            "$ref" => rule.reference = Some(self.reference(text()?)?),
            "properties" => {
                (rule.property_names, rule.property_rules) =
                    entity()?.properties().map(|(name, schema)| (name.clone(), self.queue(schema))).unzip()
            }
            "patternProperties" => {
                for (pattern, schema) in entity()?.properties() {
                    rule.pattern_properties.push((regex::compile(pattern, false)?, self.queue(schema)));
                }
            }
            "additionalProperties" => rule.additional_properties = Some(self.queue(value)),
            "required" => rule.required = names(value),
            "prefixItems" | "items" if matches!(value, Cell::Array(_)) => rule.prefix_items = self.queue_all(value),
            "items" | "additionalItems" => rule.items = Some(self.queue(value)),
            "dependentRequired" | "dependentSchemas" | "dependencies" => {
                for (name, needs) in entity()?.properties() {
                    let needs = if let Cell::Array(_) = needs {
                        self.add(Rule { required: names(needs), ..Rule::default() })
                    } else {
                        self.queue(needs)
                    };
                    rule.checks.push(Check::Dependent(name.clone(), needs));
                }
            }
            "unevaluatedProperties" | "unevaluatedItems" | "$dynamicRef" => {
                return Err(Fault::new(format!("{keyword} is not supported in a schema"))
                    .hint("use additionalProperties, items or $ref"));
            }
            _ => rule.checks.push(match keyword {
                "enum" => Check::OneOfValues(Lookup::new(
                    Vec::from_iter(value.one_or_many().into_iter().map(Cell::to_value)).into(),
                )),
                "const" => Check::OneOfValues(Lookup::new(vec![value.to_value()].into())),
                "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
                    Check::Bound(keyword, value.number().ok_or_else(|| wrong("a number"))?)
                }
                "multipleOf" => Check::MultipleOf(
                    value.number().filter(|number| number.float() > 0.0).ok_or_else(|| wrong("a number above 0"))?,
                ),
                "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
                    Check::Size(keyword, count(value).ok_or_else(|| wrong("a count"))?)
                }
                "pattern" => Check::Pattern(regex::compile(text()?, false)?),
                "uniqueItems" if matches!(value, Cell::Bool(true)) => Check::UniqueItems,
                "contains" => {
                    let [least, most] = ["minContains", "maxContains"].map(|name| schema.get(name).and_then(count));
                    Check::Contains {
                        rule: self.queue(value),
                        least: least.unwrap_or(1),
                        most: most.unwrap_or(usize::MAX),
                    }
                }
                "propertyNames" => Check::PropertyNames(self.queue(value)),
                "allOf" => Check::AllOf(self.queue_all(value)),
                "anyOf" => Check::AnyOf(self.queue_all(value)),
                "oneOf" => Check::OneOf(self.queue_all(value)),
                "not" => Check::Not(self.queue(value)),
                "if" => {
                    let [then, otherwise] =
                        ["then", "else"].map(|name| schema.get(name).map(|branch| self.queue(branch)));
                    Check::If { condition: self.queue(value), then, otherwise }
                }
                _ => return Ok(()),
            }),
        }
        Ok(())
    }
}

/// Unknown formats are allowed, but one that is nearly a date's would leave the dates unread.
fn format_named(written: &str) -> Result<String> {
    match nearest(written, ["date-time"]).filter(|near| !near.eq_ignore_ascii_case(written)) {
        Some(near) => Err(Fault::new(format!("a schema has no format '{written}'")).suggest(written, near)),
        None => Ok(written.to_ascii_lowercase()),
    }
}

fn json_type(name: Cell) -> Result<JsonType> {
    let name = name.to_string();
    JsonType::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name)).ok_or_else(|| {
        let fault = Fault::new(format!("a schema has no type '{name}'"));
        match nearest(&name, JsonType::ALL.map(JsonType::name)) {
            Some(near) => fault.suggest(&name, near),
            None => fault.hint(
                "use string, integer, number, boolean, array, object or null; a date is a string with format: \
                 'date-time'",
            ),
        }
    })
}
