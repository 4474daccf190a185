//! Transform and Validate.

mod compile;
mod convert;
mod rules;
mod string_formats;
mod validate;
mod violations;

use std::sync::Arc;

use convert::Converter;
use rules::{JsonType, Schema};
use violations::Inspection;

use super::bad_cells::{ERROR_BEHAVIOR, Keep, settle};
use super::dates::options::*;
use super::prelude::*;

const ROWS: Param = param("EntityStream/Entities", Type::Table, "The table.");
const SCHEMA: Param = param("Schema", Type::Entity, "JSON Schema for one row, written as an entity.").setting();

const DEFAULT_WORDS: [(&str, &[&str]); 3] = [
    ("BooleanTrueFormats", &["True", "true", "Yes", "1"]),
    ("BooleanFalseFormats", &["False", "false", "No", "0"]),
    ("NullFormats", &["Null", "null"]),
];

const fn words(name: &'static str, help: &'static str) -> Param {
    param(name, Type::ByColumn(&PATTERNS), help).optional().named()
}

pub static TOPICS: &[Topic] = &[Topic { name: "Schemas", steps: STEPS }];

static STEPS: &[Step] = &[
    step(
        "Transform/SchemaTransform",
        "Converts each column to the type that a schema gives it, and checks the result. Blank cells become Null, and \
         instants move to the run's zone or UTC.",
        &[
            ROWS,
            SCHEMA,
            ERROR_BEHAVIOR,
            words("DateInputFormats/Formats", "Patterns for dates. Without any, they are read as ParseDates does.")
                .setting(),
            words("BooleanTrueFormats", "The words for true, in place of True, Yes and 1."),
            words("BooleanFalseFormats", "The words for false, in place of False, No and 0."),
            words("NullFormats", "The words for the type null, in place of Null."),
            words("ArrayDelimiters", "Where text is split for the type array."),
            param("CaseSensitive", Type::Bool, "Whether those words must match in letter case.").or("false").named(),
            param("RoundingPrecision", Type::Number, "How far from whole an integer may be.").or("0.01").named(),
            param(
                "RemoveExtraProperties",
                Type::Bool,
                "Whether unlisted columns go. Left out, they do if additionalProperties is false.",
            )
            .optional()
            .named(),
            DIALECT,
            ORDER_BY_COLUMN,
            LOCALE_BY_COLUMN,
            SOURCE_ZONE_BY_COLUMN,
            ZONE,
            DISAMBIGUATION,
            YEAR_MAX_BY_COLUMN,
            NOT_AFTER,
        ],
        Type::Table,
        Body::Whole(transform),
    )
    .prepare(|args| check_readers(args).and_then(|_| prepare(args)))
    .example(
        "[(n: '12' day: '17 May 2024')]\n| Transform (properties: (n: (type: 'integer') day: (type: 'string' format: \
         'date')))",
        "[('n': 12 'day': 2024-05-17)]",
    ),
    step(
        "Validate/SchemaValidate",
        "Checks each row against a schema, converting nothing.",
        &[
            ROWS,
            SCHEMA,
            ERROR_BEHAVIOR,
            param(
                "OnInvalid",
                Type::Nothing,
                "Runs for each violation, which has RowNumber (from 0), ErrorMessage, Location and Entity.",
            )
            .lambda()
            .optional()
            .named(),
        ],
        Type::Table,
        Body::Whole(validate),
    )
    .prepare(prepare)
    .example("[(age: 34), (age: -1)] | Validate (properties: (age: (minimum: 0))) 'Skip'", "[('age': 34)]"),
];

fn prepare(args: &Args) -> Result<Prepared> {
    let schema = Schema::compile(args)?;
    let types = &schema.resolved(Schema::ROOT).types;
    if !types.is_empty() && !types.contains(&JsonType::Object) {
        return Err(Fault::new("the schema is for one row, so its type must be 'object'").about("Schema"));
    }
    Ok(Arc::new(Arc::new(schema)))
}

fn transform(call: &mut Call) -> Result<Value> {
    let (table, schema) = (call.table()?, call.prepared::<Arc<Schema>>());
    let root = schema.resolved(Schema::ROOT);
    let is_lost = |name: &&Name| !table.is_empty() && table.find(name).is_none() && !root.required.contains(name);
    root.property_names
        .iter()
        .filter(is_lost)
        .for_each(|name| call.warn(Fault::missing("column", name, table.names()).about("Schema")));
    let converted = Converter { call, schema }.table(root, &table, 0)?;
    let bad = Inspection::new(schema, &table, &converted, true).bad_columns();
    settle(call, &table, converted, bad, Keep::Row)
}

fn validate(call: &mut Call) -> Result<Value> {
    let table = call.table()?;
    let inspection = Inspection::new(call.prepared(), &table, &table, false);
    let bad = inspection.bad_columns();
    if call.lambda("OnInvalid").is_some() {
        let names = ["RowNumber", "ErrorMessage", "Location", "Entity"].map(Name::from);
        for (row, location, message) in inspection.violations(&bad) {
            let values = vec![(row as i64).into(), message.into(), location.into(), Value::Entity(table.row(row))];
            call.apply("OnInvalid", Value::Entity(Entity::new(names.to_vec(), values)))?;
        }
    }
    settle(call, &table, table.clone(), bad, Keep::Row)
}
