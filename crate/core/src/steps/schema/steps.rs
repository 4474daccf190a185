use std::sync::Arc;

use super::compile::SCHEMA;
use super::convert::{Conversions, Converter};
use super::rules::{JsonType, Schema};
use super::violations::Inspection;
use crate::spelling::nearest;
use crate::steps::bad_cells::{BEHAVIOR, ErrorBehavior, Keep};
use crate::steps::dates::options::{COLUMN_OPTIONS, DIALECT, Readers, ZONE};
use crate::steps::prelude::*;
use crate::table::Number;

const ROWS: Arg<Table> = arg("EntityStream/Entities", "The table.");

const fn words(names: &'static str, help: &'static str) -> Arg<Option<ByColumn<Vec<&'static str>>>> {
    arg(names, help).optional().named()
}

pub static STEPS: &[Step] = &[
    step! {
        "Transform/SchemaTransform",
        "Converts each column to the type that a schema gives it, and checks the result. Blank cells become Null, and \
         instants move to the run's zone or UTC.",
        (
            table: ROWS,
            schema: SCHEMA,
            behavior: BEHAVIOR,
            formats: words("DateInputFormats/Formats", "Patterns for dates. Without any, they are read as ParseDates does.").located(),
            trues: words("BooleanTrueFormats", "The words for true, in place of True, Yes and 1."),
            falses: words("BooleanFalseFormats", "The words for false, in place of False, No and 0."),
            nulls: words("NullFormats", "The words for the type null, in place of Null."),
            delimiters: words("ArrayDelimiters", "Where text is split for the type array."),
            is_case_sensitive: arg::<bool>("CaseSensitive", "Whether those words must match in letter case.")
                .or("false")
                .named(),
            precision: arg::<Number>("RoundingPrecision", "How far from whole an integer may be.").or("0.01").named(),
            removes_extras: arg::<bool>(
                "RemoveExtraProperties",
                "Whether unlisted columns go. Left out, they do if additionalProperties is false.",
            )
            .optional()
            .named(),
            dialect: DIALECT,
            options: COLUMN_OPTIONS,
            zone: ZONE,
        ) -> Type::Table,
        prepare (readers, compiled) = |args, schema, formats, dialect, options| {
            Ok((Readers::new(args, formats, dialect, &options)?, prepare(schema)?))
        },
        whole |call| {
            let precision = precision.float();
            let how =
                Conversions { trues, falses, nulls, delimiters, is_case_sensitive, precision, removes_extras, readers, zone };
            transform(call, &table, compiled, &how, &behavior)
        },
    }
    .reads_numbers()
    .keywords("types, cast")
    .full_build_only()
    .example(
        "[(n: '12' day: '17 May 2024')]\n| Transform (properties: (n: (type: 'integer') day: (type: 'string' format: \
         'date')))",
        "[('n': 12 'day': 2024-05-17)]",
    ),
    step! {
        "Validate/SchemaValidate",
        "Checks each row against a schema, converting nothing.",
        (
            table: ROWS,
            schema: SCHEMA,
            behavior: BEHAVIOR,
            on_invalid: arg::<Function>(
                "OnInvalid",
                "Runs for each violation, which has RowNumber (from 0), ErrorMessage, Location and Entity.",
            )
            .of(Type::Nothing)
            .need(Need::Optional)
            .named(),
        ) -> Type::Table,
        prepare compiled = |_, schema| prepare(schema),
        whole |call| validate(call, &table, compiled, on_invalid, &behavior),
    }
    .full_build_only()
    .example("[(age: 34), (age: -1)] | Validate (properties: (age: (minimum: 0))) 'Skip'", "[('age': 34)]"),
];

fn prepare(schema: &Entity) -> Result<Arc<Schema>> {
    let schema = Schema::compile(schema)?;
    let types = &schema.resolved(Schema::ROOT).types;
    if !types.is_empty() && !types.contains(&JsonType::Object) {
        return Err(Fault::new("the schema is for one row, so its type must be 'object'").about(SCHEMA));
    }
    Ok(Arc::new(schema))
}

fn transform(
    call: &mut Call,
    table: &Table,
    schema: &Arc<Schema>,
    how: &Conversions,
    behavior: &ErrorBehavior,
) -> Result<Value> {
    let root = schema.resolved(Schema::ROOT);
    let is_lost = |name: &&Name| !table.is_empty() && table.find(name).is_none() && !root.required.contains(name);
    for name in root.property_names.iter().filter(is_lost) {
        let unlisted: Vec<Name> = table.names().iter().filter(|it| root.listed(it).next().is_none()).cloned().collect();
        // A property may be optional. But if a column that the schema leaves out is nearly it, that column was meant.
        if nearest(name, unlisted.iter().map(|name| &**name)).is_some() {
            return Err(Fault::missing("column", name, &unlisted)
                .hint("if it is another column, list that one too")
                .about(SCHEMA));
        }
        call.warn(Fault::missing("column", name, table.names()).about(SCHEMA));
    }
    let converted = Converter { call, schema, source: table, how }.table(root, table, 0)?;
    let bad = Inspection::new(schema, table, &converted, true).bad_columns();
    behavior.settle(call, table, converted, bad, Keep::Row)
}

fn validate(
    call: &mut Call,
    table: &Table,
    schema: &Arc<Schema>,
    on_invalid: Function,
    behavior: &ErrorBehavior,
) -> Result<Value> {
    let inspection = Inspection::new(schema, table, table, false);
    let bad = inspection.bad_columns();
    if call.lambda(on_invalid).is_some() {
        let names = ["RowNumber", "ErrorMessage", "Location", "Entity"].map(Name::from);
        for (row, location, message) in inspection.violations(&bad) {
            let values = vec![(row as i64).into(), message.into(), location.into(), Value::Entity(table.row(row))];
            call.apply(on_invalid, Value::Entity(Entity::new(names.to_vec(), values)))?;
        }
    }
    behavior.settle(call, table, table.clone(), bad, Keep::Row)
}
