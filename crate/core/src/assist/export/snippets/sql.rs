//! Snippets for DuckDB and Spark SQL.

use super::recipe::{Century, ClockForm, Way};
use super::recipe::{Recipe, RecipeStep};

/// The first of `reads` that is not null, as a date if the column has no times.
fn first_of(reads: Vec<String>, recipe: &Recipe) -> String {
    let value = match &reads[..] {
        [only] => only.clone(),
        _ => format!("coalesce(\n    {}\n  )", reads.join(",\n    ")),
    };
    if recipe.has_times { value } else { format!("CAST({value} AS DATE)") }
}

/// `read` with a two-digit year moved to its century. `years` is the function that makes an interval of them.
fn in_century(read: String, step: &RecipeStep, years: &str) -> String {
    step.century.iter().fold(read, |read, Century { pivot, from_pivot, before_pivot }| {
        format!("({read} + {years}(CASE WHEN year({read}) >= {pivot} THEN {from_pivot} ELSE {before_pivot} END))")
    })
}

pub fn duckdb(recipes: &[Recipe]) -> String {
    let replacement = |recipe: &Recipe| {
        let column = format!("\"{}\"", recipe.name.replace('"', "\"\""));
        let reads = recipe.steps.iter().map(|step| duckdb_step(step, recipe, &column)).collect();
        format!("  {} AS {column}", first_of(reads, recipe))
    };
    let replacements: Vec<String> = recipes.iter().map(replacement).collect();
    let replace =
        if recipes.is_empty() { String::new() } else { format!(" REPLACE (\n{}\n)", replacements.join(",\n")) };
    format!(
        "-- data holds the columns as text, as from read_csv(path, all_varchar = true).\nSELECT *{replace}\nFROM data;\n"
    )
}

fn duckdb_step(step: &RecipeStep, recipe: &Recipe, column: &str) -> String {
    let read = match &step.way {
        Way::Pattern { pattern, .. } => format!("try_strptime(trim({column}), '{}')", pattern.replace('\'', "''")),
        Way::Count(count) => {
            let number = format!("TRY_CAST(regexp_extract(trim({column}), '{}') AS DOUBLE)", count.regex);
            format!("make_timestamp(TRY_CAST({} AS BIGINT))", count.micros(&number, |it| format!("round({it})")))
        }
    };
    let read = in_century(read, step, "to_years");
    match (recipe.zone.map(|zone| (zone.name(), zone.fixed_offset())), step.clock) {
        (None, _) | (_, ClockForm::Offset) => read,
        (Some((Some(name), _)), ClockForm::Wall) => format!("timezone('{name}', {read})"),
        (Some((_, Some(offset))), ClockForm::Wall) if offset != 0 => {
            format!("timezone('UTC', {read} - to_seconds({offset}))")
        }
        _ => format!("timezone('UTC', {read})"),
    }
}

pub fn spark(recipes: &[Recipe]) -> String {
    let column = |recipe: &Recipe| format!("`{}`", recipe.name.replace('`', "``"));
    let replacement = |recipe: &Recipe| {
        let reads = recipe.steps.iter().map(|step| spark_step(step, recipe, &column(recipe))).collect();
        format!(",\n  {} AS {}", first_of(reads, recipe), column(recipe))
    };
    let except = if recipes.is_empty() {
        String::new()
    } else {
        format!(" EXCEPT ({})", recipes.iter().map(column).collect::<Vec<_>>().join(", "))
    };
    let query = format!("SELECT *{except}{}\nFROM data;\n", recipes.iter().map(replacement).collect::<String>());
    // Spark would otherwise fill in `${…}`, even inside quotes.
    let literal = if query.contains("${") { "SET spark.sql.variable.substitute = false;\n" } else { "" };
    format!(
        "-- For Spark 4. data holds the columns as text.\nSET TIME ZONE 'UTC';\nSET spark.sql.legacy.timeParserPolicy = CORRECTED;\n{literal}{query}"
    )
}

fn spark_step(step: &RecipeStep, recipe: &Recipe, column: &str) -> String {
    let read = match &step.way {
        Way::Pattern { pattern, cuts_weekday } => {
            let text = if *cuts_weekday {
                format!("regexp_replace(trim({column}), '^[A-Za-z]+[ ,.]*| (?= )', '')")
            } else {
                format!("trim({column})")
            };
            format!("try_to_timestamp({text}, '{}')", pattern.replace('\\', "\\\\").replace('\'', "\\'"))
        }
        Way::Count(count) => {
            let number = format!("try_cast(regexp_extract(trim({column}), '{}', 0) AS DOUBLE)", count.regex);
            format!("timestamp_micros(try_cast({} AS BIGINT))", count.micros(&number, |it| format!("round({it})")))
        }
    };
    let read = in_century(read, step, "make_interval");
    match recipe.zone {
        Some(zone) if step.clock == ClockForm::Wall && zone.fixed_offset() != Some(0) => {
            format!("to_utc_timestamp({read}, '{zone}')")
        }
        _ => read,
    }
}
